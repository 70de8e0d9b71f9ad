package packing

import "slices"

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
		if !c.open(i) {
			continue
		}
		note(c.shape(i).penalty, i, c.next(i), "leaves its onward link too little room to turn or climb")
		note(c.linkSitePenalty(i), i, c.next(i), "finds no room on the site for its onward link")
		for k := range c.stops {
			note(c.linkStopPenalty(i, k), i, k, "has its onward link blocked")
			if k < i && c.open(k) {
				note(c.linkPairPenalty(i, k), i, k, "has an onward link that runs into another's")
			}
		}
	}
	return &worst
}
