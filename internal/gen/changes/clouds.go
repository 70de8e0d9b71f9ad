package changes

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// cloudMargin is how far a cloud stands off what has changed, in metres.
const cloudMargin = 0.7

// markApart marks the points that are too far from the other changes to follow from them, and reports whether
// there are any. They are gathered into squares, so that a whole site's worth takes little time.
func (c *comparison) markApart(points []geom.Vec2) bool {
	const square = 2.0 // m
	near := revision.Around(revision.Reach, hulls(c.places)...)
	index := map[[2]int]int{}
	for _, p := range points {
		key := [2]int{int(math.Floor(p.X / square)), int(math.Floor(p.Z / square))}
		if i, known := index[key]; known {
			c.places[i] = append(c.places[i], p)
		} else if !near.Contains(p) {
			index[key] = len(c.places)
			c.places = append(c.places, geom.Polygon{p})
		}
	}
	return len(index) > 0
}

// hulls returns a convex outline round each set of points, a margin away.
func hulls(places []geom.Polygon) (all []geom.Polygon) {
	const sides = 12
	for _, points := range places {
		if len(points) > 2 {
			points = footprint.Hull(points)
		}
		var rim []geom.Vec2
		for _, p := range points {
			for i := range sides {
				rim = append(rim, site.Round2(p.Add(geom.Vec2{X: cloudMargin}.Rotate(2*math.Pi*float64(i)/sides))))
			}
		}
		if len(rim) > 0 {
			all = append(all, footprint.Hull(rim))
		}
	}
	return all
}

// cloudsRound returns outlines round some places. There are none if they would cover most of the site.
func cloudsRound(places []geom.Polygon, boundary geom.Polygon) []geom.Polygon {
	const mostShare = 0.75
	clouds, area := merged(hulls(places)), 0.0
	for _, cloud := range clouds {
		area += cloud.Area()
	}
	if area > mostShare*boundary.Area() {
		return nil
	}
	return clouds
}

// merged joins convex outlines that touch into one.
func merged(outlines []geom.Polygon) (clouds []geom.Polygon) {
	for _, cloud := range outlines {
		for {
			bounds := geom.Bounds(cloud...)
			i := slices.IndexFunc(clouds, func(other geom.Polygon) bool { return bounds.Overlaps(geom.Bounds(other...)) && cloud.Gap(other) == 0 })
			if i < 0 {
				break
			}
			cloud = footprint.Hull(slices.Concat(cloud, clouds[i]))
			clouds = slices.Delete(clouds, i, i+1)
		}
		clouds = append(clouds, cloud)
	}
	return clouds
}
