package assets

import (
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
)

// placed stands a model that the designer placed, at the height that its course gives it. It reports false for any other prop.
func (f *fitter) placed(p *kit.Placed, ledger site.Ledger) bool {
	m, ok := ledger.Model(p.Kind)
	if !ok {
		return false
	}
	scale := p.Height / m.Shape.Top()
	if site.Round(m.Shape.Top()) == p.Height {
		scale = 1 // its own height, but for the rounding
	}
	f.put(choice{Model: m.Shape}, p, scale)
	return true
}
