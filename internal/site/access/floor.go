package access

import (
	"errors"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/earclip"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A Floor is the surfaces that a wheelchair might roll on, and the barriers that stand on them. The zero value is empty.
type Floor struct {
	// Finished says that the floor is in its place on a course. Any other must have a little room to spare.
	Finished bool

	surfaces []surface
	barriers []barrier
}

// A barrier is a solid between two levels. A chair may cross a kerb, but no clear space may span one.
type barrier struct {
	outline   geom.Polygon
	low, high float64
	name      string // in a message, such as "a rail"
	kerb      bool
}

const railName, kerbName = "a rail", "a kerb"

// HandrailReach is how far a handrail or its posts stand in from the edge of the paving.
const HandrailReach = 0.077

// AddHole adds a hole's tiles, with its rails, its kerbs, its cup and all that its objects ever take.
func (f *Floor) AddHole(h site.Hole) {
	kerbs := h.LoweredRails()
	for _, t := range h.Tiles {
		f.addSurface(t.Vertices, true, unfit(t.Surface))
		for i, a := range t.Vertices {
			if b := t.Vertices[(i+1)%len(t.Vertices)]; t.Neighbours[i] == 0 && !h.IsLedge(a, b) {
				f.addRail(a, b, kerbs)
			}
		}
	}
	for _, k := range kerbs {
		for _, corners := range earclip.Triangulate(k.Outline()) {
			f.addSurface([]geom.Vec3{k[corners[0]], k[corners[1]], k[corners[2]]}, true, nil)
		}
		f.barriers = append(f.barriers, barrier{k.Outline(), k.Top() - dimension.KerbHeight, k.Top(), kerbName, true})
	}
	for _, o := range h.Objects {
		f.addObject(o)
	}
	// A castor would drop into the cup, even with the flag out.
	f.AddSolid("the cup", geom.Polygon{h.Cup.Plan()}, dimension.CupRadius, h.Cup.Y, h.Cup.Y+dimension.FlagHeight)
}

// unfit says why a chair can't roll on a kind of tile, or is nil. Carpet of any pile would do (1007.2), but rough has
// tufts that are taller than a kerb.
func unfit(s hole.Surface) *Fault {
	if s == hole.Grass {
		return nil
	}
	return &Fault{Clause: SurfaceClause, Cause: fmt.Errorf("a %s tile is in the way", s)}
}

// addRail adds the rail of the wall from a to b, but for where a kerb takes its place.
func (f *Floor) addRail(a, b geom.Vec3, kerbs []site.Kerb) {
	const clear = 0.003 // m from the wall, so that only paving under the rail meets this side of it
	wall := geom.Segment{A: a.Plan(), B: b.Plan()}
	var lowered []interval
	for _, k := range kerbs {
		part := interval{1, 0}
		for _, p := range append([]geom.Vec3{a, b}, k.Wall()...) {
			if t := wall.Along(p.Plan()); wall.Dist(p.Plan()) < clear && k.Holds(a.Lerp(b, t)) {
				part = interval{min(part.from, t), max(part.to, t)}
			}
		}
		lowered = append(lowered, part)
	}
	out := wall.A.Sub(wall.B).Unit().Left()
	near, far := out.Scale(clear), out.Scale(dimension.RailWidth)
	for _, part := range uncovered(lowered, clear/wall.A.Dist(wall.B)) {
		s := part.of(wall)
		outline := geom.Polygon{s.A.Add(near), s.A.Add(far), s.B.Add(far), s.B.Add(near)}
		f.barriers = append(f.barriers, barrier{outline: outline, low: min(a.Y, b.Y), high: max(a.Y, b.Y) + dimension.RailHeight, name: railName})
	}
}

// addObject adds what an object takes below a player's head. One that moves, or is low and convex, is a single
// barrier. Any other may have a way through it, so it goes face by face.
func (f *Floor) addObject(o hole.Object) {
	const dent = 0.01 // m² by which an outline may fall short of its hull
	foot := geom.Plan(o.Outline)
	low, high := levels(o.Outline)
	head, top := high+Headroom, high+dimension.RailHeight
	for _, face := range o.Faces {
		bottom, summit := levels(face.Vertices)
		low, top = min(low, bottom), max(top, summit)
	}
	if o.Movement != nil {
		f.AddSolid("a moving obstacle", o.Sweep(head), 0, low, head)
		return
	}
	f.barriers = append(f.barriers, barrier{outline: foot, low: low, high: top, name: "an obstacle"})
	if top < head && footprint.Hull(foot).Area() < math.Abs(foot.Area())+dent && o.Kind != obstacle.Frame {
		f.AddSolid("an obstacle", o.Sweep(head), 0, low, top)
		return
	}
	for _, face := range o.Faces {
		f.AddSolid("an obstacle", hole.Object{Faces: []hole.Face{face}}.Sweep(head), 0, low, top)
	}
}

// AddWay adds a walkway's paving and its handrails.
func (f *Floor) AddWay(w site.Walkway) {
	for _, span := range w.Spans {
		var why *Fault
		switch span.Kind {
		case site.Stairs:
			why = &Fault{Clause: StepClause, Cause: errors.New("stairs are in the way")}
		case site.Stones:
			why = &Fault{Clause: SurfaceClause, Cause: errors.New("stepping stones are in the way")}
		}
		for i := span.First; i < span.Last; i++ {
			a, b := w.Points[i].Y, w.Points[i+1].Y
			f.addSurface([]geom.Vec3{w.Left[i].At(a), w.Right[i].At(a), w.Right[i+1].At(b), w.Left[i+1].At(b)}, false, why)
			if span.Handrail {
				f.addHandrail(w.Left[i:i+2], w.Right[i:i+2], min(a, b))
				f.addHandrail(w.Right[i:i+2], w.Left[i:i+2], min(a, b))
			}
		}
	}
}

// addHandrail adds the inner face of the handrail along one side of a piece of paving.
func (f *Floor) addHandrail(side, other []geom.Vec2, level float64) {
	in := func(i int) geom.Vec2 { return side[i].Add(other[i].Sub(side[i]).Unit().Scale(HandrailReach)) }
	f.barriers = append(f.barriers, barrier{outline: geom.Polygon{in(0), in(1)}, low: level, high: level + dimension.HandrailHeight, name: "a handrail"})
}

// AddPaving adds a level, convex area.
func (f *Floor) AddPaving(outline geom.Polygon, level float64) {
	f.addSurface(lists.Map(outline, func(p geom.Vec2) geom.Vec3 { return p.At(level) }), false, nil)
}

// AddApron adds a level landing outside a kerb, as wide as it, in place of a walkway that is yet to come.
// It returns a place on that for a chair.
func (f *Floor) AddApron(k site.Kerb) geom.Vec2 {
	sill := k.Sill()
	out := sill.A.Sub(sill.B).Unit().Left().Scale(Landing)
	f.AddPaving(geom.Polygon{sill.B, sill.A, sill.A.Add(out), sill.B.Add(out)}, k[0].Y)
	return sill.A.Lerp(sill.B, 0.5).Add(out.Scale(0.55))
}

// AddSolid adds a barrier between two levels: the convex hull of some points, with a margin all round. Its
// name is for messages, such as "a bench".
func (f *Floor) AddSolid(name string, points []geom.Vec2, margin, low, high float64) {
	const sides = 12 // of the polygon that is drawn round a circle
	if margin > 0 {
		var grown []geom.Vec2
		for k := range sides {
			out := geom.Vec2{X: margin / math.Cos(math.Pi/sides)}.Rotate(2 * math.Pi * float64(k) / sides)
			grown = append(grown, lists.Map(points, out.Add)...)
		}
		points = grown
	}
	f.barriers = append(f.barriers, barrier{outline: footprint.Hull(points), low: low, high: high, name: name})
}

// levels returns the lowest and the highest of some points.
func levels(points []geom.Vec3) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	return low, high
}
