package site

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A Kerb is a stretch of a hole's rail that is low enough for a wheelchair to cross, and still a wall to the ball.
// It is a slab that fills the ground between the green and the paving, so neither needs the other's shape.
// Its corners are on the level of the green, counter-clockwise: two on the paving, and then those on the wall.
type Kerb []geom.Vec3

// kerbKind is the kind of a kerb's feature.
const kerbKind = "kerb"

// Outline returns the kerb in plan.
func (k Kerb) Outline() geom.Polygon { return geom.Plan(k) }

// Sill returns the side that lies on the paving, with the kerb on its left.
func (k Kerb) Sill() geom.Segment { return k.Outline().Edge(0) }

// Wall returns the corners that follow the wall, with the green on their right.
func (k Kerb) Wall() []geom.Vec3 { return k[2:] }

// Top returns the level of the kerb's top.
func (k Kerb) Top() float64 {
	low, _ := heightRange(k)
	return low + dimension.KerbHeight
}

// Holds reports whether a point at the foot of a wall is on the kerb.
func (k Kerb) Holds(p geom.Vec3) bool {
	const near = 0.002 // m
	return k.Outline().Dist(p.Plan()) < near && math.Abs(p.Y+dimension.KerbHeight-k.Top()) < dimension.RailHeight
}

// kerbLevel is how far, in metres, the wall under a kerb may be off the level of the paving.
const kerbLevel = 0.0009

// KerbAt returns the kerb for paving of some width that runs out from a point of a wall. It is about as wide as that,
// if the wall is level and faces that way for so far. It is nil if that leaves too little room for a wheelchair.
func (h Hole) KerbAt(door geom.Vec3, out geom.Vec2, width float64) Kerb {
	const (
		leastFacing = 0.55  // the cosine between a wall and the sill
		joined      = 0.002 // m between the ends of two walls
		widest      = 1.14  // m, which is what the route has between its handrails
		spare       = 0.02  // m over the least length, for rounding and the ends of the rail
	)
	along := out.Left()
	width = min(width, widest)
	across := func(p geom.Vec3) float64 { return p.Sub(door).Plan().Dot(along) }
	var walls [][2]geom.Vec3
	for _, w := range h.railedWalls() {
		from, to := across(w[0]), across(w[1])
		if to-from <= leastFacing*w[0].Plan().Dist(w[1].Plan()) || to < joined-width/2 || from > width/2-joined {
			continue
		}
		a, b := w[0].Lerp(w[1], max((-width/2-from)/(to-from), 0)), w[0].Lerp(w[1], min((width/2-from)/(to-from), 1))
		if max(math.Abs(a.Y-door.Y), math.Abs(b.Y-door.Y)) <= kerbLevel {
			walls = append(walls, [2]geom.Vec3{a, b})
		}
	}
	slices.SortStableFunc(walls, func(a, b [2]geom.Vec3) int { return cmp.Compare(across(a[0]), across(b[0])) })
	first := slices.IndexFunc(walls, func(w [2]geom.Vec3) bool { return planOf(w).Dist(door.Plan()) < dimension.RailWidth/4 })
	if first < 0 {
		return nil
	}
	line := slices.Clone(walls[first][:])
	for _, w := range walls[first+1:] {
		if w[0].Dist(line[len(line)-1]) < joined {
			line = append(line, w[1])
		}
	}
	for _, w := range slices.Backward(walls[:first]) {
		if w[1].Dist(line[0]) < joined {
			line = slices.Insert(line, 0, w[0])
		}
	}
	from, to, depth := across(line[0]), across(line[len(line)-1]), 0.0
	if to-from < dimension.KerbLength+spare {
		return nil
	}
	for _, p := range line {
		depth = max(depth, p.Sub(door).Plan().Dot(out))
	}
	sill := door.Add(out.Scale(depth + dimension.RailWidth).At(0))
	slices.Reverse(line)
	return append(Kerb{sill.Add(along.Scale(from).At(0)), sill.Add(along.Scale(to).At(0))}, line...)
}

func planOf(wall [2]geom.Vec3) geom.Segment {
	return geom.Segment{A: wall[0].Plan(), B: wall[1].Plan()}
}

// railedWalls returns the walls that are not ledges, each with its tile on the left.
func (h Hole) railedWalls() (walls [][2]geom.Vec3) {
	for _, t := range h.Tiles {
		for i, neighbour := range t.Neighbours {
			if a, b := t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)]; neighbour == 0 && !h.IsLedge(a, b) {
				walls = append(walls, [2]geom.Vec3{a, b})
			}
		}
	}
	return walls
}

// WithKerbs returns the hole with a kerb wherever one of some ways ends on it, and with no others. An end that
// meets no level stretch of wall gets none. A bypass gets a second across a narrow lane, if another runs by there.
func (h Hole) WithKerbs(ways []Walkway) Hole {
	h.Kerbs = nil
	paths := slices.DeleteFunc(slices.Clone(ways), func(w Walkway) bool { return w.From != h.Number || w.To != h.Number })
	var crossed []Kerb
	cut := func(w Walkway, end, next int) {
		across := w.Left[end].Sub(w.Right[end])
		out := across.Unit().Left()
		if out.Dot(w.Points[next].Sub(w.Points[end]).Plan()) < 0 {
			out = out.Scale(-1)
		}
		// Paving starts under the middle of the rail, and may spread more to one side than the other.
		p := w.Points[end]
		width := 2 * min(w.Left[end].Dist(p.Plan()), w.Right[end].Dist(p.Plan()))
		if k := h.KerbAt(p.Sub(out.Scale(dimension.RailWidth/2).At(0)), out, width); k != nil {
			h.Kerbs = append(h.Kerbs, RoundLine(k))
			if w.From == w.To && len(paths) > 1 {
				crossed = append(crossed, k)
			}
		}
	}
	for _, w := range ways {
		if w.From == h.Number {
			cut(w, 0, 1)
		}
		if last := len(w.Points) - 1; w.To == h.Number {
			cut(w, last, last-1)
		}
	}
	for _, k := range crossed {
		far := h.KerbAcross(k, paths)
		if far != nil && !slices.ContainsFunc(h.LoweredRails(), func(other Kerb) bool { return other.Outline().Gap(far.Outline()) < dimension.RailWidth }) {
			h.Kerbs = append(h.Kerbs, RoundLine(far))
		}
	}
	return h
}

// KerbAcross returns the kerb that faces another across a lane too narrow to turn in, and leads on to the side of
// one of some paths. It is nil if none runs by there, level with the wall.
func (h Hole) KerbAcross(k Kerb, paths []Walkway) Kerb {
	const widest = 1.6 // m from the sill to the far wall
	sill := k.Sill()
	from, out := sill.A.Lerp(sill.B, 0.5), sill.B.Sub(sill.A).Unit().Left()
	ray := geom.Segment{A: from, B: from.Add(out.Scale(widest))}
	for _, w := range h.railedWalls() {
		wall := planOf(w)
		along := wall.B.Sub(wall.A)
		if along.Dot(out.Left()) <= 0 || !ray.Crosses(wall) {
			continue
		}
		door := from.Add(out.Scale(wall.A.Sub(from).Cross(along) / out.Cross(along)))
		if far := h.KerbAt(door.At(k[0].Y), out, sill.A.Dist(sill.B)); far != nil {
			return far.reaching(paths, out)
		}
	}
	return nil
}

// reaching moves a kerb's sill out until it lies on one of some paths, over its edging. It returns nil if none is near and level with it.
func (k Kerb) reaching(paths []Walkway, out geom.Vec2) Kerb {
	const (
		stride, farthest = 0.02, 0.3 // m
		edging           = 0.1       // m
	)
	paved := func(p geom.Vec3) bool {
		return slices.ContainsFunc(paths, func(w Walkway) bool {
			for i := range len(w.Points) - 1 {
				if w.Quad(i).Contains(p.Plan()) {
					return max(math.Abs(w.Points[i].Y-p.Y), math.Abs(w.Points[i+1].Y-p.Y)) <= kerbLevel
				}
			}
			return false
		})
	}
	for gap := 0.0; gap < farthest; gap += stride {
		by := out.Scale(gap).At(0)
		if a, b := k[0].Add(by), k[1].Add(by); paved(a) && paved(b) && paved(a.Lerp(b, 0.5)) {
			by = out.Scale(edging).At(0)
			return append(Kerb{a.Add(by), b.Add(by)}, k.Wall()...)
		}
	}
	return nil
}

// IsBay reports whether a bypass is only a paved space beside the tee of an accessible hole, and leads nowhere.
func (w Walkway) IsBay() bool {
	return w.From == w.To && len(w.Spans) == 1 && w.Spans[0].Kind == Landing
}

// LoweredRails returns the hole's kerbs.
func (h Hole) LoweredRails() []Kerb { return lists.Map(h.Kerbs, func(k []geom.Vec3) Kerb { return k }) }

func (m *checker) kerbs(key string, h Hole) {
	const (
		mostKerbs, mostCorners = 64, 256
		near, longest          = 0.01, 10.0 // m
	)
	if len(h.Kerbs) == 0 || !m.need(len(h.Kerbs) <= mostKerbs, key+".kerbs", "must number at most %d", mostKerbs) {
		return
	}
	walls := h.railedWalls()
	astray := func(p geom.Vec3) bool {
		return !slices.ContainsFunc(walls, func(w [2]geom.Vec3) bool { return w[0].Lerp(w[1], planOf(w).Along(p.Plan())).Dist(p) < near })
	}
	for i, k := range h.LoweredRails() {
		at := tomlbind.Item(key+".kerbs", i)
		if !m.need(len(k) >= 4 && len(k) <= mostCorners && k.Outline().Area() > 0 && geom.Bounds(k.Outline()...).Size().Len() <= longest,
			at, "must have from 4 to %d corners, counter-clockwise and within %g m", mostCorners, longest) {
			return
		}
		m.need(!slices.ContainsFunc(k.Wall(), astray), at, "must follow a wall of the hole from its third corner on")
	}
}
