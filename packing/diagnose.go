package packing

// diagnose names the worst fault of a circuit.
func (c *circuit) diagnose() *FitError {
	var worst FitError
	most := -1.0
	note := func(fault float64, stop, other int, cause string) {
		if fault > most {
			most, worst = fault, FitError{Piece: stop - 1, Other: other - 1, Cause: cause}
		}
	}
	for i := range c.stops {
		note(c.straying(i), i, 0, "finds no room on the site")
		for k := range i {
			note(c.crowding(i, k), i, k, "can't keep its gap from another")
		}
		if !c.open(i) {
			continue
		}
		note(c.shape(i).fault, i, c.next(i), "leaves its onward link too little room to turn or climb")
		note(c.linkStraying(i), i, c.next(i), "finds no room on the site for its onward link")
		for k := range c.stops {
			note(c.blocking(i, k), i, k, "has its onward link blocked")
			if k < i && c.open(k) {
				note(c.meeting(i, k), i, k, "has an onward link that runs into another's")
			}
		}
	}
	return &worst
}
