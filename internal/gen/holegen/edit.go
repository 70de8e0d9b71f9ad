package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/sim/route"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// An edit changes a finished hole within its walls, and reports whether it could. It finds its place in plan, so the
// same edit serves a hole and its draft.
type edit func(hole.Hole) (hole.Hole, bool)

// A Subject is a finished hole that is to be changed within its walls.
type Subject struct {
	site.Hole
	Theme    *theme.Theme
	Seed     uint64
	Doors    []geom.Vec2 // where walkways meet it, which nothing may block
	StepFree bool        // as in a Slot
	// Accessible is as in a Slot too. Paths then holds the path alongside that it keeps, if any.
	Accessible bool
	Paths      []site.Walkway
	Pinned     bool // its heading is fixed, so its tee and its cup stay where they are
	// Room reports whether the site has some ground free beside the hole. If it is nil, all is free.
	Room func(ground []geom.Polygon) bool
}

// edited returns the subject after an edit. If its draft can't take that, the hole as it stands becomes the draft.
func (s Subject) edited(e edit) (Subject, bool) {
	h, ok := e(s.Hole.Hole)
	if !ok {
		return s, false
	}
	if s.Hole.Hole, s.Line = h, nil; s.Draft != nil {
		draft, ok := e(*s.Draft)
		if !ok {
			draft, draft.Par = h, s.Draft.Par
		}
		s.Draft = &draft
	}
	return s, true
}

// finished returns the subject's hole with its line of play.
func (s Subject) finished() site.Hole {
	if s.Line == nil {
		s.Line = site.RoundLine(route.Line(s.Hole.Hole))
	}
	return s.Hole
}

// walks reports whether players get on, off and along the subject as well as they did before it was changed.
func (s Subject) walks(before walkway.Access) bool {
	if s.Accessible {
		return s.drives()
	}
	a := walkway.Survey(s.Closed().Hole)
	return len(a.Piece.Entrances) > 0 && len(a.Piece.Exits) > 0 &&
		(!a.Stranded || before.Stranded) && (a.Bypasses == nil || before.Bypasses != nil || before.Stranded)
}

// design returns the means to build things for the subject. Its sketch is empty.
func (s Subject) design(indices ...int) *design {
	const middling = 0.5
	return &design{random: rng.New(s.Seed, "edit", indices...), theme: s.Theme, hard: middling, scale: 1, side: 1, stepFree: s.StepFree, accessible: s.Accessible}
}

// free reports whether an outline keeps off the subject's doors.
func (s Subject) free(outline geom.Polygon) bool {
	const doorRoom = 0.6 // m
	return !slices.ContainsFunc(s.Doors, func(door geom.Vec2) bool { return outline.Dist(door) < doorRoom })
}

// stations returns frames along the line of play, a stride apart from the tee, with X ahead.
func (s Subject) stations(stride float64) (frames []geom.Motion) {
	const span = 0.4 // m to each side over which the heading is taken
	line := geom.Plan(s.finished().Line)
	length := 0.0
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	path := verge{outline: line, length: math.Nextafter(length, math.Inf(1))}
	at := func(along float64) geom.Vec2 { return path.point(min(max(along, 0), length)) }
	for along := 0.0; along < length; along += stride {
		frames = append(frames, geom.Motion{Turn: at(along + span).Sub(at(along - span)).Angle(), Shift: at(along)})
	}
	return frames
}

// amending returns the edit that does something to a hole's sketch.
func amending(change func(*tiling.Reopened) bool) edit {
	return func(h hole.Hole) (hole.Hole, bool) {
		sketch := tiling.Reopen(h)
		if !change(sketch) {
			return h, false
		}
		amended, err := sketch.Amended()
		return amended, err == nil
	}
}

// inTurn returns the edit that makes all of some edits.
func inTurn(edits ...edit) edit {
	return func(h hole.Hole) (_ hole.Hole, ok bool) {
		for _, e := range edits {
			if h, ok = e(h); !ok {
				return h, false
			}
		}
		return h, true
	}
}
