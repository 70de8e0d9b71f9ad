package theme

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
)

func TestNamed(t *testing.T) {
	for name, want := range map[string]string{"": "parkland", "alpine": "alpine", "desert": "desert", "tropical": "tropical"} {
		if got, err := Named(name); err != nil || got.Name != want {
			t.Errorf("Named(%q) gave %v", name, err)
		}
	}
	if _, err := Named("lunar"); err == nil || !strings.Contains(err.Error(), `"lunar"`) || !strings.Contains(err.Error(), "parkland, alpine") {
		t.Errorf("an unknown theme gave %v", err)
	}
}

func TestThemesAreCopies(t *testing.T) {
	All()[0].Species[0].Name = "changed"
	if _, found := All()[0].Find("changed"); found {
		t.Error("a change to one copy reached another")
	}
}

// unset returns the paths of the colours and words within a value that were left out.
func unset(v reflect.Value, path string) (paths []string) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			paths = append(paths, unset(v.Field(i), path+"."+v.Type().Field(i).Name)...)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			paths = append(paths, unset(v.Index(i), path)...)
		}
	case v.IsZero() && (v.Type() == reflect.TypeFor[Colour]() || v.Kind() == reflect.String || v.Kind() == reflect.Slice):
		paths = append(paths, path)
	}
	return paths
}

func TestEveryThemeIsComplete(t *testing.T) {
	hazards := []hole.Surface{hole.Rough, hole.Sand, hole.Ice, hole.Gravel, hole.Water, hole.Pit, hole.Transporter}
	for _, theme := range All() {
		if missing := unset(reflect.ValueOf(*theme), theme.Name); missing != nil {
			t.Errorf("not set: %v", missing)
		}
		for what, ok := range map[string]bool{
			"hills":        theme.Land.Relief > 0 && theme.Land.FeatureSize > 0,
			"daylight":     theme.Light.Elevation > 10 && theme.Light.Elevation < 90,
			"translucency": theme.Water.Opacity > 0 && theme.Water.Opacity < 1,
			"shore":        theme.Ground.Beach > 0 && theme.Ground.Beach <= 0.8,
			"verge":        theme.Ground.Verge > 0 && theme.Ground.Verge <= 0.7,
			"rocks":        theme.Rocks.Variants > 1 && theme.Rocks.Radius.Min > 0 && theme.Rocks.Height.Min > 0,
		} {
			if !ok {
				t.Errorf("%s has no %s", theme.Name, what)
			}
		}
		for _, s := range theme.Surfaces {
			if !slices.Contains(hazards, hole.Surface(s.Name)) || s.Weight <= 0 {
				t.Errorf("%s has the surface %+v", theme.Name, s)
			}
		}
	}
}

func TestEveryLayerHasSoundSpecies(t *testing.T) {
	word := regexp.MustCompile(`^[a-z_]+$`)
	for _, theme := range All() {
		seen := map[string]bool{}
		for _, layer := range []string{Trees, Shrubs, Flowers, Reeds} {
			if len(theme.Layer(layer)) == 0 {
				t.Errorf("%s has no %s", theme.Name, layer)
			}
			for _, s := range theme.Layer(layer) {
				h := s.Habitat
				preferences := []float64{h.Wet, h.High, h.Steep, h.Shade, h.Tended}
				for what, ok := range map[string]bool{
					"name":      word.MatchString(s.Name) && !seen[s.Name],
					"size":      0 < s.Height.Min && s.Height.Min < s.Height.Max && s.Radius > 0,
					"trunk":     (s.Trunk > 0) == (layer == Trees) && s.Trunk < 1 && s.Stem < s.Radius,
					"variants":  s.Variants >= 3 && s.Variants >= len(s.Blooms),
					"habitat":   slices.Min(preferences) >= -1 && slices.Max(preferences) <= 1,
					"abundance": s.Abundance > 0,
					"leaf":      s.Leaf[0] != 0 && s.Leaf[1] != 0,
				} {
					if !ok {
						t.Errorf("%s's %s has a bad %s", theme.Name, s.Name, what)
					}
				}
				seen[s.Name] = true
			}
		}
		if len(seen) != len(theme.Species) || len(seen) < 5 {
			t.Errorf("%s has %d species, %d of them in known layers", theme.Name, len(theme.Species), len(seen))
		}
	}
}

func TestColour(t *testing.T) {
	c := Colour(0x0a80ff)
	if r, g, b, a := c.RGBA(); r != 0x0a0a || g != 0x8080 || b != 0xffff || a != 0xffff || c.String() != "#0a80ff" {
		t.Errorf("%v is %x %x %x %x", c, r, g, b, a)
	}
}
