package holegen

import (
	"context"
	"iter"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// Moving obstacles and landmarks, put into a finished hole or taken out of it.

// replayed returns a subject's hole, with a par that has followed the playtest since it was another hole.
func (s Subject) replayed(was hole.Hole) site.Hole {
	return s.reparred(playtest.UsualMean(was), playtest.UsualMean(s.Hole.Hole))
}

// editedIfAble returns the subject after an edit, or as it is if there was nothing to do.
func (s Subject) editedIfAble(e edit) Subject {
	s, _ = s.edited(e)
	return s
}

func (s Subject) withoutMachines() Subject {
	machines := slices.DeleteFunc(assemblies(s.Hole.Hole), func(set []hole.Object) bool { return !slices.ContainsFunc(set, isMoving) })
	return s.editedIfAble(removing(slices.Concat(machines...)))
}

// Stilled returns a hole without its moving obstacles. The sails of its windmill stand still.
func Stilled(s Subject) site.Hole {
	still := s.withoutMachines()
	for _, o := range still.Objects {
		if o.Movement != nil { // in an X they are all far over the ball, and so is their outline
			still = still.editedIfAble(changing(o, func(o *hole.Object) { o.Movement, o.Outline = nil, ring(geom.Plan(o.Outline), o.Movement.Pivot.Y) }))
		}
	}
	return still.replayed(s.Hole.Hole)
}

// Thawed returns a hole with grass in place of its ice.
func Thawed(s Subject) site.Hole {
	thawed := s
	for _, patch := range patches(s.Hole) {
		if patch[0].Surface == hole.Ice {
			thawed = thawed.editedIfAble(resurfacing(patch, hole.Grass))
		}
	}
	return thawed.replayed(s.Hole.Hole)
}

// Opened returns a hole without the parts of the landmark that it is played through.
func Opened(s Subject) site.Hole {
	return s.editedIfAble(removing(slices.DeleteFunc(slices.Clone(s.Objects), func(o hole.Object) bool { return !ofLandmark(o) }))).replayed(s.Hole.Hole)
}

// Obstructed returns a hole with a kind of moving obstacle in place of any that it has. It reports false if the
// hole has no level stretch that is wide enough, or would then not play well.
func Obstructed(ctx context.Context, s Subject, kind string) (site.Hole, bool) {
	const mostTrials = 3
	m, _ := moverOf(kind)
	bare, access, trials := s.withoutMachines(), walkway.Survey(s.Closed().Hole), 0
	for e := range bare.bays(m) {
		next, ok := bare.edited(e)
		if !ok || !next.walks(access) || s.Room != nil && !s.Room(next.Closed().Outworks()) {
			continue
		}
		if h := next.replayed(s.Hole.Hole); playtest.Playable(h.Hole) && !playtest.Queues(h.Hole, h.Par) {
			return h, true
		}
		if trials++; trials == mostTrials || ctx.Err() != nil {
			break
		}
	}
	return s.Hole, false
}

// bays yields the edits that stand a machine on the line of play, from the tee on. A bar may be a small one, which players step over.
func (s Subject) bays(m mover) iter.Seq[edit] {
	const stride, runUp, smallBar, pin = 0.1, 0.6, 0.3, 0.24 // m
	sketch, stations := tiling.Reopen(s.Hole.Hole), s.stations(stride)
	fits := func(o hole.Object, frame geom.Motion, y, margin float64) bool {
		outline := geom.Plan(o.Outline).Moved(frame)
		return sketch.Fits(outline, y, margin) && s.free(outline) && outline.Dist(s.Tee.Plan()) >= teeRoom+runUp && outline.Dist(s.Cup.Plan()) >= 2*cupRoom
	}
	return func(yield func(edit) bool) {
		for _, small := range [...]bool{false, true} {
			for _, side := range [...]float64{1, -1} {
				d := s.design()
				d.side, d.sketch = side, sketch.Sketch
				built := m.build(d, d.graded(0.42, 0.3))
				if at := (geom.Vec2{Z: side * smallBar / 3}); small {
					built = machine{objects: []hole.Object{d.capstan(at, smallBar, 1), mast(at, pin)}}
				}
				for _, frame := range stations {
					y, level := sketch.LawnAt(frame.Shift)
					if !level || small && m.kind != obstacle.Bar || !fits(built.objects[0], frame, y, ballGap) ||
						slices.ContainsFunc(built.objects[1:], func(o hole.Object) bool { return !fits(o, frame, y, ballGap) }) ||
						!small && d.toWall(frame, y, 0, -side) < built.far+d.footway() {
						continue
					}
					if kerbs, ok := d.kerbs(built, frame, y, -side); ok && !yield(setting(frame, slices.Concat(built.objects, kerbs)...)) {
						return
					}
				}
			}
		}
	}
}

// Housed returns a hole that is played through a landmark, and that landmark in its place. It reports false unless
// the lane has a straight for it: level, narrow and bare. A windmill needs a lane that is drawn for its sails.
func Housed(s Subject, l site.Landmark) (site.Hole, site.Landmark, bool) {
	const stride = 0.1 // m
	kind := l.Entry()
	if !kind.Passable || kind.Name == landmark.Windmill {
		return s.Hole, l, false
	}
	b, sketch, access := &building{Kind: kind}, tiling.Reopen(s.Hole.Hole), walkway.Survey(s.Closed().Hole)
	b.Width, b.Depth = l.Size[0], l.Size[1]
	for _, b.frame = range s.stations(stride) {
		y, level := sketch.LawnAt(b.frame.Shift)
		if l.Position, l.Heading, l.Through = b.frame.Shift.At(y), b.heading(), true; !level || !s.passes(l.Rounded()) {
			continue
		}
		if next, ok := s.edited(setting(b.frame, s.design().standIns(b)...)); ok && next.walks(access) {
			return next.finished(), l.Rounded(), true
		}
	}
	return s.Hole, l, false
}

// passes reports whether the subject can be played through a landmark where that stands.
func (s Subject) passes(l site.Landmark) bool {
	const railRoom, lowest, tallest = 0.15, 0.01, 0.3 // m: beside the lane; under its floor; of what is on the lane
	inside := l.Footprint(0)
	towers := func(vertices []geom.Vec3) bool {
		return geom.Plan(vertices).Gap(inside) == 0 && slices.ContainsFunc(vertices, func(p geom.Vec3) bool {
			return p.Y > l.Position.Y+tallest || p.Y < l.Position.Y-lowest
		})
	}
	return min(inside.Dist(s.Tee.Plan()), inside.Dist(s.Cup.Plan())) >= standOff && l.LevelWith(s.Hole.Hole) &&
		footprint.Gap(l.Blocks(), s.Outline(), railRoom) >= railRoom && (s.Room == nil || s.Room(l.Grounds())) &&
		!slices.ContainsFunc(s.Tiles, func(t hole.Tile) bool { return towers(t.Vertices) }) &&
		!slices.ContainsFunc(s.Objects, func(o hole.Object) bool {
			return slices.ContainsFunc(o.Faces, func(f hole.Face) bool { return towers(f.Vertices) })
		})
}
