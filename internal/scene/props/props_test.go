package props

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestFurnitureKeepsToTheSizeThatItIsPlacedAt(t *testing.T) {
	for _, th := range theme.All() {
		s := scenetest.Hillside(t, 0, 0)
		s.Theme = th
		s.Course.Holes = []site.Hole{{Number: 360, Hole: hole.Hole{Name: "The Longest Way Round the Windmill", Par: 12}}}
		sized := []site.Prop{{Kind: prop.Sign, Hole: 360, Height: 3, Radius: prop.Must(prop.Sign).Radius}}
		for _, k := range prop.Kinds() {
			if k.Height > 0 {
				sized = append(sized, site.Prop{Kind: k.Name, Hole: 360, Height: k.Height, Radius: k.Radius})
			}
		}
		for _, p := range sized {
			s.Course.Props = []site.Prop{p}
			all := scenetest.SoupOf(built(t, s)...)
			radius, top, bottom := 0.0, 0.0, 0.0
			for _, triangle := range all.Triangles {
				for _, c := range triangle.Corners {
					radius, top, bottom = max(radius, c.Plan().Len()), max(top, c.Y), min(bottom, c.Y)
				}
			}
			const deepestSnow = 0.075 // m, which lies on top of a prop
			if radius > p.Radius || radius < 0.9*p.Radius || top > p.Height+deepestSnow*th.Ground.Snow+1e-3 || top < 0.95*p.Height || bottom > -0.2 {
				t.Errorf("%s %s: radius %.3f, from %.3f to %.3f; it is placed as %+v", th.Name, p.Kind, radius, bottom, top, p)
			}
			scenetest.WantNone(t, all.ZFights(all, s.Terrain.HeightAt))
		}
	}
}

func TestSignsShareOneFrameAndOneSmallTexture(t *testing.T) {
	s := scenetest.Hillside(t, 0, 0)
	for i := range 360 {
		s.Course.Holes = append(s.Course.Holes, site.Hole{Number: i + 1, Hole: hole.Hole{Name: "Hole " + string(rune('A'+i%58)), Par: 3}})
		s.Course.Props = append(s.Course.Props, site.Prop{Kind: prop.Sign, Hole: i + 1, Height: prop.Must(prop.Sign).Height})
	}
	frames, textures, pixels := map[*mesh.Mesh]bool{}, map[*mesh.Texture]bool{}, 0
	for _, sign := range built(t, s) {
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

func TestRocksAreBeddedOnEverySide(t *testing.T) {
	s := scenetest.Meadow(t, "alpine")
	for i := range 30 {
		at := geom.Vec2{X: 12}.Rotate(float64(i))
		s.Course.Props = append(s.Course.Props, site.Prop{Kind: "rock", Variant: i, Position: at.At(s.Course.Ground.At(at)), Heading: float64(i), Radius: 0.8, Height: 0.7})
	}
	rocks := built(t, s)[0].Children
	for _, n := range rocks {
		buried := map[[2]bool]bool{}
		for _, c := range scenetest.Corners(n) {
			for k := range c { // a facet may span a whole side, so its edges are tried, not its corners
				p := c[k].Lerp(c[(k+1)%3], 0.5)
				if d := p.Sub(n.Position); d.Plan().Len() > 0.3 && p.Y < s.Terrain.HeightAt(p.Plan()) {
					buried[[2]bool{d.X > 0, d.Z > 0}] = true
				}
			}
		}
		if len(buried) != 4 {
			t.Errorf("%s is in the ground on %d sides", n.Name, len(buried))
		}
	}
	if len(rocks) != 30 {
		t.Errorf("%d rocks", len(rocks))
	}
}

func built(t *testing.T, b *kit.Builder) []*mesh.Node {
	t.Helper()
	nodes, _, err := Build(b)
	if err != nil {
		t.Fatal(err)
	}
	return nodes
}

func TestTheCatalogueAndTheModelsHaveTheSameKinds(t *testing.T) {
	if modelled, listed := slices.Sorted(maps.Keys(models)), slices.Sorted(slices.Values(prop.Names())); !slices.Equal(modelled, listed) {
		t.Fatalf("there are models of %v, and the catalogue has %v", modelled, listed)
	}
	s := scenetest.Hillside(t, 0, 0)
	for _, k := range prop.Kinds() {
		s.Course.Props = []site.Prop{{Kind: k.Name, Height: cmp.Or(k.Height, 1), Radius: cmp.Or(k.Radius, 1)}}
		if len(scenetest.SoupOf(built(t, s)...).Triangles) == 0 {
			t.Errorf("a %s has no triangles", k.Name)
		}
	}
}

func TestAnUnknownKindIsAnError(t *testing.T) {
	s := scenetest.Hillside(t, 0, 0)
	s.Course.Props = []site.Prop{{Kind: prop.Bin, Height: 1}, {Kind: "gnome", Height: 1}}
	if _, _, err := Build(s); err == nil || !strings.Contains(err.Error(), `prop 2 is of the unknown kind "gnome"`) {
		t.Errorf("got %v", err)
	}
}

func TestSignsOfEachStyleAreLetteredOnTheirBoardsAndCanBeRead(t *testing.T) {
	s := scenetest.Hillside(t, 0, 0)
	for _, th := range theme.All() {
		for _, name := range []string{"Weir", "The Longest Way Round the Windmill", strings.Repeat("W", 9)} {
			s.Theme = th
			s.Course.Holes = []site.Hole{{Number: 18, Hole: hole.Hole{Name: name, Par: 3}}}
			s.Course.Props = []site.Prop{{Kind: prop.Sign, Hole: 18, Height: prop.Must(prop.Sign).Height}}
			all := scenetest.SoupOf(built(t, s)...)
			for _, triangle := range all.Triangles {
				board := map[string]string{"sign_letters": "sign_board", "numerals": "accent"}[triangle.Material.Name]
				if board == "" {
					continue
				}
				eye := triangle.Normal.Scale(2).Add(geom.Vec3{Y: 1.6})
				for _, p := range triangle.Corners {
					if behind, _ := all.Cast(p.Sub(triangle.Normal.Scale(1e-3)), p.Sub(triangle.Normal.Scale(0.01))); behind == nil || behind.Material.Name != board {
						t.Fatalf("%s, %q: a letter at %.3f is on %v", th.Name, name, p, behind)
					}
					if before, _ := all.Cast(eye, p.Add(triangle.Normal.Scale(1e-3))); before != nil {
						t.Fatalf("%s, %q: %v hides a letter at %.3f", th.Name, name, before, p)
					}
				}
			}
		}
	}
}

func TestNoSignStandsOnStilts(t *testing.T) {
	const longestLeg, step = 0.3, 0.02 // m
	s := scenetest.Hillside(t, 0, 0)
	for _, th := range theme.All() {
		for _, height := range []float64{prop.Must(prop.Sign).Height, 1.75, 3.75} {
			s.Theme, s.Course.Props = th, []site.Prop{{Kind: prop.Sign, Height: height}}
			all, daylight := scenetest.SoupOf(built(t, s)...), 0.0
			for y := step / 2; y < height-signHeight; y += step {
				if hit, _ := all.Cast(geom.Vec3{X: 0.1, Y: y, Z: 1}, geom.Vec3{X: 0.1, Y: y, Z: -1}); hit == nil {
					daylight += step
				}
			}
			if daylight > longestLeg {
				t.Errorf("%s: %.2f m of daylight shows under a sign %v m high", th.Name, daylight, height)
			}
		}
	}
}
