package setout

import (
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func holeLines(h site.Hole) []Line {
	id := site.HoleID(h.Number)
	lines := []Line{spot(id, Tee, h.Tee, ""), spot(id, Cup, h.Cup, "")}
	h = h.Closed()
	for _, loop := range h.Lanes() {
		lines = append(lines, closed(id, Lane, loop, Tolerance))
	}
	for _, patch := range h.Patches() {
		lines = append(lines, closed(id, Code(strings.ToUpper(string(patch.Surface))), patch.Outline, Tolerance))
	}
	for _, p := range breaksOfGrade(h, lines) {
		lines = append(lines, spot(id, Level, p, ""))
	}
	return append(lines, fittingLines(id, h)...)
}

// fittingLines returns the lines of a hole's obstacles, kerbs, ledges and pipes.
func fittingLines(id string, h site.Hole) (lines []Line) {
	for _, o := range h.Objects {
		if len(o.Outline) > 0 {
			lines = append(lines, closed(id, Obstacle, o.Outline, Tolerance).noted(o.Kind))
		}
		if o.Movement != nil {
			lines = append(lines, spot(id, Pivot, o.Movement.Pivot, o.Kind))
		}
	}
	for _, k := range h.LoweredRails() {
		lines = append(lines, closed(id, Kerb, atLevel(k.Outline(), k.Top()), Tolerance))
	}
	for _, l := range h.Ledges {
		lines = append(lines, open(id, Ledge, []geom.Vec3{l.From, l.To}, Tolerance))
	}
	for _, t := range h.Tiles {
		if len(t.Pipe) > 0 {
			lines = append(lines, open(id, Pipe, t.Pipe, Tolerance))
		}
	}
	return lines
}

// breaksOfGrade returns the corners inside a lane at which three slopes or more meet, unless they have a
// point already. Where only two meet, the crease is straight and its ends fix it.
func breaksOfGrade(h site.Hole, pegged []Line) (breaks []geom.Vec3) {
	var corners []geom.Vec3
	round, onWall := map[geom.Vec3][]hole.Tile{}, map[geom.Vec3]bool{}
	for _, t := range h.Tiles {
		for i, v := range t.Vertices {
			if v = site.Round3(v); round[v] == nil {
				corners = append(corners, v)
			}
			round[v], onWall[v] = append(round[v], t), onWall[v] || t.Neighbours[i] == 0
		}
	}
	for _, v := range corners {
		isNear := func(p Point) bool { return p.At.Dist(v) < Tolerance }
		if !onWall[v] && slopesAmong(round[v]) >= 3 && !slices.ContainsFunc(pegged, func(l Line) bool { return slices.ContainsFunc(l.Points, isNear) }) {
			breaks = append(breaks, v)
		}
	}
	return breaks
}

// slopesAmong counts the planes that some tiles lie in. A tile is in a plane if its corners are within half the tolerance of it.
func slopesAmong(tiles []hole.Tile) int {
	liesIn := func(t, plane hole.Tile) bool {
		return !slices.ContainsFunc(t.Vertices, func(v geom.Vec3) bool { return math.Abs(plane.HeightAt(v.Plan())-v.Y) > Tolerance/2 })
	}
	var planes []hole.Tile
	for _, t := range tiles {
		if !slices.ContainsFunc(planes, func(plane hole.Tile) bool { return liesIn(t, plane) && liesIn(plane, t) }) {
			planes = append(planes, t)
		}
	}
	return len(planes)
}
