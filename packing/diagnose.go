package packing

import (
	"slices"
	"strings"
)

// diagnose names the worst violation at some stops of a circuit.
func (c *circuit) diagnose(stops []int) *FitError {
	var worst FitError
	most := -1.0
	note := func(penalty float64, stop, other int, cause string) {
		if penalty > most {
			most, worst = penalty, FitError{Piece: stop - 1, Other: other - 1, Cause: cause}
		}
	}
	for _, i := range stops {
		note(c.sitePenalty(i), i, 0, "finds no room on the site")
		for k := range c.stops {
			if k < i || !slices.Contains(stops, k) {
				note(c.pairPenalty(i, k), i, k, "can't keep its gap from another")
			}
		}
		for _, l := range c.leaving(i) {
			if !c.open(l) {
				continue
			}
			was := most
			c.diagnoseLink(l, note)
			if most > was && c.isChord(l) {
				worst.WayBack, worst.Cause = true, strings.Replace(worst.Cause, "onward link", "way back to the gate", 1)
			}
		}
	}
	return &worst
}

func (c *circuit) diagnoseLink(l int, note func(penalty float64, stop, other int, cause string)) {
	from, to := c.ends(l)
	note(c.shape(l).penalty, from, to, "leaves its onward link too little room to turn or climb")
	note(c.linkSitePenalty(l), from, to, "finds no room on the site for its onward link")
	for k := range c.stops {
		note(c.linkStopPenalty(l, k), from, k, "has its onward link blocked")
		switch {
		case k >= l || !c.open(k):
		case c.isChord(l):
			note(c.linkPairPenalty(l, k), from, k, "has its onward link blocked by another's link")
		default:
			note(c.linkPairPenalty(l, k), from, k, "has an onward link that runs into another's")
		}
	}
}
