package site

import (
	"math"
	"slices"
)

// A Focus is what a scene shares out its detail by: measures of the whole course, as it was before its first local
// revision. They are kept so that a change in one place alters no model in another. Package focus takes them.
type Focus struct {
	// Numbers gives the number that each hole first had, which its edging and its colours go by.
	Numbers []int   `json:"numbers"`
	Holes   int     `json:"holes"`  // how many there were
	Summit  float64 `json:"summit"` // the height of the highest ground
	// Play is where people played and walked, on a lattice of Pitch metres through the origin. Each run is
	// a row along X, and its first and last points.
	Pitch float64  `json:"pitch"`
	Play  [][3]int `json:"play"`
	// Faces is the m² of steep ground in each band of distance from play, and Brinks the metres round that.
	Faces  []int `json:"faces"`
	Brinks []int `json:"brinks"`
	// Plants counts those of each model.
	Plants []Census `json:"plants"`
}

// A Census counts the plants of one species and variant, by their levels of prominence from the least.
type Census struct {
	Species string `json:"species"`
	Variant int    `json:"variant"`
	Least   int    `json:"least"`
	Counts  []int  `json:"counts"`
}

// FirstNumber returns the number that a hole had before any revision renumbered it.
func (c *Course) FirstNumber(hole int) int {
	if c.Focus == nil || hole < 1 || hole > len(c.Focus.Numbers) {
		return hole
	}
	return c.Focus.Numbers[hole-1]
}

func (f *Focus) valid() bool {
	const most, mostRuns, mostLevels, mostCensuses, farthest = 1 << 26, 1 << 16, 64, 1 << 14, 1e5
	counts := func(all ...int) bool { return !slices.ContainsFunc(all, func(n int) bool { return n < 0 || n > most }) }
	badRun := func(r [3]int) bool { return !counts(r[0]+most/2, r[1]+most/2, r[2]-r[1]) }
	badCensus := func(c Census) bool { return !counts(c.Counts...) || c.Least < 0 || c.Least > mostLevels-len(c.Counts) }
	return counts(f.Holes) && counts(f.Faces...) && counts(f.Brinks...) && len(f.Faces) == len(f.Brinks) && len(f.Faces) <= mostLevels &&
		counts(f.Numbers...) && !slices.Contains(f.Numbers, 0) && math.Abs(f.Summit) < farthest && f.Pitch >= 1 && f.Pitch < farthest &&
		len(f.Play) <= mostRuns && !slices.ContainsFunc(f.Play, badRun) && len(f.Plants) <= mostCensuses && !slices.ContainsFunc(f.Plants, badCensus)
}
