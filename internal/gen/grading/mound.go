package grading

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// A Mound is an area that the designer raises, lowers or makes level. It is natural land from then on.
type Mound struct {
	Key     string       // of the recipe
	Outline geom.Polygon // in the layout frame
	Raise   float64
	Level   *float64 // in the designer's datum
}

const (
	narrowestMoundBank = 2.0 // m
	widestMoundBank    = 4.6 // m
	easedSlope         = 1.5 // the steepest of an eased bank, against its mean
)

// shapeMounds moves the ground of each mound, and eases it back to the land in a bank outside its outline.
// It also eases to the edge of the site, to what is kept clear, and to some water that keeps its level.
func (g *grader) shapeMounds(water []geom.Polygon) (err error) {
	spared := slices.Concat(water, g.stakes.Plot.KeepClear, []geom.Polygon{g.Gate.Approach(0, approachLength, 0)})
	for _, m := range g.mounds() {
		alter(g.Ground, geom.Bounds(m.Outline...).Grow(widestMoundBank), func(part *terrain.Field) { err = g.shapeMound(part, m, spared) })
		if err != nil {
			return err
		}
	}
	return nil
}

// mounds returns those of the options, in world space.
func (g *grader) mounds() []Mound {
	return lists.Map(g.options.Mounds, func(m Mound) Mound {
		m.Outline = m.Outline.Moved(g.stakes.Plot.Frame().LayoutToWorld())
		return m
	})
}

func (g *grader) shapeMound(part *terrain.Field, m Mound, spared []geom.Polygon) error {
	const verge, lobe, lobed = 0.5, 5.0, 0.25 // m beside what is spared; m along the bank; the share of its width by which it varies
	datum := g.stakes.Plot.Frame().OriginInLayout().Y
	apart := part.Distances([]geom.Polygon{m.Outline}, widestMoundBank).Heights
	room := part.Distances(spared, widestMoundBank+verge).Heights
	for i, d := range part.Distances([]geom.Polygon{g.stakes.Plot.Boundary}, widestMoundBank+verge).Heights {
		room[i] = min(room[i], -d)
	}
	rise := func(i int) float64 {
		if m.Level == nil {
			return m.Raise
		}
		return *m.Level - datum - float64(part.Heights[i])
	}
	tallest, open := 0.0, false
	for i, d := range apart {
		if d < float32(part.Cell) && room[i] > verge {
			if tallest, open = max(tallest, math.Abs(rise(i))), true; tallest > dimension.TallestMound {
				return g.options.Blame(m.Key+".level", "%g is too far from the ground, which lies at %.1f in the area; it moves by at most %g m",
					*m.Level, float64(part.Heights[i])+datum, dimension.TallestMound)
			}
		}
	}
	if !open {
		return g.options.Blame(m.Key, "has no ground to move: the area lies outside the site, in water, or where site.keep_clear keeps it clear")
	}
	width := min(max(easedSlope*tallest/dimension.BankSlope/(1-lobed), narrowestMoundBank), widestMoundBank)
	lobes := noise.NewFractal(rng.Derive(g.options.Seed, "mound"), 1, 0)
	for i, d := range apart {
		p := pointOf(part, i)
		bank := width * (1 - lobed*ease.Between(lobes.Eval2(p.X/lobe, p.Z/lobe), -0.7, 0.7))
		share := (1 - ease.Between(float64(d), 0, bank)) * ease.Between(float64(room[i])-verge, 0, bank)
		part.Heights[i] = moved(part.Heights[i], share*min(max(rise(i), -dimension.TallestMound), dimension.TallestMound))
	}
	if run := width * (1 - lobed) / (easedSlope * tallest); run < 1.5 {
		g.warn(m.Key, "moves the ground by %.1f m, so its banks are as steep as 1:%.1f; a wider area round it, moved by less, would ease them", tallest, run)
	}
	return nil
}

// A Warning tells of something that gave way. Its key may be empty.
type Warning struct{ Key, Message string }

func (g *grader) warn(key, format string, args ...any) {
	g.Warnings = append(slices.Clip(g.Warnings), Warning{key, fmt.Sprintf(format, args...)})
}

// outlinesOf returns the ground that some ponds and streams cover.
func outlinesOf(ponds []site.Pond, streams []site.Stream) []geom.Polygon {
	return (&site.Course{Ponds: ponds, Streams: streams}).Waters().Outlines(site.Water)
}
