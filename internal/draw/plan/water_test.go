package plan

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestStreamsAndTheSeaAreDrawnAndExplained(t *testing.T) {
	c := lanes(1, 30, 22)
	c.Sea = &site.Sea{Level: -1}
	c.Streams = []site.Stream{{Points: []geom.Vec3{{X: 9, Y: 0.8}, {Y: 0.5}, {X: -0.1, Y: -0.75}, {X: -11, Y: -1}}, Widths: []float64{1, 1, 1, 1}}}
	d := Drawing(c)
	var texts []string
	for _, layer := range d.Layers() {
		for _, text := range layer.Texts {
			texts = append(texts, text.Text)
		}
	}
	for _, want := range []string{"Stream, with its flow", "Waterfall, with its drop", "Sea, with its shore", "Fall 1.25", "Sea level +99.00"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the plan doesn't say %q", want)
		}
	}
	// The land rises 1 in 10, so the shore is 10 m west of the middle.
	shore := math.Inf(-1)
	for _, p := range worldLayer(t, d, waterLayer).Geometry[1].Points {
		shore = max(shore, p.X)
	}
	if math.Abs(shore+10) > 0.05 {
		t.Errorf("the shore is at x = %v", shore)
	}
}
