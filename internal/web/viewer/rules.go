package viewer

import (
	"math"
	"net/http"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	usualPond             = 2.5 // m of radius
	leastPond, widestPond = 1, 30
)

// Rules say quickly what a revision of one course would refuse. Each question goes to the stage that would.
type rules struct {
	course *site.Course
	holes  func() brief.HoleRoom
	water  func() *grading.WaterFit
	room   func() *placing.Room
}

func newRules(b base) *rules {
	return &rules{
		course: b.model,
		holes: sync.OnceValue(func() brief.HoleRoom {
			inherited, _ := b.recipe(gesture{}, "") // the revision itself reports any error
			return brief.NewHoleRoom(b.model, b.model.Site.Frame().Unit.ToMetres(inherited.Site.Spacing))
		}),
		water: sync.OnceValue(func() *grading.WaterFit { return grading.NewWaterFit(b.model) }),
		room:  sync.OnceValue(func() *placing.Room { return placing.NewRoom(b.model) }),
	}
}

// vet returns a gesture's label, or why it can't be made on this edition.
func (e *edition) vet(g gesture) (label string, err error) {
	unit := e.model.Site.Frame().Unit
	if label, err = g.describe(e.catalogue(), unit); err != nil {
		return "", unit.Reword(err)
	}
	switch r := e.rules; g.Verb {
	case shiftVerb:
		err = r.shift(e.catalogue().byID[g.ID], g)
	case placeVerb:
		err = r.place(g)
	case drawVerb:
		err = r.draw(g)
	}
	return label, unit.Reword(err)
}

func (r *rules) shift(t *thing, g gesture) error {
	turn, middle := -g.Turn*math.Pi/180, t.At.Plan()
	motion := geom.Motion{Turn: turn, Shift: middle.Add(g.By).Sub(middle.Rotate(turn))}
	switch t.Group {
	case holeGroup:
		return r.holes().Shift(t.Number, motion)
	case waterGroup:
		return r.water().Shifted(t.ID, motion)
	}
	stood, _ := placing.Find(r.course, t.ID) // the catalogue has nothing else
	if err := stood.Fixed(); err != nil {
		return err
	}
	_, err := r.room().Stand(stood.At(stood.Middle().Add(g.By), stood.Heading()+turn))
	return err
}

func (r *rules) place(g gesture) error {
	if g.Kind == site.PondKind {
		if g.Radius < leastPond || g.Radius > widestPond {
			return frame.Errorf("a pond's radius is from %#g to %g, not %#g", frame.AtLeast(leastPond), frame.AtMost(widestPond), frame.Length(g.Radius))
		}
		return r.water().Pond(recipe.Area{Centre: []float64{0, 0}, Radius: g.Radius}.Polygon().Moved(geom.Motion{Shift: g.At}))
	}
	t, err := newThing(r.course, g.Kind)
	if err == nil {
		_, err = r.room().Stand(t.At(g.At, math.Pi*(1-g.Turn/180)))
	}
	return err
}

func (r *rules) draw(g gesture) error {
	lane, err := laneAlong(g.Line)
	if err != nil {
		return err
	}
	return r.holes().Add(lane.Outline())
}

// laneAlong returns the level hole that a centre line makes.
func laneAlong(line []geom.Vec2) (site.Hole, error) {
	h, err := tiling.CentreLine(lists.Map(line, func(p geom.Vec2) tiling.Station {
		return tiling.Station{Vec3: p.At(0), Width: recipe.DefaultLaneWidth}
	}))
	return site.Hole{Hole: h}, err
}

// newThing returns a thing of some kind at the origin. The kind may be that of a model which the course has.
func newThing(c *site.Course, kind string) (placing.Thing, error) {
	if m, placed := c.Ledger.Model(kind); placed {
		return placing.Open(c, c.Theme).Model(m, modelHeight(c, m))
	}
	return placing.New(c.Theme, kind, 0)
}

// modelHeight returns the height of a model's first copy on a course, for another to have too.
func modelHeight(c *site.Course, m site.Model) float64 {
	if i := slices.IndexFunc(c.Props, func(p site.Prop) bool { return p.Kind == m.Kind }); i >= 0 {
		return c.Props[i].Height
	}
	return 0
}

// palette lists what can be added to a course.
func palette(c *site.Course) []thing {
	all := []thing{{ID: site.PondKind, Group: waterGroup, Label: site.PondKind, Radius: usualPond}}
	kinds := lists.Map(placing.Kinds(c.Theme), func(k placing.Kind) string { return k.Name })
	for _, kind := range append(kinds, lists.Map(c.Ledger.Models, func(m site.Model) string { return m.Kind })...) {
		sample, err := newThing(c, kind)
		if err != nil {
			continue // it is not offered
		}
		var t thing
		switch sample = sample.At(geom.Vec2{}, math.Pi); {
		case sample.Landmark != nil:
			t = landmarkThing(*sample.Landmark)
		case sample.Prop != nil:
			t = propThing(*sample.Prop)
		default:
			t = plantThing(*sample.Plant)
		}
		t.ID = kind
		all = append(all, t)
	}
	return all
}

// A verdict says whether a gesture would be refused, as far as can be told without making it.
type verdict struct {
	Reason  string        `json:"reason"`  // empty if it fits
	Outline [][]geom.Vec3 `json:"outline"` // on the ground, of a new hole
}

func (v *Viewer) handleCheck(w http.ResponseWriter, r *http.Request) {
	var request editRequest
	if !readRequest(w, r, &request) {
		return
	}
	shown := v.edition()
	if shown.number != request.Edition {
		answerEdit(w, nil, errStale)
		return
	}
	var answer verdict
	g := request.rounded(shown.model.Site)
	if _, err := shown.vet(g); err != nil {
		answer.Reason = reason(err)
	}
	if g.Verb == drawVerb && g.wellFormed() == nil {
		if lane, err := laneAlong(g.Line); err == nil {
			answer.Outline = lists.Map(holeThing(lane, nil).Outline, func(line []geom.Vec3) []geom.Vec3 {
				return lists.Map(line, func(p geom.Vec3) geom.Vec3 { return toCentimetres(p.Plan().At(shown.Ground.At(p.Plan()))) })
			})
		}
	}
	writeJSON(w, answer)
}
