package kit

import (
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestLettersStandOutFromAnySign(t *testing.T) {
	parkland, _ := theme.Named("parkland")
	for board, dark := range map[theme.Colour]bool{0xf5eedd: true, 0xffff00: true, 0x102040: false} {
		ink := inkOn(parkland.WithMaterial("sign", theme.Material{Colour: &board}), parkland.Built.Metal, "sign_board")
		if texture.Linear(ink).Luminance() < 0.1 != dark {
			t.Errorf("the letters on %v are %v", board, ink)
		}
	}
}
