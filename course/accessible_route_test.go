package course

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// hillside returns a recipe of two plain holes on land that is level by the gate, with the second pinned 18 m above that.
func hillside(t *testing.T, accessible int) Recipe {
	t.Helper()
	const rows = 40
	heights := image.NewGray(image.Rect(0, 0, rows, rows))
	for i := range heights.Pix {
		heights.Pix[i] = uint8(255 * min(max(20-i/rows, 0), 8) / 8)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, heights); err != nil {
		t.Fatal(err)
	}
	r, err := ReadRecipeFS(fstest.MapFS{"hill.png": {Data: picture.Bytes()}, "hill.toml": {Data: []byte(`
holes = {count = 2, families = ["straight"], moving = 0}
landmarks = {count = 0}
site = {boundary = [[6, 2], [34, 2], [34, 38], [6, 38]], gate = [20, 2]}
terrain = {heightmap = "hill.png", extent = [0, 0, 40, 40], height_range = [0, 18], ponds = 0, streams = 0}
pin = [{hole = 2, tee = [16, 33], heading = 90}]
`)}}, "hill.toml")
	if err != nil {
		t.Fatal(err)
	}
	r.Accessible = accessible
	return r
}

func TestSteepLandSaysHowManyHolesCanBeAccessible(t *testing.T) {
	t.Parallel()
	_, err := Generate(t.Context(), hillside(t, 2), Options{})
	if err == nil || !strings.Contains(err.Error(), "too steep") || !strings.Contains(err.Error(), "accessible = 1 works") {
		t.Fatalf("got %v", err)
	}
	c, err := Generate(t.Context(), hillside(t, 1), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if c.Accessible != 1 || len(c.Routes) != 1 || c.Routes[0].From != 1 || c.Routes[0].To != 0 ||
		slices.ContainsFunc(c.Routes[0].Spans, func(s Span) bool { return s.Kind == "stairs" }) {
		t.Errorf("%d holes are accessible, with the routes %v", c.Accessible, c.Routes)
	}
}
