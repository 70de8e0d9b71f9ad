package recipe

import (
	"testing"

	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestARecipesAutomatonWinsOverTheThemesAndThatOverTheLayers(t *testing.T) {
	own := theme.LayerSettings{Rule: "B36/S23", Generations: 30}
	themed := &theme.Theme{Plants: theme.Plants{Trees: own, Shrubs: own}}
	r := Plants{Shrubs: Layer{Rule: "B2/S", Generations: new(0)}}
	for layer, want := range map[string]theme.LayerSettings{
		theme.Trees: own, theme.Shrubs: {Rule: "B2/S"},
		theme.Reeds: {Rule: planting.Defaults(theme.Reeds).Rule.String(), Generations: planting.Defaults(theme.Reeds).Generations},
	} {
		if s, err := r.Settings(layer, themed); err != nil || s.Rule.String() != want.Rule || s.Generations != want.Generations {
			t.Errorf("the %s have %v, not %v; the error is %v", layer, s, want, err)
		}
	}
}
