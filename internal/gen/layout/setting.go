package layout

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// bankWidth is the strip beside a stream that counts as water, so that its bed has room.
const bankWidth = 0.4 // m

// Waters lists the ground on which no hole stands, but which walkways may bridge.
func (b *Brief) Waters() []geom.Polygon {
	natural := slices.Clone(b.Crossings)
	for _, s := range b.Streams {
		switch {
		case b.narrowed:
			natural = append(natural, surface(withoutBays(s))...)
		case b.bankless:
			natural = append(natural, surface(s)...)
		default:
			natural = append(natural, channel(s)...)
		}
	}
	return slices.Concat(b.Ponds, b.yielding(natural))
}

// withoutBays returns a stream that is nowhere wider than it mostly is. The grading draws its bank back from what is built there.
func withoutBays(s site.Stream) site.Stream {
	usual := s.UsualWidth()
	s.Widths = lists.Map(s.Widths, func(width float64) float64 { return min(width, usual) })
	return s
}

// barred lists the ground on which nothing is built.
func (b *Brief) barred() []geom.Polygon {
	return slices.Concat(b.Spared(), b.blindSides(), b.yielding(b.Unbuildable), b.yielding(b.StandingGround()))
}

// StandingGround returns the ground of the fixtures, of the landmarks that travel with no hole, and of the way to a ticket office.
func (b *Brief) StandingGround() []geom.Polygon {
	ground := slices.Concat(b.Banks, b.officeWay)
	for _, l := range b.Standing {
		if ground = append(ground, l.Footprint(0)); l.Entry().Needs == landmark.Stream {
			ground = append(ground, l.Wheel())
		}
	}
	return append(ground, b.FixtureGround()...)
}

// FixtureGround returns the outlines of the fixtures.
func (b *Brief) FixtureGround() []geom.Polygon {
	return lists.Map(b.Fixtures, func(f Fixture) geom.Polygon { return f.Outline })
}

// enclosed lists the ground that a site of the packer's choosing must take in, and on which no hole stands.
func (b *Brief) enclosed() []geom.Polygon {
	if b.Boundary != nil {
		return b.Waters()
	}
	return slices.Concat(b.Waters(), b.yielding(b.FixtureGround()))
}

// channel returns a stream with its banks, as a strip of quadrilaterals.
func channel(s site.Stream) (quads []geom.Polygon) {
	s.Widths = slices.Clone(s.Widths)
	for i := range s.Widths {
		s.Widths[i] += 2 * bankWidth
	}
	for i := 1; i < len(s.Points); i++ {
		left, right := s.Banks(i - 1)
		nextLeft, nextRight := s.Banks(i)
		quads = append(quads, geom.Plan([]geom.Vec3{left, right, nextRight, nextLeft}))
	}
	return quads
}

// yielding leaves out the parts of the land that would bar a pinned hole, which is the designer's to place.
func (b *Brief) yielding(areas []geom.Polygon) []geom.Polygon {
	const clearance = 0.55 // m; a little more than the packer asks of a pin
	areas = slices.Clone(areas)
	for _, s := range b.Slots {
		if pin := s.Access.Piece.Pin; pin != nil && len(areas) > 0 {
			fixed := s.ground(*pin)
			near := footprint.Bounds(fixed).Grow(clearance)
			areas = slices.DeleteFunc(areas, func(area geom.Polygon) bool {
				return near.Overlaps(geom.Bounds(area...)) && footprint.Gap([]geom.Polygon{area}, fixed, clearance) < clearance
			})
		}
	}
	return areas
}
