package brief

import (
	"fmt"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// A HoleRoom tells quickly where a revision of a course could stand a hole, by the rules that it refuses one by.
// Only the revision itself can tell whether walkways will reach that place. Its places are in the course's world.
type HoleRoom struct {
	room   *layout.Room
	holes  int
	origin geom.Vec2
}

// NewHoleRoom measures a course. The spacing is its recipe's, or 0.
func NewHoleRoom(c *site.Course, spacing float64) HoleRoom {
	origin := c.Site.Frame().OriginInLayout()
	out := geom.Motion{Shift: origin.Plan()}
	b := &Brief{Brief: layout.Brief{
		Base: c, Unit: c.Site.Frame().Unit, Spacing: spacing, Slots: layout.SlotsOf(c), Gate: new(c.Gate.Shifted(out.Shift)),
		Boundary: c.Site.Boundary.Moved(out), KeepClear: footprint.Moved(c.Site.KeepClear, out),
		Retained: c.Retained.Shifted(out.Shift),
		Ponds:    lists.Map(c.Ponds, func(p site.Pond) geom.Polygon { return p.Shore.Moved(out) }),
	}}
	b.keepLand(landform.Land{})
	for _, s := range c.Streams {
		s.Points = lists.Map(s.Points, origin.Add)
		b.Streams = append(b.Streams, s)
	}
	for _, l := range c.Landmarks {
		if l = l.Moved(out, origin.Y); l.Hole == 0 || c.Ledger.IsPlaced(l.ID) || l.Entry().Needs == landmark.Stream || b.Slots[l.Hole-1].Landmark != nil {
			b.Standing = append(b.Standing, l)
		} else {
			b.Slots[l.Hole-1].Landmark = &l
		}
	}
	b.Fixtures = fixturesOf(placing.Open(c, c.Theme), false, out)
	for i := range b.Slots {
		s := &b.Slots[i]
		s.Access = walkway.AsBuilt(s.Hole, s.Landmark, s.BypassesIn(c))
		s.Access.Piece.Pin = &geom.Motion{}
	}
	return HoleRoom{b.Room(), len(c.Holes), out.Shift}
}

// Shift says why a hole can't be moved by some motion, or returns nil.
func (r HoleRoom) Shift(number int, m geom.Motion) error {
	if number < 1 || number > r.holes {
		return fmt.Errorf(noSuchHole, number, r.holes)
	}
	return r.room.Fits(number-1, geom.Motion{Turn: m.Turn, Shift: m.Apply(r.origin.Scale(-1)).Add(r.origin)})
}

// Add says why a new hole can't have its tiles on some outlines, or returns nil.
func (r HoleRoom) Add(tiles []geom.Polygon) error {
	return r.room.FitsLanes(footprint.Moved(tiles, geom.Motion{Shift: r.origin}))
}
