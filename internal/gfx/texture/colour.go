// Package texture is a small toolkit for painting textures in code: colours in linear light, noise
// and cells that tile, and normal maps.
//
// A texture's coordinates u and v run from 0 to 1, rightwards and downwards from its top left.
package texture

import (
	"image/color"
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// An RGB is a colour in linear light. It can be assigned to and from a [3]float32.
type RGB [3]float32

// Linear converts an opaque sRGB colour, such as one of a theme's.
func Linear(c color.Color) RGB {
	r, g, b, _ := c.RGBA()
	decode := func(channel uint32) float32 {
		if channel%0x101 == 0 {
			return decodedBytes[channel/0x101]
		}
		return float32(srgb.Decode(float64(channel) / 0xffff))
	}
	return RGB{decode(r), decode(g), decode(b)}
}

// decodedBytes holds the linear light of each value of an 8-bit channel.
var decodedBytes = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(srgb.Decode(float64(i) / 0xff))
	}
	return table
}()

// Grey returns a neutral colour.
func Grey(level float64) RGB { return RGB{float32(level), float32(level), float32(level)} }

// Max returns the greater of two colours in each channel.
func (c RGB) Max(d RGB) RGB { return RGB{max(c[0], d[0]), max(c[1], d[1]), max(c[2], d[2])} }

// Mix returns the colour a share t of the way from c to d. It holds t between 0 and 1.
func (c RGB) Mix(d RGB, t float64) RGB {
	if t <= 0 {
		return c
	}
	if t >= 1 {
		return d
	}
	k := float32(t)
	return RGB{c[0] + (d[0]-c[0])*k, c[1] + (d[1]-c[1])*k, c[2] + (d[2]-c[2])*k}
}

// Scale returns c made k times as bright.
func (c RGB) Scale(k float64) RGB {
	f := float32(k)
	return RGB{c[0] * f, c[1] * f, c[2] * f}
}

// Mul returns c tinted by d.
func (c RGB) Mul(d RGB) RGB { return RGB{c[0] * d[0], c[1] * d[1], c[2] * d[2]} }

// Luminance returns how bright c looks, by the weights of Rec. 709.
func (c RGB) Luminance() float64 {
	return 0.2126*float64(c[0]) + 0.7152*float64(c[1]) + 0.0722*float64(c[2])
}

// Tint returns the tint that takes one colour as near to another as darkening can.
func Tint(from, to RGB) RGB {
	tint := Grey(1)
	for i := range tint {
		if to[i] < from[i] {
			tint[i] = to[i] / from[i]
		}
	}
	return tint
}

// Alpha returns c with an opacity, as a material takes it.
func (c RGB) Alpha(a float32) [4]float32 { return [4]float32{c[0], c[1], c[2], a} }

// Ramp returns the colour at t, from 0 to 1, along evenly spaced stops.
func Ramp(t float64, stops ...RGB) RGB {
	x := Clamp(t) * float64(len(stops)-1)
	i := int(x)
	if i >= len(stops)-1 {
		return stops[len(stops)-1]
	}
	return stops[i].Mix(stops[i+1], x-float64(i))
}

// Clamp holds t between 0 and 1. It takes NaN to 0.
func Clamp(t float64) float64 {
	switch {
	case t > 1:
		return 1
	case t > 0:
		return t
	}
	return 0
}

// Step rises smoothly from 0 where x is at from, to 1 where it is at to. Either may be the greater.
func Step(from, to, x float64) float64 {
	t := Clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// encodingSteps is fine enough that every sRGB byte, even near black, has entries of its own.
const encodingSteps = 1 << 13

// An encoding is srgb.Encode as a table.
type encoding [encodingSteps + 1]uint8

var sharedEncoding = sync.OnceValue(func() *encoding {
	var table encoding
	for i := range table {
		table[i] = uint8(srgb.Encode(float64(i)/encodingSteps)*255 + 0.5)
	}
	return &table
})

func (e *encoding) byteOf(l float32) uint8 { return e[int(Clamp(float64(l))*encodingSteps+0.5)] }
