package course

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	pondClearance = 0.8  // m from the water to anything built that it may not pass under
	underBridge   = 0.25 // m from a walkway down to the water, at least
	abutment      = 0.4  // m at each end of a path or ramp that a pond may not pass under
	pondRange     = 9.0  // m beyond the holes' bounding box in which ponds are sought
	pondShare     = 0.03 // of the ground within that range, which the first pond should cover
	leastPondAim  = 14   // m²
	mostPondAim   = 90   // m²
)

// choosePonds returns the ponds to dig, and bridges the walkways that cross them.
func (j *job) choosePonds() ([]terrain.Pond, error) {
	c := j.course
	placed, err := j.placedPonds()
	if err != nil {
		return nil, err
	}
	count := j.pondCount()
	if count+len(placed) == 0 {
		return nil, nil
	}
	works := c.earthworks()
	search := terrain.PondSearch{
		Count: count, Within: c.Site.Boundary, Avoid: slices.Concat(c.dryAreas(), placed),
		Clearance: pondClearance, Seed: j.landSeed("ponds"),
	}
	near := geom.Bounds()
	for _, a := range c.holeAreas() {
		near = near.Union(a.bounds.Grow(pondRange))
	}
	search.Area = min(max(pondShare*min(near.Size().X, c.Size[0])*min(near.Size().Z, c.Size[1]), leastPondAim), mostPondAim)
	land, err := j.landWithoutFill(works, near.Union(geom.Bounds(slices.Concat(placed...)...).Grow(pondRange)))
	if err != nil {
		return nil, err
	}
	ponds, err := land.Crop(near).FindPonds(j.ctx, search)
	if err != nil {
		return nil, err
	}
	if len(ponds) < count && j.recipe.Terrain.Ponds != nil {
		j.warn(fmt.Sprintf("there is room for %d of the %d ponds: a larger site or spacing would make more", len(ponds), count))
	}
	for _, shore := range placed {
		ponds = append(ponds, land.PondIn(shore))
	}
	for i := range ponds {
		ponds[i].Level = min(ponds[i].Level, c.lowestWayOver(ponds[i].Shore)-underBridge)
	}
	c.setPonds(ponds)
	j.bridgePonds()
	return ponds, nil
}

// landWithoutFill returns part of the ground as the works would cut it. Water that this holds is
// held whatever becomes of the fill, some of which gives way to bridges.
func (j *job) landWithoutFill(works terrain.Earthworks, area geom.Rect) (*terrain.Field, error) {
	land := j.course.Ground.Crop(area)
	works.Pads = slices.Clone(works.Pads)
	for i := range works.Pads {
		works.Pads[i].Floor = math.Inf(-1)
	}
	_, err := land.Grade(j.ctx, works)
	return land, err
}

// pondCount returns how many ponds to find hollows for.
func (j *job) pondCount() int {
	switch {
	case j.recipe.Terrain.Ponds != nil:
		return *j.recipe.Terrain.Ponds
	case len(j.recipe.Ponds) > 0:
		return 0
	}
	// A theme gives its number of ponds for a course of the usual size.
	return (j.recipe.theme.Land.Ponds*len(j.course.Holes) + usualHoleCount - 1) / usualHoleCount
}

// placedPonds returns the outlines of the ponds that are placed by hand, in world space.
func (j *job) placedPonds() (shores []geom.Polygon, err error) {
	const slack = 0.01 // m
	site := j.course.Site
	for i, shore := range j.handPonds() {
		shore = shore.Moved(site.toWorld())
		key := itemKey("pond", i)
		if slices.ContainsFunc(shore, func(p geom.Vec2) bool { return site.Boundary.Dist(p) > slack }) {
			return nil, j.recipe.fault(key, "pond %d runs outside the site: move it in, or make it smaller", i+1)
		}
		if k := slices.IndexFunc(site.KeepClear, func(area geom.Polygon) bool { return area.Gap(shore) == 0 }); k >= 0 {
			return nil, j.recipe.fault(key, "pond %d runs into area %d of site.keep_clear: move one of them", i+1, k+1)
		}
		for _, h := range j.course.Holes {
			if areaOf(h.outline()...).gap(areaOf(shore), 1) == 0 {
				return nil, j.recipe.fault(key, "pond %d would cover part of hole %d: move the pond or the hole", i+1, h.Number)
			}
		}
		shores = append(shores, shore)
	}
	return shores, nil
}

// dryAreas returns all that a found pond keeps away from.
func (c *Course) dryAreas() []geom.Polygon {
	areas := append([]geom.Polygon{c.Gate.Forecourt, c.Gate.Kiosk}, c.Site.KeepClear...)
	for _, h := range c.Holes {
		areas = append(areas, h.outline()...)
	}
	for k, w := range c.allWays() {
		along := make([]float64, len(w.Points))
		for i := 1; i < len(along); i++ {
			along[i] = along[i-1] + w.Points[i].Plan().Dist(w.Points[i-1].Plan())
		}
		for _, span := range w.Spans {
			bridgeable := k < len(c.Walkways) && (span.Kind == site.Path || span.Kind == site.Ramp)
			for i := span.First; i < span.Last; i++ {
				if !bridgeable || along[i] < abutment || along[i+1] > along[len(along)-1]-abutment {
					areas = append(areas, w.stretch(i, 0, 1))
				}
			}
		}
	}
	return areas
}

// lowestWayOver returns the height of the lowest walking surface over a pond or at its edge.
func (c *Course) lowestWayOver(shore geom.Polygon) float64 {
	const edge = 0.2 // m
	lowest, bounds := math.Inf(1), geom.Bounds(shore...).Grow(edge)
	for _, w := range c.allWays() {
		for i := range len(w.Points) - 1 {
			if s := w.stretch(i, 0, 1); geom.Bounds(s...).Overlaps(bounds) && s.Gap(shore) < edge {
				lowest = min(lowest, w.Points[i].Y, w.Points[i+1].Y)
			}
		}
	}
	return lowest
}

func (c *Course) setPonds(ponds []terrain.Pond) {
	c.Ponds, c.Audit.WaterArea = nil, 0
	for _, pond := range ponds {
		shore := each(pond.Shore, tidy2)
		c.Ponds = append(c.Ponds, Pond{Shore: shore, Level: tidy(pond.Level)})
		c.Audit.WaterArea += shore.Area()
	}
}

// checkPondsHeld reports a pond that was placed by hand and holds no water.
func (j *job) checkPondsHeld() error {
	for i, shore := range j.handPonds() {
		shore = shore.Moved(j.course.Site.toWorld())
		if !slices.ContainsFunc(j.course.Ponds, func(p Pond) bool { return p.Shore.Gap(shore) == 0 }) {
			return j.recipe.fault(itemKey("pond", i), "pond %d is too narrow to hold water: make it 1 m wide or more", i+1)
		}
	}
	return nil
}
