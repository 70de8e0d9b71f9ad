package plan

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
)

func TestThePlanCloudsAndListsItsRevisions(t *testing.T) {
	c := lanes(2, 30, 22)
	changed := box(-4, -3, 6, 4).Polygon()
	for _, letter := range []string{"A", "B", "C", "D", "E"} {
		c.Revisions = append(c.Revisions, site.RevisionNote{Letter: letter, Summary: []string{"change " + letter}})
	}
	c.Revisions[4].Clouds = []geom.Polygon{changed}
	d := Drawing(c)
	cusps := worldLayer(t, d, "REVISIONS").Shapes[0].Path[0].Points
	if slices.ContainsFunc(cusps, func(p geom.Vec2) bool { return math.Abs(changed.Dist(p)) > 1e-6 }) || math.Abs(geom.Polygon(cusps).Area()-changed.Area()) > 0.5 {
		t.Errorf("the cloud runs through %v", cusps)
	}
	var texts []string
	for _, l := range d.Layers() {
		texts = append(texts, lists.Map(l.Texts, func(text drawing.Text) string { return text.Text })...)
	}
	for text, want := range map[string]bool{"REV": true, "change A": false, "change B": true, "change E": true} {
		if slices.Contains(texts, text) != want {
			t.Errorf("%q is on the plan: %v", text, !want)
		}
	}
}
