// Package props finds places for a course's signs, benches, lamps, bins and rocks.
//
// Lengths are in metres.
package props

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const benchDepth = 0.64 // from a bench's front to its back

// A lane is what furniture must serve, and must not hide.
type lane struct {
	Number   int
	Line     []geom.Vec3 // of play, from the tee to the cup
	Approach []geom.Vec3 // the centre line of the walkway that leads to it
}

// A furnisher sets props down one by one. Each then stands in the way of the next.
type furnisher struct {
	Ground    func(geom.Vec2) float64
	Boundary  geom.Polygon
	Holes     []lane
	Landmarks []site.Landmark
	Paths     []site.Walkway
	Sea       *site.Sea
	Gate      site.Gate
	Theme     *theme.Theme // which gives the props their sizes; it may be nil
	features  *site.Features
	seed      uint64
	placed    zones // the ground that the props take
	sights    zones // the lines along which tees and cups are looked at
	props     []site.Prop
}

// Place returns the props of a graded course. A hole goes without a sign only if there is no room near its tee.
func Place(ctx context.Context, c site.Course, seed uint64) ([]site.Prop, error) {
	f := &furnisher{Landmarks: c.Landmarks, Ground: c.Ground.At, Boundary: c.Site.Boundary, Paths: c.Walkways, Sea: c.Sea, Gate: c.Gate, Theme: c.Theme, features: c.Features(), seed: seed}
	for i, h := range c.Holes {
		served := lane{Number: h.Number, Line: h.Line, Approach: c.Walkways[i].Points}
		if len(h.Line) < 2 {
			served.Line = []geom.Vec3{h.Tee, h.Cup}
		}
		f.Holes = append(f.Holes, served)
	}
	f.survey()
	for _, step := range []func(){f.signs, f.benches, f.waysides, func() { f.stones(c.Streams, c.Theme.Rocks) }, func() { f.rocks(c.Theme.Rocks) }} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	return f.props, nil
}

// survey records what must stay in view.
func (f *furnisher) survey() {
	const (
		standOff = 2.0  // from which a tee is looked at, behind it
		sight    = 0.15 // to each side of a line of sight
	)
	for _, h := range f.Holes {
		tee, cup := h.Line[0].Plan(), h.Line[len(h.Line)-1].Plan()
		f.sights.addLine(tee, cup, sight)
		f.sights.addLine(tee, tee.Add(tee.Sub(h.Line[min(1, len(h.Line)-1)].Plan()).Unit().Scale(standOff)), sight)
		f.sights.addLine(h.viewpoint(tee), tee, sight)
	}
	for air := range f.features.All(site.Airspace) {
		if air.Kind == site.ViewKind {
			f.sights.addLine(air.Outline[0], air.Outline[1], sight)
		}
	}
}

// fits reports whether a circle stands on free ground.
func (f *furnisher) fits(p geom.Vec2, radius float64) bool {
	return f.clearOf(p, radius, site.Taken) && f.placed.clear(p, radius) && f.Boundary.Contains(p) && !f.inSea(p)
}

// inSea reports whether a point is in the sea or on its wet beach.
func (f *furnisher) inSea(p geom.Vec2) bool { return f.Sea.Washes(f.Ground(p)) }

// clearOf reports whether a circle keeps off the features of some uses.
func (f *furnisher) clearOf(p geom.Vec2, radius float64, uses site.Use) bool {
	for other := range f.features.Near(geom.Bounds(p).Grow(radius), uses) {
		if other.Outline.Dist(p) < radius+other.Margin+other.Clearance.Props {
			return false
		}
	}
	return true
}

// open reports whether a circle stands on free ground and hides nothing.
func (f *furnisher) open(p geom.Vec2, radius float64) bool {
	return f.fits(p, radius) && f.sights.clear(p, radius)
}

// unevenness returns how far the ground on a circle strays from its height at the centre.
func (f *furnisher) unevenness(p geom.Vec2, radius float64) float64 {
	const samples = 8
	level, most := f.Ground(p), 0.0
	for i := range samples {
		most = max(most, math.Abs(f.Ground(p.Add(geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/samples)))-level))
	}
	return most
}

// put stands a prop on the ground at a point, looking in a direction.
func (f *furnisher) put(placed site.Prop, p, looking geom.Vec2) {
	if variants := f.Theme.Prop(placed.Kind).Variants; variants > 1 {
		placed.Variant = rng.New(f.seed, "variant", len(f.props)).IntN(variants)
	}
	f.placed.addCircle(p, placed.Radius)
	placed.Position, placed.Heading = p.At(f.Ground(p)), math.Atan2(looking.X, looking.Z)
	for _, v := range []*float64{&placed.Position.X, &placed.Position.Y, &placed.Position.Z, &placed.Heading, &placed.Height, &placed.Radius} {
		*v = math.Round(*v*1000) / 1000 // the saved course is the shorter for it
	}
	f.props = append(f.props, placed)
}
