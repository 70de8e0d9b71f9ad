package preset

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// generated returns a course that is made once, from the text of a recipe.
func generated(recipe string, edits ...func(*site.Course)) func(*testing.T) *site.Course {
	once := sync.OnceValues(func() (*site.Course, error) {
		r, err := course.ReadRecipeFS(fstest.MapFS{"recipe.toml": {Data: []byte(recipe)}}, "recipe.toml")
		if err != nil {
			return nil, err
		}
		c, err := course.Generate(context.Background(), r, course.Options{})
		if err != nil {
			return nil, err
		}
		model, err := site.Of(c)
		for i := 0; err == nil && i < len(edits); i++ {
			edits[i](model)
		}
		return model, err
	})
	return func(t *testing.T) *site.Course { return must(once())(t) }
}

var (
	standard = generated("seed = 1")
	// No turn or mirroring takes this site to itself.
	lopsided = generated(`seed = 3
		[holes]
		files = ["sample"]
		count = 3
		[site]
		boundary = [[0, 0], [38, 0], [38, 13], [17, 15], [14, 27], [0, 24]]`, hangMovingObjects)
	plainPresets sync.Map // of the lopsided course, by engine
)

// hangMovingObjects gives the last hole an object for each way of moving, over the heads of its players.
func hangMovingObjects(c *site.Course) {
	h := &c.Holes[len(c.Holes)-1]
	for i, from := range []hole.Hole{holetest.Sails(), holetest.Gate(), holetest.Pendulum()} {
		o := from.Moved(geom.Motion{Turn: 1 + float64(i), Shift: h.Tee.Plan()}, h.Tee.Y+3).Objects[0]
		o.Movement.Phase = 0.3
		h.Objects = append(h.Objects, o)
	}
}

// must fails a test on an error, as in must(f())(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// plain returns an engine's preset of the lopsided course, with no other option.
func plain(t *testing.T, engine string) Output {
	c := lopsided(t)
	once, _ := plainPresets.LoadOrStore(engine, sync.OnceValues(func() (Output, error) {
		return Make(context.Background(), c, Options{Engine: engine})
	}))
	return must(once.(func() (Output, error))())(t)
}

// sketch returns a preset of the lopsided course that is quick to make.
func sketch(t *testing.T, options Options) Output {
	options.Detail, options.Without = "low", append(options.Without, "heightmap")
	return must(Make(t.Context(), lopsided(t), options))(t)
}

// save writes files to a folder, and returns it.
func save(t *testing.T, dir string, files map[string][]byte) string {
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A glb is a file read by the specification, with none of the encoder's code.
type glb struct {
	Scenes []struct{ Nodes []int }
	Nodes  []glbNode
	Meshes []struct {
		Name       string
		Primitives []struct {
			Attributes map[string]int
			Indices    int
		}
	}
	Accessors   []struct{ BufferView, ByteOffset, ComponentType, Count int }
	BufferViews []struct{ ByteOffset, ByteStride int }
	Animations  []struct{ Name string }
	bin         []byte
}

type glbNode struct {
	Name               string
	Mesh               *int
	Translation, Scale geom.Vec3
	Rotation           [4]float64
	Children           []int
	Extras             map[string]any
}

func readGLB(t *testing.T, data []byte) *glb {
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	g := &glb{bin: data[end+8:]}
	if err := json.Unmarshal(data[20:end], g); err != nil {
		t.Fatal(err)
	}
	return g
}

func (g *glb) node(t *testing.T, name string) glbNode {
	t.Helper()
	all := g.starting(name)
	if i := slices.IndexFunc(all, func(n glbNode) bool { return n.Name == name }); i >= 0 {
		return all[i]
	}
	t.Fatalf("there is no node %s", name)
	return glbNode{}
}

func (g *glb) starting(prefix string) []glbNode {
	return slices.DeleteFunc(slices.Clone(g.Nodes), func(n glbNode) bool { return !strings.HasPrefix(n.Name, prefix) })
}

func (g *glb) number(accessor, element, width, k int) float64 {
	a := g.Accessors[accessor]
	view, size := g.BufferViews[a.BufferView], map[int]int{5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4}[a.ComponentType]
	data := g.bin[view.ByteOffset+a.ByteOffset+element*max(view.ByteStride, width*size)+k*size:]
	switch a.ComponentType {
	case 5121:
		return float64(data[0])
	case 5122:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case 5123:
		return float64(binary.LittleEndian.Uint16(data))
	case 5125:
		return float64(binary.LittleEndian.Uint32(data))
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
}

// apply takes a point from a node's coordinates to its parent's.
func (n glbNode) apply(p geom.Vec3) geom.Vec3 {
	if n.Scale != (geom.Vec3{}) {
		p = geom.Vec3{X: p.X * n.Scale.X, Y: p.Y * n.Scale.Y, Z: p.Z * n.Scale.Z}
	}
	axis := geom.Vec3{X: n.Rotation[0], Y: n.Rotation[1], Z: n.Rotation[2]}
	return p.Add(axis.Cross(axis.Cross(p).Add(p.Scale(n.Rotation[3]))).Scale(2)).Add(n.Translation)
}

// triangles returns those of some nodes, in their parents' coordinates.
func (g *glb) triangles(nodes ...glbNode) (all [][3]geom.Vec3) {
	for _, n := range nodes {
		for _, p := range g.Meshes[*n.Mesh].Primitives {
			corner := func(i int) geom.Vec3 {
				v, at := int(g.number(p.Indices, i, 1, 0)), p.Attributes["POSITION"]
				return n.apply(geom.Vec3{X: g.number(at, v, 3, 0), Y: g.number(at, v, 3, 1), Z: g.number(at, v, 3, 2)})
			}
			for i := 0; i < g.Accessors[p.Indices].Count; i += 3 {
				all = append(all, [3]geom.Vec3{corner(i), corner(i + 1), corner(i + 2)})
			}
		}
	}
	return all
}

// cast returns how far a ray goes before it meets the front of a triangle (Möller and Trumbore 1997).
func cast(triangles [][3]geom.Vec3, from, along geom.Vec3) float64 {
	const slack = 1e-6
	nearest := math.Inf(1)
	for _, t := range triangles {
		ab, ac, ao := t[1].Sub(t[0]), t[2].Sub(t[0]), from.Sub(t[0])
		p, q := along.Cross(ac), ao.Cross(ab)
		det := ab.Dot(p)
		if u, v, far := ao.Dot(p)/det, along.Dot(q)/det, ac.Dot(q)/det; det > 0 && u > -slack && v > -slack && u+v < 1+slack && far >= 0 {
			nearest = min(nearest, far)
		}
	}
	return nearest
}

// drop returns the height of the first triangle under a point.
func drop(triangles [][3]geom.Vec3, p geom.Vec3) float64 {
	return p.Y - cast(triangles, p, geom.Vec3{Y: -1})
}

func up(y float64) geom.Vec3 { return geom.Vec3{Y: y} }

// nearestWall returns the foot of the wall nearest to a hole's tee that the tee faces squarely.
func nearestWall(h site.Hole) geom.Vec3 {
	nearest := h.Tee.Add(up(100))
	for _, tile := range h.Tiles {
		for i, a := range tile.Vertices {
			b := tile.Vertices[(i+1)%len(tile.Vertices)]
			along := geom.Segment{A: a.Plan(), B: b.Plan()}.Along(h.Tee.Plan())
			if p := a.Lerp(b, along); tile.Neighbours[i] == 0 && 0 < along && along < 1 && p.Dist(h.Tee) < nearest.Dist(h.Tee) {
				nearest = p
			}
		}
	}
	return nearest
}
