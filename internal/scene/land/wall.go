package land

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	copingWidth, copingDepth = 0.26, 0.06           // m
	copingOverhang           = 0.02                 // m
	steepestBackfill         = 1.5 * kit.CliffSlope // that is covered with earth
	steepestCoping           = 0.45                 // the slope on which a slab will lie
	backfillDepth            = 0.03                 // m below the top of the coping
)

// RetainingWalls returns a node for each wall that holds the ground.
func (l *Land) RetainingWalls() (nodes []*mesh.Node) {
	for _, wall := range l.Course.Walls {
		const reach = 1 // m; its backfill takes the colour of the ground behind it
		nodes = append(nodes, l.ReuseNode(key{kind: wall.ID}, wall, kit.Ground|kit.Painted, reach, func() []*mesh.Node {
			var b mesh.Builder
			l.drawWall(&b, wall)
			b.Smooth(shape.GentleBend)
			own := kit.NodeOf(wall.ID, &b)
			for _, n := range own {
				l.LaySnow(n.Mesh, math.Inf(-1))
			}
			return own
		})...)
	}
	return nodes
}

// drawWall draws masonry under a coping, down into the lower of the ground on its two sides.
// A wall is as thick as it must be to hide a step in the ground's grid. So that it does not look like
// a path, the coping covers only its face, on the right, and earth covers the rest.
func (l *Land) drawWall(b *mesh.Builder, wall site.Wall) {
	transects := shape.Mitred(wall.Top, wall.Thickness+2*copingOverhang)
	if len(transects) < 2 {
		return
	}
	transects = shape.Simplified(shape.Rounded(transects, l.ChordError()))
	l.drawCoping(b, transects)
	if wall.Thickness+2*copingOverhang > copingWidth {
		l.drawBackfill(b, transects)
	}
	masonry := b.With(l.Materials.Masonry())
	var runs [2]float64
	for i, next := range transects[1:] {
		top := shape.Strip(transects[i], next, copingOverhang, -copingDepth)
		bottom := l.Terrain.LowestAlong(geom.Plan(shape.Strip(transects[i], next, -kit.Footing, 0))...) - kit.Footing
		runs[shape.Left] -= top[2].Plan().Dist(top[3].Plan())
		masonry.Wall(top[0], top[1], bottom, bottom, runs[shape.Right])
		masonry.Wall(top[2], top[3], bottom, bottom, runs[shape.Left])
		runs[shape.Right] += top[0].Plan().Dist(top[1].Plan())
		if i == 0 {
			masonry.Wall(top[3], top[0], bottom, bottom, 0)
		}
		if i == len(transects)-2 {
			masonry.Wall(top[1], top[2], bottom, bottom, 0)
		}
	}
}

// drawCoping caps a wall with stone. Where its top dives down a bank no slab would lie, so there it is capped with its own masonry.
func (l *Land) drawCoping(b *mesh.Builder, transects []shape.Transect) {
	dives := func(i int) bool {
		run := transects[i+1].Edges[shape.Right].Dist(transects[i].Edges[shape.Right])
		return math.Abs(transects[i+1].Y-transects[i].Y) > steepestCoping*run
	}
	for from, to := 0, 1; to < len(transects); to++ {
		if to < len(transects)-1 && dives(to) == dives(from) {
			continue
		}
		material := l.Materials.Stone
		if dives(from) {
			material = l.Materials.Masonry
		}
		shape.SweepAlong(b.With(material()), transects[from:to+1], func(st shape.Transect) shape.Facet {
			return st.Section(shape.Right, 0, min(copingWidth, st.Edges[0].Dist(st.Edges[1])), -copingDepth, 0)
		})
		from = to
	}
}

// drawBackfill covers a wall behind its coping with earth, which slopes down to the ground at its back.
// It takes its colour and its texture from the ground, so that no join shows.
func (l *Land) drawBackfill(b *mesh.Builder, transects []shape.Transect) {
	const shoulder = 0.2 // m behind the wall
	const behind = 0.45  // m that the colour is read farther back, clear of the rock painted on the wall's step
	open := transects[0] != transects[len(transects)-1]
	if open {
		transects = shape.Inset(transects, copingOverhang) // out of the plane of the wall's ends
	}
	top := coverCoat
	if l.palette.snowfall >= 0.5 {
		top = snowCoat
	}
	pen := b.With(l.coats[top]())
	profiles, colours := make([]shape.Facet, len(transects)), map[geom.Vec3]texture.RGB{}
	for i, t := range transects {
		toe := t.In(shape.Left, -shoulder, 0)
		toe.Y = min(max(l.Terrain.HeightAt(toe.Plan()), t.Y-kit.Footing), t.Y-backfillDepth) - copingDepth
		front := copingWidth - copingOverhang
		profiles[i] = shape.Facet{t.In(shape.Right, front, toe.Y-t.Y), toe, t.In(shape.Left, 0, -backfillDepth), t.In(shape.Right, front, -backfillDepth)}
		// Inside a tight bend the back would run backwards and fold, so there it waits for the front.
		for k := 1; k <= 2 && i > 0; k++ {
			if last := profiles[i-1]; profiles[i][k].Sub(last[k]).Plan().Dot(profiles[i][3].Sub(last[3]).Plan()) < 0 {
				profiles[i][k] = last[k]
			}
		}
		shift := t.Edges[shape.Left].Sub(t.Edges[shape.Right]).Unit().Scale(behind)
		for _, p := range profiles[i] {
			colours[p] = l.coveringAt(p.Plan().Add(shift))[top].colour
		}
	}
	// Each triangle faces up, unless it is of the underside.
	cover := func(under bool, corners ...geom.Vec3) {
		if mesh.Normal(corners).Y < 0 != under {
			slices.Reverse(corners)
		}
		// The texture would be stretched on a steep face.
		if normal := mesh.Normal(corners); !under && normal.Plan().Len() > steepestBackfill*normal.Y {
			b.With(l.Materials.Masonry()).Polygon(corners...)
		} else {
			corner := func(i int) uint32 { return l.coatVertex(pen, top, corners[i], normal, colours[corners[i]]) }
			pen.Triangle(corner(0), corner(1), corner(2))
		}
	}
	for i, to := range profiles[1:] {
		for from, k := profiles[i], 0; k < 3; k++ {
			cover(k == 0, from[k], to[k], to[k+1])
			cover(k == 0, from[k], to[k+1], from[k+1])
		}
	}
	if open {
		ends := b.With(l.Materials.Masonry())
		ends.Polygon(profiles[0].Reversed()...)
		ends.Polygon(profiles[len(profiles)-1]...)
	}
}
