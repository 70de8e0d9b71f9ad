package land

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	tuftTriangles = 9_000 // for 18 holes
	tuftPitch     = 0.13  // m between the places that are tried
	tuftBand      = 4.0   // m from play within which they are
	tuftSquare    = 16.0  // m of land that one node covers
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
	rank  float64   // the lowest are taken
}

// A sward is the tufts of a scene while they are drawn.
type sward struct {
	*Land
	seed           uint64
	grass, pebbles *mesh.Material
	leaf, stone    texture.RGB // the colours of those materials
	squares        map[int]*mesh.Builder
}

// Tufts returns the small things that stand out of the ground near play: tufts of grass, pebbles and heaps
// of snow. They are thickest where a mower can't reach, as against the rock that some nodes hold.
func (l *Land) Tufts(rock ...*mesh.Node) (nodes []*mesh.Node) {
	budget := l.tuftBudget()
	if budget == 0 || len(l.Terrain.Footprints) == 0 {
		return nil
	}
	s := &sward{Land: l, seed: rng.Derive(uint64(l.Course.Seed), "tufts"), squares: map[int]*mesh.Builder{}}
	s.leaf = brightestOf(l.leafOf(l.brightest[coverCoat]), l.palette.lush.Scale(leafGain))
	s.stone = brightestOf(l.palette.gravel, l.palette.steep).Scale(1.2)
	s.grass, s.pebbles = l.paintTufts(s.leaf), pebbleMaterial(s.stone)
	places := append(s.places(), s.placesAgainst(rock)...)
	slices.SortStableFunc(places, func(a, b tuftPlace) int { return cmp.Compare(a.rank, b.rank) })
	for i, place := range places {
		if budget -= s.draw(place, rng.New(s.seed, "tuft", i)); budget <= 0 {
			break
		}
	}
	for _, square := range slices.Sorted(maps.Keys(s.squares)) {
		nodes = append(nodes, kit.NodeOf(fmt.Sprintf("tufts_%02d", len(nodes)+1), s.squares[square])...)
	}
	return nodes
}

// tuftBudget returns the triangles that tufts may have.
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
	return int(share * tuftTriangles * float64(min(len(l.Course.Holes), mostHoles)+entrance) / (18 + entrance))
}

// leafOf returns the colour of the blades that grow from ground of a colour. On sand they are dry.
func (l *Land) leafOf(ground texture.RGB) texture.RGB {
	if l.palette.sandy {
		return ground.Mul(texture.RGB{0.8, 0.92, 0.6})
	}
	return texture.Tint(texture.Grey(1), ground.Scale(leafGain))
}

// places returns points near play, with ranks that favour the sheltered ones and those in drifts (priority sampling:
// each is ranked by a random number over its weight).
func (s *sward) places() (all []tuftPlace) {
	const rarest = 5.0 // the rank past which no place is kept
	drifted := 0.45    // the weight of the middle of a drift
	if s.palette.sandy {
		drifted = 0.1
	}
	p := s.near()
	area := p.area
	land := s.Course.Ground.Bounds().Grow(-1)
	sheltered := s.shelterField(p)
	pitch := max(tuftPitch, p.height.Cell/2)
	for row := range int(area.Size().Z / pitch) {
		for col := range int(area.Size().X / pitch) {
			at := area.Min.Add(geom.Vec2{X: float64(col) + rng.At(s.seed, col, row), Z: float64(row) + rng.At(s.seed+1, col, row)}.Scale(pitch))
			here, from := p.broad.SamplerAt(at), s.Terrain.FromPlay.At(at)
			track := here.Read(p.fromTrack)
			if from > tuftBand && track > 0.99*trackReach || !land.Contains(at) {
				continue
			}
			shelter := max(texture.Step(0.3, 0.1, here.Read(sheltered)), 0.5*texture.Step(0.3, 0, math.Abs(track-trackHalfWidth-0.1)))
			drift := drifted * (0.06 + rankness(here.Read(p.patchy), here.Read(p.fine)))
			weight := (drift + shelter*(0.35+texture.Step(-0.4, 0.6, here.Read(p.fine))) + 0.05*here.Read(p.talus)) / (1 + from*from/tuftBand)
			if chance := rng.At(s.seed+2, col, row); chance < rarest*weight {
				along := geom.Vec2{Z: 1}.Rotate(sheltered.Slope(at).Angle())
				all = append(all, tuftPlace{at, along, hugOf(sheltered, at, along), chance / weight})
			}
		}
	}
	return all
}

// hugOf returns how far a line may run either way from a point and keep against what shelters it. A strip that
// strayed into the open would look like a scratch from above.
func hugOf(sheltered *kit.ScalarField, at, along geom.Vec2) float64 {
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

// shelterField returns the distance from whatever stands on the ground, on a painter's grid.
func (s *sward) shelterField(p *groundPainter) *kit.ScalarField {
	field := kit.NewScalarField(p.area, p.height.Cell, shelterReach)
	for f := range s.Terrain.Features.All(site.Solid | site.Played | site.Paved) {
		field.Each(geom.Bounds(f.Outline...).Grow(f.Margin+shelterReach), func(at geom.Vec2, value *float32) {
			*value = min(*value, float32(f.Outline.Dist(at)-footMargin(f)))
		})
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
	if sea := s.Course.Sea; sea != nil && s.Terrain.HeightAt(p) < sea.Level+2*swashHeight {
		return 0, nil
	}
	radius = limit
	for f := range s.obstacles(geom.Bounds(p).Grow(limit)) {
		from := f.Outline.Dist(p)
		if from < footMargin(f)+rootGap {
			return 0, nil
		}
		if f.Use != site.Solid && from < radius {
			radius, beside = from, f
		}
	}
	return radius, beside
}

func (s *sward) squareOf(p geom.Vec2) *mesh.Builder {
	const columns = 1 << 16
	at := p.Sub(s.Course.Ground.Bounds().Min).Scale(1 / tuftSquare)
	square := int(at.Z)*columns + int(at.X)
	if s.squares[square] == nil {
		s.squares[square] = &mesh.Builder{}
	}
	return s.squares[square]
}

// draw adds what suits the ground at a place, if there is room, and returns its share of the budget.
func (s *sward) draw(place tuftPlace, random *rand.Rand) (triangles int) {
	const stripCost, pebbleCost = 2, 5
	slope := s.Course.Ground.Slope(place.at)
	size := random.Float64()
	radius, _ := s.room(place.at, 0.09+0.06*size)
	if radius < leastTuft || slope.Len() > kit.CliffSlope {
		return 0
	}
	c, foot, chance := s.coveringAt(place.at), place.at.At(s.Terrain.HeightAt(place.at)), random.Float64()
	grassy, bare := c[oasisCoat].inside > 0, max(c[earthCoat].inside, c[beachCoat].inside)
	switch {
	case c[snowCoat].inside > -frayWidth:
		return s.heap(place, random)
	case c[wetCoat].inside > 0, bare > 0.1 && chance < 0.6:
		return 0
	case bare > 0.1 && chance < 0.85, s.palette.sandy && !grassy && chance < 0.6:
		colour := s.palette.steep.Mix(s.palette.gravel, random.Float64()).Scale(0.6 + 0.6*random.Float64())
		s.drawPebble(s.squareOf(place.at).Pen(s.pebbles).Tinted(texture.Tint(s.stone, colour)), foot, 0.025+0.05*size*size, random)
		return pebbleCost
	}
	leaf := s.leafOf(c[coverCoat].colour)
	if grassy {
		leaf = c[oasisCoat].colour.Scale(leafGain)
	}
	leaf = leaf.Mix(leaf.Mul(texture.RGB{1.25, 1, 0.9}), random.Float64()).Scale(0.92 + 0.3*random.Float64())
	pen := func() mesh.Pen { return s.squareOf(place.at).Pen(s.grass).Tinted(texture.Tint(s.leaf, leaf)) }
	t := tuft{height: 0.2 + 0.18*size, kind: int(stripKinds * (0.6*size + 0.399*random.Float64()))}
	if s.palette.sandy && !grassy {
		// On sand, grass grows only in clumps, and is in seed.
		place.hug, t.kind = 0, stripKinds-1
	}
	if strip, fits := s.fitStrip(t, place, radius); fits {
		s.drawStrip(pen(), strip)
		return stripCost
	}
	if clump, fits := s.fitClump(t, place.at, random); fits {
		s.drawClump(pen(), clump, place.at)
		return clumpSides
	}
	return 0
}

// fitStrip makes a tuft the longest strip that has room at a place, and leans some metres to each side.
func (s *sward) fitStrip(t tuft, place tuftPlace, lean float64) (strip tuft, fits bool) {
	t.height *= 1.15
	for half := place.hug; half > shortestStrip; half *= 0.6 {
		end, tip := place.along.Scale(half), place.along.Left().Scale(0.95*lean)
		t.outline = geom.Polygon{place.at.Add(end), place.at.Add(tip), place.at.Sub(end), place.at.Sub(tip)}
		if s.clear(t.outline) {
			return t, true
		}
	}
	return t, false
}

// fitClump makes a tuft the widest clump that has room round a point.
func (s *sward) fitClump(t tuft, at geom.Vec2, random *rand.Rand) (clump tuft, fits bool) {
	const least = 0.16 // m from the middle to a corner
	t.kind += stripKinds
	t.outline = make(geom.Polygon, clumpSides)
	turn := 2 * math.Pi * random.Float64()
	for radius := t.height * (1.15 + 0.4*random.Float64()); radius > least; radius *= 0.7 {
		for i := range t.outline {
			t.outline[i] = at.Add(geom.Vec2{X: radius}.Rotate(turn + 2*math.Pi*float64(i)/clumpSides))
		}
		if s.clear(t.outline) {
			return t, true
		}
		t.height *= 0.85
	}
	return t, false
}

// clear reports whether a tuft's outline is on even ground, and over nothing that blades may not lean on.
func (s *sward) clear(outline geom.Polygon) bool {
	for _, p := range outline[1:] {
		if rise := s.Terrain.HeightAt(outline[0]) - s.Terrain.HeightAt(p); math.Abs(rise) > kit.CliffSlope*outline[0].Dist(p) {
			return false
		}
	}
	for f := range s.obstacles(geom.Bounds(outline...)) {
		if f.Use != site.Solid && crosses(outline, f.Outline) {
			return false
		}
	}
	return true
}

// heap banks snow up beside whatever has been swept. Most places get none, since a heap is long.
func (s *sward) heap(place tuftPlace, random *rand.Rand) (triangles int) {
	const cost, least, most = 18, 0.16, 0.42 // triangles; m of radius
	radius, beside := s.room(place.at, most)
	if beside == nil || radius < least || s.coveringAt(place.at)[snowCoat].inside < frayWidth {
		return 0
	}
	nearest := beside.Outline.Edge(0)
	for i := range beside.Outline {
		if side := beside.Outline.Edge(i); side.Dist(place.at) < nearest.Dist(place.at) {
			nearest = side
		}
	}
	away := place.at.Sub(nearest.A.Lerp(nearest.B, texture.Clamp(nearest.Along(place.at)))).Unit()
	middle := place.at.Add(away.Scale(0.5*radius + beside.Margin + 2*rootGap))
	length := away.Left().Scale(radius * (2.2 + 1.5*random.Float64()))
	radius *= 1.4
	const probes = 16
	for i := range probes {
		out := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / probes)
		if room, _ := s.room(middle.Add(length.Scale(out.X)).Add(away.Scale(radius*out.Z)), least); room == 0 {
			return 0
		}
	}
	s.drawHeap(s.squareOf(middle), middle, length, radius, s.palette.snowfall*radius*(0.3+0.25*random.Float64()))
	return cost
}
