package plan

import (
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
)

func TestTheAccessibleSheetHasTheAuditsRouteAndFigures(t *testing.T) {
	c := new(lanes(18, 60, 44).WithIDs())
	if sheets := newAlbum(c, c.Site.Frame()).accessibleSheets(); sheets != nil {
		t.Errorf("a course with no accessible holes has %d sheets for them", len(sheets))
	}
	c.Accessible, c.Audit.Accessible, c.Audit.Unmet = 18, 8, []string{"1007.3.2", "239.2"}
	for i, h := range c.Holes {
		square := geom.Bounds(h.Tee.Plan()).Grow(0.6).Polygon()
		c.Audit.AccessibleHoles = append(c.Audit.AccessibleHoles, site.AccessibleHole{Hole: h.Number, KerbHeight: 0.024, KerbWidth: 1.2192, Start: square, Reach: 0.762, Spaces: []geom.Polygon{square}})
		c.Audit.AccessibleRoute = append(c.Audit.AccessibleRoute, site.AccessibleLeg{From: i, To: h.Number, Line: h.Line, Width: 1.3, Slope: 0.08, Landing: 1.54})
	}
	c.Audit.AccessibleHoles[8].Unmet = []string{"1007.3.2"}
	for units, figures := range map[string]string{"m": "|2|0.024|1.219|level|0.000|0.762|met|", "ft": "|2|0.079|4.000|level|0.000|2.500|met|"} {
		c.Site.Units = units
		var set []*drawing.Drawing
		said := ""
		for _, s := range withRunOn(newAlbum(c, c.Site.Frame()).accessibleSheets()) {
			set = append(set, s.finish(1, 1))
			said += says(set[len(set)-1])
		}
		printed(t, set)
		for _, want := range []string{"no certificate", "half the holes: NOT MET, with 8 of 18 holes", figures, "|NOT 1007.3.2|", "|Gate–1|", "|1:12.5|"} {
			if !strings.Contains(said, want) {
				t.Errorf("in %s the sheets lack %q: %s", units, want, said)
			}
		}
		for _, layer := range []string{routeLayer, spacesLayer} {
			if !slices.ContainsFunc(set[0].Layers(), func(l *drawing.Layer) bool { return l.Name == layer && len(l.Shapes) > 0 }) {
				t.Errorf("nothing is drawn on %s", layer)
			}
		}
	}
}
