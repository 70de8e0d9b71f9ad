package changes

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// retained tells of the existing trees and buildings that are newly kept, no longer kept, or kept with other ground.
func (c *comparison) retained() {
	was, now := c.base.Retained.Plots(), c.now.Retained.Plots()
	find := func(plots []site.Feature, id string) int {
		return slices.IndexFunc(plots, func(f site.Feature) bool { return f.ID == id })
	}
	for _, old := range was {
		if find(now, old.ID) < 0 {
			c.say(old.Name+" removed", "%s is no longer kept", old.Name)
			c.mark(old.Outline.Moved(geom.Motion{Shift: c.shift.Plan()}))
		}
	}
	for _, f := range now {
		if i := find(was, f.ID); i < 0 {
			c.say(f.Name+" kept", "%s is now kept", f.Name)
			c.mark(f.Outline)
		} else if !c.sameOutline(was[i].Outline, f.Outline) {
			c.say(f.Name+" changed", "%s has another outline", f.Name)
			c.mark(f.Outline)
		}
	}
}
