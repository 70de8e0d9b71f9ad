package course

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestSlotsGetTheLandmarksThatTheyNameOrAWarning(t *testing.T) {
	t.Parallel()
	recipe := Recipe{Seed: 1, Landmarks: LandmarksRecipe{Count: new(0)}}
	recipe.Terrain.Relief, recipe.Terrain.Ponds, recipe.Terrain.Streams = new(0.3), new(0), new(0)
	recipe.Holes.Slots = []SlotRecipe{{Landmark: "windmill"}, {Line: [][]float64{{0, 0}, {4, 0}}, Landmark: "Water mill"}}
	c := mustGenerate(t, recipe)
	if len(c.Landmarks) != 1 || !c.Landmarks[0].Through || c.Landmarks[0].ID != "windmill_01" || len(c.Bypasses) != 1 {
		t.Fatalf("there are %d bypasses, and the landmarks are %+v", len(c.Bypasses), c.Landmarks)
	}
	mill := site.Landmark(c.Landmarks[0])
	front := geom.Vec2{Z: 1}.Rotate(mill.Heading)
	if h := c.Holes[0]; h.Tee.Sub(mill.Position).Plan().Dot(front) < mill.Size[1]/2 || mill.Sails(0).Gap(site.Walkway{Left: c.Bypasses[0].Left, Right: c.Bypasses[0].Right}.Outline()) == 0 {
		t.Errorf("the windmill turns its back on the tee, or the bypass runs under its sails")
	}
	for _, p := range mill.Footprint(0) {
		if under := mill.Position.Y - c.Ground.At(p); under < 0.03 || under > 0.2 {
			t.Errorf("the ground is %.2f m under the floor", under)
		}
	}
	if got := strings.Join(c.Audit.Warnings, "\n"); !strings.Contains(got, "hole 2 goes without the water mill") || !strings.Contains(got, "no stream") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestLandmarksGiveWayOnATightSite(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(2)
	recipe.Site.Size, recipe.Landmarks.Count = []float64{15, 13}, new(2)
	c := mustGenerate(t, recipe)
	if got := strings.Join(c.Audit.Warnings, "\n"); len(c.Landmarks) != 0 || !strings.Contains(got, "has 0 of the 2") {
		t.Errorf("there are %d landmarks, and the warnings are %q", len(c.Landmarks), got)
	}
}

func TestTheLandmarksOfARecipeAreChecked(t *testing.T) {
	_, err := Generate(t.Context(), Recipe{Landmarks: LandmarksRecipe{Count: new(-1), Kinds: []string{"keep", "chappel"}}}, Options{})
	if err == nil || !strings.Contains(err.Error(), "landmarks.count") || !strings.Contains(err.Error(), `did you mean "chapel"`) {
		t.Errorf("got %v", err)
	}
}
