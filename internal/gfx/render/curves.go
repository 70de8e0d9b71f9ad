package render

import (
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// A curves holds the tables between sRGB, linear light and the picture's bytes.
type curves struct {
	light   [256]uint16                             // sRGB byte → linear, out of 8191
	encoded [1 << 13]byte                           // the reverse
	linear  [1 << 12]float32                        // the top 12 bits of a filtered sRGB channel → linear
	rolled  [rollSteps*(rollLimit-knee) + 1]float32 // light over the knee → the tone curve
}

const (
	knee      = 0.6  // the light from which the tone curve rolls off
	rollSteps = 1000 // entries for each unit of light
	rollLimit = 4    // brighter light is at the top of the curve
	// keptHue is how far a bright colour keeps the ratios of its channels. Rolled off one by one, they would
	// turn lamplight on grass to yellow, and any glowing colour to white.
	keptHue = 0.35
)

func newCurves() *curves {
	c := new(curves)
	var upTo [256]float64 // the most light that each byte stands for
	for i := range c.light {
		c.light[i] = uint16(srgb.Decode(float64(i)/255)*float64(len(c.encoded)-1) + 0.5)
		upTo[i] = srgb.Decode((float64(i) + 0.5) / 255)
	}
	b := 0
	for i := range c.encoded {
		for b < 255 && float64(i)/float64(len(c.encoded)-1) > upTo[b] {
			b++
		}
		c.encoded[i] = byte(b)
	}
	for i := range c.rolled {
		c.rolled[i] = float32(shoulder(knee + (float64(i)+0.5)/rollSteps))
	}
	for i := range c.linear {
		c.linear[i] = float32(srgb.Decode(min(float64(i)/(255*16), 1)))
	}
	return c
}

// shoulder is the tone curve over its knee. Under it light is left as it is, so that a colour looks as it
// does in a glTF viewer.
func shoulder(x float64) float64 {
	return 1 - (1-knee)*portable.Exp((knee-x)/(1-knee))
}

// colour returns a filtered sRGB texel in linear light.
func (c *curves) colour(t texel) vec {
	return vec{c.linear[t.red()>>4], c.linear[t.green()>>4], c.linear[t.blue()>>4]}
}

// roll applies the tone curve to one channel.
func (c *curves) roll(light float32) float32 {
	if light > knee {
		return c.rolled[int((atMost(light, rollLimit)-knee)*rollSteps)]
	}
	return light
}

// toneMap writes some pixels' light, times a gain, as opaque sRGB.
func (c *curves) toneMap(rgba []byte, hdr []halfVec, gain float32) {
	const last = len(c.encoded) - 1
	encode := func(x float32) byte { return c.encoded[min(max(int(x*float32(last)+0.5), 0), last)] }
	for i := range hdr {
		light := hdr[i].vec().scale(gain)
		if light.x > knee || light.y > knee || light.z > knee {
			peak := atLeast(atLeast(light.x, light.y), light.z)
			light = vec{c.roll(light.x), c.roll(light.y), c.roll(light.z)}.lerp(light.scale(c.roll(peak)/peak), keptHue)
		}
		out := rgba[4*i : 4*i+4 : 4*i+4]
		out[0], out[1], out[2], out[3] = encode(light.x), encode(light.y), encode(light.z), 255
	}
}
