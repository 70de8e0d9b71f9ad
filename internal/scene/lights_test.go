package scene

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

var litCourses = flag.String("lit-courses", "", "more saved courses whose lights to check, with commas between")

func TestEveryHoleIsLitFromOutOfTheWay(t *testing.T) {
	t.Run("sample", func(t *testing.T) { checkLights(t, sampleCourse(t)) })
	for _, folder := range strings.FieldsFunc("../../cmd/puttscape/testdata/format-2/course,"+*litCourses, func(r rune) bool { return r == ',' }) {
		t.Run(folder, func(t *testing.T) {
			saved, err := course.Load(folder)
			if err != nil {
				t.Fatal(err)
			}
			c, err := site.Of(saved)
			if err != nil {
				t.Fatal(err)
			}
			checkLights(t, c)
		})
	}
}

func checkLights(t *testing.T, c *site.Course) {
	s, err := Build(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	lamps, _ := lighting.New(s, geom.Vec3{Y: -1}).Lamps(s.Roots, 0)
	soup, dimmest := scenetest.SoupOf(s.Roots...), math.Inf(1)
	for _, h := range c.Holes {
		for i, target := range []geom.Vec3{h.Tee, h.Cup} {
			const enough = 0.3 // about a fifth of the midday sun
			light := lamplightRound(soup, lamps, target)
			if dimmest = min(dimmest, light); light < enough {
				t.Errorf("the %s of hole %d, at %.1f, has light of %.2f", [...]string{"tee", "cup"}[i], h.Number, target, light)
			}
		}
	}
	if share := litShareOfLines(c, lamps); share < 0.9 {
		t.Errorf("only %.0f%% of the lines of play is lit", 100*share)
	} else {
		t.Logf("%.0f%% of the lines of play is lit", 100*share)
	}
	for n := range mesh.All(s.Roots) {
		if n.Name == "night_lights" {
			t.Logf("%d lamps, %d fixtures, %d triangles; the least light is %.2f", len(lamps), len(n.Children), mesh.Triangles(n.Children), dimmest)
			checkFixtures(t, c, n.Children)
		}
	}
}

// litShareOfLines returns the share of the holes' lines of play that has light enough to see a ball by.
// Shadows are left out, since tracing them would take long.
func litShareOfLines(c *site.Course, lamps []mesh.Light) float64 {
	const enough, step = 0.05, 0.5 // of lamplight; m
	lit, all := 0.0, 0.0
	for _, h := range c.Holes {
		for i := 1; i < len(h.Line); i++ {
			length := h.Line[i-1].Dist(h.Line[i])
			count := math.Ceil(length / step)
			for n := 0.5; n < count; n++ {
				if lamplightRound(new(scenetest.Soup), lamps, h.Line[i-1].Lerp(h.Line[i], n/count)) > enough {
					lit += length / count
				}
			}
			all += length
		}
	}
	return lit / all
}

// lamplightRound returns the mean light on level ground at four points round a place, with shadows.
func lamplightRound(soup *scenetest.Soup, lamps []mesh.Light, place geom.Vec3) (mean float64) {
	for i := range 4 {
		p := place.Add(geom.Vec2{X: 0.12}.Rotate(0.3 + float64(i)*math.Pi/2).At(0.04))
		for _, l := range lamps {
			to := l.Position.Sub(p)
			light := l.Strength * max(to.Unit().Y, 0) * float64(lighting.Falloff(float32(to.Dot(to)), float32(l.Range*l.Range)))
			const faint = 0.1 // not worth a ray
			if light < faint && len(soup.Triangles) > 0 {
				continue
			}
			if hit, _ := soup.Cast(p, l.Position.Sub(to.Unit().Scale(l.Radius))); hit == nil {
				mean += light / 4
			}
		}
	}
	return mean
}

func checkFixtures(t *testing.T, c *site.Course, fixtures []*mesh.Node) {
	if most := 6000 * len(c.Holes) / budgetHoles; mesh.Triangles(fixtures) > most {
		t.Errorf("the fixtures have %d triangles, over %d", mesh.Triangles(fixtures), most)
	}
	features := c.Features()
	for _, n := range fixtures {
		if gap := features.Dist(n.Position.Plan(), site.Played|site.Paved, 1); gap < 0.1 {
			t.Errorf("%s is %.2f m from a green or a walkway", n.Name, gap)
		}
		if slices.ContainsFunc(c.Holes, func(h site.Hole) bool { return h.Tee.Plan().Dist(n.Position.Plan()) < 0.8 }) {
			t.Errorf("%s crowds a tee", n.Name)
		}
		for _, h := range c.Holes {
			if strings.HasPrefix(n.Name, fmt.Sprintf("light_%02d", h.Number)) {
				checkPathLight(t, c, h, n)
			}
		}
		for time := 0.0; time < c.Flight.Duration(); time += 0.13 {
			if gap := c.Flight.At(time).Position.Dist(n.Position); gap < 0.5 {
				t.Errorf("the camera is %.2f m from %s at %.1f s", gap, n.Name, time)
			}
		}
	}
}

func checkPathLight(t *testing.T, c *site.Course, h site.Hole, n *mesh.Node) {
	at, ahead := n.Position.Plan(), h.Cup.Sub(h.Tee).Plan().Unit()
	from := at.Sub(h.Tee.Plan())
	if along := from.Dot(ahead); along > 0 && along < h.Cup.Dist(h.Tee)+2 && math.Abs(from.Dot(ahead.Left())) < 0.3 {
		t.Errorf("%s is in line with the flag", n.Name)
	}
	for _, p := range c.Plants {
		if s, _ := c.Theme.Find(p.Species); s.Layer == theme.Shrubs && p.Position.Plan().Dist(at) < p.Radius && n.Position.Y < p.Position.Y+p.Height {
			t.Errorf("%s is among the leaves of %s", n.Name, p.ID)
		}
	}
}
