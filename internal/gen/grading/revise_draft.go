package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// WaterEdits are what a revision does to the water of its base, in world space.
type WaterEdits struct {
	Removed []string // ids
	Ponds   []PondEdit
	Streams []StreamEdit
	Leaving []int          // the numbers in the base of the holes that don't stay where they are
	Spared  []geom.Polygon // what the pond at the end of a stream keeps off, besides all that is built
}

// A Label is the key of the recipe that asks for some water, and its name in a message.
type Label struct{ Key, Name string }

// A PondEdit is a new pond, or with an id, the new shore of one of the base.
type PondEdit struct {
	Label
	ID    string
	Shore geom.Polygon
	Level *float64 // in the designer's datum
}

// A StreamEdit is a new stream, or with an id, a change to one of the base.
type StreamEdit struct {
	Label
	ID     string
	Line   []geom.Vec2 // nil to keep its own, moved by Motion
	Motion geom.Motion
	Width  float64 // 0 to keep its own
}

// A Draft is the land of a revision before its holes have their places: the base's finished ground and its
// water, with the designer's edits. It never changes.
type Draft struct {
	Ground *terrain.Field // for the circuit to take its levels from

	base     *site.Course
	edited   bool
	kept     []site.Pond
	placed   []PondEdit     // the new ponds, and those that change
	ends     []geom.Polygon // the ponds that new streams end in
	flows    []flow
	changed  []geom.Polygon // the old outlines of the water that is edited
	warnings []Warning
}

// A flow is a stream as it is planned. It may begin with points that are the base's, and keep their levels.
type flow struct {
	site.Stream
	Label
	settled int
	was     site.Stream // in the base, if it is drawn again
}

// NewDraft applies a revision's edits to the water and the ground of its base.
func NewDraft(base *site.Course, edits WaterEdits, o Options) (*Draft, error) {
	d := &Draft{Ground: base.Ground, base: base, edited: len(edits.Removed)+len(edits.Ponds)+len(edits.Streams)+len(o.Mounds) > 0}
	d.keep(edits)
	if !d.edited {
		return d, nil
	}
	fit := newWaterFit(base, edits.Leaving)
	for _, p := range edits.Ponds {
		if problem := fit.pondProblem(p.Shore); problem != "" {
			return nil, o.Blame(p.Key, "%s %s", p.Name, problem)
		}
	}
	if err := d.planStreams(edits, fit, o); err != nil {
		return nil, err
	}
	built := circuit.Circuit{Gate: base.Gate, Holes: base.Holes, Walkways: slices.Concat(base.Walkways, base.Routes), Bypasses: base.Bypasses, Landmarks: base.Landmarks, Accessible: base.Accessible}
	r := d.reviser(layout.Stakeout{Plot: base.Site, Sea: base.Sea}, built, o)
	r.Ground, r.flows, r.stayed = cloned(base.Ground), d.flows, d.kept
	if err := r.heal(); err != nil {
		return nil, err
	}
	d.Ground = r.Ground
	return d, nil
}

// keep sorts the base's water into what stays and what doesn't. A pond that a new one comes up to is settled again with it.
func (d *Draft) keep(edits WaterEdits) {
	var touched []PondEdit
	for _, p := range d.base.Ponds {
		meets := slices.IndexFunc(edits.Ponds, func(e PondEdit) bool { return touching(e.Shore, p.Shore, leastWeir) })
		switch {
		case slices.Contains(edits.Removed, p.ID) || slices.ContainsFunc(edits.Ponds, func(e PondEdit) bool { return e.ID == p.ID }):
			d.changed = append(d.changed, p.Shore)
		case meets >= 0:
			touched = append(touched, PondEdit{Label: edits.Ponds[meets].Label, ID: p.ID, Shore: p.Shore})
		default:
			d.kept = append(d.kept, p)
		}
	}
	d.placed = slices.Concat(touched, edits.Ponds)
	for _, s := range d.base.Streams {
		if slices.Contains(edits.Removed, s.ID) || slices.ContainsFunc(edits.Streams, func(e StreamEdit) bool { return e.ID == s.ID }) {
			d.changed = append(d.changed, water.Outlines([]site.Stream{s}, 1)...)
		} else {
			d.flows = append(d.flows, flow{Stream: s, Label: Label{Name: s.ID}, settled: len(s.Points)})
		}
	}
}

// Ponds returns the shores of all the ponds.
func (d *Draft) Ponds() []geom.Polygon {
	kept := lists.Map(d.kept, func(p site.Pond) geom.Polygon { return p.Shore })
	return slices.Concat(kept, lists.Map(d.placed, func(p PondEdit) geom.Polygon { return p.Shore }), d.ends)
}

// Streams returns all the streams. The levels of those that are new or changed are provisional.
func (d *Draft) Streams() []site.Stream {
	return lists.Map(d.flows, func(f flow) site.Stream { return f.Stream })
}

// planStreams adds the streams that are drawn or changed, and leads each stream to the water that it should end in.
func (d *Draft) planStreams(edits WaterEdits, fit *WaterFit, o Options) error {
	dry, _ := dryAreas(fit.stays)
	plan := water.Plan{Land: d.base.Ground, Sea: d.base.Sea, Boundary: d.base.Site.Boundary, Dry: append(dry, edits.Spared...), Seed: o.Seed, Ponds: d.Ponds(), Streams: d.Streams()}
	first, ponds := len(d.flows), len(plan.Ponds)
	for _, e := range edits.Streams {
		if err := d.draw(&plan, e); err != nil {
			return o.Blame(e.Key, "%v", err)
		}
		s := &plan.Streams[len(plan.Streams)-1]
		if problem := fit.streamProblem(*s); problem != "" {
			return o.Blame(e.Key, "%s %s", e.Name, problem)
		}
		was, _ := d.base.Stream(e.ID)
		s.ID, d.flows = e.ID, append(d.flows, flow{Label: e.Label, was: was})
	}
	for i := range d.flows {
		d.follow(&plan, i, fit)
	}
	plan.ConnectFrom(first)
	for i, s := range plan.Streams {
		d.flows[i].Stream = s
	}
	d.ends = plan.Ponds[ponds:]
	return nil
}

func (d *Draft) draw(plan *water.Plan, e StreamEdit) error {
	was, known := d.base.Stream(e.ID)
	if e.Line == nil {
		plan.Redraw(was, e.Motion, e.Width)
		return nil
	}
	if e.Width == 0 && known {
		e.Width = was.UsualWidth()
	}
	return plan.Draw(e.Line, e.Width)
}

// follow leads a stream of the base on to the water that it ran into, if either has moved. Where that water has
// gone, or can't be reached, a stream that is otherwise untouched sinks into the ground.
func (d *Draft) follow(plan *water.Plan, i int, fit *WaterFit) {
	was, known := d.base.Stream(plan.Streams[i].ID)
	if !known || plan.EndsInWater(i) {
		return
	}
	mouth, goal := d.mouthOf(was, plan)
	if mouth == "" {
		return
	}
	f := &d.flows[i]
	if led, kept, ok := plan.Led(plan.Streams[i], goal); ok && fit.streamProblem(site.Stream{Points: led.Points[kept-1:], Widths: led.Widths[kept-1:]}) == "" {
		plan.Streams[i], f.settled = led, min(f.settled, kept)
	} else if f.settled > 0 {
		plan.Streams[i] = water.Sinking(plan.Streams[i])
		d.warnings = append(d.warnings, Warning{Message: was.ID + " ran into " + mouth + ", and now sinks into the ground there; reshape it or remove it, if it shouldn't"})
	}
}

// mouthOf returns the id of the pond or stream that a stream ran into in the base, and the points that it might run to now.
// If a pond has gone, that is the head of its outflow.
func (d *Draft) mouthOf(was site.Stream, plan *water.Plan) (id string, goal []geom.Vec2) {
	end := was.Points[len(was.Points)-1].Plan()
	if i := slices.IndexFunc(d.base.Ponds, func(p site.Pond) bool { return p.Shore.Contains(end) }); i >= 0 {
		pond := d.base.Ponds[i]
		if k := slices.IndexFunc(d.placed, func(p PondEdit) bool { return p.ID == pond.ID }); k >= 0 {
			return pond.ID, water.Shallows(d.placed[k].Shore)
		} else if slices.ContainsFunc(d.kept, func(p site.Pond) bool { return p.ID == pond.ID }) {
			return pond.ID, water.Shallows(pond.Shore)
		}
		for _, s := range plan.Streams {
			if head := s.Points[0].Plan(); s.ID != was.ID && pond.Shore.Contains(head) {
				goal = append(goal, head)
			}
		}
		return pond.ID, goal
	}
	for _, main := range d.base.Streams {
		if k := main.Nearest(end); main.ID != was.ID && main.Points[k].Plan().Dist(end) < math.Max(main.Widths[k]/2, narrowestStream) {
			if now := slices.IndexFunc(plan.Streams, func(s site.Stream) bool { return s.ID == main.ID }); now >= 0 {
				goal = geom.Plan(plan.Streams[now].Points)
			}
			return main.ID, goal
		}
	}
	return "", nil
}
