package recipe

import (
	"maps"
	"slices"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/bill"
)

// CheckRates reports each rate that is out of range, or is for nothing that a course could have. The base is
// the course that is revised, or nil.
func (r *Recipe) CheckRates(c *tomlbind.Check, base *site.Course) {
	if r.Theme == nil { // which is reported elsewhere
		return
	}
	known := r.rateNames(base)
	for _, name := range slices.Sorted(maps.Keys(r.Rates)) {
		key, rate := tomlbind.Sub("rates", name), r.Rates[name]
		switch nearest, likely := spelling.Nearest(name, known); {
		case rate < 0 || rate > site.MaxRate:
			c.Fault(key, "must be from 0 to %g, not %g", site.MaxRate, rate)
		case slices.Contains(known, name):
		case likely:
			c.Fault(key, "there is no such item; did you mean %q?", nearest)
		default:
			c.Fault(key, "there is no such item; a rate is named as in the column item of quantities.csv, such as turf, paving, cut or trees")
		}
	}
}

func (r *Recipe) rateNames(base *site.Course) []string {
	var models []site.Model
	var inherited []string // these may be for the species of a theme that is now dropped
	if base != nil {
		models, inherited = slices.Clone(base.Ledger.Models), slices.Sorted(maps.Keys(base.Rates))
	}
	var files, kinds []string
	for _, p := range r.Places {
		if p.Model != "" && !slices.Contains(files, p.Model) {
			files, models = append(files, p.Model), append(models, site.Model{Kind: placing.ModelKind(r.Theme, p.Model, models)})
		}
	}
	for _, m := range models {
		kinds = append(kinds, m.Kind)
	}
	return append(bill.RateNames(r.Theme, kinds), inherited...)
}
