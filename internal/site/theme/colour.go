package theme

import (
	"fmt"
	"strconv"
	"strings"
)

// A Colour is sRGB: 0xRRGGBB in Go, and "#rrggbb" in a file.
type Colour uint32

// RGBA lets a Colour be drawn with the image packages.
func (c Colour) RGBA() (r, g, b, a uint32) {
	return uint32(c>>16&0xff) * 0x101, uint32(c>>8&0xff) * 0x101, uint32(c&0xff) * 0x101, 0xffff
}

// String returns the colour as CSS and SVG write it.
func (c Colour) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// UnmarshalText reads "#rrggbb".
func (c *Colour) UnmarshalText(text []byte) error {
	digits, hasHash := strings.CutPrefix(string(text), "#")
	value, err := strconv.ParseUint(digits, 16, 24)
	if !hasHash || len(digits) != 6 || err != nil {
		return fmt.Errorf(`a colour is # and six hexadecimal digits, as "#64963c", not %.40q`, text)
	}
	*c = Colour(value)
	return nil
}
