package course

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// An Audit is a course's measurements of itself, in metres, m² and m³. Slopes are rise over run.
type Audit struct {
	LeastGap        float64   `json:"least_gap"` // between any two holes; 0 if there is only one
	Links           []float64 `json:"links"`     // in plan, from each cup to the next tee
	MeanLink        float64   `json:"mean_link"`
	LongestLink     float64   `json:"longest_link"`
	WalkLength      float64   `json:"walk_length"`   // of all the walkways
	SteepestPath    float64   `json:"steepest_path"` // of paths and ramps
	Flights         int       `json:"flights"`       // of stairs, on the walkways and the bypasses
	Risers          int       `json:"risers"`
	StepFree        int       `json:"step_free"` // how many holes are reached from the gate with no stairs
	SteepestBank    float64   `json:"steepest_bank"`
	WallLength      float64   `json:"wall_length"`
	Cut             float64   `json:"cut"`
	Fill            float64   `json:"fill"`
	SiteArea        float64   `json:"site_area"`
	PavedArea       float64   `json:"paved_area"`
	TurfArea        float64   `json:"turf_area"` // of the holes' tiles
	WaterArea       float64   `json:"water_area"`
	CameraClearance float64   `json:"camera_clearance"`
	// Warnings are those that Generate gave of this course. They name an input without its folder, and
	// a key of the recipe without its line, so they are the same wherever the course is made.
	Warnings []string `json:"warnings,omitempty"`
}

// audit measures the finished course, and holds it to the hard rules. The land and the flight have
// entered their own figures already.
func (j *job) audit(l *layout) error {
	c := j.course
	c.measureHoles()
	c.measureWalkways()
	a := &c.Audit
	a.SiteArea = c.Site.Boundary.Area()
	for _, figure := range []*float64{
		&a.LeastGap, &a.MeanLink, &a.LongestLink, &a.WalkLength, &a.SteepestPath, &a.SiteArea, &a.PavedArea, &a.TurfArea,
	} {
		*figure = tidy(*figure)
	}
	if err := c.brokenRule(l.gap, min(j.recipe.StepFree, len(c.Holes))); err != nil {
		return ruleError{fmt.Errorf("%w. Choose gentler land or a larger site", err)}
	}
	for _, w := range c.Bypasses {
		if w.From < min(j.recipe.StepFree, len(c.Holes)) && w.hasStairs() {
			j.warn(fmt.Sprintf("the way round hole %d has stairs, so the holes after it are not step-free: "+
				"step_free shapes only the walkways between holes. Put the hole later, or give it a gentler lane", w.From))
		}
	}
	for i, s := range l.slots {
		if s.access.Stranded {
			j.warn(fmt.Sprintf("hole %d can't be walked from tee to cup, and no steps can lead round it: "+
				"give its tee and its cup level ground by an outer wall, or make its lane wider and gentler", i+1))
		}
	}
	return nil
}

func (h Hole) outline() []geom.Polygon { return holeshape.Outline(h.Hole) }

func (c *Course) measureHoles() {
	a := &c.Audit
	for i, h := range c.Holes {
		for _, part := range h.outline() {
			a.TurfArea += part.Area()
		}
		link := h.Cup.Plan().Dist(c.Holes[(i+1)%len(c.Holes)].Tee.Plan())
		a.Links = append(a.Links, tidy(link))
		a.MeanLink += link / float64(len(c.Holes))
		a.LongestLink = max(a.LongestLink, link)
	}
	if len(c.Holes) > 1 {
		a.LeastGap, _, _ = c.nearestHoles()
	}
}

// nearestHoles gives the least gap between two holes, and their numbers.
func (c *Course) nearestHoles() (gap float64, first, second int) {
	gap = math.Inf(1)
	areas := c.holeAreas()
	for i, a := range areas {
		for k, b := range areas[:i] {
			if d := a.gap(b, gap); d < gap {
				gap, first, second = d, k+1, i+1
			}
		}
	}
	return gap, first, second
}

// An area is some ground in plan, with its bounds.
type area struct {
	parts  []geom.Polygon
	bounds geom.Rect
}

func areaOf(parts ...geom.Polygon) area { return area{parts, footprint.Bounds(parts)} }

// gap is the distance to another area, or limit if that is less.
func (a area) gap(b area, limit float64) float64 {
	if !a.bounds.Grow(limit).Overlaps(b.bounds) {
		return limit
	}
	return footprint.Gap(a.parts, b.parts, limit)
}

func (c *Course) holeAreas() (areas []area) {
	for _, h := range c.Holes {
		areas = append(areas, areaOf(h.outline()...))
	}
	return areas
}

func (c *Course) measureWalkways() {
	a := &c.Audit
	a.PavedArea = c.Gate.Forecourt.Area()
	for _, w := range c.allWays() {
		a.PavedArea += w.ribbon().Outline().Area()
	}
	for _, w := range c.Walkways {
		for k := 1; k < len(w.Points); k++ {
			a.WalkLength += w.Points[k-1].Plan().Dist(w.Points[k].Plan())
		}
	}
	c.measureClimbs()
}

// measureClimbs finds the stairs and the steepest slope, on the walkways and the bypasses alike.
func (c *Course) measureClimbs() {
	a := &c.Audit
	a.Flights, a.Risers, a.StepFree, a.SteepestPath = 0, 0, len(c.Holes), 0
	for _, w := range c.allWays() {
		for _, s := range w.Spans {
			if s.Kind != site.Stairs {
				a.SteepestPath = max(a.SteepestPath, tidy(w.gradient(s)))
				continue
			}
			a.Flights++
			a.Risers += s.Last - s.First
			a.StepFree = min(a.StepFree, w.From)
		}
	}
}

func (w Walkway) hasStairs() bool {
	return slices.ContainsFunc(w.Spans, func(s Span) bool { return s.Kind == site.Stairs })
}

// gradient is the rise of a span over its length. It is even from end to end.
func (w Walkway) gradient(s Span) float64 {
	length := 0.0
	for k := s.First; k < s.Last; k++ {
		length += w.Points[k].Plan().Dist(w.Points[k+1].Plan())
	}
	// Rounding the heights may add a tenth of a millimetre.
	return max(math.Abs(w.Points[s.Last].Y-w.Points[s.First].Y)-1/savedPerMetre, 0) / max(length, 1/savedPerMetre)
}
