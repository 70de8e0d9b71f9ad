package course

import "github.com/puttscape/puttscape/geom"

// checkReach holds the places of a recipe, each of which is sound in itself, to the limit of a site.
// One that lies far from the rest is a slip of the finger or of units, and would make the search vast.
func (r *Recipe) checkReach(c *recipeCheck) {
	boundary := r.boundary()
	site := geom.Bounds(boundary...)
	if size := site.Size(); r.Site.Size == nil && r.Site.Boundary == nil && max(size.X, size.Z) > maxSiteSide {
		c.fault("terrain.extent", "is the site, and %.6g by %.6g m is past the limit of %d m a side; give a site.boundary inside it", size.X, size.Z, maxSiteSide)
		return
	}
	near := func(key string, points ...geom.Vec2) {
		if around := site.Grow(maxSiteSide); around.Union(geom.Bounds(points...)) != around {
			c.fault(key, "reaches more than %d m from the site; coordinates are in metres", maxSiteSide)
		}
	}
	// With no boundary, the site grows round the pins and the ponds.
	placed := boundary != nil
	takeIn := func(key string, points ...geom.Vec2) {
		grown := site.Union(geom.Bounds(points...))
		if size := grown.Size(); max(size.X, size.Z) > maxSiteSide {
			c.fault(key, "makes the site %.6g by %.6g m, past the limit of %d m a side; coordinates are in metres", size.X, size.Z, maxSiteSide)
		} else {
			site, placed = grown, true
		}
	}
	if boundary != nil {
		takeIn = near
	}
	for i, pin := range r.Pins {
		takeIn(itemKey("pin", i)+".tee", inLayout(pin.Tee))
	}
	for i, pond := range r.Ponds {
		key, first := itemKey("pond", i)+".centre", pond.Centre
		if pond.Outline != nil {
			key, first = itemKey("pond", i)+".outline", pond.Outline[0]
		}
		if checkPlace(c, key, first) {
			takeIn(key, pond.shore()...)
		}
	}
	if !placed && r.Revise.From != "" {
		return // the saved course says where the site is
	} else if !placed {
		site = geom.Bounds(geom.Vec2{})
	}
	for i, area := range r.keepClear() {
		near(itemKey("site.keep_clear", i), area...)
	}
}
