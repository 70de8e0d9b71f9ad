package course

import (
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site"
)

func (r *Recipe) checkRates(c *tomlbind.Check) {
	if len(r.Rates) == 0 {
		return
	}
	var base *site.Course
	if r.Revise.From != "" {
		base, _ = r.inputs.Base() // a folder that can't be read is reported when the revision starts
	}
	r.settings().CheckRates(c, base)
}

// inheritRates adds those of a revised course that the recipe does not set, as it takes any other key.
func (r *Recipe) inheritRates(inherited map[string]float64) {
	for name, rate := range inherited {
		if _, set := r.Rates[name]; !set {
			r.Rates[name] = rate
		}
	}
}
