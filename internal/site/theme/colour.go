package theme

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// A Colour is sRGB: 0xRRGGBB in Go, and "#rrggbb" in a file.
type Colour uint32

// ColourOf returns the nearest Colour to a share of a linear one.
func ColourOf[T float32 | float64](linear [3]T, share float64) (c Colour) {
	for _, channel := range linear {
		c = c<<8 | Colour(math.Round(math.MaxUint8*srgb.Encode(min(max(share*float64(channel), 0), 1))))
	}
	return c
}

// RGBA lets a Colour be drawn with the image packages.
func (c Colour) RGBA() (r, g, b, a uint32) {
	return uint32(c>>16&0xff) * 0x101, uint32(c>>8&0xff) * 0x101, uint32(c&0xff) * 0x101, 0xffff
}

// String returns the colour as CSS and SVG write it.
func (c Colour) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// UnmarshalText reads "#rrggbb", and what colour pickers give: no #, CSS's "#rgb", or an opaque "#rrggbbff".
func (c *Colour) UnmarshalText(text []byte) error {
	digits, hasHash := strings.CutPrefix(strings.TrimSpace(string(text)), "#")
	value, err := strconv.ParseUint(digits, 16, 32)
	switch {
	case err == nil && len(digits) == 6:
		*c = Colour(value)
	case err == nil && len(digits) == 3 && hasHash:
		*c = Colour(value>>8*0x110000 | value>>4&0xf*0x1100 | value&0xf*0x11)
	case err == nil && len(digits) == 8 && value&0xff == 0xff:
		*c = Colour(value >> 8)
	case err == nil && len(digits) == 8:
		return fmt.Errorf(`a colour has no opacity; for %q write "#%s"`, text, digits[:6])
	default:
		return fmt.Errorf(`a colour is # and six hexadecimal digits, as "#64963c", not %.40q`, text)
	}
	return nil
}
