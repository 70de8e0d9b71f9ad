package planting

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A sapling is a plant with what the planting needs to know of its shape.
type sapling struct {
	site.Plant
	stem  float64 // m, the radius of all that is below its crown
	crown float64 // the level of its crown's underside
	rank  float64 // when there are too many, those of the highest rank go
}

// saplingOf measures a plant of some species.
func saplingOf(species *theme.Species, p site.Plant) sapling {
	if species.Trunk > 0 {
		return sapling{Plant: p, stem: p.Height * species.Stem, crown: p.Position.Y + p.Height*species.Trunk}
	}
	return sapling{Plant: p, stem: p.Radius, crown: p.Position.Y}
}

// claim returns the radius of the ground that a plant takes from others of its layer. A slim one takes
// more than its crown covers.
func (s *sapling) claim() float64 { return max(s.Radius, 0.28*s.Height) }

// A crowd holds the plants so far. Each is listed in every bucket that it casts its shade on.
type crowd struct {
	buckets
	plants []sapling
	near   [][]int32
}

// shadeReach is how far a plant shelters the ground, as a share of its crown's radius.
const shadeReach = 1.5

func newCrowd(area geom.Rect) *crowd {
	const side = 1 // m
	b := newBuckets(area, side)
	return &crowd{buckets: b, near: make([][]int32, b.cols*b.rows)}
}

func (c *crowd) add(s sapling) {
	for i := range c.under(geom.Bounds(s.Position.Plan()).Grow(shadeReach * s.claim())) {
		c.near[i] = append(c.near[i], int32(len(c.plants)))
	}
	c.plants = append(c.plants, s)
}

// shade returns how sheltered a point is, from 0 in the open to 1 well under a tree. A shrub gives a little.
func (c *crowd) shade(p geom.Vec2) (shade float64) {
	for _, i := range c.near[c.at(p)] {
		s := &c.plants[i]
		under := ramp(s.Position.Plan().Dist(p)/s.Radius, shadeReach, 0.6)
		switch s.Layer {
		case theme.Trees:
			shade = max(shade, under)
		case theme.Shrubs:
			shade = max(shade, 0.4*under)
		}
	}
	return shade
}

// admits reports whether a plant keeps its distance from all the others. Those of its own layer may
// come as close as a share of their radii; it may stand under a higher one, clear of the stem, and a tree over a lower one.
func (c *crowd) admits(s *sapling, packing float64) bool {
	const tucked = 0.7 // the share of their radii at which a plant meets one of another layer
	p := s.Position.Plan()
	for bucket := range c.under(geom.Bounds(p).Grow(max(packing, 1) * s.claim())) {
		for _, i := range c.near[bucket] {
			other := &c.plants[i]
			least := tucked * (s.Radius + other.Radius)
			if other.Layer == s.Layer {
				least = packing * (s.claim() + other.claim())
			} else if other.crown > s.Position.Y+s.Height {
				least = other.stem/2 + tucked*s.Radius
			} else if s.Layer == theme.Trees && (s.Height == 0 || s.crown > other.Position.Y+other.Height) {
				least = s.stem/2 + tucked*other.Radius
			}
			if other.Position.Plan().Dist(p) < least {
				return false
			}
		}
	}
	return true
}
