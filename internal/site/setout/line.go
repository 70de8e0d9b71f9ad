package setout

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/polyline"
)

const (
	// rounding is the part of a tolerance that is left for writing a point to the millimetre.
	rounding = 0.001 // m
	// cornerCosine tells a corner, which always has a point, from a bend in a curve. It is that of 30°.
	cornerCosine = 0.866
)

func pointsAt(places []geom.Vec3) []Point {
	return lists.Map(places, func(p geom.Vec3) Point { return Point{At: p} })
}

func spot(of string, code Code, at geom.Vec3, note string) Line {
	return Line{Of: of, Code: code, Points: []Point{{At: at, Note: note}}}
}

// open returns the fewest points that follow a line.
func open(of string, code Code, line []geom.Vec3, tolerance float64) Line {
	return Line{Of: of, Code: code, Points: pointsAt(thinned(line, tolerance))}
}

// closed returns the fewest points that follow an outline, from its first corner.
func closed(of string, code Code, outline []geom.Vec3, tolerance float64) Line {
	outline = distinct(outline)
	if n := len(outline); n > 1 && outline[0].Dist(outline[n-1]) < rounding/2 {
		outline = outline[:n-1]
	}
	n := len(outline)
	if n < 3 {
		return open(of, code, outline, tolerance)
	}
	first := 0
	for first < n-1 && !isCorner(outline[(first+n-1)%n], outline[first], outline[first+1]) {
		first++
	}
	round := thinned(slices.Concat(outline[first:], outline[:first+1]), tolerance)
	return Line{Of: of, Code: code, Closed: len(round) > 3, Points: pointsAt(round[:len(round)-1])}
}

// noted returns a line with a note on its first point.
func (l Line) noted(note string) Line {
	if len(l.Points) > 0 {
		l.Points[0].Note = note
	}
	return l
}

// thinned keeps a line's ends and corners, and as few points between them as stay within a tolerance.
func thinned(line []geom.Vec3, tolerance float64) []geom.Vec3 {
	line = distinct(line)
	if len(line) < 3 {
		return line
	}
	kept, from := []geom.Vec3{line[0]}, 0
	for i := 1; i < len(line); i++ {
		// A kink in a side that is shorter than the tolerance can't be pegged.
		if i == len(line)-1 || isCorner(line[i-1], line[i], line[i+1]) && line[i].Dist(line[from]) > tolerance {
			kept, from = append(kept, polyline.Simplify3(line[from:i+1], tolerance-rounding)[1:]...), i
		}
	}
	return kept
}

func distinct(line []geom.Vec3) []geom.Vec3 {
	var apart []geom.Vec3
	for _, p := range line {
		if len(apart) == 0 || p.Dist(apart[len(apart)-1]) >= rounding/10 {
			apart = append(apart, p)
		}
	}
	return apart
}

func isCorner(before, at, after geom.Vec3) bool {
	return at.Sub(before).Unit().Dot(after.Sub(at).Unit()) < cornerCosine
}

func atLevel(outline geom.Polygon, y float64) []geom.Vec3 {
	return lists.Map(outline, func(p geom.Vec2) geom.Vec3 { return p.At(y) })
}
