package scene

import (
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func gatedStage(t *testing.T) *stage {
	s, place := hillside(t, 1.2, 0.1), geom.Motion{Turn: 2, Shift: geom.Vec2{X: 1}}
	s.course.Gate = course.Gate{
		Position: place.Shift.At(0), Inward: geom.Vec2{Z: 1}.Rotate(place.Turn),
		Forecourt: geom.Bounds(geom.Vec2{X: -1.9}, geom.Vec2{X: 1.9, Z: 2.4}).Polygon().Moved(place),
		Kiosk:     geom.Bounds(geom.Vec2{X: 1.9}, geom.Vec2{X: 4.1, Z: 2.4}).Polygon().Moved(place),
	}
	return s
}

func TestGateKeepsToItsPlanAndLetsPeopleIn(t *testing.T) {
	s := gatedStage(t)
	gate, all := s.course.Gate, soupOfGroups(s.gate())
	for _, shard := range all.shards {
		for _, p := range shard.corners {
			// The arch's little roof may overhang its piers.
			if shard.node == "arch" && (p.Y > dimension.ArchHeight+1e-3 || gate.Forecourt.Dist(p.Plan()) > 0.1) ||
				shard.node == "kiosk" && (p.Y > dimension.KioskHeight+1e-3 || gate.Kiosk.Dist(p.Plan()) > 1e-3) {
				t.Fatalf("%v reaches %.3f", shard, p)
			}
		}
	}
	for _, aside := range []float64{-0.7, 0, 0.7} {
		for in := 0.05; in < 2.3; in += 0.05 {
			p := gate.Position.Plan().Add(gate.Inward.Scale(in)).Add(gate.Inward.Left().Scale(aside))
			if hit, y := all.under(p.At(dimension.Headroom)); hit == nil || hit.node != "forecourt" || math.Abs(y) > 1e-6 {
				t.Fatalf("%.2f m in, a visitor meets %v at %.2f", in, hit, y)
			}
		}
	}
	wantNone(t, all.flickers(all, s.land.heightAt))
	wantNone(t, all.gaps(all, s.land.heightAt, 3000))
}

func TestAnyNameFitsBothSidesOfTheArch(t *testing.T) {
	s := gatedStage(t)
	for name, letters := range map[string]int{
		"I": 1, "Λόφος Зелёное": 12, strings.Repeat("W", 500): 60, "a\tb\n<c>\x00": 5, "": 8, "高尔夫": 8, strings.Repeat("Long name ", 5): 40,
	} {
		s.course.Name = name
		s.kit.gateLetters = newKit(s.course, s.theme).gateLetters
		gate, sides := s.course.Gate, map[bool]int{}
		all := soupOfGroups(s.gate())
		for _, shard := range all.shards {
			if shard.material.Name != "gate_letters" {
				continue
			}
			sides[shard.normal.Plan().Dot(gate.Inward) > 0]++
			for _, p := range shard.corners {
				if behind, _ := all.cast(p.Sub(shard.normal.Scale(1e-3)), p.Sub(shard.normal.Scale(0.01))); behind == nil || behind.material.Name != "sign_board" {
					t.Fatalf("%.20q: a letter at %.2f is on %v", name, p, behind)
				}
			}
		}
		if sides[true] != 2*letters || sides[false] != 2*letters {
			t.Errorf("%.20q: %v triangles of lettering, want %d a side", name, sides, 2*letters)
		}
	}
}

func TestFurnitureKeepsToTheSizeThatItIsPlacedAt(t *testing.T) {
	for _, look := range theme.All() {
		s := hillside(t, 0, 0)
		s.theme = look
		s.course.Holes = []course.Hole{{Number: 360, Hole: hole.Hole{Name: "The Longest Way Round the Windmill", Par: 12}}}
		for _, p := range []course.Prop{
			{Kind: prop.Sign, Hole: 1, Height: prop.Must(prop.Sign).Height, Radius: prop.Must(prop.Sign).Radius},
			{Kind: prop.Sign, Hole: 1, Height: 3, Radius: prop.Must(prop.Sign).Radius},
			{Kind: prop.Bench, Height: prop.Must(prop.Bench).Height, Radius: prop.Must(prop.Bench).Radius},
			{Kind: prop.Lamp, Height: prop.Must(prop.Lamp).Height, Radius: prop.Must(prop.Lamp).Radius},
			{Kind: prop.Bin, Height: prop.Must(prop.Bin).Height, Radius: prop.Must(prop.Bin).Radius},
		} {
			s.course.Props = []course.Prop{p}
			all := soupOf(s.furniture()...)
			radius, top, bottom := 0.0, 0.0, 0.0
			for _, shard := range all.shards {
				for _, c := range shard.corners {
					radius, top, bottom = max(radius, c.Plan().Len()), max(top, c.Y), min(bottom, c.Y)
				}
			}
			if radius > p.Radius || radius < 0.9*p.Radius || top > p.Height+1e-3 || top < 0.95*p.Height || bottom > -0.2 {
				t.Errorf("%s %s: radius %.3f, from %.3f to %.3f; it is placed as %+v", look.Name, p.Kind, radius, bottom, top, p)
			}
			wantNone(t, all.flickers(all, s.land.heightAt))
		}
	}
}

func TestSignsShareOneFrameAndOneSmallTexture(t *testing.T) {
	s := hillside(t, 0, 0)
	for i := range 360 {
		s.course.Holes = append(s.course.Holes, course.Hole{Number: i + 1, Hole: hole.Hole{Name: "Hole " + string(rune('A'+i%58)), Par: 3}})
		s.course.Props = append(s.course.Props, course.Prop{Kind: prop.Sign, Hole: i + 1, Height: prop.Must(prop.Sign).Height})
	}
	frames, textures, pixels := map[*mesh.Mesh]bool{}, map[*mesh.Texture]bool{}, 0
	for _, sign := range s.furniture() {
		frames[sign.Mesh] = true
		for _, part := range sign.Children[0].Mesh.Parts {
			if texture := part.Material.Texture; !textures[texture] {
				textures[texture], pixels = true, pixels+len(texture.Image.Pix)/4
			}
		}
	}
	if len(frames) != 1 || pixels > 1<<20 {
		t.Errorf("%d frames, and %d pixels of lettering", len(frames), pixels)
	}
}

func TestForecourtIsFencedOnlyOverADrop(t *testing.T) {
	for _, c := range []struct {
		ground float64
		fenced bool
	}{{-0.1, false}, {-1.5, true}} {
		s := hillside(t, c.ground, 0)
		s.course.Gate = course.Gate{Inward: geom.Vec2{Z: 1}, Forecourt: geom.Bounds(geom.Vec2{X: -2}, geom.Vec2{X: 2, Z: 3}).Polygon()}
		s.course.Walkways = []course.Walkway{{To: 1, Left: []geom.Vec2{{X: 0.5, Z: 3}, {X: 0.5, Z: 5}}, Right: []geom.Vec2{{X: -0.5, Z: 3}, {X: -0.5, Z: 5}}}}
		rails, from := drawn(s.guardForecourt), at(0, dimension.HandrailHeight-0.015, 1.5)
		for to, open := range map[geom.Vec2]bool{{X: 3, Z: 1.5}: false, {X: -3, Z: 2}: false, {X: 2, Z: 4}: false, {X: 0.7, Z: 4}: true, {Z: -1}: true} {
			if hit, _ := rails.cast(from, to.At(from.Y)); (hit != nil) != (c.fenced && !open) {
				t.Errorf("with the ground at %v, the way to %v meets %v", c.ground, to, hit)
			}
		}
	}
}
