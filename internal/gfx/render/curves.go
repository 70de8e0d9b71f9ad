package render

import (
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// A curves holds the tables between sRGB, linear light and the picture's bytes.
type curves struct {
	light   [256]uint16                 // sRGB byte → linear, out of 8191
	encoded [1 << 13]byte               // the reverse
	linear  [1 << 12]float32            // the top 12 bits of a filtered sRGB channel → linear
	toned   [toneSteps * toneLimit]byte // light → the picture's byte
}

const (
	toneSteps = 4096 // entries for each unit of light
	toneLimit = 4    // brighter light is white
)

func newCurves() *curves {
	c := new(curves)
	var upTo [256]float64 // the most light that each byte stands for
	for i := range c.light {
		c.light[i] = uint16(srgb.Decode(float64(i)/255)*float64(len(c.encoded)-1) + 0.5)
		upTo[i] = srgb.Decode((float64(i) + 0.5) / 255)
	}
	fill := func(table []byte, light func(i float64) float64) {
		b := 0
		for i := range table {
			for b < 255 && light(float64(i)) > upTo[b] {
				b++
			}
			table[i] = byte(b)
		}
	}
	fill(c.encoded[:], func(i float64) float64 { return i / float64(len(c.encoded)-1) })
	fill(c.toned[:], func(i float64) float64 { return shoulder((i + 0.5) / toneSteps) })
	for i := range c.linear {
		c.linear[i] = float32(srgb.Decode(min(float64(i)/(255*16), 1)))
	}
	return c
}

// shoulder is the tone curve. It leaves all but bright light as it is, so that a colour looks as it
// does in a glTF viewer, and rolls the rest off towards white.
func shoulder(x float64) float64 {
	const knee = 0.6
	if x <= knee {
		return x
	}
	return 1 - (1-knee)*portable.Exp((knee-x)/(1-knee))
}

// colour returns a filtered sRGB texel in linear light.
func (c *curves) colour(t texel) vec {
	return vec{c.linear[t.red()>>4], c.linear[t.green()>>4], c.linear[t.blue()>>4]}
}

// tone returns the picture's byte for an amount of light.
func (c *curves) tone(light float32) byte {
	return c.toned[min(max(int(light*toneSteps), 0), len(c.toned)-1)]
}
