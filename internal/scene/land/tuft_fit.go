package land

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
)

// draw adds what suits the ground at a place, if there is room.
func (s *sward) draw(place tuftPlace, random *rand.Rand) {
	slope := s.Course.Ground.Slope(place.at)
	size := random.Float64()
	radius, _ := s.room(place.at, 0.09+0.06*size)
	if radius < leastTuft || slope.Len() > kit.CliffSlope {
		return
	}
	c, foot, chance := s.coveringAt(place.at), place.at.At(s.Terrain.Mesh.At(place.at)), random.Float64()
	grassy, bare := c[oasisCoat].inside > 0, max(c[earthCoat].inside, c[beachCoat].inside)
	switch {
	case c[snowCoat].inside > -frayWidth:
		s.heap(place, random)
		return
	case c[wetCoat].inside > 0, bare > 0.1 && chance < 0.6:
		return
	case bare > 0.1 && chance < 0.85, s.palette.sandy && !grassy && chance < 0.6:
		colour := s.palette.steep.Mix(s.palette.gravel, random.Float64()).Scale(0.6 + 0.6*random.Float64())
		s.drawPebble(s.out.Pen(s.pebbles).Tinted(texture.Tint(s.stone, colour)), foot, 0.025+0.05*size*size, random)
		return
	}
	leaf := s.leafOf(c[coverCoat].colour)
	if grassy {
		leaf = c[oasisCoat].colour.Scale(leafGain)
	}
	leaf = leaf.Mix(leaf.Mul(texture.RGB{1.25, 1, 0.9}), random.Float64()).Scale(0.92 + 0.3*random.Float64())
	pen := func() mesh.Pen { return s.out.Pen(s.grass).Tinted(texture.Tint(s.leaf, leaf)) }
	t := tuft{height: 0.2 + 0.18*size, kind: int(stripKinds * (0.6*size + 0.399*random.Float64()))}
	if s.palette.sandy && !grassy {
		// On sand, grass grows only in clumps, and is in seed.
		place.hug, t.kind = 0, stripKinds-1
	}
	if strip, fits := s.fitStrip(t, place, radius); fits {
		s.drawStrip(pen(), strip)
		return
	}
	if clump, fits := s.fitClump(t, place.at, random); fits {
		s.drawClump(pen(), clump, place.at)
	}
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
		if rise := s.Terrain.Mesh.At(outline[0]) - s.Terrain.Mesh.At(p); math.Abs(rise) > kit.CliffSlope*outline[0].Dist(p) {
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
func (s *sward) heap(place tuftPlace, random *rand.Rand) {
	const least, most = 0.16, 0.42 // m of radius
	radius, beside := s.room(place.at, most)
	if beside == nil || radius < least || s.coveringAt(place.at)[snowCoat].inside < frayWidth {
		return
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
			return
		}
	}
	s.drawHeap(s.out, middle, length, radius, s.palette.snowfall*radius*(0.3+0.25*random.Float64()))
}
