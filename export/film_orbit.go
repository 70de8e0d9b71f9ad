package export

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	orbitRate   = 12.0 // degrees a second, unless the shot gives its turn
	orbitMargin = 0.9  // the share of the picture that the subject may span
	orbitStep   = 10.0 // degrees between the places that are judged
	orbitPlaces = int(360 / orbitStep)
)

// A ring is a level circle of cameras that look at its axis.
type ring struct {
	target           geom.Vec3
	distance, height float64 // of the eye from the target
	fov              float64
	north            float64 // degrees, as the site gives it
	cost             float64
}

func (r ring) at(bearing float64) render.Camera {
	from := site.Plot{North: r.north}.Frame().Towards(bearing)
	return render.Camera{Eye: r.target.Add(from.Scale(r.distance).At(r.height)), Target: r.target, FOV: r.fov}
}

// An arc is the part of a ring that a shot takes, and what counts against it.
type arc struct {
	ring
	start, turn float64 // degrees
}

// orbit returns the camera of a take that circles something. What the shot leaves open is chosen so that the thing
// is whole in the picture, little hides it, and the camera touches nothing.
func (s *studio) orbit(t *edit.Take, aspect float64) func(time float64) render.Camera {
	const goodEnough, rehearsals = 0.12, 12
	all := marks(s.course)
	m := &all[slices.IndexFunc(all, func(m mark) bool { return m.id == t.Orbit })]
	turn := orbitRate * t.Length
	if t.Turn != nil {
		turn = *t.Turn
	}
	follow := func(a arc) func(float64) render.Camera {
		return func(time float64) render.Camera {
			share := time / t.Length
			if t.Ease != nil && *t.Ease {
				share = ease.InOut(share)
			}
			return a.at(a.start + a.turn*share)
		}
	}
	best := arc{ring: ring{cost: math.Inf(1)}}
	for _, r := range s.rings(m, t, aspect) {
		if best.cost < r.cost+goodEnough {
			break
		}
		arcs := s.arcs(r, m, t.Bearing, turn, aspect)
		for _, a := range arcs[:min(len(arcs), rehearsals)] {
			if a.cost >= best.cost {
				break
			}
			const mishapWeight = 100
			if a.cost += mishapWeight * float64(len(s.mishaps(t.Length, follow(a), t.Clock))); a.cost < best.cost {
				best = a
			}
		}
	}
	return follow(best)
}

// rings returns the circles that agree with what a shot asks for, the best liked first.
func (s *studio) rings(m *mark, t *edit.Take, aspect float64) (rings []ring) {
	const rankCost, farCost = 0.05, 0.12
	lens := 28.0 // mm
	if t.Lens != nil {
		lens = *t.Lens
	} else if m.id == edit.Course {
		lens = edit.UsualLens
	}
	foot, _ := m.heights()
	base := ring{target: m.middle(), north: s.course.Site.North, fov: widened(render.Camera{FOV: edit.FieldOfView(lens)}, edit.UsualAspect, aspect).FOV}
	for rank, pitch := range m.pitches {
		placed := func(distance float64) ring {
			r := base
			if t.Distance != nil {
				distance = *t.Distance
			}
			if r.distance, r.height = distance, distance*math.Tan(pitch); t.Height != nil {
				r.height = foot + *t.Height - r.target.Y
			}
			return r
		}
		whole := 0.0
		for i := range orbitPlaces {
			whole = max(whole, m.standBack(func(d float64) render.Camera { return placed(d).at(orbitStep * float64(i)) }, aspect, orbitMargin))
		}
		for step, farther := range []float64{1, 1.3} {
			r := placed(whole * farther)
			if !slices.ContainsFunc(rings, func(other ring) bool { return other.distance == r.distance && other.height == r.height }) {
				r.cost = rankCost*float64(rank) + farCost*float64(step)
				rings = append(rings, r)
			}
		}
	}
	slices.SortStableFunc(rings, func(a, b ring) int { return cmp.Compare(a.cost, b.cost) })
	return rings
}

// arcs returns the ways to turn through an angle on a ring, from a bearing if there is one, the best first.
func (s *studio) arcs(r ring, m *mark, bearing *float64, turn, aspect float64) (arcs []arc) {
	first, starts := 0.0, orbitPlaces
	if bearing != nil {
		first, starts = *bearing, 1
	}
	step := math.Copysign(orbitStep, turn)
	costs := map[int]float64{}
	count := min(int(math.Round(turn/step))+1, orbitPlaces)
	for start := range starts {
		a, worst := arc{r, first + step*float64(start), turn}, 0.0
		for i := range count {
			place := (start + i) % orbitPlaces
			if _, known := costs[place]; !known {
				costs[place] = s.orbitCost(r.at(first+step*float64(place)), m, aspect)
			}
			a.cost, worst = a.cost+costs[place]/float64(count)/2, max(worst, costs[place])
		}
		halfway := r.at(a.start + turn/2).Eye.Sub(r.target).Plan().Unit()
		// These only choose among the arcs of one ring, and so are never less than nothing.
		a.cost += worst/2 + (m.front.Len()-halfway.Dot(m.front))/4 + sideLightWeight*(1-sideLight(halfway, s.sun))/8
		arcs = append(arcs, a)
	}
	slices.SortStableFunc(arcs, func(a, b arc) int { return cmp.Compare(a.cost, b.cost) })
	return arcs
}

// orbitCost returns what counts against one place on an orbit: being too low, and what hides the mark or is near the lens.
func (s *studio) orbitCost(camera render.Camera, m *mark, aspect float64) float64 {
	const headroom, buried, near = 0.4, 10, 0.45 // m; a cost; a share of the way to the target
	if camera.Eye.Y < surface(s.course, camera.Eye.Plan())+headroom {
		return buried
	}
	before := lists.Map(probes(camera, aspect), func(p geom.Vec3) geom.Vec3 { return camera.Eye.Lerp(p, near) })
	return s.hiddenShare(camera.Eye, m) + lensWeight*float64(s.renderer.Hidden(camera.Eye, before))/float64(len(before))
}
