package course

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
	"github.com/puttscape/puttscape/terrain"
)

// errCrowded stands for a packing that is not worth trying.
var errCrowded = errors.New("the holes need more ground than the site has")

func isMisfit(err error) bool {
	return errors.Is(err, errCrowded) || errors.As(err, new(*packing.FitError))
}

// fit finds a layout for the recipe, with smaller generated holes if the first don't fit.
func (j *job) fit(land terrain.Source) (*layout, error) {
	const tightest = 2
	for tighten := 0; ; tighten++ {
		b, err := j.newBrief(land, tighten)
		if err != nil {
			return nil, err
		}
		l, err := &layout{brief: b}, errCrowded
		if area := j.siteArea(); area == 0 || area > b.need(len(b.slots), j.leastGap(), hopelessFit) {
			l, err = j.layOut(b, 0)
		}
		if !isMisfit(err) || !b.generated || b.boundary == nil || tighten == tightest {
			return l, err
		}
	}
}

func (j *job) leastGap() float64 { return max(j.recipe.Site.Spacing, dimension.MinGap) }

// explainMisfit says which part of the recipe can't be met, and what would help.
func (j *job) explainMisfit(b *brief, err error) error {
	advice := j.advise(b, err)
	var misfit *packing.FitError
	if j.ctx.Err() == nil && (b.hopeless(j) || errors.As(err, &misfit) && misfit.Certain && (!b.generated || misfit.Piece < 0 && len(j.recipe.Pins) == 0)) {
		return refusal.ForAnySeed(advice)
	}
	return advice
}

// hopeless reports whether the site is too small for the holes, or for any that another seed would make.
func (b *brief) hopeless(j *job) bool {
	const smallest = 0.7 // the share of their ground that the smallest generated holes of any seed take
	need := b.need(len(b.slots), j.leastGap(), hopelessFit)
	if b.generated {
		need *= smallest
	}
	return j.siteArea() > 0 && j.siteArea() <= need
}

func (j *job) advise(b *brief, err error) error {
	var misfit *packing.FitError
	if errors.As(err, &misfit) && misfit.Certain {
		return j.explainFixed(b, misfit)
	}
	cause := err.Error()
	if misfit != nil {
		cause = describe(misfit)
	}
	if b.base != nil {
		return j.recipe.fault("revise", "no layout keeps the other holes where they are: %s. "+
			"Add the holes next to it to revise.move%s", cause, j.seedThatWorks(b))
	}
	for _, w := range wishes(j.recipe) {
		if w.made && j.fitsWith(b, w.drop) {
			return j.recipe.fault(w.key, "no layout meets this: %s. %s", cause, w.remedy)
		}
	}
	if b.boundary == nil {
		return fmt.Errorf("no layout was found: %s. Change that hole%s", cause, j.seedThatWorks(b))
	}
	return j.explainTooSmall(b)
}

// seedThatWorks returns a clause that names a layout seed with which the holes fit, or "" if a few tries find none.
func (j *job) seedThatWorks(b *brief) string {
	const tries = 3
	for seed := int64(1); seed <= tries; seed++ {
		if j.fitsWith(b, func(r *Recipe) { r.Seeds.Layout = &seed }) {
			return fmt.Sprintf(", or set seeds.layout = %d, with which they fit", seed)
		}
	}
	return ""
}

// A wish is a setting that may be what keeps the holes from fitting.
type wish struct {
	key    string
	made   bool
	drop   func(*Recipe)
	remedy string
}

// wishes lists the settings to try without, the narrowest first.
func wishes(r Recipe) []wish {
	unlevelled := each(r.Pins, func(pin PinRecipe) PinRecipe { pin.Level = nil; return pin })
	return []wish{
		{"step_free", r.StepFree > 0, func(r *Recipe) { r.StepFree = 0 },
			"The holes fit with stairs. A ramp takes 12 m for each metre of rise: lower step_free, put holes " +
				"with a raised tee or cup later, bring any pinned levels nearer, or enlarge the site"},
		{"pin", slices.ContainsFunc(r.Pins, func(pin PinRecipe) bool { return pin.Level != nil }), func(r *Recipe) { r.Pins = unlevelled },
			"The holes fit with their levels left free: bring the levels nearer to the land, or the pins farther apart"},
		{"pin", len(r.Pins) > 0, func(r *Recipe) { r.Pins = nil },
			"The holes fit without pins: leave room for a walkway at each pinned tee and cup, turn the pins, or pin fewer"},
		{"site.gate", r.Site.Gate != nil, func(r *Recipe) { r.Site.Gate = nil },
			"The holes fit with the gate elsewhere: move it to where the site is roomy"},
	}
}

// fitsWith reports whether the holes fit once the recipe is changed. It packs them just as that
// recipe would, so that the advice is sure to work.
func (j *job) fitsWith(b *brief, change func(*Recipe)) bool {
	trial := &job{ctx: j.ctx, recipe: j.recipe, course: &Course{}}
	change(&trial.recipe)
	_, err := trial.fit(b.land)
	return err == nil
}

func (j *job) explainTooSmall(b *brief) error {
	key, site := "site.boundary", fmt.Sprintf("the %.0f m² within the boundary", b.boundary.Area())
	lack, need := "too small", b.need(len(b.slots), j.leastGap(), easyFit)
	var advice []string
	if size := j.recipe.Site.Size; size != nil {
		key, site = "site.size", fmt.Sprintf("%gx%g m", size[0], size[1])
		if larger := j.sizeThatWorks(b); larger != nil {
			advice = append(advice, fmt.Sprintf("a size of %gx%g works", larger[0], larger[1]))
		}
	} else {
		if j.recipe.Site.Boundary == nil {
			key = "terrain.extent"
		}
		width := footprint.Width(b.boundary)
		if need > j.siteArea() {
			advice = append(advice, fmt.Sprintf("they need about %.0f m²", need))
		} else {
			site = fmt.Sprintf("the plot, %.0f m across at its widest,", width)
		}
		if out := j.wideningThatWorks(b); out > 0 {
			advice = append(advice, fmt.Sprintf("a width of %.0f m works, with each side moved out by %g m", math.Round(width)+2*out, out))
		}
	}
	if need <= j.siteArea() {
		lack = "too narrow"
	}
	if count := j.countThatFits(b); count > 0 {
		advice = append(advice, fmt.Sprintf("%s would fit this site", spelling.Counted(count, "hole")))
	} else {
		advice = append(advice, "not even the first hole fits this site, with the gate and the way back to it")
	}
	if taken := b.boundary.Area() - j.siteArea(); taken >= 1 {
		site = fmt.Sprintf("%s, less the %.0f m² that site.keep_clear and the ponds take,", strings.TrimSuffix(site, ","), taken)
	}
	if err := j.ctx.Err(); err != nil {
		return err
	}
	return j.recipe.fault(key, "%s is %s for %s %g m apart: %s", site, lack, spelling.Counted(len(b.slots), "hole"), j.leastGap(), strings.Join(advice, ", and "))
}

// wideningThatWorks returns how far the boundary's sides must move out for the holes to fit, or 0 if it finds no such distance.
func (j *job) wideningThatWorks(b *brief) float64 {
	const mostTries = 5
	tries, taken := 0, b.boundary.Area()-j.siteArea()
	for _, out := range []float64{0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32} {
		wider := footprint.Offset(b.boundary, out)
		if _, _, crosses := selfCrossing(wider); crosses || wider.Area()-taken < b.need(len(b.slots), j.leastGap(), tightFit) {
			continue
		}
		var corners [][]float64
		for _, p := range wider {
			corners = append(corners, []float64{p.X, -p.Z})
		}
		if j.fitsWith(b, func(r *Recipe) { r.Site.Boundary = corners }) {
			return out
		}
		if tries++; tries == mostTries {
			break
		}
	}
	return 0
}

// sizeThatWorks grows the site, the shorter side faster, until the holes fit.
func (j *job) sizeThatWorks(b *brief) []float64 {
	const (
		tries  = 8
		growth = 1.15 // of the area, at each try
		verge  = 4    // m along each side, which the boundary and the gate take
	)
	size := slices.Clone(j.recipe.Site.Size)
	side := math.Sqrt(b.need(len(b.slots), j.leastGap(), tightFit)) + verge/2
	area := max(side*side+size[0]*size[1]-j.siteArea(), size[0]*size[1]*growth)
	for range tries {
		for size[0]*size[1] < area {
			shorter := 0
			if size[1]*1.3 < size[0] {
				shorter = 1
			}
			size[shorter] = math.Floor(size[shorter]) + 1
		}
		if max(size[0], size[1]) > maxSiteSide {
			break
		}
		if j.fitsWith(b, func(r *Recipe) { r.Site.Size = size }) {
			return size
		}
		area *= growth
	}
	return nil
}

// countThatFits finds by bisection how many of the first holes fit the site.
func (j *job) countThatFits(b *brief) int {
	fits, fails := 0, len(b.slots)
	count := fails - 1
	for count > 1 && b.need(count, j.leastGap(), tightFit) > j.siteArea() {
		count--
	}
	// The estimate is close, so the search gallops away from it before it halves.
	for step := 1 + count/20; fails-fits > 1+fits/20; step *= 2 {
		if j.fitsWith(b, func(r *Recipe) { r.limitTo(count) }) {
			fits, count = count, min(count+step, (count+fails)/2)
		} else {
			fails, count = count, max(count-step, (fits+count)/2)
		}
	}
	return fits
}

// limitTo cuts the recipe down to its first holes.
func (r *Recipe) limitTo(count int) {
	r.Holes.Count = count
	r.Pins = slices.DeleteFunc(slices.Clone(r.Pins), func(pin PinRecipe) bool { return pin.Hole > count })
}

// explainFixed reports a hole or a gate that breaks a rule where the recipe puts it.
func (j *job) explainFixed(b *brief, misfit *packing.FitError) error {
	if misfit.Piece < 0 {
		return j.recipe.fault("site.gate", "%s: move it along. With its kiosk it takes %g m of the boundary, and %g m behind",
			describe(misfit), 2*forecourtHalf+kioskWidth, gateDepth)
	}
	for _, piece := range []int{misfit.Piece, misfit.Other} {
		if i := slices.IndexFunc(j.recipe.Pins, func(pin PinRecipe) bool { return pin.Hole == piece+1 }); i >= 0 && !b.slots[piece].kept {
			return j.recipe.fault(itemKey("pin", i), "%s: move or turn the pin", describe(misfit))
		}
	}
	if b.slots[misfit.Piece].kept {
		return j.recipe.fault("revise", "%s: add it to revise.move", describe(misfit))
	}
	return fmt.Errorf("%s: it needs two straight outer walls that face apart, or one of 2.5 m", describe(misfit))
}

// describe puts a packing's fault in the words of a course.
func describe(misfit *packing.FitError) string {
	name := func(piece int) string { return stopName(piece + 1) }
	return name(misfit.Piece) + " " + strings.NewReplacer(
		"another's", name(misfit.Other)+"'s", "another", name(misfit.Other), "link", "walkway", "piece", "hole",
	).Replace(misfit.Cause)
}

func stopName(number int) string {
	if number == 0 {
		return "the gate"
	}
	return fmt.Sprint("hole ", number)
}

// wayName names walkway i of a course.
func wayName(i, holes int) string {
	return fmt.Sprintf("the walkway from %s to %s", stopName(i), stopName((i+1)%(holes+1)))
}
