package scene

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	copingWidth, copingDepth = 0.26, 0.06 // m
	copingOverhang           = 0.02       // m
	backfillDepth            = 0.03       // m below the top of the coping
)

func (s *stage) retainingWalls() (nodes []*mesh.Node) {
	for i, wall := range s.course.Walls {
		var b mesh.Builder
		s.drawWall(&b, wall)
		b.Smooth(gentleBend)
		nodes = append(nodes, nodeOf(fmt.Sprintf("wall_%03d", i+1), &b)...)
	}
	return nodes
}

// drawWall draws masonry under a coping, down into the lower of the ground on its two sides.
// A wall is as thick as it must be to hide a step in the ground's grid. So that it does not look like
// a path, the coping covers only its face, on the right, and earth covers the rest.
func (s *stage) drawWall(b *mesh.Builder, wall course.Wall) {
	transects := mitred(wall.Top, wall.Thickness+2*copingOverhang)
	if len(transects) < 2 {
		return
	}
	transects = straightened(transects)
	moulding(b.With(s.kit.stone()), transects, func(st transect) facet {
		return st.section(rightSide, 0, min(copingWidth, st.edges[0].Dist(st.edges[1])), -copingDepth, 0)
	})
	if wall.Thickness+2*copingOverhang > copingWidth {
		s.drawBackfill(b, transects)
	}
	masonry := b.With(s.kit.masonry())
	var runs [2]float64
	for i, next := range transects[1:] {
		top := strip(transects[i], next, copingOverhang, -copingDepth)
		bottom := s.lowestGround(geom.Plan(strip(transects[i], next, -footing, 0))...) - footing
		runs[leftSide] -= top[2].Plan().Dist(top[3].Plan())
		masonry.Wall(top[0], top[1], bottom, bottom, runs[rightSide])
		masonry.Wall(top[2], top[3], bottom, bottom, runs[leftSide])
		runs[rightSide] += top[0].Plan().Dist(top[1].Plan())
		if i == 0 {
			masonry.Wall(top[3], top[0], bottom, bottom, 0)
		}
		if i == len(transects)-2 {
			masonry.Wall(top[1], top[2], bottom, bottom, 0)
		}
	}
}

// drawBackfill covers a wall behind its coping with earth, which slopes down to the ground at its back.
// It takes its colour from the ground's own map, so that no join shows.
func (s *stage) drawBackfill(b *mesh.Builder, transects []transect) {
	const shoulder = 0.2 // m behind the wall
	const behind = 0.45  // m that the map is read farther back, clear of the rock painted on the wall's step
	open := transects[0] != transects[len(transects)-1]
	if open {
		transects = inset(transects, copingOverhang) // out of the plane of the wall's ends
	}
	near, _ := s.groundMaps()
	pen := b.With(s.groundFinishes()[0])
	profiles, onMap := make([]facet, len(transects)), map[geom.Vec3]mesh.UV{}
	for i, t := range transects {
		toe := t.in(leftSide, -shoulder, 0)
		toe.Y = min(max(s.land.heightAt(toe.Plan()), t.y-footing), t.y-backfillDepth) - copingDepth
		front := copingWidth - copingOverhang
		profiles[i] = facet{t.in(rightSide, front, toe.Y-t.y), toe, t.in(leftSide, 0, -backfillDepth), t.in(rightSide, front, -backfillDepth)}
		// Inside a tight bend the back would run backwards and fold, so there it waits for the front.
		for k := 1; k <= 2 && i > 0; k++ {
			if last := profiles[i-1]; profiles[i][k].Sub(last[k]).Plan().Dot(profiles[i][3].Sub(last[3]).Plan()) < 0 {
				profiles[i][k] = last[k]
			}
		}
		shift := t.edges[leftSide].Sub(t.edges[rightSide]).Unit().Scale(behind).Sub(near.area.Min)
		for _, p := range profiles[i] {
			onMap[p] = mesh.UV{U: p.X + shift.X, V: p.Z + shift.Z}
		}
	}
	uv := func(p geom.Vec3) mesh.UV { return onMap[p] }
	// Each triangle faces up, unless it is of the underside.
	cover := func(under bool, corners ...geom.Vec3) {
		if mesh.Normal(corners).Y < 0 != under {
			slices.Reverse(corners)
		}
		pen.Mapped(uv, corners...)
	}
	for i, to := range profiles[1:] {
		for from, k := profiles[i], 0; k < 3; k++ {
			cover(k == 0, from[k], to[k], to[k+1])
			cover(k == 0, from[k], to[k+1], from[k+1])
		}
	}
	if open {
		ends := b.With(s.kit.masonry())
		ends.Polygon(profiles[0].reversed()...)
		ends.Polygon(profiles[len(profiles)-1]...)
	}
}

// mitred returns the transects of a band of some width along a line, which may end where it began.
func mitred(line []geom.Vec3, width float64) []transect {
	const sharpest = 0.5 // the least cosine of half a turn that is mitred in full
	line = slices.CompactFunc(slices.Clone(line), func(a, b geom.Vec3) bool { return a.Plan().Dist(b.Plan()) < 1e-3 })
	last := len(line) - 1
	if last < 1 {
		return nil
	}
	transects := make([]transect, len(line))
	for i, p := range line {
		behind, ahead := line[max(i-1, 0)], line[min(i+1, last)]
		if line[0] == line[last] && i%last == 0 {
			behind, ahead = line[last-1], line[1]
		}
		in, out := p.Sub(behind).Plan().Unit(), ahead.Sub(p).Plan().Unit()
		along := in.Add(out).Unit()
		aside := along.Left().Scale(width / 2 / max(along.Dot(in), along.Dot(out), sharpest))
		transects[i] = transect{[2]geom.Vec2{p.Plan().Add(aside), p.Plan().Sub(aside)}, p.Y}
	}
	return transects
}
