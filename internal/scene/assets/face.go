package assets

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// labelMaterial ends the name of a material that marks where a model is to be written on.
const labelMaterial = "label"

const (
	depthCells = 96    // along each side of a depth map
	flatness   = 0.012 // m by which a face may stray from its plane
)

// A face is a flat rectangle of a model, which looks along Z once the model is turned back by a heading.
type face struct {
	heading   float64
	area      geom.Rect // with Z for up
	depth     float64
	luminance float64
}

// A depthMap is a model as it is seen from far along Z, in the model's units.
type depthMap struct {
	area   geom.Rect
	depths [depthCells][depthCells]float64 // by row and column
	parts  [depthCells][depthCells]*mesh.Part
}

// isLabel allows for the number that a modelling tool gives a copy of a material.
func isLabel(p *mesh.Part) bool {
	return strings.HasSuffix(strings.TrimRight(strings.ToLower(p.Material.Name), "_-0123456789"), labelMaterial)
}

// facesOf returns the best face for a notice on the front of a model, and that on its back, where they are large enough.
func facesOf(m *mesh.Mesh, scale float64, n notice) (faces []face) {
	writable := func(p *mesh.Part) bool { return p.Material.Cutoff == 0 && !p.Material.Blend }
	parts, lowest, least := m.Parts, n.lowest/scale, n.least/scale
	if slices.ContainsFunc(parts, isLabel) {
		parts = slices.DeleteFunc(slices.Clone(parts), func(p *mesh.Part) bool { return !isLabel(p) })
		writable, lowest, least = isLabel, math.Inf(-1), 0
	}
	box := measure.Bounds(&mesh.Mesh{Parts: parts})
	if box.Min.Y = max(box.Min.Y, lowest); box.Size().X <= 0 || box.Size().Y <= 0 {
		return nil
	}
	for i, way := range []float64{1, -1} {
		seen := &depthMap{area: geom.Bounds(geom.Vec2{X: way * box.Min.X, Z: box.Min.Y}, geom.Vec2{X: way * box.Max.X, Z: box.Max.Y})}
		for _, part := range m.Parts {
			seen.draw(part, way)
		}
		if best := seen.bestFace(writable, flatness/scale, n.aspect); textHeight(best.area.Size(), n.aspect) > least {
			best.heading = math.Pi * float64(i)
			faces = append(faces, best)
		}
	}
	return faces
}

// textHeight returns the height of the largest box of some aspect that a rectangle holds.
func textHeight(size geom.Vec2, aspect float64) float64 { return min(size.Z, size.X/aspect) }

func (d *depthMap) cell() geom.Vec2 { return d.area.Size().Scale(1.0 / depthCells) }

// draw adds a part, turned half round if way is -1.
func (d *depthMap) draw(part *mesh.Part, way float64) {
	const slack = 1e-6 // so that no cell falls between two triangles
	cell := d.cell()
	for t := range measure.Triangles(part) {
		var flat [3]geom.Vec2 // in cells, from the middle of the first
		for i, p := range t {
			flat[i] = geom.Vec2{X: (way*p.X-d.area.Min.X)/cell.X - 0.5, Z: (p.Y-d.area.Min.Z)/cell.Z - 0.5}
		}
		b, c, bounds := flat[1].Sub(flat[0]), flat[2].Sub(flat[0]), geom.Bounds(flat[:]...)
		area := b.Cross(c)
		if math.Abs(area) < slack {
			continue
		}
		for row := max(math.Ceil(bounds.Min.Z), 0); row <= min(bounds.Max.Z, depthCells-1); row++ {
			for col := max(math.Ceil(bounds.Min.X), 0); col <= min(bounds.Max.X, depthCells-1); col++ {
				p := geom.Vec2{X: col, Z: row}.Sub(flat[0])
				u, v := p.Cross(c)/area, b.Cross(p)/area
				depth := way * (t[0].Z + u*(t[1].Z-t[0].Z) + v*(t[2].Z-t[0].Z))
				if r, k := int(row), int(col); min(u, v, 1-u-v) >= -slack && (d.parts[r][k] == nil || depth > d.depths[r][k]) {
					d.depths[r][k], d.parts[r][k] = depth, part
				}
			}
		}
	}
}

// bestFace tries the commonest depths for the flat rectangle that takes the largest text of some aspect.
func (d *depthMap) bestFace(writable func(*mesh.Part) bool, tolerance, aspect float64) (best face) {
	const tries = 4
	counts := map[float64]int{}
	for row := range depthCells {
		for col, part := range d.parts[row] {
			if part != nil && writable(part) {
				counts[math.Round(d.depths[row][col]/tolerance)]++
			}
		}
	}
	planes := slices.SortedFunc(maps.Keys(counts), func(a, b float64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(b, a)) })
	for _, plane := range planes[:min(len(planes), tries)] {
		on := func(row, col int) bool {
			part := d.parts[row][col]
			return part != nil && writable(part) && math.Abs(d.depths[row][col]-plane*tolerance) <= tolerance
		}
		if f := d.largest(on, aspect); textHeight(f.area.Size(), aspect) > textHeight(best.area.Size(), aspect) {
			best = f
		}
	}
	return best
}

// largest returns the best face among some cells. It may span the gaps between planks.
func (d *depthMap) largest(on func(row, col int) bool, aspect float64) face {
	const breadthWeight = 0.05 // so that of two that take the same text, the larger wins
	var runs [depthCells]int   // how many cells are on, down from this row
	var best image.Rectangle
	most, cell := 0.0, d.cell()
	for row := range depthCells {
		for col := range runs {
			bridged := row > 0 && row < depthCells-1 && on(row-1, col) && on(row+1, col) || col > 0 && col < depthCells-1 && on(row, col-1) && on(row, col+1)
			if runs[col]++; !on(row, col) && !bridged {
				runs[col] = 0
			}
			for left, rows := col, runs[col]; left >= 0 && runs[left] > 0; left-- {
				rows = min(rows, runs[left])
				size := geom.Vec2{X: cell.X * float64(col+1-left), Z: cell.Z * float64(rows)}
				if merit := textHeight(size, aspect) + breadthWeight*math.Sqrt(size.X*size.Z); merit > most {
					best, most = image.Rect(left, row+1-rows, col+1, row+1), merit
				}
			}
		}
	}
	corner := func(p image.Point) geom.Vec2 {
		return d.area.Min.Add(geom.Vec2{X: cell.X * float64(p.X), Z: cell.Z * float64(p.Y)})
	}
	f := face{area: geom.Bounds(corner(best.Min), corner(best.Max)), depth: math.Inf(-1)}
	var board *mesh.Part
	for row := best.Min.Y; row < best.Max.Y; row++ {
		for col := best.Min.X; col < best.Max.X; col++ {
			if on(row, col) {
				f.depth, board = max(f.depth, d.depths[row][col]), d.parts[row][col]
			}
		}
	}
	if board == nil {
		return face{}
	}
	colour := measure.Colour(board)
	f.luminance = texture.RGB{float32(colour[0]), float32(colour[1]), float32(colour[2])}.Luminance()
	return f
}
