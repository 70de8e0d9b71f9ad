package layout

import (
	"slices"

	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Link i leaves stop i, where the gate is stop 0 and the holes have their numbers. If some holes are accessible but not
// all, one more link is the way back from the last of those to the gate.

// Links returns how many links there are.
func (b *Brief) Links() int {
	if b.Accessible > 0 && b.Accessible < len(b.Slots) {
		return len(b.Slots) + 2
	}
	return len(b.Slots) + 1
}

// Ends returns the stops that a link leaves and leads to.
func (b *Brief) Ends(link int) (from, to int) {
	if link > len(b.Slots) {
		return b.Accessible, 0
	}
	return link, (link + 1) % (len(b.Slots) + 1)
}

// WayBack returns the link from the last accessible hole to the gate, and reports whether it is one besides the circuit's.
func (b *Brief) WayBack() (link int, apart bool) { return b.Links() - 1, b.Links() > len(b.Slots)+1 }

// LinkAccessible reports whether a link is on the accessible route.
func (b *Brief) LinkAccessible(link int) bool {
	return link < b.Accessible || b.Accessible > 0 && link == b.Links()-1
}

// LinkStepFree reports whether a link must have no stairs. If every hole is step-free, so is the way out.
func (b *Brief) LinkStepFree(link int) bool {
	return link < b.StepFree || b.StepFree >= len(b.Slots) || b.LinkAccessible(link)
}

// LinkName names a link in a message.
func (b *Brief) LinkName(link int) string {
	from, to := b.Ends(link)
	return site.Walkway{From: from, To: to}.Name()
}

// need is the length that a link needs for a rise: of a straight, or of a path if it is accessible.
func (b *Brief) need(link int, rise float64) float64 {
	if b.LinkAccessible(link) {
		return walkway.PathNeed(rise)
	}
	return walkway.Need(rise, b.LinkStepFree(link))
}

// Spread is how much farther than an ordinary walkway's the edges of a link are from its centre line, in metres.
func (b *Brief) Spread(link int) float64 {
	if w := b.Ways[link]; b.LinkAccessible(link) || w != nil && walkway.IsRoute(*w) {
		return (dimension.RouteWidth - dimension.WalkwayWidth) / 2
	}
	return 0
}

// WayInBase returns the way of a revision's base that joined the two stops of a link, and reports whether there was one.
func (b *Brief) WayInBase(link int) (site.Walkway, bool) {
	from, to := b.Ends(link)
	for _, w := range slices.Concat(b.Base.Walkways, b.Base.Routes) {
		if w.From == b.Was(from) && w.To == b.Was(to) {
			return w, true
		}
	}
	return site.Walkway{}, false
}
