package landform

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// surroundings are the band of land round the site's bounding box.
type surroundings struct {
	site  geom.Rect
	width float64 // m
}

func surroundingsOf(plot geom.Rect) surroundings {
	return surroundings{site: plot, width: min(max(plot.Size().X/2, plot.Size().Z/2, minSurroundings), maxSurroundings)}
}

// levelledFrom is the share of the way across the band at which levelledOut starts.
const levelledFrom = 0.35

// unlevelled returns a rectangle within which levelledOut changes nothing.
func (s surroundings) unlevelled() geom.Rect { return s.site.Grow(levelledFrom * s.width / math.Sqrt2) }

// outwards returns how far across the band p lies, from 0 at the site to 1 at its outer edge.
func (s surroundings) outwards(p geom.Vec2) float64 { return footprint.Beyond(s.site, p) / s.width }

// withBackdrop adds a broken ring of hills, up to a height, that leaves the way to the gate open.
func (s surroundings) withBackdrop(land terrain.Source, height float64, gate site.Gate, seed uint64) terrain.Source {
	const steepest = 0.25 // the hills' height as a share of the band's width
	height = min(height, steepest*s.width)
	hills := noise.NewFractal(seed, 2, 0.3)
	way := geom.Segment{A: gate.Position.Plan(), B: gate.Position.Plan().Sub(gate.Inward.Scale(2 * s.width))}
	return LevelFunc(func(p geom.Vec2) float64 {
		level := land.Eval2(p.X, p.Z)
		if rise := ease.Between(s.outwards(p), 0, 0.7); rise > 0 {
			const spread = 1.5 // the hills' width as a share of the band's
			crest := ease.Between(hills.Eval2(p.X/(spread*s.width), p.Z/(spread*s.width)), -0.6, 0.9)
			level += height * rise * crest * ease.Between(way.Dist(p), 3, s.width)
		}
		return level
	})
}

// withWayIn eases the land in front of the gate to an even slope, from the gate to the band's edge.
func (s surroundings) withWayIn(land terrain.Source, gate site.Gate) terrain.Source {
	const level, blended = 2.0, 10.0 // m from the way
	way := geom.Segment{A: gate.Outside(level), B: gate.Outside(s.width)}
	first, last := land.Eval2(gate.Position.X, gate.Position.Z), land.Eval2(way.B.X, way.B.Z)
	return LevelFunc(func(p geom.Vec2) float64 {
		h, eased := land.Eval2(p.X, p.Z), 1-ease.Between(way.Dist(p), level, blended)
		if eased > 0 {
			eased *= 1 - ease.Between(s.outwards(p), 0.7, 0.99)
			h += eased * (first + (last-first)*ease.Between(way.Along(p), 0, 1) - h)
		}
		return h
	})
}

// levelledOut eases the outer part of the band to the mean level of its middle.
func (s surroundings) levelledOut(land terrain.Source) terrain.Source {
	const samplesASide = 32
	edge, plain := s.site.Grow(s.width/2).Polygon(), 0.0
	for i := range 4 * samplesASide {
		side := edge.Edge(i / samplesASide)
		p := side.A.Lerp(side.B, float64(i%samplesASide)/samplesASide)
		plain += land.Eval2(p.X, p.Z) / (4 * samplesASide)
	}
	return s.easedTo(land, plain, levelledFrom)
}

// easedTo eases the band to one level, from a share of the way across it.
func (s surroundings) easedTo(land terrain.Source, plain, from float64) terrain.Source {
	return LevelFunc(func(p geom.Vec2) float64 {
		eased := ease.Between(s.outwards(p), from, 0.99)
		if eased == 1 {
			return plain
		}
		return land.Eval2(p.X, p.Z)*(1-eased) + plain*eased
	})
}
