package land

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// Layers returns the names of the layers that the ground's colour is mixed from.
func Layers() []string {
	return []string{"lawn", "wild", "lush", "dry", "rock", "litter", "path", "shore"}
}

// Shares returns a function that gives each layer's share of the ground at a point of an area,
// which is to be read at about so many points a side. The shares add up to 1.
//
// The ground's colour is a weighted sum of its palette. So the shares are found by painting it with
// palettes that have one layer in each channel, and they can't drift from the colour map.
func (l *Land) Shares(area geom.Rect, samples int) func(geom.Vec2) [8]float32 {
	const channels, mostSamples = 3, 2048
	side := max(area.Size().X, area.Size().Z)
	square := geom.Rect{Min: area.Min, Max: area.Min.Add(geom.Vec2{X: side, Z: side})}
	sampled := l.newGroundPainter(groundMap{area: square, pixels: min(samples, mostSamples)}, nil)
	var painters [channels]groundPainter
	for pass := range painters {
		var layer [channels * channels]texture.RGB
		for k := range channels {
			layer[channels*pass+k][k] = 1
		}
		p := *sampled.groundPalette
		p.lawn, p.wild = [2]texture.RGB{layer[0], layer[0]}, [2]texture.RGB{layer[1], layer[1]}
		p.lush, p.dry, p.steep, p.litter = layer[2], layer[3], layer[4], layer[5]
		p.worn, p.track, p.shore, p.bed = layer[6], layer[6], layer[7], layer[7]
		p.sand, p.gravel, p.deep, p.snow, p.snowHollow = layer[7], layer[7], layer[7], layer[4], layer[4]
		painters[pass] = *sampled
		painters[pass].groundPalette = &p
	}
	return func(at geom.Vec2) (shares [8]float32) {
		for pass := range painters {
			colour := painters[pass].colour(at, 0)
			copy(shares[channels*pass:], colour[:])
		}
		var sum float32
		for _, share := range shares {
			sum += share
		}
		for i := range shares {
			shares[i] /= sum
		}
		return shares
	}
}

// Colours returns the linear colour of each layer.
func (l *Land) Colours() [8]texture.RGB {
	p := l.palette
	return [...]texture.RGB{p.lawn[0].Mix(p.lawn[1], 0.5), p.plain(), p.lush, p.dry, p.steep, p.litter, p.worn, p.shore}
}
