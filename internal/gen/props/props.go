// Package props finds places for a course's signs, benches, lamps, bins and rocks.
//
// Lengths are in metres.
package props

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

var signKind, benchKind, binKind = prop.Must(prop.Sign), prop.Must(prop.Bench), prop.Must(prop.Bin)

const benchDepth = 0.64 // from a bench's front to its back

// A Site is the land to furnish, and all that stands on it already.
type Site struct {
	Ground    func(geom.Vec2) float64
	Boundary  geom.Polygon
	Obstacles []Obstacle // greens, paving, walls and all else that is to be kept off, but for ponds
	Ponds     []geom.Polygon
	Holes     []Hole
	Paths     []Path
}

// An Obstacle is an outline, which may be just a line or a point, and a margin round it.
type Obstacle struct {
	Outline geom.Polygon
	Margin  float64
}

// A Hole is what furniture must serve, and must not hide.
type Hole struct {
	Number   int
	Line     []geom.Vec3 // of play, from the tee to the cup
	Approach []geom.Vec3 // the centre line of the walkway that leads to it
}

// A Path is a walkway's centre line, and its edges beside each point.
type Path struct {
	Points      []geom.Vec3
	Left, Right []geom.Vec2
}

// A Prop is a piece of furniture or a rock in its place.
type Prop struct {
	Kind     string
	Variant  int
	Hole     int       // the one that a sign names
	Position geom.Vec3 // its foot
	Heading  float64   // radians about Y; at 0 it faces along Z
	Height   float64
	Radius   float64
}

// A furnisher sets props down one by one. Each then stands in the way of the next.
type furnisher struct {
	Site
	seed   uint64
	taken  index // the ground that is occupied
	sights index // the lines along which tees and cups are looked at
	props  []Prop
}

// Place returns the props of a site. A hole goes without a sign only if there is no room near its tee.
func Place(ctx context.Context, site Site, rocks theme.Rocks, seed uint64) ([]Prop, error) {
	f := &furnisher{Site: site, seed: seed, taken: index{}, sights: index{}}
	f.survey()
	for _, step := range []func(){f.signs, f.benches, f.waysides, func() { f.rocks(rocks) }} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	return f.props, nil
}

// survey records what is in the way, and what must stay in view.
func (f *furnisher) survey() {
	const (
		standOff = 2.0  // from which a tee is looked at, behind it
		sight    = 0.15 // to each side of a line of sight
	)
	for _, o := range f.Obstacles {
		f.taken.add(o)
	}
	for _, pond := range f.Ponds {
		f.taken.add(Obstacle{Outline: pond})
	}
	for _, h := range f.Holes {
		tee, cup := h.Line[0].Plan(), h.Line[len(h.Line)-1].Plan()
		f.sights.addLine(tee, cup, sight)
		f.sights.addLine(tee, tee.Add(tee.Sub(h.Line[min(1, len(h.Line)-1)].Plan()).Unit().Scale(standOff)), sight)
		f.sights.addLine(h.viewpoint(tee), tee, sight)
	}
}

// fits reports whether a circle stands on free ground.
func (f *furnisher) fits(p geom.Vec2, radius float64) bool {
	return f.taken.clear(p, radius) && f.Boundary.Contains(p)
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
func (f *furnisher) put(placed Prop, p, looking geom.Vec2) {
	placed.Position, placed.Heading = p.At(f.Ground(p)), math.Atan2(looking.X, looking.Z)
	f.props = append(f.props, placed)
}
