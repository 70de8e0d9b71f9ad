package chair

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"strings"
	"testing"
)

type point [3]float64

type triangle [3]point

// A part is the triangles of one material of a node, in world space.
type part struct {
	node, material string
	triangles      []triangle
}

// A model is what a GLB holds.
type model struct {
	parts   []part
	origins map[string]point // of the nodes
}

type placing struct{ Translation, Rotation, Scale []float64 }

// apply takes a point from a node's space to its parent's.
func (p placing) apply(v point) point {
	for i := range p.Scale {
		v[i] *= p.Scale[i]
	}
	if q := p.Rotation; q != nil {
		cross := func(b point) point {
			return point{q[1]*b[2] - q[2]*b[1], q[2]*b[0] - q[0]*b[2], q[0]*b[1] - q[1]*b[0]}
		}
		once := cross(v)
		for i, twice := range cross(once) {
			v[i] += 2 * (q[3]*once[i] + twice)
		}
	}
	for i := range p.Translation {
		v[i] += p.Translation[i]
	}
	return v
}

type document struct {
	Scenes []struct{ Nodes []int }
	Nodes  []struct {
		placing
		Name     string
		Mesh     *int
		Children []int
	}
	Meshes []struct {
		Primitives []struct {
			Attributes        map[string]int
			Indices, Material int
		}
	}
	Materials []struct{ Name string }
	Accessors []struct {
		BufferView, ByteOffset, ComponentType, Count int
		Type                                         string
	}
	BufferViews []struct{ ByteOffset, ByteStride int }
	Animations  []struct {
		Channels []struct {
			Sampler int
			Target  struct {
				Node int
				Path string
			}
		}
		Samplers []struct{ Output int }
	}
	buffer []byte
}

func readGLB(t *testing.T, file []byte) *model {
	t.Helper()
	const header, chunkHeader = 12, 8 // bytes
	end := header + chunkHeader + int(binary.LittleEndian.Uint32(file[header:]))
	d := document{buffer: file[end+chunkHeader:]}
	if err := json.Unmarshal(file[header+chunkHeader:end], &d); err != nil {
		t.Fatal(err)
	}
	m := &model{origins: map[string]point{}}
	for _, root := range d.Scenes[0].Nodes {
		d.add(m, root, func(p point) point { return p })
	}
	return m
}

// elements returns those of an accessor.
func (d *document) elements(accessor int) [][]float64 {
	const short, float = 5123, 5126
	a := d.Accessors[accessor]
	view, width, size := d.BufferViews[a.BufferView], map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4}[a.Type], 4
	if a.ComponentType == short {
		size = 2
	}
	all, values := make([][]float64, a.Count), make([]float64, a.Count*width)
	for i := range all {
		all[i] = values[i*width:][:width]
		for k := range width {
			switch at := d.buffer[view.ByteOffset+a.ByteOffset+i*max(view.ByteStride, width*size)+k*size:]; a.ComponentType {
			case short:
				all[i][k] = float64(binary.LittleEndian.Uint16(at))
			case float:
				all[i][k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(at)))
			default:
				all[i][k] = float64(binary.LittleEndian.Uint32(at))
			}
		}
	}
	return all
}

// poses returns a node at rest, and a moving obstacle at each of its keys too.
func (d *document) poses(node int) []placing {
	rest := d.Nodes[node].placing
	all := []placing{rest}
	for _, a := range d.Animations {
		for _, c := range a.Channels {
			if c.Target.Node != node || !strings.Contains(d.Nodes[node].Name, "_moving_") {
				continue
			}
			for _, key := range d.elements(a.Samplers[c.Sampler].Output) {
				pose := rest
				*map[string]*[]float64{"translation": &pose.Translation, "rotation": &pose.Rotation, "scale": &pose.Scale}[c.Target.Path] = key
				all = append(all, pose)
			}
		}
	}
	return all
}

func (d *document) add(m *model, node int, parent func(point) point) {
	n := d.Nodes[node]
	// The ball rolls away, and cloth gives way.
	if strings.HasPrefix(n.Name, "ball_") || strings.HasSuffix(n.Name, "_flag_cloth") {
		return
	}
	for _, pose := range d.poses(node) {
		place := func(p point) point { return parent(pose.apply(p)) }
		m.origins[n.Name] = place(point{})
		for _, child := range n.Children {
			d.add(m, child, place)
		}
		if n.Mesh == nil {
			continue
		}
		for _, primitive := range d.Meshes[*n.Mesh].Primitives {
			var corners []point
			for _, p := range d.elements(primitive.Attributes["POSITION"]) {
				corners = append(corners, place(point(p)))
			}
			indices := d.elements(primitive.Indices)
			triangles := make([]triangle, len(indices)/3)
			for i, index := range indices {
				triangles[i/3][i%3] = corners[int(index[0])]
			}
			m.parts = append(m.parts, part{n.Name, d.Materials[primitive.Material].Name, triangles})
		}
	}
}

// middle returns that of the box round a node's triangles.
func (m *model) middle(node string) (p point) {
	b := emptyBox()
	for _, part := range m.parts {
		if part.node == node {
			b.add(part.triangles...)
		}
	}
	for i := range p {
		p[i] = (b.low[i] + b.high[i]) / 2
	}
	return p
}

type box struct{ low, high point }

func emptyBox() box {
	far := math.Inf(1)
	return box{point{far, far, far}, point{-far, -far, -far}}
}

func (b *box) add(triangles ...triangle) {
	for _, t := range triangles {
		for _, p := range t {
			for i, v := range p {
				b.low[i], b.high[i] = min(b.low[i], v), max(b.high[i], v)
			}
		}
	}
}
