package walkway

import (
	"errors"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// The survey of a hole that must be played from a wheelchair.

// SurveyAs is SurveyWith, for a hole that may have to be accessible. Such a hole is offered only doors that take a
// kerb and that a chair can drive between, and its bypasses are paths alongside.
func SurveyAs(h hole.Hole, l *site.Landmark, accessible bool) Access {
	if !accessible {
		return SurveyWith(h, l)
	}
	return surveyForChair(h, l, pathsRound)
}

// SurveyGreen is SurveyAs for an accessible hole that is to have no path alongside. It is quick to find a fault.
func SurveyGreen(h hole.Hole) Access { return surveyForChair(h, nil, noPath) }

// SurveyWithPath is SurveyGreen for a hole that may have one path alongside, as a new one may.
func SurveyWithPath(h hole.Hole) Access { return surveyForChair(h, nil, onePath) }

// With surveys the hole again with a landmark that stands clear of its bypasses. Paths round it stay as they are,
// since they are slow to find.
func (a *Access) With(h hole.Hole, l *site.Landmark) Access {
	switch {
	case !a.Accessible:
		return SurveyWith(h, l)
	case a.paving < pathsRound:
		return surveyForChair(h, l, onePath)
	}
	b := AsBuilt(h, l, nil)
	b.Accessible, b.paving = true, a.paving
	b.adopt(b.newChairSurvey(h, l).tryOpen(a.Bypasses))
	return b
}

// A paving is how much of it an accessible hole may be given. Each takes longer to survey than the last.
type paving int

const (
	noPath paving = iota
	onePath
	pathsRound
)

func surveyForChair(h hole.Hole, l *site.Landmark, most paving) Access {
	a := AsBuilt(h, l, nil)
	a.Accessible = true
	c := a.newChairSurvey(h, l)
	best := c.try(nil)
	if best.fault != nil && most > noPath {
		best, a.paving = c.alongside(best, most)
	}
	a.adopt(best)
	return a
}

// adopt gives the hole the paths of a trial, and its doors or its fault.
func (a *Access) adopt(t trial) {
	a.KeepBypasses(t.paths)
	for _, path := range t.paths {
		a.area += path.Outline().Area()
	}
	if a.Fault, a.Reach = t.fault, t.Reach.Farthest; t.fault == nil {
		a.offer(t.entrances, t.exits, chairChoice)
	}
}

// chairChoice is wider than the usual, as the last accessible hole is left by two doors.
var chairChoice = choice{2.2, 24}

// LeftByTwo reports whether an accessible hole has two exits that can be used at once, as the last must.
func (a *Access) LeftByTwo() bool {
	const apart, opposite = dimension.RouteWidth + 0.4, -0.7 // m between the middles of their stubs; the cosine between their directions
	stub := func(d packing.Door) geom.Polygon {
		return geom.Polygon{d.At, d.At.Add(d.Out.Scale(dimension.RouteStub))}
	}
	return a.Accessible && slices.ContainsFunc(a.Piece.Exits, func(d packing.Door) bool {
		return slices.ContainsFunc(a.Piece.Exits, func(e packing.Door) bool {
			return d.Out.Dot(e.Out) < opposite && d.At.Sub(e.At).Dot(d.Out) > 0 || stub(d).Gap(stub(e)) >= apart
		})
	})
}

// A chairSurvey holds what all the trials of one hole share.
type chairSurvey struct {
	*footing
	ground *footprint.Map // of the hole and its works
	works  []geom.Polygon
	doors  []door // that take a walkway and its kerb
}

func (a *Access) newChairSurvey(h hole.Hole, l *site.Landmark) *chairSurvey {
	c := &chairSurvey{footing: newFooting(h), works: a.Works}
	clear(c.region) // it is the chair, and not a walker, that says which doors lead where
	c.ground = a.mapGround(c.footing, l)
	c.doors = c.kerbed(routeGauge)
	return c
}

// kerbed lists the doors of a gauge that take a kerb.
func (c *chairSurvey) kerbed(g gauge) []door {
	return slices.DeleteFunc(g.beside(c.footing.doors(c.ground, g), c.works...), func(d door) bool { return c.kerb(d) == nil })
}

func (c *chairSurvey) kerb(d door) site.Kerb {
	return site.Hole{Hole: c.Hole}.KerbAt(d.At.At(d.height), d.Out(), dimension.RouteWidth)
}

// inside returns where the middle of a chair is when it has just come in by a door.
func (d door) inside() geom.Vec2 { return d.At.Sub(d.Out().Scale(access.ChairLength / 2)) }

// A trial is a hole with some paths alongside, or none, as a chair finds it from the tee.
type trial struct {
	access.Report
	paths            []site.Walkway
	survey           *access.Survey
	stray            []geom.Vec3 // the resting places that are out of reach but for the walkways
	entrances, exits []door
	fault            *access.Fault // the first, or nil
}

// opened returns the hole with the kerbs of some paths.
func (c *chairSurvey) opened(paths []site.Walkway) site.Hole {
	return site.Hole{Hole: c.Hole}.WithKerbs(lists.Map(paths, func(w site.Walkway) site.Walkway { return w.Joining(0, 0) }))
}

// floor returns the hole with some paths and their kerbs, and with some more kerbs.
func (c *chairSurvey) floor(paths []site.Walkway, kerbs ...site.Kerb) (f access.Floor) {
	h := c.opened(paths)
	for _, path := range paths {
		f.AddWay(path)
	}
	for _, k := range kerbs {
		h.Kerbs = append(h.Kerbs, k)
	}
	f.AddHole(h)
	return f
}

// surveyFrom finds where a chair can get to from the green by some goal. It is empty if there is no room for one there.
func (c *chairSurvey) surveyFrom(f access.Floor, goal geom.Vec3, tile int) *access.Survey {
	const mostStarts = 3
	starts := []geom.Vec2{goal.Plan()}
	for _, d := range c.serving(c.doors, c.ground, goal, tile, routeGauge) {
		if p := d.inside(); len(starts) < mostStarts && !slices.ContainsFunc(starts, func(q geom.Vec2) bool { return p.Dist(q) < access.ChairWidth/2 }) {
			starts = append(starts, p)
		}
	}
	return f.SurveyFirst(starts...)
}

// try measures the hole with its rails closed but for the kerbs of some paths, so that what it finds holds for any doors.
func (c *chairSurvey) try(paths []site.Walkway) trial {
	t, f := trial{paths: paths}, c.floor(paths)
	if paths == nil {
		t.survey = c.surveyFrom(f, c.Tee, c.TeeTile)
	} else {
		t.survey = f.Survey(footingOn(paths[0]))
	}
	if t.Report = t.survey.Play(site.Hole{Hole: c.Hole}); t.Faults != nil {
		t.fault = &t.Faults[0]
		return t
	}
	return c.withDoors(t)
}

// withDoors gives a trial the doors that its chair can use, or the fault that it has none.
func (c *chairSurvey) withDoors(t trial) trial {
	t.entrances, t.exits = c.drivable(t, c.Tee, c.TeeTile), c.drivable(t, c.Cup, c.CupTile)
	if len(t.entrances) == 0 {
		t.fault = c.noDoor(c.Tee, "tee")
	} else if len(t.exits) == 0 {
		t.fault = c.noDoor(c.Cup, "cup")
	}
	return t
}

// footingOn returns a place for a chair near the start of a path.
func footingOn(path site.Walkway) geom.Vec2 {
	p, _ := Retrace(path).at(min(access.Landing, path.Length(0, len(path.Points)-1)/2))
	return p
}

func (*chairSurvey) noDoor(goal geom.Vec3, name string) *access.Fault {
	return &access.Fault{Clause: access.GreenRouteClause, At: goal.Plan(), Cause: errors.New(
		"a wheelchair can get to no level stretch of outer wall near the " + name + " that is long enough for a kerb")}
}

// drivable returns the doors near a goal that the chair of a trial can use, best first.
func (c *chairSurvey) drivable(t trial, goal geom.Vec3, tile int) []door {
	const (
		farthest          = 2.2 // m by which a door may be farther from the goal than the nearest is
		enough, mostTried = 4, 4
	)
	doors := c.doors
	if t.paths != nil {
		doors = routeGauge.beside(doors, outlines(t.paths)...)
	}
	nearest := c.ground.Bounds.Size().Len()
	for _, d := range c.doors {
		nearest = min(nearest, d.At.Dist(goal.Plan()))
	}
	var sure, doubtful []door
	for _, d := range doors {
		if d.At.Dist(goal.Plan()) > nearest+farthest || !t.survey.Reaches(d.inside()) {
			continue
		}
		k := c.kerb(d)
		switch rails, others := t.survey.Hindrances(k); {
		case others:
		case !rails && t.survey.Faces(k):
			sure = append(sure, d)
		default:
			doubtful = append(doubtful, d)
		}
	}
	// In a narrow lane a chair turns as it crosses the kerb, and only a survey with that kerb cut can tell.
	doubtful = c.serving(doubtful, c.ground, goal, tile, routeGauge)
	for _, d := range doubtful[:min(len(doubtful), mostTried)] {
		if len(sure) < enough && c.leadsIn(d, t) {
			sure = append(sure, d)
		}
	}
	return c.serving(sure, c.ground, goal, tile, routeGauge)
}

// leadsIn reports whether a chair can get from outside a door to the space at the start of play.
func (c *chairSurvey) leadsIn(d door, t trial) bool {
	k := c.kerb(d)
	f := c.floor(t.paths, k)
	return f.Survey(f.AddApron(k)).Reaches(t.Start.Centre.Plan())
}
