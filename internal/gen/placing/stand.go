package placing

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// Try stands the new and the shifted things on a course as it is before the layout, and refuses what could never
// stand. passes picks the features that are yet to change. Landmarks get their levels here, if the course has its ground.
func (o *Orders) Try(c *site.Course, passes func(*site.Feature) bool, blame refusal.Blame) error {
	if !slices.ContainsFunc(o.Things, func(t Order) bool { return t.Key != "" }) {
		return nil
	}
	room := emptyRoom(c)
	room.Passes = func(f *site.Feature) bool {
		return f.Kind == site.LandmarkKind && slices.Contains(o.Gone, f.ID) || passes(f)
	}
	var faults []error
	for i, t := range o.Things {
		if t.Key != "" {
			stood, err := room.Stand(t.Thing)
			if err != nil {
				faults = append(faults, t.refused(c, err, blame))
				continue
			} else if t.Landmark != nil {
				o.Things[i].Thing = stood
			}
			t.Thing = stood
		}
		room.placed = append(room.placed, t.Thing)
	}
	return errors.Join(faults...)
}

func (t Order) refused(c *site.Course, cause error, blame refusal.Blame) error {
	return blame(t.Key, "%s can't stand at %s: %w", t.ID(), where(c, t.Middle()), cause)
}

// where writes a place in the designer's coordinates.
func where(c *site.Course, p geom.Vec2) string {
	x, y, _ := c.Site.Frame().ToDesigner(p.At(0))
	return fmt.Sprintf("[%.1f, %.1f]", x+0, y+0)
}

// A Result is a course with nothing planted or furnished but what the designer placed.
type Result struct {
	site.Course
	Notes []string // of what is not quite as the designer left it
}

// Stand puts the props and the plants of the orders on a graded course, which has their landmarks already. If the
// change is not nil, those that are far from it are taken to be well.
func (o *Orders) Stand(c site.Course, change *revision.Change, blame refusal.Blame) (Result, error) {
	shift := o.base.Site.Frame().OriginInLayout().Sub(c.Site.Frame().OriginInLayout()).Plan()
	c.Ledger, c.Props, c.Plants = o.Ledger.Shifted(shift), nil, nil
	c.Ledger.Placed = nil
	res := Result{Course: c, Notes: slices.Clone(o.Notes)}
	var room *Room
	for _, t := range o.Things {
		if shift != (geom.Vec2{}) {
			t.Thing = t.At(t.Middle().Add(shift), t.Heading())
		}
		if t.Landmark != nil {
			if err := res.record(t, blame); err != nil {
				return res, err
			}
			continue
		}
		if t.isProp(prop.Sign) && !o.signs(&res, &t) {
			continue
		}
		if room == nil {
			room = emptyRoom(&c)
		}
		if t.Key != "" || change == nil || change.Touches(t.Outline()) {
			if err := res.stand(room, &t, blame); err != nil {
				return res, err
			}
		}
		room.placed, res.Ledger.Placed = append(room.placed, t.Thing), append(res.Ledger.Placed, t.ID())
		t.addTo(&res.Course)
	}
	res.Ledger.Models = slices.DeleteFunc(res.Ledger.Models, func(m site.Model) bool {
		return !slices.ContainsFunc(res.Props, func(p site.Prop) bool { return p.Kind == m.Kind })
	})
	return res, nil
}

// record notes a landmark as placed, if the course has it where it was wanted.
func (res *Result) record(t Order, blame refusal.Blame) error {
	built, ok := Find(&res.Course, t.ID())
	switch {
	case ok && built.Middle().Dist(t.Middle()) <= BankReach:
		res.Ledger.Placed = append(res.Ledger.Placed, t.ID())
	case t.Key != "":
		return refusal.OfLayout(t.refused(&res.Course, errors.New("no stream has a free, low bank there"), blame))
	case ok:
		res.Notes = append(res.Notes, fmt.Sprintf("%s, which was placed by hand, has moved to %s with its stream", t.ID(), where(&res.Course, built.Middle())))
	}
	return nil
}

// stand seats a thing, and judges its place. Walls and the fence are drawn by rule, and give way to nothing, so a
// thing that they touch is only warned of.
func (res *Result) stand(room *Room, t *Order, blame refusal.Blame) error {
	stood, err := room.Stand(t.Thing)
	t.Thing = stood
	clash, _ := errors.AsType[Clash](err)
	switch at := where(&res.Course, t.Middle()); {
	case err == nil:
	case clash.Minor:
		res.Notes = append(res.Notes, fmt.Sprintf("%s stays at %s, where it was placed, though %v; shift or remove it", t.ID(), at, err))
	case t.Key != "":
		return refusal.OfLayout(t.refused(&res.Course, err, blame))
	default:
		return refusal.OfLayout(fmt.Errorf("%s was placed by hand at %s, and now %w; shift or remove it in the same revision", t.ID(), at, err))
	}
	return nil
}

// signs gives a new sign the hole whose tee is nearest. It reports false for an old one whose hole has gone away from
// it, which follows as any other sign does.
func (o *Orders) signs(res *Result, t *Order) bool {
	const forsaken = 3 // m by which its tee has gone farther off
	from := func(c *site.Course, hole int, p geom.Vec2) float64 { return c.Holes[hole-1].Tee.Plan().Dist(p) }
	if t.Prop.Hole == 0 {
		t.Thing = t.copied()
		least := math.Inf(1)
		for _, h := range res.Holes {
			if d := from(&res.Course, h.Number, t.Middle()); d < least {
				t.Prop.Hole, least = h.Number, d
			}
		}
		return true
	}
	old, _ := Find(o.base, t.ID())
	if t.Key == "" && from(&res.Course, t.Prop.Hole, t.Middle()) > from(o.base, old.Prop.Hole, old.Middle())+forsaken {
		res.Notes = append(res.Notes, fmt.Sprintf("%s, which was placed by hand, follows hole %d to its new place", t.ID(), t.Prop.Hole))
		return false
	}
	return true
}
