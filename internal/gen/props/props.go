// Package props finds places for a course's signs, benches, lamps, bins and rocks.
//
// Lengths are in metres.
package props

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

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
	trees     zones // the trunks, and the crowns that hang low
	ledger    site.Ledger
	props     []site.Prop

	// A revision sets these, to keep new props near what it changed.
	allowed func(geom.Vec2) bool
	serves  func(verge) bool
}

// Place returns the props of a graded course, which start with any that it has. A hole goes without a sign only if there is
// no room near its tee, or the designer removed it.
func Place(ctx context.Context, c site.Course, seed uint64) ([]site.Prop, error) {
	f := newFurnisher(c, c.Features(), seed)
	f.adopt(c.Props...)
	f.mind(c.Plants...)
	err := inTurn(ctx, f.signs, f.benches, f.waysides, func() { f.stones(c.Streams, c.Theme.Rocks) }, func() { f.rocks(c.Theme.Rocks) })
	return f.props, err
}

func newFurnisher(c site.Course, features *site.Features, seed uint64) *furnisher {
	f := &furnisher{
		Landmarks: c.Landmarks, Ground: c.Ground.At, Boundary: c.Site.Boundary, Paths: slices.Concat(c.Walkways, c.Routes), Sea: c.Sea, Gate: c.Gate, Theme: c.Theme,
		features: features, seed: seed, ledger: c.Ledger,
	}
	for i, h := range c.Holes {
		served := lane{Number: h.Number, Line: h.Line, Approach: c.Walkways[i].Points}
		if len(h.Line) < 2 {
			served.Line = []geom.Vec3{h.Tee, h.Cup}
		}
		f.Holes = append(f.Holes, served)
	}
	f.survey()
	return f
}

func inTurn(ctx context.Context, steps ...func()) error {
	for _, step := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		step()
	}
	return nil
}

// adopt takes in props that have their places already.
func (f *furnisher) adopt(props ...site.Prop) {
	for _, p := range props {
		at := p.Position.Plan()
		if own := p.Feature(f.ledger); len(own.Outline) == 1 {
			f.placed.addCircle(at, p.Radius)
		} else {
			f.placed.addArea(own.Outline)
		}
		if p.Kind == prop.Sign {
			f.sights.addLine(at, f.Holes[p.Hole-1].viewpoint(at), p.Radius/2)
		}
		f.props = append(f.props, p)
	}
}

// mind keeps new props off some plants, and from under their crowns unless those clear a lamp.
func (f *furnisher) mind(plants ...site.Plant) {
	tallest := f.Theme.Prop(prop.Lamp).Height
	for _, p := range plants {
		for _, part := range p.AppendFeatures(nil, f.Theme) {
			if part.Use == site.Solid || part.Top-part.Depth < p.Position.Y+tallest {
				f.trees.addCircle(p.Position.Plan(), part.Margin)
			}
		}
	}
}

// spacedFrom returns the ground within a spacing of the props of a kind. Round the spot of one that the designer
// removed it has half of that, so that no other comes in its stead.
func (f *furnisher) spacedFrom(kind string, spacing float64) *zones {
	z := f.removed(kind, spacing/2)
	for _, p := range f.props {
		if p.Kind == kind {
			z.addCircle(p.Position.Plan(), spacing)
		}
	}
	return z
}

// removed returns the ground within a distance of the props of a kind that the designer removed.
func (f *furnisher) removed(kind string, distance float64) *zones {
	z := new(zones)
	for _, r := range f.ledger.Removed {
		if r.Kind == kind {
			z.addCircle(r.At, r.Radius+distance)
		}
	}
	return z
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
	return f.clearOf(p, radius, site.Taken) && f.placed.clear(p, radius) && f.Boundary.Contains(p) && !f.inSea(p) && f.may(p, radius)
}

// may reports whether a circle keeps off the plants that stay, and within what a revision may change.
func (f *furnisher) may(p geom.Vec2, radius float64) bool {
	return f.trees.clear(p, radius) && (f.allowed == nil || f.allowed(p))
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
