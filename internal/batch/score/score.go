// Package score rates a course from its audit. A score depends on that course alone, so scores from
// different shards and batches can be compared.
package score

import (
	"math"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/bill"
)

// Most is the score of a course that earns every point.
const Most = 100

// Facts are what is known of a course once its files are gone.
type Facts struct {
	Holes  int          `json:"holes"`
	Par    int          `json:"par"`
	Size   [2]float64   `json:"size"`
	Plants int          `json:"plants"`
	Ponds  int          `json:"ponds"`
	Audit  course.Audit `json:"audit"`
	Units  string       `json:"units,omitempty"`
	// Estimate is nil unless the recipe has rates.
	Estimate *bill.Estimate `json:"estimate,omitempty"`
}

// FactsOf takes the facts of a course, and of its audit as the public has it.
func FactsOf(c *site.Course, audit course.Audit) Facts {
	f := Facts{Holes: len(c.Holes), Size: c.Size, Plants: len(c.Plants), Ponds: len(c.Ponds), Audit: audit, Units: c.Site.Units, Estimate: bill.EstimateOf(c)}
	f.Audit.Links = nil                                         // their mean and the longest are there
	f.Audit.Warnings = nil                                      // a seed's record has them
	f.Audit.AccessibleHoles, f.Audit.AccessibleRoute = nil, nil // the course has them
	for _, h := range c.Holes {
		f.Par += h.Par
	}
	return f
}

// Cost returns what the course costs at the recipe's rates, or 0 if it has none.
func (f Facts) Cost() float64 {
	if f.Estimate == nil {
		return 0
	}
	return f.Estimate.Cost
}

// A Part is one term of the score. It earns all its points at Best and none at Worst, in a straight
// line between.
type Part struct {
	Key         string
	Label       string
	Unit        string
	Points      float64
	Best, Worst float64
	Of          func(Facts) float64
}

// Parts returns the terms of the score. Their points add up to Most.
func Parts() []Part {
	const ampleGap = 3 // m
	perHole := func(f Facts, total float64) float64 { return total / float64(max(f.Holes, 1)) }
	return []Part{
		{"flow", "Mean walk from a cup to the next tee", "m", 20, 3, 6, func(f Facts) float64 { return f.Audit.MeanLink }},
		{"longest_walk", "Longest such walk", "m", 15, 3.5, 9, func(f Facts) float64 { return f.Audit.LongestLink }},
		{"stairs", "Steps to climb for each hole", "", 15, 0, 4, func(f Facts) float64 { return perHole(f, float64(f.Audit.Risers)) }},
		{"access", "Holes reached with no stairs", "%", 10, 100, 0, func(f Facts) float64 { return perHole(f, 100*float64(f.Audit.StepFree)) }},
		{"earthworks", "Cut and fill for each hole", "m³", 15, 0, 40, func(f Facts) float64 { return perHole(f, f.Audit.Cut+f.Audit.Fill) }},
		{"walls", "Retaining wall for each hole", "m", 10, 0, 4, func(f Facts) float64 { return perHole(f, f.Audit.WallLength) }},
		{"room", "Least gap between holes", "m", 10, ampleGap, 1.5, func(f Facts) float64 {
			if f.Holes == 1 {
				return ampleGap
			}
			return f.Audit.LeastGap
		}},
		{"water", "Share of the site that is water", "%", 5, 4, 0, func(f Facts) float64 { return 100 * f.Audit.WaterArea / max(f.Audit.SiteArea, 1) }},
	}
}

// Earned returns the points that a course earns for this part, to the hundredth.
func (p Part) Earned(f Facts) float64 {
	return hundredths(p.Points * min(max((p.Of(f)-p.Worst)/(p.Best-p.Worst), 0), 1))
}

// Of returns a course's score, from 0 to Most, to the hundredth.
func Of(f Facts) float64 {
	total := 0.0
	for _, p := range Parts() {
		total += p.Earned(f)
	}
	return hundredths(total)
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }
