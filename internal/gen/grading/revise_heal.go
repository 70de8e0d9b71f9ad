package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// heal restores the land where works and water have gone, and then shapes the designer's mounds on it.
func (r *reviser) heal() error {
	r.Walls = r.withoutOrphans(r.base.Walls)
	r.dried = r.driedUp()
	shaped := slices.DeleteFunc(slices.Clone(r.gone), func(pad terrain.Pad) bool { return !r.touchesGround(pad) })
	scar{works: padOutlines(shaped), water: r.dried, survey: r.options.Survey, limits: r.healingLimits}.heal(r.Ground)
	r.healed = cloned(r.Ground)
	return r.shapeMounds(r.keptWater(), r.kept)
}

// touchesGround reports whether the ground was shaped for a pad. Under a deck or a bridge it mostly was not.
func (r *reviser) touchesGround(pad terrain.Pad) bool {
	const cutTo = 0.1 // m under its ceiling
	return pad.Floor == pad.Ceiling || slices.ContainsFunc(pad.Outline, func(p geom.Vec2) bool { return r.Ground.At(p) > pad.Ceiling-cutTo })
}

// healingLimits returns the heights between which healing must leave each sample of part of the ground, given how far each is
// from the works that have gone. It spares the pads, the walls and the water that stay, and all that is not the site's.
func (r *reviser) healingLimits(part *terrain.Field, apart []float32) (least, most []float32) {
	const rim, mouth, margin, freeboard = 0.5, 0.6, 0.1, 0.1 // m beside water, beside water that ran into it, and beside a pad; m over water
	endless, diagonal := float32(math.Inf(1)), 1.5*part.Cell
	least, most = slices.Repeat([]float32{-endless}, len(apart)), slices.Repeat([]float32{endless}, len(apart))
	hold := func(i int) { least[i], most[i] = part.Heights[i], part.Heights[i] }
	dried := part.Distances(r.dried, healReach+waterScar).Heights
	for f := range (&site.Course{Ponds: r.stayed, Streams: r.settledParts()}).Waters().Near(part.Bounds().Grow(rim), site.Water) {
		near(part, f.Outline, rim+part.Cell, func(i int, d float64) {
			switch {
			case d < part.Cell/2:
				hold(i)
			case dried[i] < mouth: // the carving closes the gap in its bank
			case float64(apart[i]) < margin+diagonal:
				least[i] = max(least[i], min(part.Heights[i], float32(f.Top+freeboard)))
			default:
				hold(i)
			}
		})
	}
	for _, pad := range r.kept {
		if pad.Floor != pad.Ceiling {
			continue // a deck, under which the ground is cut again if need be
		}
		near(part, pad.Outline, pad.Margin+diagonal, func(i int, d float64) {
			if most[i] = min(most[i], part.Heights[i]); d <= pad.Margin || apart[i] > margin {
				hold(i)
			}
		})
	}
	for _, area := range append(r.stakes.Spared(), r.approach(0, approachLength, 0)) {
		near(part, area, diagonal, func(i int, _ float64) { hold(i) })
	}
	for _, w := range r.Walls {
		for _, piece := range footprint.Line(geom.Plan(w.Top)) {
			near(part, piece, w.Thickness/2+diagonal, func(i int, _ float64) { hold(i) })
		}
	}
	for i, d := range part.Distances([]geom.Polygon{r.stakes.Plot.Boundary}, part.Cell).Heights {
		// Water was carved beyond the boundary and across the beach, so it is healed there too.
		atSea := r.stakes.Sea != nil && float64(part.Heights[i]) < r.stakes.Sea.Level
		if d >= 0 && dried[i] >= healReach+waterScar || atSea && dried[i] >= mouth {
			hold(i)
		}
	}
	return least, most
}
