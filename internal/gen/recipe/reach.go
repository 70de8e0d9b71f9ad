package recipe

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// checkReach checks that the recipe's points, each valid alone, together fit the limit of a site. One
// that lies far from the rest is a typing error or in the wrong units, and would make the search vast.
func (r *Recipe) checkReach(c *checker) {
	boundary := r.Boundary()
	site := geom.Bounds(boundary...)
	if size := site.Size(); r.Site.Size == nil && r.Site.Boundary == nil && max(size.X, size.Z) > dimension.MaxSiteSide {
		c.Fault("terrain.extent", "is the site, and %#.6g by %.6g is past the limit of %g a side; give a site.boundary inside it", frame.Length(size.X), frame.Length(size.Z), frame.AtMost(dimension.MaxSiteSide))
		return
	}
	near := func(key string, points ...geom.Vec2) {
		if around := site.Grow(dimension.MaxSiteSide); around.Union(geom.Bounds(points...)) != around {
			c.Fault(key, "reaches more than %g from the site; coordinates are in %v", frame.AtMost(dimension.MaxSiteSide), frame.UnitName{})
		}
	}
	// With no boundary, the site grows round the pins, the ponds, the streams and what is placed.
	placed := boundary != nil
	include := func(key string, points ...geom.Vec2) {
		grown := site.Union(geom.Bounds(points...))
		if size := grown.Size(); max(size.X, size.Z) > dimension.MaxSiteSide {
			c.Fault(key, "makes the site %#.6g by %.6g, past the limit of %g a side; coordinates are in %v", frame.Length(size.X), frame.Length(size.Z), frame.AtMost(dimension.MaxSiteSide), frame.UnitName{})
		} else {
			site, placed = grown, true
		}
	}
	if boundary != nil {
		include = near
	}
	for i, pin := range r.Pins {
		include(tomlbind.Item("pin", i)+".tee", InLayout(pin.Tee))
	}
	for i, pond := range r.Ponds {
		if pond.Drawn() { // its drawing has not been read
			continue
		}
		key, first := tomlbind.Item("pond", i)+".centre", pond.Centre
		if pond.Outline != nil {
			key, first = tomlbind.Item("pond", i)+".outline", pond.Outline[0]
		}
		if checkPoint(c, key, first) {
			include(key, pond.Shore()...)
		}
	}
	for i, stream := range r.Streams {
		if key := tomlbind.Item("stream", i) + ".line"; checkPoint(c, key, stream.Line[0]) {
			include(key, stream.Course()...)
		}
	}
	for i := 0; i < len(r.Places) && r.Revise.From == ""; i++ {
		include(PlaceKey(i)+".at", InLayout(r.Places[i].At))
	}
	if !placed && r.Revise.From != "" {
		return // the saved course says where the site is
	} else if !placed {
		site = geom.Bounds(geom.Vec2{})
	}
	for i, area := range r.KeepClear() {
		near(tomlbind.Item("site.keep_clear", i), area...)
	}
}
