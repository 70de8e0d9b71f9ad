package theme

import (
	"math"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// followGround changes the inherited shades of the ground as a file changes the colours that they go with. They
// follow the lawn, and those that lie mostly outside follow the wild land if only that is changed.
func followGround(ground map[string]any, was Ground, file *tomlbind.File) {
	follow := func(key string, from [2]Colour, shades map[string]Colour) {
		pair := items(file.Value("ground." + key))
		if len(pair) == 0 {
			return
		}
		var to [2]Colour
		for i := range to {
			text, _ := pair[min(i, len(pair)-1)].(string)
			if to[i].UnmarshalText([]byte(text)) != nil {
				return // it is reported when the file is bound
			}
		}
		for name, shade := range shades {
			ground[name] = shade.following(from, to).String()
		}
	}
	follow("wild", was.Wild, map[string]Colour{"dry": was.Dry, "litter": was.Litter})
	follow("lawn", was.Lawn, map[string]Colour{"lush": was.Lush, "dry": was.Dry, "litter": was.Litter})
}

// following returns a shade with each channel scaled as the mean of a pair of colours is.
func (c Colour) following(from, to [2]Colour) (moved Colour) {
	const floor = 8 // keeps a channel that was nearly 0 from growing without bound
	for _, shift := range []int{16, 8, 0} {
		level := func(c Colour) float64 { return float64(c>>shift&0xff) + floor }
		gain := (level(to[0]) + level(to[1])) / (level(from[0]) + level(from[1]))
		moved |= Colour(min(max(math.Round(level(c)*gain)-floor, 0), math.MaxUint8)) << shift
	}
	return moved
}
