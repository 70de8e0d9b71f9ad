package theme

import (
	"fmt"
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

// Seeded tests and the manual's pictures pick themes by their places.
func TestWholeThemesComeBeforeThoseThatExtendThem(t *testing.T) {
	if want := []string{"parkland", "alpine", "desert", "tropical", "neon", "winter"}; !slices.Equal(Names(), want) {
		t.Errorf("got %v, want %v", Names(), want)
	}
}

func TestThemesAreCopies(t *testing.T) {
	All()[0].Species[0].Name = "changed"
	if _, found := All()[0].Find("changed"); found {
		t.Error("a change to one copy reached another")
	}
}

func TestColour(t *testing.T) {
	c := Colour(0x0a80ff)
	if r, g, b, a := c.RGBA(); r != 0x0a0a || g != 0x8080 || b != 0xffff || a != 0xffff || c.String() != "#0a80ff" {
		t.Errorf("%v is %x %x %x %x", c, r, g, b, a)
	}
	for _, text := range []string{"#11aaff", "#11AAFF", "11AAFF", "#1af", "#11AAFFFF", "11aaffff", " #11aaff "} {
		if err := c.UnmarshalText([]byte(text)); err != nil || c != 0x11aaff {
			t.Errorf("%q gives %v, %v", text, c, err)
		}
	}
	for _, text := range []string{"", "#", "bad", "#1aff", "#+1aaff", "0x11aaff", "##11aaff"} {
		if c.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is taken for %v", text, c)
		}
	}
}

func TestBuiltInThemesAreNamedForTheirFiles(t *testing.T) {
	for i, theme := range All() {
		if theme.Name != Names()[i] {
			t.Errorf("%s.toml has the name %s", Names()[i], theme.Name)
		}
		// The loader asks less of a theme than a good course does.
		for _, s := range theme.Species {
			if s.Variants < max(3, len(s.Blooms)) {
				t.Errorf("%s's %s has only %d variants", theme.Name, s.Name, s.Variants)
			}
		}
	}
}

func TestHazardsAreSpelledAsInTheHoleFormat(t *testing.T) {
	if want := spelled(hole.Rough, hole.Sand, hole.Gravel, hole.Ice, hole.Water, hole.Pit); !slices.Equal(hazards(), want) {
		t.Errorf("got %v, want %v", hazards(), want)
	}
}

// edited returns parkland's file with one change, and the line of the change.
func edited(t *testing.T, from, to string) (text []byte, line int) {
	t.Helper()
	before, after, found := strings.Cut(All()[0].source, from)
	if !found {
		t.Fatalf("parkland.toml has no %s", from)
	}
	return []byte(before + to + after), 1 + strings.Count(before, "\n")
}

func TestAFileGivesItsOwnValues(t *testing.T) {
	text, _ := edited(t, `leaf = ["#3a6e2e", "#80b040"]`, `leaf = ["#000000", "#FFa001"]`)
	got, err := Parse("my.toml", text)
	if err != nil {
		t.Fatal(err)
	}
	oak, _ := got.Find("oak")
	want, _ := All()[0].Find("oak")
	want.Height, want.Habitat, want.Leaf = Range{4.5, 8}, Habitat{Wet: -0.2, High: 0.3, Tended: -0.4}, [2]Colour{0, 0xffa001}
	if !reflect.DeepEqual(oak, want) || !slices.Equal(got.Files()[FileName], text) {
		t.Errorf("got %+v", oak)
	}
}

func TestAMistakeGetsItsLineAndCause(t *testing.T) {
	for _, c := range [][3]string{
		{`name = "parkland"`, `name = "My Park"`, "name: must be one word"},
		{`relief = 2.4`, `releif = 2.4`, `unknown key "releif" in [land]; did you mean relief?`},
		{`relief = 2.4`, `relief = 0`, "land.relief: must be from 0.01 to 100, not 0"},
		{`relief = 2.4`, `relief = nan`, "land.relief: must be from 0.01 to 100, not NaN"},
		{`opacity = 0.56`, `opacity = 1.1`, "water.opacity: must be from 0 to 1, not 1.1"},
		{`ponds = 2`, `ponds = 2.5`, "land.ponds: must be a whole number"},
		{`strata = false`, `strata = "no"`, "rocks.strata: must be true or false"},
		{`"#4f8a3c"`, `"green"`, "ground.lush: a colour is # and six"},
		{`"#4f8a3c"`, `"#4f8a3c80"`, `ground.lush: a colour has no opacity; for "#4f8a3c80" write "#4f8a3c"`},
		{`"#4f8a3c"`, `0x4f8a3c`, "ground.lush: must be text in quotes"},
		{`"#4f8a3c"`, `#4f8a3c`, "put a colour in quotes"},
		{`["#64963c", "#85ad4a"]`, `["#64963c"]`, "ground.lawn: must be a list of 2 values, not 1"},
		{`["#64963c", "#85ad4a"]`, `{ dark = "#64963c" }`, "ground.lawn: must be a list of 2 values, each text in quotes"},
		{`"turf"`, `"snow"`, `ground.cover: can't be "snow"; choose one of turf, sand`},
		{`"broadleaf"`, `"broadlef"`, `species.form: can't be "broadlef"; did you mean "broadleaf"?`},
		{`"broadleaf"`, `"fern"`, "species.form: a tree's form is one of"},
		{`layer = "trees"`, `layer = "tree"`, `species.layer: can't be "tree"; did you mean "trees"?`},
		{`"gravel"`, `"lava"`, `hazards.surface: can't be "lava"`},
		{`[4.5, 8]`, `[8, 4.5]`, "species.height: must give the lesser number first"},
		{`[4.5, 8]`, `[4.5, 80]`, "species.height: must be from 0.1 to 30, not 80"},
		{`[4.5, 8]`, `[1, 8]`, "species.height: a tree is 1.5 m tall or more"},
		{`stem = 0.1`, `stem = 0.5`, "species.stem: must be less than the radius"},
		{`wet = -0.2`, `wet = -2`, "species.habitat.wet: must be from -1 to 1"},
		{`"birch"`, `"oak"`, `species.name: there is a species "oak" already`},
		{`"birch"`, `"../birch"`, "species.name: must be one word"},
		{`"Lucky"`, `"Lu\ncky"`, "names.hole: a word has from 1 to 40 printable characters"},
		{"[water]\ncolour", "[water]\n#colour", "water.colour: is missing"},
		{"[[species]]\nname = \"box\"", "[[species]]\nname = \"box\"\ntrunk = 0.2", "only trees have a trunk"},
	} {
		text, line := edited(t, c[0], c[1])
		_, err := Parse("my.toml", text)
		if got := fmt.Sprint(err); !strings.HasPrefix(got, fmt.Sprintf("my.toml:%d:", line)) || !strings.Contains(got, c[2]) || strings.Contains(got, "\n") {
			t.Errorf("%s gives %s\nwant on line %d: %s", c[1], got, line, c[2])
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	source := All()[0].source
	for want, text := range map[string]string{
		"my.toml:1:1: this is not a whole theme, since it lacks hazards, names": "",
		`none has layer = "reeds"`:            strings.ReplaceAll(source, `layer = "reeds"`, `layer = "flowers"`),
		"broadleaf needs a colour for bark":   strings.Replace(source, "\nbark", "\n#bark", 1),
		"a tree needs a trunk":                strings.Replace(source, "\ntrunk", "\n#trunk", 1),
		"names.hole: needs at least one word": regexp.MustCompile(`(?s)hole = \[.*?]`).ReplaceAllString(source, "hole = []"),
	} {
		if _, err := Parse("my.toml", []byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}
