package grading

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	pondClearance = 0.8  // m from the water to anything built that it may not pass under
	pondRange     = 9.0  // m beyond the holes' bounding box in which ponds and brooks are sought
	pondShare     = 0.03 // of the ground within that range, which the first pond should cover
	leastPondAim  = 14   // m²
	mostPondAim   = 90   // m²
	streamRoom    = 3.5  // times its width: the strip along a stream in which no pond is found
	usualDam      = 0.9  // m: the highest bank that is raised for a pond with no level of its own
	highestDam    = 2.5  // m
	deepestPond   = 4.0  // m from the lowest of the land round a pond down to its water
)

// A pond is one that is planned.
type pond struct {
	terrain.Pond
	number int    // among those that the designer placed, from 1; or 0
	fixed  bool   // its level is the designer's
	banked bool   // it is carved after the earthworks, and keeps its level; any other is dug by them
	spills bool   // it is one of two with a weir between them
	id     string // that it has in the course that is revised
	kept   bool   // it is as that course has it
}

// placePonds gives a level to each pond that was placed, but for those that are really streams.
func (w *waterworks) placePonds() error {
	for i, shore := range w.stakes.Ponds {
		p := w.balanced(shore)
		if i >= len(w.options.PondLevels) {
			w.ponds = append(w.ponds, p) // the end of a stream
			continue
		}
		if err := w.checkPlacedPond(i); err != nil {
			return err
		}
		if level := w.options.PondLevels[i]; level != nil {
			p.Level, p.fixed, p.banked = *level-w.datum(), true, true
		} else if w.plan.Run(shore) {
			continue
		}
		if p.number = i + 1; w.placed != nil {
			p.id = w.placed[i].ID
		}
		if err := w.checkLevel(p); err != nil {
			return err
		}
		w.ponds = append(w.ponds, p)
	}
	return w.terracePonds()
}

// datum is the designer's level of the world's origin.
func (w *waterworks) datum() float64 { return w.stakes.Plot.Frame().OriginInLayout().Y }

// balanced returns the pond that an outline holds if it is part dug and part banked.
func (w *waterworks) balanced(shore geom.Polygon) pond {
	const dugShare, freeboard, trifling = 0.6, 0.12, 0.15 // of the shore; m; m
	var heights []float64
	for _, at := range water.Evenly(shore) {
		heights = append(heights, w.land.At(at))
	}
	slices.Sort(heights)
	p, most := pond{Pond: w.land.PondIn(shore)}, w.ceiling(shore)
	level := min(heights[int((1-dugShare)*float64(len(heights)))]-freeboard, heights[0]+usualDam, most)
	if p.banked = level > p.Level+trifling; p.banked {
		p.Level = level
	}
	if p.Level = min(p.Level, most); w.stakes.Sea != nil && p.Level < w.stakes.Sea.Level {
		p.Level, p.banked = w.stakes.Sea.Level, true
	}
	return p
}

// findPonds adds the ponds that go in the land's hollows.
func (w *waterworks) findPonds(ctx context.Context) error {
	size, near := w.stakes.Size, w.nearHoles()
	search := terrain.PondSearch{
		Count: w.options.Ponds, Within: w.stakes.Plot.Boundary,
		Avoid:     slices.Concat(w.plan.Dry, w.stakes.Ponds, water.Outlines(w.plan.Streams, streamRoom)),
		Area:      min(max(pondShare*min(near.Size().X, size[0])*min(near.Size().Z, size[1]), leastPondAim), mostPondAim),
		Clearance: pondClearance, Seed: rng.Derive(w.options.Seed, "ponds"),
	}
	if sea := w.stakes.Sea; sea != nil {
		const beach = 0.7 // m over the sea
		search.Lowest = new(sea.Level + beach)
	}
	found, err := w.land.Crop(near).FindPonds(ctx, search)
	for _, p := range found {
		p.Level = min(p.Level, w.lowestWayOver(p.Shore)-underBridge)
		w.ponds = append(w.ponds, pond{Pond: p})
	}
	w.Found = len(found)
	return err
}

func (w *waterworks) nearHoles() geom.Rect {
	return footprint.Bounds(w.built.Outlines(site.Played)).Grow(pondRange)
}

// checkPlacedPond reports a pond that was placed by hand where none can be dug.
func (w *waterworks) checkPlacedPond(i int) error {
	if problem := shoreProblem(w.stakes.Ponds[i], w.stakes.Plot, &w.plan, w.built, site.Played); problem != "" {
		return w.blamePond(i+1, "", "%s", problem)
	}
	return nil
}

// checkLevel reports a pond that can't be held at the level that the designer gave it.
func (w *waterworks) checkLevel(p pond) error {
	if !p.fixed {
		return nil
	}
	lowest := math.Inf(1)
	for _, at := range water.Evenly(p.Shore) {
		lowest = min(lowest, w.Ground.At(at))
	}
	cannot := func(format string, args ...any) error {
		return w.blamePond(p.number, ".level", "can't stand at %#.2f: %v", frame.Length(p.Level+w.datum()), frame.Errorf(format, args...))
	}
	switch most, cause := w.limit(p.Shore); {
	case p.Level > lowest+highestDam:
		return cannot("the land round it falls to %#.2f, and a bank is at most %g high", frame.Length(lowest+w.datum()), frame.AtMost(highestDam))
	case p.Level < lowest-deepestPond:
		return cannot("the land round it is at %#.2f or higher, and a pond is dug at most %g down", frame.Length(lowest+w.datum()), frame.AtMost(deepestPond))
	case w.stakes.Sea != nil && p.Level < w.stakes.Sea.Level:
		return cannot("the sea is at %#.2f", frame.Length(w.stakes.Sea.Level+w.datum()))
	case p.Level > most:
		return refusal.OfLayout(cannot("it would flood %s, unless it were at %.2f or lower", cause, math.Floor(100*w.stakes.Plot.Frame().Level(most))/100))
	}
	return nil
}

// checkPondsHeld reports a pond that was placed by hand and holds no water.
func (w *waterworks) checkPondsHeld() error {
	for _, placed := range w.ponds {
		if placed.number > 0 && !slices.ContainsFunc(w.Ponds, func(p site.Pond) bool { return p.Shore.Gap(placed.Shore) == 0 }) {
			return w.blamePond(placed.number, "", "is too narrow to hold water: make it %g wide or more", frame.AtLeast(1))
		}
	}
	return nil
}

func (w *waterworks) blamePond(number int, field, format string, args ...any) error {
	label := Label{fmt.Sprintf("pond[%d]", number-1), fmt.Sprint("pond ", number)}
	if number <= len(w.placed) {
		label = w.placed[number-1].Label
	}
	if label.Key == "" {
		return fmt.Errorf("%s %w", label.Name, frame.Errorf(format, args...))
	}
	return w.options.Blame(label.Key+field, "%s %w", label.Name, frame.Errorf(format, args...))
}
