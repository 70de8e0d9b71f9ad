package site

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

func keepAt(p geom.Vec2) Landmark {
	kind, _ := landmark.Named("keep")
	return Landmark{ID: "keep_01", Kind: kind.Name, Position: p.At(0), Height: kind.Height[0], Size: [2]float64{kind.Width, kind.Depth}}
}

func TestASavedLandmarkMustSuitItsModel(t *testing.T) {
	for want, spoil := range map[string]func(*Landmark){
		"<nil>":       func(*Landmark) {},
		"[0].kind":    func(l *Landmark) { l.Kind = "castle" },
		"[0].size":    func(l *Landmark) { l.Size[1] = 0 },
		"[0].height":  func(l *Landmark) { l.Height = math.NaN() },
		"[0].heading": func(l *Landmark) { l.Heading = math.Inf(1) },
		"[0].variant": func(l *Landmark) { l.Variant = -1 },
		"or 0":        func(l *Landmark) { l.Hole = 2 },
		"through it":  func(l *Landmark) { l.Through = true },
	} {
		c, m := Course{Holes: make([]Hole, 1), Landmarks: []Landmark{keepAt(geom.Vec2{})}}, checker{}
		spoil(&c.Landmarks[0])
		if m.landmarks(&c); !strings.Contains(fmt.Sprint(m.fault), want) {
			t.Errorf("got %v, want %s", m.fault, want)
		}
	}
}

func TestGuardsEndAtAPassage(t *testing.T) {
	h := Hole{Number: 1, Hole: holetest.Grid(1, nil, "T", ".", ".", ".", ".", ".", "C")}
	keep := keepAt(h.Tee.Plan().Lerp(h.Cup.Plan(), 0.5))
	keep.Hole, keep.Through = 1, true
	ground := &terrain.Field{Min: geom.Vec2{X: -20, Z: -20}, Cell: 40, Cols: 2, Rows: 2, Heights: []float32{-2, -2, -2, -2}}
	c := Course{Holes: []Hole{h}, Landmarks: []Landmark{keep}, Ground: ground}
	nearest := math.Inf(1)
	for _, g := range c.Guards() {
		for i, p := range g.Foot[1:] {
			nearest = min(nearest, keep.Passage().Gap(geom.Polygon{g.Foot[i].Plan(), p.Plan()}))
		}
	}
	if nearest == 0 || nearest > 0.15 {
		t.Errorf("the nearest guard is %.2f m from the passage", nearest)
	}
}

func TestLandTreesAndTheAngleHideALandmarkFromTheGate(t *testing.T) {
	parkland := theme.All()[0]
	tree := Plant{Species: parkland.Layer(theme.Trees)[0].Name, Position: geom.Vec3{Z: -2}, Height: 7, Radius: 3}
	for name, c := range map[string]struct {
		at     geom.Vec2
		ridge  float64
		plants []Plant
		seen   bool
	}{
		"ahead": {geom.Vec2{Z: -8}, 0, nil, true}, "over a bank": {geom.Vec2{Z: -8}, 1.5, nil, true}, "aside": {geom.Vec2{X: 9, Z: 6}, 0, nil, false},
		"behind a ridge": {geom.Vec2{Z: -8}, 5, nil, false}, "behind a tree": {geom.Vec2{Z: -8}, 0, []Plant{tree}, false},
	} {
		course := Course{
			Theme: parkland, Plants: c.plants, Landmarks: []Landmark{keepAt(c.at)},
			Ground: landOf(func(p geom.Vec2) float64 { return c.ridge * max(1-math.Abs(p.Z)/3, 0) }),
			Gate:   Gate{Position: geom.Vec3{Z: 9}, Inward: geom.Vec2{Z: -1}, Forecourt: geom.Bounds(geom.Vec2{X: -2, Z: 9}, geom.Vec2{X: 2, Z: 7}).Polygon()},
		}
		among := (&Course{Theme: parkland, Plants: c.plants}).Features()
		if _, seen := course.SeenFromGate(among); seen != c.seen {
			t.Errorf("%s: seen is %v", name, seen)
		}
	}
}

func TestSailsSweepTheirWholeDisc(t *testing.T) {
	radius := math.Hypot(1.5-0.015, 0.15) // from the hub to a corner of a sail
	s := SweepOf(holetest.Sails().Objects[0])
	if size := geom.Bounds(s.Outline...).Size(); math.Abs(size.Z-2*radius) > 0.01 || math.Abs(size.X-0.04) > 0.001 || math.Abs(s.High-1.5-radius) > 0.02 {
		t.Errorf("the sweep is %v, up to %v", size, s.High)
	}
}

func TestTheGroundKeepsUnderAJumpAndAPipe(t *testing.T) {
	for name, c := range map[string]struct {
		Hole
		at geom.Vec2
	}{"jump": {Hole{Hole: holetest.Jump()}, geom.Vec2{X: 3.2, Z: 0.5}}, "pipe": {Hole{Hole: holetest.Pipe()}, geom.Vec2{X: 3.5, Z: 0.5}}} {
		ceiling := math.Inf(1)
		for _, pad := range NewFeatures(c.features(nil)...).Pads() {
			if pad.Outline.Dist(c.at) <= pad.Margin {
				ceiling = min(ceiling, pad.Ceiling)
			}
		}
		if ceiling > 0.15 || !within(c.Outworks(), c.at, 0) {
			t.Errorf("%s: the ground may rise to %v, and the outworks are %v", name, ceiling, c.Outworks())
		}
	}
}
