package kit

import "github.com/puttscape/puttscape/internal/site/theme"

// Stencil returns the letters of a text, cut out so that they can go on any surface.
func Stencil(name, text string, height int, ink theme.Colour) *Lettering {
	return newLettering(name, text, height, ink, nil)
}
