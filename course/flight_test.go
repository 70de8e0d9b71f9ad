package course

import (
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func TestAHighFlightFollowsTheRecipeAndKeepsClear(t *testing.T) {
	recipe := Recipe{Seed: 4, Holes: HolesRecipe{Files: []string{"sample"}, Count: 3}, Camera: CameraRecipe{Pace: 1.5, Lens: 18, Style: "high"}}
	c, err := Generate(t.Context(), recipe, Options{})
	if err != nil {
		t.Fatal(err)
	}
	// A lens of half the frame's width sees a right angle across it.
	if across := math.Tan(c.Flight.FieldOfView/2) * 16 / 9; math.Abs(across-1) > 1e-9 || len(c.Flight.Shots) != 7 {
		t.Errorf("the flight has %d shots, and the tangent of half its view across is %g", len(c.Flight.Shots), across)
	}
	least := math.Inf(1)
	for at := 0.0; at < c.Flight.Duration(); at += 0.1 {
		p := c.Flight.At(at).Position
		cylinder := func(foot geom.Vec3, radius, height float64) {
			least = min(least, math.Hypot(max(p.Plan().Dist(foot.Plan())-radius, 0), max(p.Y-foot.Y-height, 0)))
		}
		cylinder(p.Plan().At(c.Ground.At(p.Plan())), 0, 0)
		cylinder(c.Gate.Position, 0, dimension.ArchHeight)
		for _, plant := range c.Plants {
			cylinder(plant.Position, plant.Radius, plant.Height)
		}
		for _, prop := range c.Props {
			cylinder(prop.Position, prop.Radius, prop.Height)
		}
		for _, h := range c.Holes {
			cylinder(h.Cup, 0, dimension.FlagHeight)
		}
	}
	if audited := c.Audit.CameraClearance; audited < 0.4 || audited > least+0.01 {
		t.Errorf("the camera comes within %.2f m of something, and the audit says %.2f m", least, audited)
	}
}

func TestTheUsualFlightIsDirectedAndGoesInThroughTheGate(t *testing.T) {
	no := false
	for _, ball := range []*bool{nil, &no} {
		c, err := Generate(t.Context(), Recipe{Seed: 4, Holes: HolesRecipe{Count: 3}, Camera: CameraRecipe{Ball: ball}}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		nearest := math.Inf(1)
		for at := 0.0; at < c.Flight.Shots[0].End; at += 0.05 {
			nearest = min(nearest, c.Flight.At(at).Position.Dist(c.Gate.Position.Add(geom.Vec3{Y: 1.55})))
		}
		if nearest > 0.2 || c.Audit.CameraClearance < 0.4 || (len(c.Flight.Rolls) > 0) != (ball == nil) {
			t.Errorf("it comes within %.2f m of a visitor's eye in the gate and %.2f m of something, and has %d balls", nearest, c.Audit.CameraClearance, len(c.Flight.Rolls))
		}
	}
}

func TestCameraStyleIsChecked(t *testing.T) {
	yes := true
	for want, camera := range map[string]CameraRecipe{
		`did you mean "directed"`: {Style: "directd"}, `must be "directed" or "high"`: {Style: "cinematic"}, "camera.ball": {Style: "high", Ball: &yes},
	} {
		if _, err := (Recipe{Camera: camera}).resolved(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", camera, err)
		}
	}
}

func TestCameraRecipeIsHeldToItsRanges(t *testing.T) {
	for _, camera := range []CameraRecipe{{Pace: 0.2, Lens: 13}, {Pace: 2.1, Lens: 51}, {Pace: -1, Lens: -24}} {
		_, err := Recipe{Camera: camera}.resolved()
		if err == nil || !strings.Contains(err.Error(), "camera.pace") || !strings.Contains(err.Error(), "camera.lens") {
			t.Errorf("%+v gave %v", camera, err)
		}
	}
}
