package flora

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const viewSide = 64 // pixels

// A view is a model in parallel projection, drawn by a plain z-buffer with the alpha test.
type view [viewSide][viewSide]struct {
	material *mesh.Material // nil for the sky
	colour   texture.RGB
	depth    float64
}

// viewOf draws the parts of a model over a level whose materials' names hold a word, from a pitch over the horizon.
func viewOf(m Model, pitch, level float64, word string) *view {
	sin, cos := math.Sincos(pitch)
	tall := cos*m.Height + 2*sin*m.Radius
	v := new(view)
	eachTriangle(m, func(part *mesh.Part, indices []uint32, corners [3]geom.Vec3) {
		if !strings.Contains(part.Material.Name, word) {
			return
		}
		var at [3]geom.Vec2
		for i, p := range corners {
			at[i] = xz((p.X/m.Radius+1)/2, (cos*p.Y+sin*(m.Radius-p.Z))/tall).Scale(viewSide)
		}
		box, area := geom.Bounds(at[:]...), at[1].Sub(at[0]).Cross(at[2].Sub(at[0]))
		for row := max(int(box.Min.Z), 0); row <= min(int(box.Max.Z), viewSide-1); row++ {
			for col := max(int(box.Min.X), 0); col <= min(int(box.Max.X), viewSide-1); col++ {
				var weights [3]float64
				var p geom.Vec3
				for i := range weights {
					pixel := xz(float64(col)+0.5, float64(row)+0.5)
					weights[i] = at[(i+1)%3].Sub(pixel).Cross(at[(i+2)%3].Sub(pixel)) / area
					p = p.Add(corners[i].Scale(weights[i]))
				}
				old, depth := &v[row][col], cos*p.Z+sin*p.Y
				if !(slices.Min(weights[:]) >= 0) || p.Y < level || old.material != nil && old.depth > depth {
					continue
				}
				if colour, solid := surfaceOf(part, indices, weights); solid {
					old.material, old.colour, old.depth = part.Material, colour, depth
				}
			}
		}
	})
	return v
}

func surfaceOf(part *mesh.Part, indices []uint32, weights [3]float64) (colour texture.RGB, solid bool) {
	var u, v float64
	for k, i := range indices {
		tint := texture.Grey(1)
		if part.VertexColours != nil {
			tint = part.VertexColours[i]
		}
		for c := range colour {
			colour[c] += float32(weights[k]) * tint[c] * part.Material.Colour[c]
		}
		if part.UVs != nil {
			u, v = u+weights[k]*float64(part.UVs[i][0]), v+weights[k]*float64(part.UVs[i][1])
		}
	}
	if part.Material.Cutoff == 0 {
		return colour, true
	}
	img := part.Material.Texture.Image
	texel := img.NRGBAAt(int(texture.Clamp(u)*float64(img.Rect.Dx()-1)), int(texture.Clamp(v)*float64(img.Rect.Dy()-1)))
	return colour, float32(texel.A)/255 >= part.Material.Cutoff
}

// count returns the pixels whose material's name holds a word, and their mean green.
func (v *view) count(word string) (pixels, green float64) {
	for _, row := range v {
		for _, p := range row {
			if p.material != nil && strings.Contains(p.material.Name, word) {
				pixels, green = pixels+1, green+float64(p.colour[1])
			}
		}
	}
	return pixels, green / pixels
}

func (v *view) share(word string) float64 {
	some, _ := v.count(word)
	all, _ := v.count("")
	return some / all
}

// gaps returns the share of sky among the pixels that lie between two of the model's in their row.
func (v *view) gaps() float64 {
	within := 0
	for _, row := range v {
		first, last := viewSide, -1
		for col, p := range row {
			if p.material != nil {
				first, last = min(first, col), col
			}
		}
		within += max(last-first+1, 0)
	}
	covered, _ := v.count("")
	return 1 - covered/float64(within)
}

// eachSpecies visits the built-in species of some forms, with a nursery in their theme's season.
// It leaves out themes under snow, which hides the leaves that are to be judged.
func eachSpecies(visit func(n *Nursery, s theme.Species), forms ...theme.Form) {
	for i, t := range theme.All() {
		for _, s := range t.Species {
			if slices.Contains(forms, s.Form) && t.Ground.Snow == 0 {
				visit(nurseries()[i], s)
			}
		}
	}
}

func TestCrownsHaveGapsAndShowTheirBranches(t *testing.T) {
	eachSpecies(func(n *Nursery, s theme.Species) {
		gaps, wood := 0.0, 0.0
		for variant := range s.Variants {
			m := n.Plant(s, variant, Fine)
			v := viewOf(m, 0, (s.Trunk+0.08)*m.Height, "")
			gaps, wood = gaps+v.gaps()/float64(s.Variants), wood+v.share("_bark")/float64(s.Variants)
		}
		t.Logf("%s: %.3f gaps, %.3f wood", s.Name, gaps, wood)
		if gaps < 0.06 || gaps > 0.3 || wood < 0.02 {
			t.Errorf("%s is %.1f%% gaps, and %.1f%% of what shows is wood", s.Name, 100*gaps, 100*wood)
		}
	}, theme.Broadleaf, theme.Slender, theme.Umbrella, theme.Bush)
}

func TestFlowersStandOutOfTheLeaves(t *testing.T) {
	eachSpecies(func(n *Nursery, s theme.Species) {
		if len(s.Blooms) == 0 {
			return
		}
		for detail := range Fine + 1 {
			m := n.Plant(s, 0, detail)
			whole := viewOf(m, math.Pi/3, 0, "")
			shown, _ := whole.count("_bloom")
			all, _ := viewOf(m, math.Pi/3, 0, "_bloom").count("")
			if !(shown > 0.7*all) || whole.share("_bloom") < 0.15 {
				t.Errorf("%s shows %v of its flowers' %v pixels, as %.0f%% of the plant", m.Mesh.Name, shown, all, 100*whole.share("_bloom"))
			}
		}
	}, theme.Broadleaf, theme.Umbrella, theme.Bush, theme.Daisies)
}

func TestBerriesShowThroughSnow(t *testing.T) {
	th, _ := theme.Named("winter")
	holly, _ := th.Find("holly")
	n := Nursery{Season: th.Season, Snow: th.Ground.Snow}
	for detail := range Fine + 1 {
		v := viewOf(n.Plant(holly, 0, detail), math.Pi/6, 0, "")
		if v.share("_bloom") < 0.06 || v.share("snow") < 0.15 {
			t.Errorf("at detail %d, berries are %.0f%% of it and snow %.0f%%", detail, 100*v.share("_bloom"), 100*v.share("snow"))
		}
	}
}

func TestACoarsePlantKeepsItsSizeAndColour(t *testing.T) {
	eachSpecies(func(n *Nursery, s theme.Species) {
		const pitch = math.Pi / 6
		coarse, fine := viewOf(n.Plant(s, 0, Coarse), pitch, 0, ""), viewOf(n.Plant(s, 0, Fine), pitch, 0, "")
		coarseArea, coarseGreen := coarse.count("")
		fineArea, fineGreen := fine.count("")
		t.Logf("%s: %.2f area, %.2f green", s.Name, coarseArea/fineArea, coarseGreen/fineGreen)
		if math.Abs(coarseArea/fineArea-1) > 0.15 || math.Abs(coarseGreen/fineGreen-1) > 0.25 {
			t.Errorf("coarse, %s has %.2f of its area and %.2f of its green", s.Name, coarseArea/fineArea, coarseGreen/fineGreen)
		}
	}, theme.Broadleaf, theme.Slender, theme.Column, theme.Weeping, theme.Umbrella, theme.Conifer, theme.Palm, theme.Bush)
}

func materialOf(m Model, word string) *mesh.Material {
	for _, part := range m.Mesh.Parts {
		if strings.Contains(part.Material.Name, word) {
			return part.Material
		}
	}
	return nil
}

func TestOneSeasonRulesEveryPlant(t *testing.T) {
	for _, season := range []theme.Season{"", theme.Spring, theme.Summer, theme.Autumn, theme.Winter} {
		n := Nursery{Draft: true, Season: season}
		for _, th := range theme.All()[:2] {
			for _, s := range th.Species {
				m, deciduous := n.Plant(s, 0, Medium), s.Autumn[1] != 0
				inBloom := len(s.Blooms) > 0 && (season == "" || s.Seasons == nil || slices.Contains(s.Seasons, season))
				if (materialOf(m, "_bloom") != nil) != inBloom {
					t.Errorf("in %q, %s should bloom: %v", season, s.Name, inBloom)
				}
				leaves, want := materialOf(m, "_foliage"), s.Leaf[1]
				if deciduous && season == theme.Autumn {
					want = s.Autumn[1]
				}
				switch {
				case !deciduous || season != theme.Winter:
					if leaves.Colour != texture.Linear(want).Alpha(1) {
						t.Errorf("in %q, the leaves of %s are %v, not %v", season, s.Name, leaves.Colour, want)
					}
				case s.Layer == theme.Trees || s.Layer == theme.Shrubs:
					if leaves != nil || materialOf(m, "_twigs") == nil {
						t.Errorf("%s is not bare in winter", s.Name)
					}
				case leaves.Colour[1] > leaves.Colour[0]:
					t.Errorf("%s is green in winter", s.Name)
				}
			}
		}
	}
}

func TestNoBuiltInTreeHasTurnedOutOfAutumn(t *testing.T) {
	for _, th := range theme.All() {
		for _, s := range th.Layer(theme.Trees) {
			leaf := texture.Linear(s.In(th.Season).Leaf[1])
			// Gold, orange and scarlet have more red than green, and little blue.
			if turned := leaf[0] > leaf[1] && leaf[2] < 0.4*leaf[0]; turned && th.Season != theme.Autumn && !s.Dormant(th.Season) {
				t.Errorf("%s's %s has autumn leaves in %q", th.Name, s.Name, th.Season)
			}
		}
	}
}

func TestMoreSnowCoversMoreOfAPlant(t *testing.T) {
	under := func(snow float64) Nursery { return Nursery{Draft: true, Season: theme.Winter, Snow: snow} }
	none, some, deep := under(0), under(0.3), under(1)
	eachSpecies(func(_ *Nursery, s theme.Species) {
		white := func(n *Nursery) float64 { return viewOf(n.Plant(s, 0, Medium), math.Pi/3, 0, "").share("_snow") }
		if a, b, c := white(&none), white(&some), white(&deep); a != 0 || b == 0 || c <= b {
			t.Errorf("snow covers %.2f, %.2f and %.2f of %s", a, b, c, s.Name)
		}
	}, theme.Broadleaf, theme.Conifer, theme.Bush)
}

func TestBloomsGlowOrElseLeaves(t *testing.T) {
	s, _ := theme.All()[0].Find("rhododendron")
	s.Glow = 3
	for season, glowing := range map[theme.Season]string{theme.Spring: "_bloom", theme.Autumn: "_foliage"} {
		n := Nursery{Draft: true, Season: season}
		for _, part := range n.Plant(s, 0, Coarse).Mesh.Parts {
			var want [3]float32
			if m := part.Material; strings.Contains(m.Name, glowing) {
				want = [3]float32{3 * m.Colour[0], 3 * m.Colour[1], 3 * m.Colour[2]}
			}
			if part.Material.NightGlow != want {
				t.Errorf("in %s, %s glows %v, not %v", season, part.Material.Name, part.Material.NightGlow, want)
			}
		}
	}
}

// Engines filter the colour of clear texels into the edge, and a sparse sprite wastes the time of drawing it.
func TestSpritesAreFullAndHaveNoDarkFringe(t *testing.T) {
	for _, kind := range theme.Foliages() {
		if spriteDesigns()[sprite(kind)].paint == nil {
			t.Errorf("the foliage %s has no sprite", kind)
		}
	}
	for _, kind := range theme.FlowerKinds() {
		if spriteDesigns()[sprite(kind)].paint == nil {
			t.Errorf("the flower %s has no sprite", kind)
		}
	}
	for s := range spriteDesigns() {
		var green, texels [2]float64 // of those that are clear, and the rest
		for texel := range slices.Chunk(nurseries()[0].sprite(s).Image.Pix, 4) {
			i := min(texel[3]/128, 1)
			green[i], texels[i] = green[i]+float64(texel[1]), texels[i]+1
		}
		if fringe := green[0]/texels[0] - green[1]/texels[1]; !(math.Abs(fringe) < 12) {
			t.Errorf("the clear texels of %s differ from the rest by %.0f levels", s, fringe)
		}
		if cover := texels[1] / (texels[0] + texels[1]); cover < 0.25 && s != bareTwigs && s != bareStrand {
			t.Errorf("%s covers only %.0f%% of its card", s, 100*cover)
		}
	}
}
