package plan

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

const lowKerbColour = "#f2c230"

// kerbs draws the doors of an accessible hole over its rails.
func (s *sheet) kerbs(h site.Hole) {
	if len(h.Kerbs) == 0 {
		return
	}
	var slabs path
	for _, k := range h.LoweredRails() {
		slabs = slabs.shape(s.flat(k)...)
		s.onGround(kerbsLayer, "", func() { s.record(true, atLevel(k.Outline(), k.Top())...) })
	}
	// The stroke covers the rail's line, which is drawn wider than it is on a small plan.
	s.draw(pen{Fill: lowKerbColour, Stroke: lowKerbColour, Width: 0.25}, slabs)
	s.explainAt(keyPlay, 5, "Low kerb, for a wheelchair", func(r geom.Rect) { s.draw(pen{Fill: lowKerbColour}, path{}.rect(r)) })
}
