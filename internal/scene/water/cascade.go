package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A Cascade draws the pools and falls of a model, such as a landmark, in the materials of a stream.
type Cascade struct {
	out       *mesh.Builder
	materials streamMaterials
	tint      texture.RGB
	opacity   float64
}

// NewCascade returns a cascade that draws on a model. Its materials are named after it.
func NewCascade(b *kit.Builder, name string, out *mesh.Builder) *Cascade {
	const side = 128 // pixels
	materials := newStreamMaterials(b, name+"_", side)
	materials.foam.DoubleSided = false // it is seen from behind too, so it is drawn as spray is
	return &Cascade{out, materials, streamTint(b), float64(b.Theme.Water.Opacity)}
}

// Pool draws level water that drifts along a unit vector, on a convex, counter-clockwise outline. Its edge
// turns down by some depth, so that a gap in its bank shows water and no sheet.
func (c *Cascade) Pool(outline geom.Polygon, level, depth float64, drift geom.Vec2) {
	middle := shape.Mean(shape.Flat(outline, level))
	at := func(p geom.Vec3) vertex {
		uv := mesh.UV{U: p.Plan().Dot(drift.Left()) / repeatWidth, V: p.Plan().Dot(drift) / poolSpeed / repeatTime}
		return vertex{position: p, normal: geom.Vec3{Y: 1}, uv: uv, colour: c.tint.Scale(0.6), opacity: 0.5 + 0.5*c.opacity}
	}
	rows := make([][]vertex, 3)
	for i := range len(outline) + 1 {
		p := outline[(len(outline)-i)%len(outline)]
		under := p.At(level - depth).Add(p.Sub(middle.Plan()).Unit().Scale(depth / 2).At(0))
		rows[0], rows[1], rows[2] = append(rows[0], at(middle)), append(rows[1], at(p.At(level))), append(rows[2], at(under))
	}
	drawSheet(c.out.With(c.materials.water), rows)
}

// A Fall is a curtain of water that fans out from a source, over a lip and down to a pool.
type Fall struct {
	Source geom.Vec3   // on the water above
	Lip    []geom.Vec2 // from one end to the other, at the level of the source
	Throw  float64     // m beyond the lip at which it lands
	Level  float64     // of the pool below
}

// Fall draws a curtain, with the foam and the spray where it lands. It can be seen through from behind.
func (c *Cascade) Fall(f Fall) {
	if f.Lip[0].Sub(f.Source.Plan()).Cross(f.Lip[1].Sub(f.Source.Plan())) > 0 {
		f.Lip = slices.Clone(f.Lip)
		slices.Reverse(f.Lip)
	}
	water, foam := c.curtain(f)
	drawSheet(c.out.With(c.materials.water), water)
	drawBothFaces(c.out.Pen(c.materials.foam), foam)
	size := min(f.Source.Y-f.Level, 2) / 2
	drawSheet(c.out.Pen(c.materials.boil), f.foot(
		hoop{-0.4 * size, foamLift, -0.7, 0}, hoop{-0.1 * size, 4 * foamLift, -0.2, 1}, hoop{0.08 * size, 4 * foamLift, 0.15, 1}, hoop{0.28 * size, foamLift, 0.5, 0}))
	// The spray is a cloud that stands clear of the pool's bank, with a lower one thrown out in front.
	drawBothFaces(c.out.Pen(c.materials.spray), f.foot(
		hoop{0.06, 0, 0, 1}, hoop{0.06 + 0.08*size, 0.5 * size, 0.6, 0.9}, hoop{0.06 + 0.05*size, 1.25 * size, 1.6, 0}))
	drawSheet(c.out.Pen(c.materials.boil), f.foot(
		hoop{0.03, 0.7 * size, -0.6, 0}, hoop{0.05 + 0.13*size, 0.4 * size, 0, 1}, hoop{0.05 + 0.24*size, 0, 0.6, 1}))
}

// across returns the way out over a point of the lip, its distance along the lip, and a share that
// is 0 at each end.
func (f Fall) across(k int) (out geom.Vec2, along, inside float64) {
	for i := range k {
		along += f.Lip[i].Dist(f.Lip[i+1])
	}
	return f.Lip[k].Sub(f.Source.Plan()).Unit(), along, float64(min(k, len(f.Lip)-1-k, 1))
}

// curtain returns the rows of the water on its parabola, and of the foam on it.
func (c *Cascade) curtain(f Fall) (water, foam [][]vertex) {
	const runUp = 0.3     // m before the lip at which the water starts to break
	const shoulder = 0.02 // of the drop, by which its sides are lower than its middle, at the lip
	drop, middle := f.Source.Y-f.Level, f.Lip[0].Lerp(f.Lip[len(f.Lip)-1], 0.5)
	// The rows are at shares of the time that the fall takes. The first is on the water above.
	for _, t := range []float64{-1, 0, 0.15, 0.3, 0.5, 0.75, 1} {
		var waters, foams []vertex
		for k, lip := range f.Lip {
			out, along, inside := f.across(k)
			// The curtain is thickest in its middle, hangs in folds, draws in under the lip and parts into strands as it falls.
			strand := texture.Hash(52, k, int(100*f.Throw))
			aside := 2*float64(k)/float64(len(f.Lip)-1) - 1
			belly, drawnIn := 1-aside*aside, lip.Lerp(middle, 0.3*(1-t)*(1-t)+0.14*math.Sin(7*t+6*strand)*t*(1-t))
			p := drawnIn.Add(out.Scale(f.Throw * t * (0.45 + 0.45*belly + 0.3*strand))).At(f.Source.Y - drop*(t*t+shoulder*(1-belly)*(1-t)))
			travel := 2 * t * drop / fastest * (1 + 0.2*strand)
			if t < 0 {
				p, travel = lip.Sub(out.Scale(runUp)).At(f.Source.Y), -runUp/riffleSpeed
			}
			sheet := texture.Step(-1, 0.3, t)
			v := vertex{
				position: p, normal: out.Scale(0.4 * sheet).Add(lip.Sub(middle).Unit().Scale(0.6 * sheet * (1 - belly))).At(1), uv: mesh.UV{U: 1.6 * along / repeatWidth, V: travel / repeatTime},
				colour: c.tint.Mix(white(), 0.3*sheet+0.7*max(t, 0)), opacity: min(t+1, 1) * inside * (0.85 - 0.75*t*strand),
			}
			waters = append(waters, v)
			v.position = p.Add(out.At(1).Unit().Scale(foamLift))
			v.colour, v.opacity = texture.Grey(1), sheet*(0.15+0.85*inside)
			foams = append(foams, v)
		}
		water, foam = append(water, waters), append(foam, foams)
	}
	return water, foam
}

// foot sweeps hoops along the line on which a fall lands.
func (f Fall) foot(hoops ...hoop) (rows [][]vertex) {
	middle := f.Lip[0].Lerp(f.Lip[len(f.Lip)-1], 0.5)
	for _, h := range hoops {
		row := make([]vertex, len(f.Lip))
		for k, lip := range f.Lip {
			out, along, inside := f.across(k)
			row[k] = vertex{
				position: lip.Add(out.Scale(f.Throw + h.out)).Add(lip.Sub(middle).Scale(0.3)).At(f.Level + math.Max(h.height*(0.6+0.4*inside), foamLift)), normal: geom.Vec3{Y: 1},
				uv: mesh.UV{U: 2 * along / repeatWidth, V: h.travel / repeatTime}, colour: texture.Grey(1), opacity: h.opacity * inside,
			}
		}
		rows = append(rows, row)
	}
	return rows
}
