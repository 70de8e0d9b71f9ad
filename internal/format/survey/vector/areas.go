package vector

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
)

// The limits of a layer that areas are taken from.
const (
	maxLayerCorners = 200_000
	maxLayerAreas   = 5000
)

// Tolerances, in metres.
const (
	sameEnd   = 0.02  // between the ends of lines that join
	straight  = 0.001 // from the line through its neighbours, for a corner that is dropped
	leastArea = 0.01  // m²
)

// Areas returns the closed outlines of a layer that is in metres, with their holes, and tells of any lines that
// close none. An outline that is drawn twice, as with a hatch, is returned once.
func (l Layer) Areas() (areas []Area, loose *Loose, err error) {
	var paths []shape
	corners := 0
	for _, s := range l.shapes {
		for range s.places {
			corners++
		}
		if s.area != nil {
			areas = append(areas, Area{s.area.Outline, s.area.Holes, s.name})
		} else if len(s.path) > 1 {
			paths = append(paths, s)
		}
	}
	if corners > maxLayerCorners {
		return nil, nil, fmt.Errorf("it has %d corners, past the limit of %d for one layer", corners, maxLayerCorners)
	}
	rings, loose := closeUp(paths)
	if count := len(areas) + len(rings); count > maxLayerAreas {
		return nil, nil, fmt.Errorf("it has %d outlines, past the limit of %d for one layer", count, maxLayerAreas)
	}
	return tidied(append(areas, nested(tidied(rings))...)), loose, nil
}

// tidied drops repeated and needless corners, and then the areas that are empty or the same as an earlier one.
func tidied(areas []Area) (kept []Area) {
	lows, highs, alike := newWelder(sameEnd), newWelder(sameEnd), map[[2]int][]geom.Polygon{} // by their bounds
	for _, a := range areas {
		tidy := Area{Outline: tidyRing(a.Outline), Name: a.Name}
		if tidy.Outline == nil {
			continue
		}
		for _, hole := range a.Holes {
			if hole = tidyRing(hole); hole != nil {
				tidy.Holes = append(tidy.Holes, hole)
			}
		}
		bounds := geom.Bounds(tidy.Outline...)
		key := [2]int{lows.number(bounds.Min), highs.number(bounds.Max)}
		if !slices.ContainsFunc(alike[key], func(other geom.Polygon) bool { return within(tidy.Outline, other) && within(other, tidy.Outline) }) {
			kept, alike[key] = append(kept, tidy), append(alike[key], tidy.Outline)
		}
	}
	return kept
}

// tidyRing returns nil for a ring that is a line or a speck.
func tidyRing(ring geom.Polygon) geom.Polygon {
	if len(ring) < 3 {
		return nil
	}
	if ring[len(ring)-1].Dist(ring[0]) < sameEnd {
		ring = ring[:len(ring)-1]
	}
	ring = Simplified(ring, straight)
	// The two halves of a figure of eight may cancel, and that fault is the caller's to report.
	if size := geom.Bounds(ring...).Size(); len(ring) < 3 || size.X*size.Z < leastArea {
		return nil
	}
	return ring
}

// Simplified drops the corners of a ring that move it by no more than a tolerance. It takes a stretch at a time, since
// the work grows with the square of the corners on a staircase, such as is traced from a raster.
func Simplified(ring geom.Polygon, tolerance float64) (kept geom.Polygon) {
	const stretch = 500 // corners
	closed := append(slices.Clone(ring), ring[0])
	for first := 0; first < len(ring); first += stretch {
		part := polyline.Simplify(closed[first:min(first+stretch+1, len(closed))], tolerance)
		kept = append(kept, part[:len(part)-1]...)
	}
	return kept
}

// nested makes each ring that lies directly in another a hole of it, by the even-odd rule.
func nested(rings []Area) (areas []Area) {
	type node struct {
		Area
		size   float64
		bounds geom.Rect
		owner  int // its number among the areas, or -1 if it is a hole
	}
	nodes := make([]node, len(rings))
	for i, r := range rings {
		nodes[i] = node{r, math.Abs(r.Outline.Area()), geom.Bounds(r.Outline...).Grow(sameEnd), -1}
	}
	slices.SortStableFunc(nodes, func(a, b node) int { return cmp.Compare(b.size, a.size) })
	for i, n := range nodes {
		parent, bounds := i-1, n.bounds.Grow(-sameEnd)
		for parent >= 0 && (nodes[parent].bounds.Union(bounds) != nodes[parent].bounds || !within(n.Outline, nodes[parent].Outline)) {
			parent--
		}
		if parent >= 0 && nodes[parent].owner >= 0 {
			a := &areas[nodes[parent].owner]
			a.Holes = append(a.Holes, n.Outline)
		} else {
			nodes[i].owner, areas = len(areas), append(areas, n.Area)
		}
	}
	return areas
}

// within reports whether one ring lies in another or on it, by some of its corners.
func within(inner, outer geom.Polygon) bool {
	const samples = 16
	for i := 0; i < len(inner); i += 1 + len(inner)/samples {
		if outer.Dist(inner[i]) > sameEnd {
			return false
		}
	}
	return true
}
