package kit

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// How closely the terrain's triangles follow the ground.
const (
	closeTolerance = 0.008  // m, beside anything built and along ponds and streams
	closeReach     = 1.5    // m from those things
	footTolerance  = 0.02   // m, under a tree, a shrub, a prop or the fence
	streamSlack    = 1.0    // m; a stream counts as this far off
	loosening      = 0.0026 // m more for each metre farther away
	looseTolerance = 0.5    // m, at the very most

	cliffEdge     = 0.5   // m from a face within which its blocks and its scree hide the ground
	rockTolerance = 0.06  // m square to such ground, at closeReach
	rockLoosening = 0.006 // m more for each metre farther away
	loosestRock   = 0.2   // m, which leaves the camera its clearance

	surfTolerance = 0.02 // m, at the sea's edge
	surfHeight    = 0.2  // m over and under the sea's level
	seaLoosening  = 0.08 // m more for each metre of depth below that

	compactSlack = 2.5  // times the loosening, in a compact scene
	compactExtra = 0.02 // m more in one, at closeReach and beyond
)

// tolerance returns how far the mesh may be over or under the ground at a point, which is some distance
// from the nearest thing that it must meet exactly.
func (o Options) tolerance(c *site.Course, p geom.Vec2, fromDetail float64) float64 {
	slack, beyond := o.Detail.Pick(2, 1, 0.5), max(fromDetail-closeReach, 0)
	if fromDetail <= 0 {
		return slack * closeTolerance
	}
	far, near := 1.0, closeTolerance
	if o.Compact {
		far, near = compactSlack, near+compactExtra*min(fromDetail/closeReach, 1)
	}
	allowed := min(near+far*loosening*beyond, looseTolerance)
	if c.Sea != nil {
		if depth := c.Sea.Level - c.Ground.At(p); math.Abs(depth) < surfHeight {
			allowed = min(allowed, far*surfTolerance)
		} else if depth > 0 {
			allowed = min(allowed+seaLoosening*(depth-surfHeight), looseTolerance)
		}
	}
	if slope := c.Ground.Slope(p).Len(); slope > CliffSlope || besideCliff(c.Ground, p) {
		square := min(slack*far*(rockTolerance*min(fromDetail/closeReach, 1)+rockLoosening*beyond), loosestRock)
		return max(slack*allowed, square*math.Sqrt(1+slope*slope))
	}
	return slack * allowed
}

// FootTolerance returns how far the mesh may be over or under the ground where something stands, in metres.
func (o Options) FootTolerance() float64 {
	if o.Draft || o.Compact || o.Detail == Low {
		return compactSlack * footTolerance
	}
	return footTolerance
}

// besideCliff reports whether a point is at the lip or the foot of a face.
func besideCliff(ground *terrain.Field, p geom.Vec2) bool {
	level := ground.At(p)
	for _, d := range [...]geom.Vec2{{X: cliffEdge}, {X: -cliffEdge}, {Z: cliffEdge}, {Z: -cliffEdge}} {
		if math.Abs(ground.At(p.Add(d))-level) > CliffSlope*cliffEdge {
			return true
		}
	}
	return false
}

// ChordError returns how far the edge of a path, a deck or a wall may stray from its curve, in metres.
func (o Options) ChordError() float64 {
	if o.Draft || o.Compact || o.Detail == Low {
		return coarseChord
	}
	return fineChord
}
