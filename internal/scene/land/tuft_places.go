package land

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/raster"
)

const (
	tuftTriangles = 9_000 // for 18 holes
	tuftPitch     = 0.13  // m between the places that are tried
	tuftBand      = 4.0   // m from play within which they are
	shelterReach  = 0.6   // m from a thing within which its shelter is measured
	leastTuft     = 0.07  // m, the least that one leans to each side
	shortestStrip = 0.2   // m from its middle to an end
	longestStrip  = 0.6   // m, likewise
	rootGap       = 0.02  // m that a root keeps from anything built
)

// A tuftPlace is where a tuft may grow.
type tuftPlace struct {
	at    geom.Vec2
	along geom.Vec2 // the way that the kerb, wall or rock beside it runs
	hug   float64   // m either way for which a strip would keep against that; 0 in the open
}

// A sward is the tufts of a scene while they are drawn.
type sward struct {
	*Land
	seed           uint64
	grass, pebbles *mesh.Material
	leaf, stone    texture.RGB // the colours of those materials
	pitch          float64     // m between the places that are tried
	density        float64     // the chance that one of a weight of 1 is taken
	out            *mesh.Builder
}

// Tufts returns the small things that stand out of the ground near play: tufts of grass, pebbles and heaps
// of snow. They are thickest where a mower can't reach, as against the rock that some nodes hold.
func (l *Land) Tufts(rock ...*mesh.Node) []*mesh.Node {
	if l.tuftBudget() == 0 || len(l.Terrain.Footprints) == 0 {
		return nil
	}
	whole, squares := l.newSward(), l.squares()
	against := make([][]tuftPlace, squares.Count())
	for _, n := range rock {
		for _, place := range whole.placesAgainst(n) {
			against[squares.Of(place.at)] = append(against[squares.Of(place.at)], place)
		}
	}
	nodes := make([][]*mesh.Node, squares.Count())
	parallel.Each(len(nodes), func(i int) {
		const reads, reach = kit.Ground | kit.Meshed | kit.Built | kit.Distance | kit.Painted, 2.5 // m, to the far end of a heap
		name := fmt.Sprintf("tufts_%02d", i+1)
		m := kit.Reuse(l.Builder, key{"tufts", i}, against[i], reads, func() (*mesh.Mesh, geom.Rect) {
			s := *whole
			s.out = &mesh.Builder{}
			for _, place := range append(s.places(squares.Area(i)), against[i]...) {
				s.draw(place, rng.New(s.seed, "tuft", millimetres(place.at.X), millimetres(place.at.Z)))
			}
			m := s.out.Mesh(name)
			if m != nil {
				m.Weld()
			}
			return m, squares.Area(i).Grow(reach)
		})
		if m != nil {
			nodes[i] = []*mesh.Node{{Name: name, Mesh: m}}
		}
	})
	return slices.Concat(nodes...)
}

func millimetres(metres float64) int { return int(math.Round(1000 * metres)) }

func (l *Land) newSward() *sward {
	// So many triangles come of each m² of play, at a density of 1 and the finest pitch.
	const yield = 58
	s := &sward{Land: l, seed: rng.Derive(uint64(l.Course.Seed), "tufts"), pitch: max(tuftPitch, l.near().height.Cell/2)}
	s.leaf = brightestOf(l.leafOf(l.brightest[coverCoat]), l.palette.lush.Scale(leafGain))
	s.stone = brightestOf(l.palette.gravel, l.palette.steep).Scale(1.2)
	s.grass = kit.Shared(l.Builder, key{kind: "blades"}, func() *mesh.Material { return l.paintTufts(s.leaf) })
	s.pebbles = kit.Shared(l.Builder, key{kind: "pebbles"}, func() *mesh.Material { return pebbleMaterial(s.stone) })
	// The budget is met by a density, since to count up to it would let a change in one place reach every other.
	_, play := l.Terrain.PlayBounds()
	s.density = float64(l.tuftBudget()) / (yield * max(play, 1))
	return s
}

// tuftBudget returns about how many triangles tufts are to have.
func (l *Land) tuftBudget() int {
	// The gate and its track count as some holes more, and past a limit the holes share the budget.
	const entrance, mostHoles = 4, 72
	share := l.Detail.Pick(0, 1, 3)
	if l.Compact {
		share = l.Detail.Pick(0, 0.2, 1)
	}
	if l.Draft {
		return 0
	}
	return int(share * tuftTriangles * float64(min(l.Terrain.Holes, mostHoles)+entrance) / (18 + entrance))
}

// leafOf returns the colour of the blades that grow from ground of a colour. On sand they are dry.
func (l *Land) leafOf(ground texture.RGB) texture.RGB {
	if l.palette.sandy {
		return ground.Mul(texture.RGB{0.8, 0.92, 0.6})
	}
	return texture.Tint(texture.Grey(1), ground.Scale(leafGain))
}

// places returns the points of a square where tufts are to grow. They are near play, and most are sheltered or in drifts.
func (s *sward) places(square geom.Rect) (all []tuftPlace) {
	drifted := 0.45 // the weight of the middle of a drift
	if s.palette.sandy {
		drifted = 0.1
	}
	p, pitch := s.near(), s.pitch
	if !p.area.Overlaps(square) {
		return nil
	}
	land := s.Course.Ground.Bounds().Grow(-1)
	shelterField := sync.OnceValue(func() *raster.Field { return s.shelterField(square, p.height.Cell) })
	density := s.density * pitch * pitch / (tuftPitch * tuftPitch)
	for row := int(math.Ceil(square.Min.Z / pitch)); row < int(math.Ceil(square.Max.Z/pitch)); row++ {
		for col := int(math.Ceil(square.Min.X / pitch)); col < int(math.Ceil(square.Max.X/pitch)); col++ {
			const heaviest = 1.9
			chance := rng.At(s.seed+2, col, row)
			if chance >= density*heaviest {
				continue
			}
			at := geom.Vec2{X: float64(col) + rng.At(s.seed, col, row), Z: float64(row) + rng.At(s.seed+1, col, row)}.Scale(pitch)
			if !p.area.Contains(at) {
				continue
			}
			here, from := p.broad.SamplerAt(at), s.Terrain.FromPlay.At(at)
			track := here.Read(p.fromTrack)
			if from > tuftBand && track > 0.99*trackReach || !land.Contains(at) {
				continue
			}
			sheltered := shelterField()
			shelter := max(texture.Step(0.3, 0.1, sheltered.At(at)), 0.5*texture.Step(0.3, 0, math.Abs(track-trackHalfWidth-0.1)))
			drift := drifted * (0.06 + rankness(here.Read(p.patchy), here.Read(p.fine)))
			weight := (drift + shelter*(0.35+texture.Step(-0.4, 0.6, here.Read(p.fine))) + 0.05*here.Read(p.talus)) / (1 + from*from/tuftBand)
			if chance < density*weight {
				along := geom.Vec2{Z: 1}.Rotate(sheltered.Slope(at).Angle())
				all = append(all, tuftPlace{at, along, hugOf(sheltered, at, along)})
			}
		}
	}
	return all
}

// hugOf returns how far a line may run either way from a point and keep against what shelters it. A strip that
// strayed into the open would look like a scratch from above.
func hugOf(sheltered *raster.Field, at, along geom.Vec2) float64 {
	const farthest, stray = 0.17, 0.05 // m from the shelter; m nearer or farther at an end
	from := sheltered.At(at)
	for half := longestStrip; from < farthest && half > shortestStrip; half *= 0.75 {
		end := along.Scale(half)
		if max(math.Abs(sheltered.At(at.Add(end))-from), math.Abs(sheltered.At(at.Sub(end))-from)) < stray {
			return half
		}
	}
	return 0
}

// shelterField returns the distance from whatever stands on the ground, in and round a square.
func (s *sward) shelterField(square geom.Rect, cell float64) *raster.Field {
	area := square.Grow(longestStrip + s.pitch + cell)
	field := raster.New(area, cell, shelterReach)
	for f := range s.Terrain.Features.Near(area.Grow(shelterReach+cell), site.Solid|site.Played|site.Paved) {
		field.AddWithMargin(f.Outline, footMargin(f), shelterReach)
	}
	return field
}

// footMargin returns how far a feature reaches past its outline at the ground. Furniture stands on legs, and
// a rock is round, so grass grows well within their margins.
func footMargin(f *site.Feature) float64 {
	if len(f.Outline) == 1 {
		return 0.5 * f.Margin
	}
	return f.Margin
}

// obstacles returns the features near an area on which nothing grows.
func (s *sward) obstacles(area geom.Rect) iter.Seq[*site.Feature] {
	return func(yield func(*site.Feature) bool) {
		for f := range s.Terrain.Features.Near(area, site.Taken|site.Unplanted|site.Trodden) {
			// A track has grass on its verges, but by the sea the approach may be a jetty.
			if (f.Kind != site.ApproachKind || s.Course.Sea != nil) && !yield(f) {
				return
			}
		}
	}
}

// crosses reports whether the edge of a large outline enters a small one. It skips the sides that are nowhere near.
func crosses(small, large geom.Polygon) bool {
	area := geom.Bounds(small...)
	for i := range large {
		if side := large.Edge(i); geom.Bounds(side.A, side.B).Overlaps(area) && small.Gap(geom.Polygon{side.A, side.B}) == 0 {
			return true
		}
	}
	return false
}

// room returns the largest radius, up to some limit, that a thing at a point may have. Blades may lean on a rail
// or a wall, but never over felt, paving, water or ground kept clear. It also returns the nearest of those.
func (s *sward) room(p geom.Vec2, limit float64) (radius float64, beside *site.Feature) {
	if sea := s.Course.Sea; sea != nil && s.Terrain.Mesh.At(p) < sea.Level+2*swashHeight {
		return 0, nil
	}
	radius = limit
	for f := range s.obstacles(geom.Bounds(p).Grow(limit)) {
		from := f.Outline.Dist(p)
		if from < footMargin(f)+rootGap {
			return 0, nil
		}
		if f.Use != site.Solid && (from < radius || from == radius && beside != nil && kit.CompareFeatures(f, beside) < 0) {
			radius, beside = from, f
		}
	}
	return radius, beside
}
