package landmarks

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("rotunda", drawRotunda) }

// The rotunda's sizes, in metres.
const (
	colonnade     = 1.36 // the radius of the ring of columns
	rotundaColumn = 0.12 // the radius of each
	stylobate     = 0.26 // the height of the step that they stand on
	entablature   = 0.5  // high
	rotundaSides  = 24
)

// A rotunda is a ring of columns under a dome. The columns stand apart for a hole that runs through it.
type rotunda struct {
	*building
	stone, tint mesh.Pen
	ring        geom.Polygon // the plan through the columns
}

func drawRotunda(m *building) {
	r := rotunda{
		building: m, stone: m.In(m.Plaster).Tinted(texture.Linear(pick[theme.Colour](m, 0xeef4ff, 0xf8f6f2, 0xf6f4fc))),
		tint: m.Coloured(m.Freestone, pick[theme.Colour](m, 0x86aec6, 0x9dba98, 0xcf9484)),
		ring: parts.Polygonal(geom.Vec2{}, colonnade, rotundaSides),
	}
	top := m.between(0.52, 0.56) * m.Height
	r.drawFloor()
	bearings := r.bearings()
	railed := m.chance(0.65)
	for _, half := range []float64{0, math.Pi} {
		for i, bearing := range bearings {
			parts.Column(r.stone.Placed(r.onRing(half+bearing).At(stylobate), half+bearing), rotundaColumn, top-stylobate)
			if railed && i > 0 {
				r.drawBalustrade(r.onRing(half+bearings[i-1]), r.onRing(half+bearing))
			}
		}
	}
	r.drawEntablature(top)
	r.drawDome(top + entablature)
	m.Smooth(shape.GentleBend)
}

func (r rotunda) onRing(bearing float64) geom.Vec2 { return geom.Vec2{Z: colonnade}.Rotate(bearing) }

// bearings returns the angles from the front of the columns on one side.
func (r rotunda) bearings() (angles []float64) {
	columns, first := 4, math.Pi/8
	if r.Through {
		columns = pick(r.building, 3, 4)
		first = 50 * math.Pi / 180 // their plinths then just clear the passage
	}
	for i := range columns {
		angles = append(angles, first+(math.Pi-2*first)*float64(i)/float64(columns-1))
	}
	return angles
}

// drawFloor draws two steps. If no hole parts them, they have an inlaid star and an urn on a pedestal.
func (r rotunda) drawFloor() {
	gap := 0.0
	if r.Through {
		gap = plinthGap
	}
	parts.Foundation(r.Coloured(r.Ashlar, 0xb5b0a4), parts.Grown(r.ring, r.Size[0]/2-colonnade), r.footing(), stylobate/2-0.02, gap)
	parts.Foundation(r.stone.Shaded(0.85), parts.Grown(r.ring, 0.23), stylobate/2-0.06, stylobate, 1.01*gap)
	if r.Through {
		r.pave(r.Coloured(r.Ashlar, 0xb5b0a4).Span(1.3), parts.Grown(r.ring, r.Size[0]/2-colonnade-0.02))
		return
	}
	for i := range 8 {
		ray := r.tint.Shaded(1-0.35*float64(i%2)).Placed(geom.Vec3{Y: stylobate + 0.003}, math.Pi/4*float64(i))
		ray.Polygon(geom.Vec3{}, shape.At(-0.18, 0, 0.45), shape.At(0, 0, 1.05-0.2*float64(i%2)), shape.At(0.18, 0, 0.45))
	}
	const top = stylobate + 0.7
	parts.Cornice(r.stone, parts.Oblong(geom.Vec2{}, 0.32, 0.32), shape.Ring(0.06, stylobate), shape.Ring(0.06, stylobate+0.1), shape.Ring(0, stylobate+0.15),
		shape.Ring(0, top-0.1), shape.Ring(0.05, top-0.05), shape.Ring(0.05, top))
	drawUrn(r.stone, geom.Vec3{Y: top}, 0.65)
}

func drawUrn(pen mesh.Pen, foot geom.Vec3, height float64) {
	var profile []mesh.Ring
	for _, p := range [][2]float64{{0.2, 0}, {0.07, 0.12}, {0.1, 0.2}, {0.28, 0.38}, {0.3, 0.56}, {0.18, 0.68}, {0.24, 0.73}, {0.05, 0.85}, {0.07, 0.93}, {0, 1}} {
		profile = append(profile, shape.Ring(p[0]*height, p[1]*height))
	}
	pen.Lathe(foot, 10, profile...)
}

// drawBalustrade draws a rail on turned balusters between two columns.
func (r rotunda) drawBalustrade(a, b geom.Vec2) {
	const height, pitch, clear = 0.62, 0.2, 0.1 // m
	r.stone.Beam(a.At(stylobate+height+0.03), b.At(stylobate+height+0.03), 0.12, 0.07)
	length := a.Dist(b) - 2*clear
	count := int(length / pitch)
	for i := range count {
		foot := a.Lerp(b, (clear+length*(float64(i)+0.5)/float64(count))/a.Dist(b)).At(stylobate)
		r.stone.Lathe(foot, 5, shape.Ring(0.055, 0), shape.Ring(0.028, 0.08), shape.Ring(0.06, 0.2), shape.Ring(0.024, 0.46), shape.Ring(0.05, height))
	}
}

// drawEntablature draws the ring over the columns: an architrave, a coloured frieze with roundels, and a
// cornice on dentils.
func (r rotunda) drawEntablature(y float64) {
	const half = 0.12 // m
	top := y + entablature
	parts.Moulding(r.stone, r.ring, shape.Ring(-half-0.04, top-0.12), shape.Ring(-half, top-0.2), shape.Ring(-half, y), shape.Ring(half, y), shape.Ring(half, y+0.09), shape.Ring(half+0.025, y+0.12), shape.Ring(half-0.01, y+0.12))
	frieze := parts.Tower{Plan: parts.Grown(r.ring, half-0.01), Bottom: y + 0.12, Top: top - 0.11}
	frieze.Draw(r.tint, nil)
	parts.Moulding(r.stone, r.ring, shape.Ring(half-0.01, top-0.11), shape.Ring(half+0.13, top-0.11), shape.Ring(half+0.18, top-0.02), shape.Ring(0, top+0.02), shape.Ring(0, top+0.14), shape.Ring(-0.14, top+0.15))
	if r.coarse() {
		return
	}
	for side := range frieze.Plan {
		f := frieze.Face(side)
		f.Relief(r.stone, parts.Rect(-0.05, 0.05, top-0.17, top-0.1), 0, 0.09)
		if side%2 == 0 {
			f.Relief(r.stone, disc(0, y+0.225, 0.065, 6), 0, 0.02)
		}
	}
}

// drawDome draws a ribbed dome, round or ogee, with a finial outside and a gilded sun on its painted soffit.
func (r rotunda) drawDome(y float64) {
	const radius, finial, bands, ribs = colonnade - 0.08, 0.5, 6, 8
	foot := geom.Vec3{Y: y + 0.14}
	rise, ogee := r.Height-finial-foot.Y, r.chance(0.4)
	var outside, inside []mesh.Ring
	for i := range bands + 1 {
		sin, cos := math.Sincos(0.485 * math.Pi * float64(i) / bands)
		ring := shape.Ring(radius*cos, rise*sin)
		if ogee {
			ring.Y = rise * (0.72*sin + 0.28*(1-cos)*(1-cos)*(1-cos)*1.15)
		}
		outside = append(outside, ring)
		if i%2 == 0 {
			inside = append(inside, shape.Ring((colonnade-0.12)*cos, 0.7*rise*sin-0.28))
		}
	}
	slices.Reverse(inside)
	r.tint.Lathe(foot, rotundaSides, inside...)
	r.In(r.Brass).Lathe(foot.Add(geom.Vec3{Y: inside[0].Y}), 12, shape.Ring(0, -0.16), shape.Ring(0.1, -0.09), shape.Ring(0.26, -0.07), shape.Ring(0.26, 0))
	cover := r.Coloured(r.Dome, pick[theme.Colour](r.building, 0x6aa896, 0x77828f, 0x6aa896, 0xc0a058))
	cover.Lathe(foot, rotundaSides, outside...)
	for i := range ribs {
		var path []geom.Vec3
		for _, ring := range outside {
			path = append(path, foot.Add(geom.Vec2{X: ring.Radius}.Rotate(2*math.Pi*float64(i)/ribs).At(ring.Y)))
		}
		cover.Shaded(0.7).Tube(path, 4, 0.03)
	}
	crown := foot.Add(geom.Vec3{Y: rise})
	r.stone.Lathe(crown, 12, shape.Ring(0.2, -0.2), shape.Ring(0.24, 0.02), shape.Ring(0.2, 0.06), shape.Ring(0, 0.08))
	drawUrn(r.In(r.Brass), crown.Add(geom.Vec3{Y: 0.06}), finial-0.06)
}
