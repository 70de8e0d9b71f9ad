package kit

import (
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// builderWith returns the builder of a parkland course with no ground, whose theme changes some materials.
func builderWith(t *testing.T, changes map[string]theme.Material) *Builder {
	t.Helper()
	changed, err := theme.Named("parkland")
	if err != nil {
		t.Fatal(err)
	}
	for name, change := range changes {
		changed = changed.WithMaterial(name, change)
	}
	return &Builder{Theme: changed, Materials: newMaterials(16, false, changed), memory: &memory{shared: &store{}}}
}

// restyled returns the parts of a model that two nodes share, as the theme leaves them.
func restyled(b *Builder, draw func(*Model)) []*mesh.Part {
	m := b.NewModel()
	draw(m)
	shared := m.Mesh("drawn")
	b.Restyle([]*mesh.Node{{Mesh: shared}, {Mesh: shared}})
	return shared.Parts
}

func box(pen mesh.Pen) { pen.Box(geom.Vec3{}, geom.Vec3{X: 1, Y: 2, Z: 3}) }

func TestAnArtistsTextureShowsTrueAndAtItsSize(t *testing.T) {
	const size = 0.25 // m
	own := theme.Material{Texture: &mesh.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 8, 8))}, Size: size}
	b := builderWith(t, map[string]theme.Material{"timber": own, "boards": own, "accent": own})
	parts := restyled(b, func(m *Model) {
		box(m.In(m.Timber).Shaded(0.45))
		box(m.Coloured(m.Boards, 0x800000).Span(3))
		box(m.In(m.Flag).Tinted([3]float32{1, 0.5, 0})) // it has no UVs of its own
	})
	for _, p := range parts {
		m := p.Material
		tinted := slices.ContainsFunc(p.VertexColours, func(c [3]float32) bool { return c != texture.Grey(1) })
		if m.Texture != own.Texture || m.Colour != [4]float32{1, 1, 1, 1} || m.NormalMap != nil || tinted {
			t.Errorf("%s is %+v, and tinted: %v", m.Name, m, tinted)
		}
		for corners := range slices.Chunk(p.Indices, 3) {
			i, k := corners[0], corners[1]
			repeats := math.Hypot(float64(p.UVs[i][0]-p.UVs[k][0]), float64(p.UVs[i][1]-p.UVs[k][1]))
			if got := mesh.Widen(p.Positions[i]).Dist(mesh.Widen(p.Positions[k])) / repeats; math.Abs(got-size) > 1e-4 {
				t.Fatalf("%s repeats every %.4f m", m.Name, got)
			}
		}
	}
}

func TestAColourAloneKeepsThePatternEvenIfItIsBrighter(t *testing.T) {
	const blue, green = 0.5271, 0.2159 // 0xc0 and 0x80 in linear light
	b := builderWith(t, map[string]theme.Material{"masonry": {Colour: new(theme.Colour(0x0080c0))}})
	m := restyled(b, func(m *Model) { box(m.In(m.Masonry)) })[0].Material
	var mean texture.RGB
	pixels, levels := len(m.Texture.Image.Pix)/4, map[float32]bool{}
	for i := range pixels {
		c := linearAt(m.Texture.Image, i)
		levels[c[1]] = true
		for k := range mean {
			mean[k] += c[k] * m.Colour[k] / float32(pixels)
		}
	}
	if mean[0] != 0 || math.Abs(float64(mean[1])-green) > 0.01 || math.Abs(float64(mean[2])-blue) > 0.03 || len(levels) < 10 || m.NormalMap == nil {
		t.Errorf("the wall's mean is %v, in %d shades", mean, len(levels))
	}
}

func TestANameReachesItsMaterialsAndTheNarrowerWins(t *testing.T) {
	rough := func(r float64) theme.Material { return theme.Material{Roughness: &r} }
	b := builderWith(t, map[string]theme.Material{"rail": rough(0.1), "rail_turf": rough(0.2), "rock": rough(0.3)})
	for material, want := range map[string]float64{
		"rail_timber": 0.1, "rail_stone": 0.1, "rail_turf": 0.2, "rock_arch_01_rock": 0.3, "boulder_c4bdab": 0.3, "cave_01_rock_turf": 1, "timber": 1,
	} {
		got := restyled(b, func(m *Model) { box(m.Pen(&mesh.Material{Name: material, Roughness: 1})) })[0].Material.Roughness
		if got != float32(want) {
			t.Errorf("%s has a roughness of %v, want %v", material, got, want)
		}
	}
}

func TestGlowIsOnAllDayButInWhatLightsUpAtDusk(t *testing.T) {
	red := theme.Material{Glow: 0xff0000, GlowStrength: 3}
	b := builderWith(t, map[string]theme.Material{"kerb": red, "window": red})
	parts := restyled(b, func(m *Model) { box(m.In(m.Kerb)); box(m.In(m.Glass)) })
	kerb, window, on, off := parts[0].Material, parts[1].Material, [3]float32{3, 0, 0}, [3]float32{}
	if kerb.Emissive != on || kerb.NightGlow != off || window.Emissive != off || window.NightGlow != on {
		t.Errorf("the kerb is %+v, and the window %+v", kerb, window)
	}
}

func TestLettersAreCutOutOnABoardThatTheThemeChanges(t *testing.T) {
	plain := builderWith(t, nil).BoardLettering("sign_letters", "A", 32, 1).Material.Material
	cut := builderWith(t, map[string]theme.Material{"sign": {Colour: new(theme.Colour(0xff))}}).BoardLettering("sign_letters", "A", 32, 1).Material.Material
	if !plain.Texture.Image.Opaque() || plain.EmissiveMap.Image.Pix[0] != 0 || cut.Cutoff == 0 || cut.Texture.Image.Pix[3] != 0 {
		t.Errorf("on the theme's board they are %+v, and on the artist's %+v", plain, cut)
	}
}

func TestRoughnessVariesAboutWhatAMaterialIsGiven(t *testing.T) {
	const usual = 0.6
	ridged := ProceduralTexture{128, 1, usual, func(u, _ float64) (texture.RGB, float64) { return texture.Grey(1), texture.Step(0.49, 0.51, u) }}
	m := Textured("ridged", ridged)().Material
	var halves [2]float64
	for i := range roughnessPixels * roughnessPixels {
		green := float64(m.RoughnessMap.Image.Pix[4*i+1]) / math.MaxUint8
		halves[2*(i%roughnessPixels)/roughnessPixels] += 2 * green * float64(m.Roughness) / (roughnessPixels * roughnessPixels)
	}
	if hollow, proud := halves[0], halves[1]; hollow < proud+0.1 || math.Abs((hollow+proud)/2-usual) > 0.02 {
		t.Errorf("the hollow half has a roughness of %.3f, and the proud half %.3f", hollow, proud)
	}
}

func TestAnImportedMaterialIsLeftAlone(t *testing.T) {
	b, own := builderWith(t, map[string]theme.Material{"metal": {Glow: 0xffffff}}), &mesh.Material{Name: "metal", Authored: &mesh.AuthoredMaterial{}}
	if parts := restyled(b, func(m *Model) { box(m.Pen(own)); box(m.In(m.Metal)) }); parts[0].Material != own || parts[1].Material.Emissive[0] != 1 {
		t.Errorf("the model's metal is %+v, and the scene's %+v", parts[0].Material, parts[1].Material)
	}
}

func TestTheThemesNamesAreTheScenes(t *testing.T) {
	names := []string{"ground", "water"} // the land and the water read these themselves
	for _, named := range namedMaterials {
		names = append(names, named.name)
	}
	for i := range trimColours {
		names = append(names, trimName(i))
	}
	slices.Sort(names)
	if got, want := slices.Compact(names), slices.Sorted(slices.Values(theme.MaterialNames())); !slices.Equal(got, want) {
		t.Errorf("the scene knows %v, and a theme %v", got, want)
	}
}

func TestEachMaterialOfTheLibraryCanBeNamedButForThePaintOfOrnament(t *testing.T) {
	everything := map[string]theme.Material{}
	for _, name := range theme.MaterialNames() {
		everything[name] = theme.Material{Glow: 1}
	}
	b := builderWith(t, everything)
	unnamed := []string{"flame", "cloth", "paint", "dark", "sod", "ice_bed"}
	for field, value := range reflect.ValueOf(b.Materials).Elem().Fields() {
		if field.Type != reflect.TypeFor[LazyMaterial]() {
			continue
		}
		name := value.Interface().(LazyMaterial)().Material.Name
		if _, reached := ChangeTo(b.Theme, name); !reached && !slices.Contains(unnamed, name) {
			t.Errorf("no name reaches %s", name)
		}
	}
}

func TestScenesShareATextureUnlessTheirThemesPaintItDifferently(t *testing.T) {
	paving := func(change func(*theme.Theme)) *image.NRGBA {
		changed := *builderWith(t, nil).Theme
		change(&changed)
		return newMaterials(16, false, &changed).Paving().Material.Texture.Image
	}
	usual := paving(func(*theme.Theme) {})
	if paving(func(other *theme.Theme) { other.Name = "other" }) != usual {
		t.Error("the same paving is painted twice")
	}
	if slices.Equal(paving(func(other *theme.Theme) { other.Built.Paving.Light = 0xff0000 }).Pix, usual.Pix) {
		t.Error("red paving looks like the usual")
	}
}
