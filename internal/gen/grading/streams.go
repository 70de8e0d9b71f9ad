package grading

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/hazard"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/site"
)

// A reach is a stream from one water to the next. One that passes through a pond is two reaches.
type reach struct {
	flow
	changed  bool // it is settled, and not as the course that is revised has it
	from, to mouth
	ceilings []float64
	hazards  []hazard.Hazard
	inPlay   []bool // for each point, whether one of those is beside it
}

// A mouth is the water at an end of a reach. At a spring it is the zero value.
type mouth struct {
	pond  *pond
	reach *reach
	point int // of that reach
	sea   bool
}

// planStreams finds the brooks, leads every stream to some water, and divides them into reaches.
func (w *waterworks) planStreams(ctx context.Context, paths []geom.Polygon) error {
	brook := water.Character{Width: 0.75, Meander: 0.25, Length: 45}
	w.plan.Ponds = lists.Map(w.ponds, func(p pond) geom.Polygon { return p.Shore })
	if err := w.plan.Find(ctx, w.nearHoles(), w.options.Brooks, brook, paths); err != nil {
		return err
	}
	if len(w.options.KeptBrooks) > 0 {
		w.plan.Keep(w.options.KeptBrooks)
	}
	w.plan.Connect()
	for _, shore := range w.plan.Ponds[len(w.ponds):] {
		w.ponds = append(w.ponds, w.balanced(shore))
	}
	for _, i := range w.plan.MainsFirst() {
		f, before := flow{Stream: w.withOpenSpring(w.plan.Streams[i])}, len(w.reaches)
		if i < len(w.stakes.Streams) && !f.Found() {
			f.Label = Label{fmt.Sprintf("stream[%d]", i), fmt.Sprint("stream ", i+1)}
		}
		if w.divide(f); f.Key != "" && len(w.reaches) == before {
			return w.blameStream(f.Label, "lies wholly in other water: draw it over dry land")
		}
		if w.plan.Streams[i].Found() && len(w.reaches) > before {
			w.FoundStreams++
		}
	}
	return w.checkStreams()
}

// withOpenSpring moves the spring of a found stream down from under a walkway, if it can.
func (w *waterworks) withOpenSpring(s site.Stream) site.Stream {
	const room, most = 1.3, 10 // m; points
	for i := 0; s.Found() && i < min(most, len(s.Points)/3) && w.mouthAt(s.Points[i].Plan(), nil) == (mouth{}); i++ {
		if w.built.Dist(s.Points[i].Plan(), site.Paved, room) >= room {
			s.Points, s.Widths = s.Points[i:], s.Widths[i:]
			break
		}
	}
	return s
}

// mouthAt returns the water that a point is in.
func (w *waterworks) mouthAt(at geom.Vec2, earlier []*reach) mouth {
	if k := slices.IndexFunc(w.ponds, func(p pond) bool { return p.Shore.Contains(at) }); k >= 0 {
		return mouth{pond: &w.ponds[k]}
	}
	for _, r := range earlier {
		if k := r.Nearest(at); r.Points[k].Plan().Dist(at) < max(r.Widths[k]/2, 0.3) {
			return mouth{reach: r, point: k}
		}
	}
	return mouth{sea: w.plan.InSea(at)}
}

// divide adds a reach for each stretch of a stream that is over dry land, until it meets the sea or another stream.
func (w *waterworks) divide(s flow) {
	const overlap = 2 // points that a reach has in the water at each end
	earlier := w.reaches
	mouths := lists.Map(s.Points, func(p geom.Vec3) mouth { return w.mouthAt(p.Plan(), earlier) })
	for first := 0; first < len(mouths); first++ {
		if mouths[first] != (mouth{}) {
			continue
		}
		r, end := &reach{flow: s}, first
		for end < len(mouths) && mouths[end] == (mouth{}) {
			end++
		}
		r.from, r.to = mouths[max(first-1, 0)], mouths[min(end, len(mouths)-1)]
		from, to := max(first-overlap, 0), min(end+overlap, len(mouths))
		// A stream that a revision keeps has its own ends in the water that is kept too.
		if s.settled > first && r.from.kept() && !slices.Contains(mouths[:first], mouth{}) {
			from = 0
		}
		if s.settled == len(mouths) && (r.to.pond == nil || r.to.kept() && !slices.Contains(mouths[end:], mouth{})) {
			to = len(mouths)
		}
		r.Stream = site.Stream{Points: s.Points[from:to], Widths: s.Widths[from:to], ID: s.ID}
		r.settled = min(max(s.settled-from, 0), to-from)
		w.addReach(r)
		if first = end; r.to.pond == nil {
			return
		}
	}
}

func (w *waterworks) addReach(r *reach) {
	upper, lower := r.from.pond, r.to.pond
	if upper != nil && upper == lower && !upper.kept && len(r.Points) < 10 { // it only clips a corner of the shore
		return
	}
	if upper != nil && lower != nil && lower.Level > upper.Level && (lower.fixed || upper.fixed || lower.kept) && r.settled == 0 {
		r.Stream, r.from, r.to = water.Reversed(r.Stream), r.to, r.from
	}
	for _, p := range []*pond{upper, lower} {
		if p != nil {
			p.banked = true
		}
	}
	w.limitLevels(r)
	w.reaches = append(w.reaches, r)
}

// limitLevels gives a reach its ceilings.
func (w *waterworks) limitLevels(r *reach) {
	pieces := water.Outlines([]site.Stream{r.Stream}, water.Swell)
	r.ceilings = slices.Repeat([]float64{math.Inf(1)}, len(r.Points))
	for i, piece := range pieces {
		var level float64
		if i+1 >= r.settled {
			level = w.ceiling(piece)
		} else if level = w.keptCeiling(geom.Plan(r.Quad(i))); level > r.Points[i].Y-forgiven {
			level = math.Inf(1)
		}
		r.ceilings[i], r.ceilings[i+1] = min(r.ceilings[i], level), level
	}
	for i, p := range r.Points[:r.settled] {
		r.ceilings[i] = min(r.ceilings[i], p.Y)
	}
	r.keepInPlay()
	w.keepAsItWas(r)
}

// checkStreams reports a stream that runs over a hole or the gate.
func (w *waterworks) checkStreams() error {
	for _, r := range w.reaches {
		for _, p := range geom.Plan(r.Points[r.settled:]) {
			for f := range w.built.Near(geom.Bounds(p).Grow(leastBank), site.Played|site.Solid) {
				if f.Pads != nil && f.Kind != site.ObstacleKind && f.Outline.Dist(p) < leastBank {
					return refusal.OfLayout(w.blameStream(r.Label, "would run through "+f.Name+": move one of them"))
				}
			}
		}
	}
	return nil
}

func (w *waterworks) blameStream(label Label, problem string) error {
	if label.Key == "" {
		return fmt.Errorf("%s %s", cmp.Or(label.Name, "a stream"), problem)
	}
	return w.options.Blame(label.Key, "%s %s", label.Name, problem)
}
