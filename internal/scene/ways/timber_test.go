package ways

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func TestAShortPathIsOnePavingAndALongOneHasAprons(t *testing.T) {
	for steps, want := range map[int][]string{2: {"paving"}, 20: {"paving"}, 40: {"apron", "paving", "apron"}} {
		apron := leg{"apron", "ground", 5, 0.2, 0, 0}
		w := ribbonOf(apron, leg{"path", "ground", steps, 0.2, 0, 0}, apron)
		all := scenetest.SoupOf(slices.Concat(Build(scenetest.Hillside(t, -0.1, 0), w, "w"))...)
		var met []string
		for _, p := range w.Points[1:] {
			hit, _ := all.Under(p.Add(shape.At(-0.1, 1, 0)))
			met = append(met, hit.Material.Name)
		}
		if met = slices.Compact(met); !slices.Equal(met, want) {
			t.Errorf("a path of %d steps is %v", steps, met)
		}
	}
}

func TestTheEdgeOfABendKeepsToItsCircle(t *testing.T) {
	const radius, turn, steps = 0.9, 0.22, 12 // of the middle line; the turn is the most that a ribbon has
	const outer = radius + dimension.WalkwayWidth/2 - edgeMargin
	centre := geom.Vec2{X: 1}.Left().Scale(radius)
	for _, support := range []string{"ground", "posts"} {
		s := scenetest.Hillside(t, -0.5, 0)
		all := scenetest.SoupOf(slices.Concat(Build(s, ribbonOf(leg{"path", support, steps, 2 * radius * math.Sin(turn/2), 0, turn}), "w"))...)
		var misses []float64
		for angle := 0.1; angle < turn*steps-0.1; angle += 0.013 {
			_, at := all.Cast(centre.Add(centre.Scale(-3).Rotate(angle)).At(0.005), centre.At(0.005))
			misses = append(misses, math.Abs(at.Plan().Dist(centre)-outer))
		}
		slices.Sort(misses)
		// A few rays pass through joints.
		if miss := misses[len(misses)*95/100]; miss > s.ChordError() {
			t.Errorf("on %s the edge strays %.4f m", support, miss)
		}
	}
}

func TestTimberComesInLengthsOfDifferentTones(t *testing.T) {
	const length = 8.0
	w := ribbonOf(leg{"path", "posts", 40, length / 40, 0, 0})
	_, structures := Build(scenetest.Hillside(t, -0.5, 0), w, "w")
	all := scenetest.SoupOf(structures...)
	for what, line := range map[string]geom.Vec3{
		"beam": {Y: kerbHeight, Z: w.Left[0].Z + 0.01}, "handrail": {Y: dimension.HandrailHeight - 0.035, Z: w.Left[0].Z + handrailSetIn + 0.022},
	} {
		joints := []float64{0}
		for x := 0.3; x < length-0.3; x += 0.9 * buttGap {
			p := line.Add(geom.Vec3{X: x})
			if hit, _ := all.Cast(p.Add(geom.Vec3{Y: 0.005}), p.Sub(geom.Vec3{Y: 0.005})); hit == nil && x > joints[len(joints)-1]+2*buttGap {
				joints = append(joints, x)
			}
		}
		if len(joints)-1 != int(math.Ceil(length/longestTimber))-1 {
			t.Errorf("the %s has joints at %.2f", what, joints[1:])
		}
	}
	for _, part := range structures[0].Mesh.Parts {
		tones := map[[3]float32]bool{}
		for _, c := range part.VertexColours {
			tones[c] = true
		}
		if name := part.Material.Name; (name == "timber" || name == "planks") && len(tones) < 20 {
			t.Errorf("%s has %d tones", name, len(tones))
		}
	}
}
