package export

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const eyeHeight = 1.6 // m

// What counts against a place to stand, against 1 for a picture that is spoilt.
const (
	hiddenSightsWeight = 0.7  // for all of the sights hidden
	hiddenGoalWeight   = 0.6  // for all of the goal hidden
	hiddenAnchorWeight = 0.4  // for an anchor that can't be seen
	turnWeight         = 0.14 // for the square of each radian round from the best side
	paceWeight         = 0.03 // for each step down the list of distances
)

// A standpoint is a view from a person's height, for which a place is to be found.
type standpoint struct {
	anchor    geom.Vec3   // on the ground; the eye stands back from it, and it belongs in the foreground
	facing    geom.Vec2   // the best way to look at it
	distances []float64   // m back from it, in order of liking
	sights    []geom.Vec3 // points that should be in the picture, and not hidden
	goal      []geom.Vec3 // and those that matter most, to which the picture leads
	surface   []geom.Vec3 // points all over the subject, close enough together to find a railing before it
	green     []geom.Vec3 // points spread evenly over the green, if there is one
	greenArea float64     // m²
	tops      []geom.Vec3 // points that no edge of the picture should cut off
	own       []string    // the nodes that are the subject, and so are not in its way
	focus     geom.Vec3
	// horizon and foot are the best heights in the picture, from -1 to 1, of the horizon and of the anchor.
	horizon, foot float64
	// floor returns the height that one stands at, or false where one can't.
	floor func(geom.Vec2) (float64, bool)
}

// tee returns the view of a player who is about to play a hole.
func (s *studio) tee(ctx context.Context, h *course.Hole, aspect float64) render.Camera {
	const (
		opening     = 3.0 // m along the line of play, which give the way that the player faces
		bank        = 0.9 // m; the highest that the ground may be over the tee
		denseSights = 900
		greenPoints = 70
	)
	ahead := h.Cup
	if i := slices.IndexFunc(h.Line, func(p geom.Vec3) bool { return p.Dist(h.Tee) > opening }); i >= 0 {
		ahead = h.Line[i]
	}
	view := standpoint{
		anchor: h.Tee, facing: ahead.Sub(h.Tee).Plan().Unit().Add(h.Cup.Sub(h.Tee).Plan().Unit().Scale(0.6)).Unit(),
		distances: []float64{2.4, 3, 1.9, 3.8, 4.8, 1, 0.3, -0.5},
		sights:    inTheOpen(greenSights(h, holeSights/2), s.course.Landmarks),
		surface:   slices.Compact(greenSights(h, denseSights)),
		green:     greenSights(h, greenPoints)[:greenPoints-1],
		own:       []string{site.HoleID(h.Number)},
		focus:     h.Tee.Lerp(h.Cup, 0.5), horizon: 0.36, foot: -0.72,
		floor: func(p geom.Vec2) (float64, bool) {
			ground := surface(s.course, p)
			return max(h.Tee.Y, ground), ground < h.Tee.Y+bank
		},
	}
	for _, t := range h.Tiles {
		view.greenArea += geom.Plan(t.Vertices).Area()
	}
	for _, share := range []float64{0.3, 0.8, 0.95} {
		view.goal = append(view.goal, raised(h.Cup, share*dimension.FlagHeight))
	}
	for _, l := range s.course.Landmarks {
		if l.Hole == h.Number {
			view.tops, view.own = append(view.tops, landmarkOutline(l)...), append(view.own, l.ID)
		}
	}
	return s.stand(ctx, &view, aspect)
}

// gate returns the view of a visitor who walks up to the entrance.
func (s *studio) gate(ctx context.Context, aspect float64) render.Camera {
	g := s.course.Gate
	// From a little to the side the arch shows its depth, and the kiosk shows beyond it.
	const slant = 0.25
	kiosk := g.Kiosk
	for _, b := range s.course.Retained.Buildings {
		if b.TicketOffice {
			kiosk = b.Outline
		}
	}
	kioskSide := g.Inward.Left().Scale(math.Copysign(slant, geom.Bounds(kiosk...).Centre().Sub(g.Position.Plan()).Dot(g.Inward.Left())))
	view := standpoint{
		anchor: g.Position, facing: g.Inward.Add(kioskSide).Unit(), distances: []float64{6, 7.2, 5, 8.6, 3.8},
		own: []string{"arch", "kiosk"}, focus: raised(g.Position, eyeHeight), horizon: -0.08, foot: -0.65,
		floor: func(p geom.Vec2) (float64, bool) {
			// Where the land falls away, the visitor comes by a deck.
			const drop = 0.5 // m
			return max(surface(s.course, p), g.Position.Y-drop), true
		},
	}
	// The sights stand out from the arch and the kiosk, which would otherwise hide them.
	const clearance, halfArch, steps = 0.7, 1.8, 16 // m, m, a count
	before := g.Position.Sub(g.Inward.Scale(clearance).At(0))
	across := func(side float64) geom.Vec3 { return before.Add(g.Inward.Left().Scale(side * halfArch).At(0)) }
	for _, side := range []float64{-1, -0.5, 0, 0.5, 1} {
		view.sights = append(view.sights, raised(across(side), eyeHeight/2))
		view.goal = append(view.goal, raised(across(side), dimension.ArchHeight-clearance))
		view.tops = append(view.tops, raised(across(side), dimension.ArchHeight))
	}
	for i := range steps * steps {
		view.surface = append(view.surface, raised(across(2*float64(i%steps)/steps-1), dimension.ArchHeight*float64(i/steps+2)/steps))
	}
	for _, p := range g.Kiosk {
		view.sights = append(view.sights, p.At(g.Position.Y+dimension.KioskHeight))
	}
	return s.stand(ctx, &view, aspect)
}

// A place is somewhere to stand: the pictures that could be taken from it, with the best first.
type place []framing

// stand returns the best picture from the places behind a standpoint's anchor. If the context ends, it
// returns the best so far.
func (s *studio) stand(ctx context.Context, view *standpoint, aspect float64) render.Camera {
	const usualBlemishes = 0.3 // few surveys add less to a cost, so a place that leaves no room for it is not worth one
	places, things := s.places(view, aspect), s.things(view)
	best := framing{places[0][0].camera, math.Inf(1)}
	for _, p := range places {
		if p[0].cost+usualBlemishes >= best.cost {
			break
		}
		seen, err := s.survey(ctx, p[0].camera, view, things)
		if err != nil {
			break
		}
		for _, f := range p {
			if f.cost += seen.crossing; f.cost >= best.cost {
				break
			}
			if f.cost += seen.blemishes(f.camera, aspect); f.cost < best.cost {
				best = f
			}
		}
	}
	return best.camera
}

// places returns those on arcs behind a standpoint's anchor, with the most promising first.
func (s *studio) places(view *standpoint, aspect float64) (places []place) {
	try := func(eye geom.Vec3, cost float64) {
		hidden := func(points ...geom.Vec3) float64 {
			return float64(s.renderer.Hidden(eye, points)) / float64(len(points))
		}
		cost += hiddenSightsWeight*hidden(view.sights...) + hiddenGoalWeight*hidden(view.goal...) + hiddenAnchorWeight*hidden(raised(view.anchor, sightHeight))
		places = append(places, view.framings(eye, s.sun, aspect, cost))
	}
	// Failing all else, one can stand on the anchor itself.
	try(raised(view.anchor, eyeHeight), paceWeight*float64(len(view.distances)))
	const leastStep = 0.35 // m between places on an arc
	for rank, distance := range view.distances {
		step := max(14.5*degree, leastStep/math.Abs(distance))
		for i, n := 0, int(60*degree/step); i <= 2*n; i++ {
			turn := step * float64(i-n)
			at := view.anchor.Plan().Sub(view.facing.Rotate(turn).Scale(distance))
			if floor, firm := view.floor(at); firm {
				try(at.At(floor+eyeHeight), paceWeight*float64(rank)+turnWeight*turn*turn)
			}
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a[0].cost, b[0].cost) })
	return places
}
