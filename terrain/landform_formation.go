package terrain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/formation"
)

// A Formation describes land that is shaped round a site. Within the site it is gentle but for a few
// crags and scarps. Beyond it, it comes down within 36 m to a level plain at 0. An island's sea is
// at 0, and its bed 3 m lower.
type Formation struct {
	// Form is "island", "mountain", "canyon" or "terraces", or else "rolling" for endless hills, which a Landform describes more fully.
	Form   string
	Site   geom.Polygon // the way in is at the middle of its first side, where the land is low and open
	Relief float64      // about how many metres the site rises, up to 100; 0 means what suits its size
}

// Source returns the land of a seed, before any erosion.
func (f Formation) Source(seed uint64) (Source, error) {
	if !slices.Contains(formation.Names(), f.Form) {
		return nil, fmt.Errorf("there is no landform %.60q: choose one of %s", f.Form, strings.Join(formation.Names(), ", "))
	}
	way := f.Site.Edge(0)
	plan := formation.Plan{Seed: uint32(rng.Derive(seed, f.Form)), Variant: uint32(seed), Outline: slices.Clone(f.Site), Gate: way.A.Lerp(way.B, 0.5), Relief: f.Relief, Share: 1}
	if !plan.Valid() {
		return nil, fmt.Errorf("a formation needs a site that encloses some ground and spans up to 2.5 km, and a relief from 0 to 100 m; "+
			"this has %d corners round %g m², and a relief of %g m", len(f.Site), math.Abs(f.Site.Area()), f.Relief)
	}
	plan.Relief = cmp.Or(f.Relief, formation.UsualRelief(f.Form, math.Abs(f.Site.Area())))
	hills := Landform{Relief: plan.Relief, FeatureSize: 38, Roughness: 0.38, Warp: 0.25}
	if f.Form == formation.Rolling {
		return hills.Source(seed), nil
	}
	hills.Relief = formation.Swell(plan)
	swell := hills.Source(seed)
	return heightFunc(formation.New(f.Form, plan, seed, func(p geom.Vec2) float64 { return swell.Eval2(p.X, p.Z) }).Height), nil
}

type heightFunc func(p geom.Vec2) float64

func (f heightFunc) Eval2(x, z float64) float64 { return f(geom.Vec2{X: x, Z: z}) }
