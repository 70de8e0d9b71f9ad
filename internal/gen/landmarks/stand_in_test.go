package landmarks

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestEachLandmarkIsRecognisedInAHoleFile(t *testing.T) {
	o := holegen.Options{Seed: 1, Theme: theme.All()[0], Families: []string{"straight"}}
	for _, kind := range landmark.Kinds() {
		if kind.Passable {
			o.Slots = append(o.Slots, holegen.Slot{Landmark: kind.Name, Through: true, Name: "Green"})
		}
	}
	made, err := holegen.Generate(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range made {
		kind, motion := o.Slots[i].Landmark, geom.Motion{Turn: float64(i), Shift: geom.Vec2{X: 7, Z: -3}}
		var text bytes.Buffer
		if err := hole.Write(&text, hole.File{Holes: []hole.Hole{m.Moved(motion, 2)}}); err != nil {
			t.Fatal(err)
		}
		file, err := hole.Parse("holes.golf", text.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		h := file.Holes[0]
		l, ok := Options{Theme: theme.Landmarks{Own: []string{"chapel"}, Shared: []string{kind}}}.Recognise(h, "")
		place, turn := motion.Apply(m.Passage.Plan()).At(m.Passage.Y+2), math.Remainder(l.Heading-m.Heading-motion.Turn, 2*math.Pi)
		if !ok || l.Kind != kind || l.Position.Dist(place) > 0.002 || math.Abs(turn) > 0.002 {
			t.Errorf("a %s at %v is taken for %+v", kind, place, l)
		}
		if l, _ := (Options{Theme: theme.Landmarks{Own: []string{"cave"}}}).Recognise(h, kind); l.Kind != kind {
			t.Errorf("a %s that its slot names is taken for %q", kind, l.Kind)
		}
		block := h.Objects[slices.IndexFunc(h.Objects, func(o hole.Object) bool { return o.Kind == obstacle.StandIn })]
		block.Outline[0].X += 0.05
		if l, ok := (Options{}).Recognise(h, kind); ok {
			t.Errorf("a reshaped %s is taken for %+v", kind, l)
		}
	}
}
