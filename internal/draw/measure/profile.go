package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
)

// A Profile is a hole cut along its line of play, which is carried on to the rail at each end. A chainage is a distance
// along it in plan, from the tee.
type Profile struct {
	From, Cup, To float64 // the chainages of the first rail, the cup and the last rail
	// Stretches are the parts that lie on the hole, in order. Between two that don't meet, the ball flies or rides a pipe.
	Stretches []Stretch

	line      []geom.Vec3
	chainages []float64 // of its points
}

// A Stretch is an unbroken length of one surface. Its points have a chainage for X and a height for Z.
type Stretch struct {
	Surface hole.Surface
	Points  []geom.Vec2
}

// ProfileOf returns the long section of a hole.
func ProfileOf(h site.Hole) Profile {
	line := slices.CompactFunc(slices.Concat([]geom.Vec3{h.Tee}, h.Line, []geom.Vec3{h.Cup}), func(a, b geom.Vec3) bool {
		return a.Plan().Dist(b.Plan()) < 0.001
	})
	if len(line) < 2 { // the cup is right under the tee
		line = append(line, h.Cup.Add(geom.Vec3{X: 0.001}))
	}
	walls := wallsOf(h.Lanes())
	carriedOn := func(inner, end geom.Vec3) geom.Vec3 {
		const withNoRail = 0.01
		direction := end.Sub(inner).Plan().Unit()
		_, distance := firstWall(walls, end, direction)
		if math.IsInf(distance, 1) {
			distance = withNoRail
		}
		return end.Add(direction.Scale(distance).At(0))
	}
	last := len(line) - 1
	p := Profile{line: slices.Concat([]geom.Vec3{carriedOn(line[1], line[0])}, line, []geom.Vec3{carriedOn(line[last-1], line[last])})}
	p.chainages = []float64{-p.line[0].Plan().Dist(h.Tee.Plan())}
	tiles := slices.DeleteFunc(slices.Clone(h.Tiles), h.OverStream)
	for i := 1; i < len(p.line); i++ {
		p.cut(tiles, p.line[i-1], p.line[i], p.chainages[i-1])
		p.chainages = append(p.chainages, p.chainages[i-1]+p.line[i-1].Plan().Dist(p.line[i].Plan()))
	}
	p.From, p.Cup, p.To = p.chainages[0], p.chainages[last+1], p.chainages[last+2]
	return p
}

// cut adds the surface under one leg of the line, tile by tile.
func (p *Profile) cut(tiles []hole.Tile, from, to geom.Vec3, chainage float64) {
	const (
		sliver = 1e-4
		joined = 0.003
		off    = 0.25 // in height from the line, past which a tile is of a lane that passes over or under
	)
	leg := geom.Segment{A: from.Plan(), B: to.Plan()}
	length := leg.A.Dist(leg.B)
	tiles = slices.DeleteFunc(slices.Clone(tiles), func(t hole.Tile) bool {
		return !geom.Bounds(geom.Plan(t.Vertices)...).Grow(joined).Overlaps(geom.Bounds(leg.A, leg.B))
	})
	shares := crossings(tiles, leg)
	for i := 1; i < len(shares); i++ {
		middle := from.Lerp(to, (shares[i-1]+shares[i])/2)
		under := slices.DeleteFunc(slices.Clone(tiles), func(t hole.Tile) bool { return geom.Plan(t.Vertices).Dist(middle.Plan()) > sliver })
		if len(under) == 0 || (shares[i]-shares[i-1])*length < sliver {
			continue
		}
		apart := func(t hole.Tile) float64 { return math.Abs(t.HeightAt(middle.Plan()) - middle.Y) }
		tile := slices.MinFunc(under, func(a, b hole.Tile) int { return cmp.Compare(apart(a), apart(b)) })
		at := func(share float64) geom.Vec2 {
			return geom.Vec2{X: chainage + share*length, Z: tile.HeightAt(leg.A.Lerp(leg.B, share))}
		}
		start, end, last := at(shares[i-1]), at(shares[i]), len(p.Stretches)-1
		runsOn := last >= 0 && p.Stretches[last].end().Dist(start) < joined
		switch {
		case runsOn && p.Stretches[last].Surface == tile.Surface:
			p.Stretches[last].Points = append(p.Stretches[last].Points, end)
		case runsOn || apart(tile) < off:
			p.Stretches = append(p.Stretches, Stretch{tile.Surface, []geom.Vec2{start, end}})
		}
	}
}

func (s Stretch) end() geom.Vec2 { return s.Points[len(s.Points)-1] }

// crossings returns the shares of a leg at which it starts, passes from tile to tile, and ends.
func crossings(tiles []hole.Tile, leg geom.Segment) []float64 {
	shares := []float64{0, 1}
	for _, t := range tiles {
		outline := geom.Plan(t.Vertices)
		for i := range outline {
			e := outline.Edge(i)
			side := e.B.Sub(e.A)
			if share := e.A.Sub(leg.A).Cross(side) / leg.B.Sub(leg.A).Cross(side); share > 0 && share < 1 && e.Dist(leg.A.Lerp(leg.B, share)) < 1e-6 {
				shares = append(shares, share)
			}
		}
	}
	slices.Sort(shares)
	return shares
}

// At returns the point of the line at a chainage. Past the rails it runs straight on.
func (p Profile) At(chainage float64) geom.Vec3 {
	i, _ := slices.BinarySearch(p.chainages, chainage)
	i = min(max(i, 1), len(p.line)-1)
	return p.line[i-1].Lerp(p.line[i], (chainage-p.chainages[i-1])/(p.chainages[i]-p.chainages[i-1]))
}

// Height returns the height of the hole's surface at a chainage, and whether it has any there.
func (p Profile) Height(chainage float64) (height float64, on bool) {
	const rounding = 1e-3
	for _, s := range p.Stretches {
		for i := 1; i < len(s.Points); i++ {
			if a, b := s.Points[i-1], s.Points[i]; chainage >= a.X-rounding && chainage <= b.X+rounding {
				return a.Lerp(b, min(max((chainage-a.X)/(b.X-a.X), 0), 1)).Z, true
			}
		}
	}
	return 0, false
}

// Grades returns the surface as lengths of even slope, to within a tolerance.
func (p Profile) Grades() (grades []geom.Segment) {
	var runs [][]geom.Vec2
	for i, s := range p.Stretches {
		if i > 0 && p.Stretches[i-1].end().Dist(s.Points[0]) < FitTolerance {
			runs[len(runs)-1] = append(runs[len(runs)-1], s.Points[1:]...)
		} else {
			runs = append(runs, slices.Clone(s.Points))
		}
	}
	for _, run := range runs {
		run = polyline.Simplify(run, FitTolerance)
		for i := 1; i < len(run); i++ {
			grades = append(grades, geom.Segment{A: run[i-1], B: run[i]})
		}
	}
	return grades
}

// Breaks returns the chainages at which the grade changes, the sharpest first. An end of the surface is sharper than any.
func (p Profile) Breaks() []float64 {
	type kink struct{ chainage, angle float64 }
	var kinks []kink
	grades := p.Grades()
	for i, g := range grades {
		if i > 0 && grades[i-1].B == g.A {
			kinks[len(kinks)-1].angle = math.Abs(angleBetween(grades[i-1].B.Sub(grades[i-1].A), g.B.Sub(g.A)))
		} else {
			kinks = append(kinks, kink{g.A.X, math.Pi})
		}
		kinks = append(kinks, kink{g.B.X, math.Pi})
	}
	slices.SortStableFunc(kinks, func(a, b kink) int { return cmp.Compare(b.angle, a.angle) })
	return lists.Map(kinks, func(k kink) float64 { return k.chainage })
}

// Line returns the line that is cut along, from rail to rail.
func (p Profile) Line() []geom.Vec3 { return p.line }
