package brief

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// ErrNoRoomForRoute says that the holes fit, but not with so many of them accessible.
var ErrNoRoomForRoute = errors.New("the site is too steep or too small for the accessible holes and their route")

// An advisor finds out why a brief's holes don't fit, by packing them under changed recipes.
type advisor struct {
	Reader
	ctx   context.Context
	land  landform.Land
	brief *Brief
}

// explain says which part of the recipe can't be met, and what would help.
func (r advisor) explain(err error) error {
	advice := r.advise(err)
	if err := r.ctx.Err(); err != nil {
		return err
	}
	if r.hopeless(err) {
		return refusal.ForAnySeed(advice)
	}
	return advice
}

// hopeless reports whether the holes of any other seed would fail too.
func (r advisor) hopeless(err error) bool {
	const smallest = 0.7 // the share of their ground that the smallest generated holes of any seed take
	b := r.brief
	if misfit, ok := errors.AsType[*packing.FitError](err); ok && !misfit.Certain && b.Local {
		return false
	} else if ok && misfit.Certain {
		return !b.Generated || misfit.Piece < 0 && len(r.Recipe.Pins) == 0
	}
	need := b.Need(len(b.Slots), b.LeastGap(), layout.HopelessFit)
	if b.Generated {
		need *= smallest
	}
	return b.Area > 0 && b.Area <= need || r.narrowerThanAHole()
}

// narrowerThanAHole reports whether one of the designer's holes crosses their plot whichever way it is turned.
func (r advisor) narrowerThanAHole() bool {
	boundary := r.Recipe.Boundary()
	if boundary == nil {
		return false
	}
	_, plot := footprint.Breadth(boundary)
	return slices.ContainsFunc(r.brief.Slots, func(s layout.Slot) bool {
		hole, _ := footprint.Breadth(slices.Concat(s.Access.Piece.Outline...))
		return !s.Drafted && s.Access.Piece.Pin == nil && hole+2*dimension.EdgeClearance > plot
	})
}

func (r advisor) advise(err error) error {
	b := r.brief
	var misfit *packing.FitError
	// A gate that the designer did not place is not theirs to move.
	if errors.As(err, &misfit) && misfit.Certain && (misfit.Piece >= 0 || r.Recipe.Site.Gate != nil || b.Base != nil) {
		return r.explainFixed(misfit)
	}
	cause := r.Recipe.Units.Reword(err).Error()
	if misfit != nil {
		cause = r.describe(misfit)
	}
	if b.Local && misfit != nil { // its search has tried many seeds
		remedy := "Add more holes to revise.move, drop one, or give a larger site"
		if misfit.Piece >= 0 && b.Slots[misfit.Piece].Landmark != nil {
			remedy += fmt.Sprintf(`; a slot's landmark = "none" would save the room that %s takes`, b.Slots[misfit.Piece].Landmark.Name())
		}
		return r.Blame(r.placingKey(b, misfit.Piece+1), "%w",
			refusal.WithRemedy("no layout was found, even with the nearest holes moved: "+cause, ". "+remedy))
	}
	if b.Base != nil {
		return r.Blame("revise", "%w", refusal.WithRemedy("no layout keeps the other holes where they are: "+cause,
			". Add the holes next to it to revise.move"+r.seedThatWorks()))
	}
	if b.Accessible > 0 && r.fitsWith(func(r *recipe.Recipe) { r.Accessible = 0 }) {
		return fmt.Errorf("%w: %s", ErrNoRoomForRoute, cause)
	}
	for _, w := range wishes(r.Recipe) {
		if w.made && r.fitsWith(w.drop) {
			return r.Blame(w.key, "no layout meets this: %s. %s", cause, w.remedy)
		}
	}
	if r.Recipe.Boundary() == nil {
		return fmt.Errorf("no layout was found: %s. Change that hole%s", cause, r.seedThatWorks())
	}
	if misfit != nil && misfit.Piece < 0 && misfit.Certain {
		return r.explainNoGate()
	}
	return r.explainTooSmall()
}

// explainNoGate reports a boundary with no place for the gate.
func (r advisor) explainNoGate() error {
	gate := (&layout.Brief{Theme: r.Recipe.Theme}).GatePlan()
	needs := r.Recipe.Units.Sprintf("with its kiosk it takes %.3g of the boundary, and %.3g behind", frame.Length(gate.Width()), frame.Length(gate.Depth))
	if len(r.Recipe.Site.KeepClear) > 0 && r.fitsWith(func(r *recipe.Recipe) { r.Site.KeepClear = nil }) {
		return r.Blame("site.keep_clear", "these areas leave the gate no place: %s. Leave a gap in them", needs)
	}
	if !r.brief.Retained.Empty() && r.fitsWith(func(r *recipe.Recipe) { r.Existing = recipe.Existing{} }) {
		return r.Blame("existing", "these leave the gate no place: %s", needs)
	}
	if len(r.Recipe.Ponds) > 0 && r.fitsWith(func(r *recipe.Recipe) { r.Ponds = nil }) {
		return r.Blame("pond[0]", "the ponds leave the gate no place: %s. Move one in from the boundary", needs)
	}
	return fmt.Errorf("%w. The gate finds no place: %s", r.explainTooSmall(), needs)
}

// seedThatWorks returns a clause that names a layout seed with which the holes fit, or "" if a few tries find none.
func (r advisor) seedThatWorks() string {
	const tries = 3
	for seed := int64(1); seed <= tries; seed++ {
		if r.fitsWith(func(r *recipe.Recipe) { r.Seeds.Layout = &seed }) {
			return fmt.Sprintf(", or set seeds.layout = %d, with which they fit", seed)
		}
	}
	return ""
}

// A wish is a setting that may be what keeps the holes from fitting.
type wish struct {
	key    string
	made   bool
	drop   func(*recipe.Recipe)
	remedy string
}

// wishes lists the settings to try without, the narrowest first.
func wishes(r recipe.Recipe) []wish {
	unlevelled := lists.Map(r.Pins, func(pin recipe.Pin) recipe.Pin { pin.Level = nil; return pin })
	named := func(s recipe.Slot) bool {
		return s.Landmark != "" && r.LandmarkName(s.Landmark) != recipe.NoLandmark
	}
	first := max(slices.IndexFunc(r.Holes.Slots, named), 0)
	unnamed := lists.Map(r.Holes.Slots, func(s recipe.Slot) recipe.Slot { s.Landmark = ""; return s })
	return []wish{
		{recipe.SlotKey(first, "landmark"), slices.ContainsFunc(r.Holes.Slots, named), func(r *recipe.Recipe) { r.Holes.Slots = unnamed },
			"The holes fit without the landmarks that slots name: name fewer, or enlarge the site"},
		{"step_free", r.StepFree > r.Accessible, func(r *recipe.Recipe) { r.StepFree = 0 },
			"The holes fit with stairs. A ramp takes 12 times its rise in length: lower step_free, put holes " +
				"with a raised tee or cup later, bring any pinned levels nearer, or enlarge the site"},
		{"pin", slices.ContainsFunc(r.Pins, func(pin recipe.Pin) bool { return pin.Level != nil }), func(r *recipe.Recipe) { r.Pins = unlevelled },
			"The holes fit with their levels left free: bring the levels nearer to the land, or the pins farther apart"},
		{"pin", len(r.Pins) > 0, func(r *recipe.Recipe) { r.Pins = nil },
			"The holes fit without pins: leave room for a walkway at each pinned tee and cup, turn the pins, or pin fewer"},
		{"site.gate", r.Site.Gate != nil, func(r *recipe.Recipe) { r.Site.Gate = nil },
			"The holes fit with the gate elsewhere: move it to where the site is roomy"},
	}
}

// fitsWith reports whether the holes fit once the recipe is changed. It packs them just as that
// recipe would, so that the advice is sure to work.
func (r advisor) fitsWith(change func(*recipe.Recipe)) bool {
	trial := r.Reader
	trial.Warn = func(Warning) {}
	trial.restraint = noLandmarks // which is where that recipe would end, if it had to
	change(&trial.Recipe)
	_, _, err := trial.fit(r.ctx, r.land)
	return err == nil
}

func (r advisor) explainTooSmall() error {
	b := r.brief
	key, plot := "site.boundary", r.Recipe.Units.Sprintf("the %.0f within the boundary", frame.Area(b.Boundary.Area()))
	lack, need := "too small", b.Need(len(b.Slots), b.LeastGap(), layout.EasyFit)
	var advice []string
	if size := r.Recipe.Site.Size; size != nil {
		key, plot = "site.size", r.Recipe.Units.Sprintf("%#gx%g", frame.Length(size[0]), frame.Length(size[1]))
		if larger := r.sizeThatWorks(); larger != nil {
			advice = append(advice, r.Recipe.Units.Sprintf("a size of %#gx%#g works", frame.Length(larger[0]), frame.Length(larger[1])))
		}
	} else {
		if r.Recipe.Site.Boundary == nil {
			key = "terrain.extent"
		}
		width := footprint.Width(b.Boundary)
		if need > b.Area {
			advice = append(advice, r.Recipe.Units.Sprintf("they need about %.0f", frame.Area(need)))
		} else {
			plot = r.Recipe.Units.Sprintf("the plot, %.0f across at its widest,", frame.Length(width))
		}
		if out := r.wideningThatWorks(); out > 0 {
			advice = append(advice, r.Recipe.Units.Sprintf("a width of %.0f works, with each side moved out by %g", frame.Length(whole(width, r.Recipe.Units, math.Round)+2*out), frame.Length(out)))
		}
	}
	if need <= b.Area {
		lack = "too narrow"
	}
	if count := r.countThatFits(); count > 0 {
		advice = append(advice, fmt.Sprintf("%s would fit this site", spelling.Counted(count, "hole")))
	} else {
		advice = append(advice, "not even the first hole fits this site, with the gate and the way back to it")
	}
	if taken := b.Boundary.Area() - b.Area; taken >= 1 {
		spared := "site.keep_clear"
		if !b.Retained.Empty() {
			spared += ", what exists"
		}
		plot = r.Recipe.Units.Sprintf("%s, less the %.0f that %s and the ponds take,", strings.TrimSuffix(plot, ","), frame.Area(taken), spared)
	}
	return r.Blame(key, "%s is %s for %s %g apart: %s", plot, lack, spelling.Counted(len(b.Slots), "hole"), frame.Length(b.LeastGap()), strings.Join(advice, ", and "))
}

// wideningThatWorks returns how far the boundary's sides must move out for the holes to fit, or 0 if it finds no such distance.
func (r advisor) wideningThatWorks() float64 {
	b := r.brief
	const mostTries = 5
	tries, taken := 0, b.Boundary.Area()-b.Area
	for _, out := range []float64{0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32} {
		if r.Recipe.Units != frame.Metre {
			out = whole(out, r.Recipe.Units, math.Ceil)
		}
		wider := footprint.Offset(b.Boundary, out)
		if _, _, crosses := recipe.SelfCrossing(wider); crosses || wider.Area()-taken < b.Need(len(b.Slots), b.LeastGap(), layout.TightFit) {
			continue
		}
		var corners [][]float64
		for _, p := range wider {
			corners = append(corners, []float64{p.X, -p.Z})
		}
		if r.fitsWith(func(r *recipe.Recipe) { r.Site.Boundary = corners }) {
			return out
		}
		if tries++; tries == mostTries {
			break
		}
	}
	return 0
}

// sizeThatWorks grows the site, the shorter side faster, until the holes fit.
func (r advisor) sizeThatWorks() []float64 {
	b := r.brief
	const (
		tries  = 8
		growth = 1.15 // of the area, at each try
		verge  = 4    // m along each side, which the boundary and the gate take
	)
	size := slices.Clone(r.Recipe.Site.Size)
	side := math.Sqrt(b.Need(len(b.Slots), b.LeastGap(), layout.TightFit)) + verge/2
	area := max(side*side+size[0]*size[1]-b.Area, size[0]*size[1]*growth)
	for range tries {
		for size[0]*size[1] < area {
			shorter := 0
			if size[1]*1.3 < size[0] {
				shorter = 1
			}
			size[shorter] = whole(size[shorter], r.Recipe.Units, func(side float64) float64 { return math.Floor(side) + 1 })
		}
		if max(size[0], size[1]) > dimension.MaxSiteSide {
			break
		}
		if r.fitsWith(func(r *recipe.Recipe) { r.Site.Size = size }) {
			return size
		}
		area *= growth
	}
	return nil
}

// whole rounds some metres to a whole number of a unit, and returns them just as a recipe with that number would.
func whole(metres float64, unit frame.Unit, round func(float64) float64) float64 {
	return unit.Convert(round(frame.Metre.Convert(metres, unit)), frame.Metre)
}

// countThatFits finds by bisection how many of the first holes fit the site.
func (r advisor) countThatFits() int {
	b := r.brief
	fits, fails := 0, len(b.Slots)
	count := fails - 1
	for count > 1 && b.Need(count, b.LeastGap(), layout.TightFit) > b.Area {
		count--
	}
	// The estimate is close, so the search gallops away from it before it halves.
	for step := 1 + count/20; fails-fits > 1+fits/20; step *= 2 {
		if r.fitsWith(func(r *recipe.Recipe) { limitTo(r, count) }) {
			fits, count = count, min(count+step, (count+fails)/2)
		} else {
			fails, count = count, max(count-step, (fits+count)/2)
		}
	}
	return fits
}

// limitTo cuts the recipe down to its first holes.
func limitTo(r *recipe.Recipe, count int) {
	r.Holes.Count = count
	r.Pins = slices.DeleteFunc(slices.Clone(r.Pins), func(pin recipe.Pin) bool { return pin.Hole > count })
}

// explainFixed reports a hole or a gate that breaks a rule where the recipe puts it.
func (r advisor) explainFixed(misfit *packing.FitError) error {
	b := r.brief
	if misfit.Piece < 0 {
		return r.Blame("site.gate", "%s: move it along. With its kiosk it takes %.3g of the boundary, and %.3g behind",
			r.describe(misfit), frame.Length(b.GatePlan().Width()), frame.Length(b.GatePlan().Depth))
	}
	for _, piece := range []int{misfit.Piece, misfit.Other} {
		if i := slices.IndexFunc(r.Recipe.Pins, func(pin recipe.Pin) bool { return pin.Hole == piece+1 }); i >= 0 && !b.Slots[piece].Kept {
			return r.Blame(tomlbind.Item("pin", i), "%s: move or turn the pin", r.describe(misfit))
		}
	}
	if b.Slots[misfit.Piece].Kept {
		return r.Blame("revise", "%w", refusal.WithRemedy(r.describe(misfit), ": add it to revise.move"))
	}
	return frame.Errorf("%s: it needs two straight outer walls that face apart, or one of %g", r.describe(misfit), frame.AtLeast(2.5))
}

// describe puts a packing's fault in the words of a course.
func (r advisor) describe(misfit *packing.FitError) string {
	cause := misfit.Cause
	if measured := misfit.Unwrap(); measured != nil {
		cause = r.Recipe.Units.Reword(measured).Error()
	}
	name := func(piece int) string { return site.StopName(piece + 1) }
	return name(misfit.Piece) + " " + strings.NewReplacer(
		"an area to keep clear", r.barrier(misfit), "another's", name(misfit.Other)+"'s", "another", name(misfit.Other), "link", "walkway", "piece", "hole",
	).Replace(cause)
}
