package cadplan

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// accessible draws the route that the audit found for a wheelchair, and the spaces from which a player starts and reaches the ball.
func (m *model) accessible() {
	for _, leg := range m.Audit.AccessibleRoute {
		m.line("ACCESSIBLE-ROUTE", leg.Line...)
	}
	for _, h := range m.Audit.AccessibleHoles {
		for _, space := range slices.Concat([]geom.Polygon{h.Start}, h.Spaces) {
			if len(space) > 0 {
				m.symbol("ACCESSIBLE-SPACES", drawing.Figure{Kind: drawing.Polygon, Points: space})
			}
		}
	}
}
