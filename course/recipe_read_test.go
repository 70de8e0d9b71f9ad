package course

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/recipe"
)

func recipeFrom(text string) (Recipe, error) {
	plot, _ := os.ReadFile("../cmd/puttscape/testdata/plot.dxf") // which the template names
	const existing = "ENTITIES\n0\nCIRCLE\n8\nTREES\n10\n30\n20\n8\n40\n3\n0\nCIRCLE\n8\nBUILDINGS\n10\n20\n20\n24\n40\n2\n"
	plot = bytes.Replace(plot, []byte("ENTITIES\n"), []byte(existing), 1)
	return ReadRecipeFS(fstest.MapFS{"in/r.toml": {Data: []byte(text)}, "in/plot.dxf": {Data: plot}}, "in/r.toml")
}

// faultsOf returns all that is said of a recipe before any work starts.
func faultsOf(text string) string {
	r, err := recipeFrom(text)
	if err == nil {
		_, err = r.resolved()
	}
	if err == nil {
		return ""
	}
	return strings.ReplaceAll(err.Error(), "in/r.toml:", "")
}

func recipeDiff(a, b Recipe) string { return cmp.Diff(a, b, cmpopts.IgnoreUnexported(Recipe{})) }

func TestARecipeIsReadAsEditorsSaveIt(t *testing.T) {
	const text = "name = \"Café\"\ntheme = 'Alpine'\n[holes]\nfiles = 'sub\\a.golf'\ncount = 9.0\n[terrain]\nrelief = 0\nheightmap = '../h.png'\n"
	want := Recipe{Name: "Café", Seed: 1, Theme: "alpine", Holes: HolesRecipe{Files: []string{"in/sub/a.golf"}, Count: 9}, Terrain: TerrainRecipe{Relief: new(0.0), Heightmap: "h.png"}}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "é", "\xe9"), wide} {
		got, err := recipeFrom(saved)
		if diff := recipeDiff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", saved, err, diff)
		}
	}
}

func TestSeedZeroIsASeed(t *testing.T) {
	r, err := recipeFrom("seed = 0")
	if err == nil {
		r, err = r.resolved()
	}
	if err != nil || r.Seed != 0 || r.Theme != "parkland" {
		t.Errorf("got seed %d, theme %q, %v", r.Seed, r.Theme, err)
	}
}

func TestEachFaultOfARecipeNamesItsPlaceAndItsCure(t *testing.T) {
	for text, want := range map[string]string{
		"```toml\nseed = 1\n```":              "1:1: this is not valid TOML: invalid character at start of key: U+0060 '`'; take away the lines",
		"sede = 1":                            `1:1: unknown key "sede"; did you mean seed?`,
		"[terain]\nrelief = 1":                `1:2: unknown key "terain"; did you mean terrain?`,
		"[terrain]\n  feature-size = 9":       `2:3: unknown key "feature-size" in [terrain]; did you mean feature_size?`,
		"relief = 2":                          `1:1: unknown key "relief"; it belongs under [terrain]`,
		"releif = 2":                          `1:1: unknown key "releif"; did you mean relief, under [terrain]?`,
		"[site]\ntheme = 'alpine'":            `2:1: unknown key "theme" in [site]; it belongs at the top, before any [table]`,
		"[seeds]\nxyzzy = 1":                  `2:1: unknown key "xyzzy" in [seeds]; the nearest is`,
		"seed = '7'":                          `1:8: seed: must be a whole number, not the text "7"; take away the quotes`,
		"seed = 1.5":                          `1:8: seed: must be a whole number, not 1.5`,
		"seed = 'random'":                     `1:8: seed: must be a whole number, not "random"; a recipe always`,
		"name = 2024-01-01":                   `1:8: name: must be text in quotes, not a date or a time`,
		"holes = 9":                           `1:9: holes: must be a table of keys, headed [holes], not 9`,
		"holes.count = 0":                     `1:15: holes.count: can't be 0`,
		"[pond]\nradius = 2":                  `1:2: pond: must be a list of tables, each headed [[pond]], not a single table`,
		"site = {size = '30x20'}":             `1:16: site.size: must be a list of numbers such as [30, 20], not the text "30x20"`,
		"site.keep_clear = [[0, 0], [3, 0]]":  `1:19: site.keep_clear: must be a list of outlines such as [[[0, 0], [3, 0], [3, 2]]], and this has too few brackets`,
		"revise.swap = [4, 9]":                `1:15: revise.swap: must be a list of pairs such as [[4, 9]]`,
		"site.boundary = [0, 0, 9, 0, 9, 9]":  `1:17: site.boundary: must be a list of points such as`,
		"terrain.relief = nan":                `1:18: terrain.relief: must be a finite number, not NaN`,
		"terrain.relief = -1":                 `1:18: terrain.relief: must be from 0 to`,
		"theme = 'lunar'":                     `1:9: theme: there is no theme "lunar"`,
		`holes.files = ["a", "new\table"]`:    `1:21: holes.files: "in/new\table" holds a control character; write a path with /`,
		`holes.files = ["é", 3]`:              `1:21: holes.files: must be text in quotes, not 3`,
		"pond = [{centre=[0,0], radius=0.1}]": `1:31: pond.radius: must be from`,
		"[[pond]]\ncentre = [0, 0]\nradius = 2\n[[pond]]\nradius = 2":        `4:3: pond: needs an outline`,
		"[[pond]]\noutline = [ # a, ]\n  [0, 0], [9, 0],\n  [ ], [0, 9],\n]": `4:3: pond.outline: corner 3 must be two numbers`,
	} {
		if got := faultsOf(text); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSlipsOfSyntaxGetAHint(t *testing.T) {
	for line, hint := range map[string]string{
		"name = “Park”": "straight quotes", "theme = alpine": `in "quotes"`, "north = 2,5": "decimal point",
		"north = .5": "digit on each side", "size = 30x20": "[30, 20]", "spacing = 2 m": "number alone", "seed: 3": "key = value",
		`file = "C:\Holes\a.golf"`: "'single quotes'", "north = −5": "minus", "seed\u00a0= 3": "special space", "seed =\u00a03": "U+00A0", "// why": "starts with #",
		"step_free = 2": "only once", "tile 1 3 0 0 0": "hole file", "seed = 007": "start with 0",
	} {
		if got := faultsOf("step_free = 1\n" + line); !strings.HasPrefix(got, "2:") || !strings.Contains(got, hint) {
			t.Errorf("%q gives %s", line, got)
		}
	}
}

func TestAllFaultsComeAtOnceInTheOrderOfTheFile(t *testing.T) {
	var places []string
	for line := range strings.Lines(faultsOf("theme = 'x'\nsede = 1\n[terrain]\nerosion = 99\nponds = true\n[[pond]]\ncentre = 'x'\nradius = 2")) {
		places = append(places, strings.Fields(line)[0])
	}
	if got := strings.Join(places, " "); got != "1:9: 2:1: 4:11: 5:9: 7:10:" {
		t.Errorf("faults at %s", got)
	}
	if got := faultsOf("holes.files = [" + strings.Repeat("1,", 5000) + "]"); strings.Count(got, "\n") != tomlbind.MaxFaults {
		t.Errorf("%d lines for 5,000 faults", strings.Count(got, "\n")+1)
	}
}

func TestAValueThatReplacesTheFilesIsNotBlamedOnTheFile(t *testing.T) {
	r, err := recipeFrom("[terrain]\nrelief = -1\nerosion = -1")
	if err != nil {
		t.Fatal(err)
	}
	*r.Terrain.Relief = math.Inf(1)
	if _, err = r.resolved(); !strings.HasPrefix(fmt.Sprint(err), "terrain.relief: must be a finite number, not +Inf\nin/r.toml:3:11: ") {
		t.Errorf("got %v", err)
	}
	r.Terrain = TerrainRecipe{}
	if _, err = r.resolved(); err != nil {
		t.Errorf("with the bad values replaced: %v", err)
	}
}

func TestTheLimitOfARecipeFile(t *testing.T) {
	full := "#" + strings.Repeat("x", maxRecipeBytes-1)
	if got := faultsOf(full); got != "" {
		t.Errorf("at the limit: %s", got)
	}
	if got := faultsOf(full + "x"); !strings.Contains(got, "limit of 16 MB") {
		t.Errorf("past the limit: %q", got)
	}
	commas := strings.Repeat("1,", 1_000_001)
	for text, want := range map[string]string{
		"site.size = [" + commas + "]":                "limit of 1000000 brackets",
		"name = 'a' # " + commas:                      "",
		strings.Repeat("[[pin]]\nhole = 1\n", 20_000): "limit of 20000 keys",
	} {
		if got := faultsOf(text); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%.20q gives %.200q, want %q", text, got, want)
		}
	}
}

// fillSetting gives a setting a value that no other has.
func fillSetting(v reflect.Value, n int) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem())) // a zero that is set must stay set
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
	case reflect.String:
		v.SetString(fmt.Sprintf("/it's \"é\" # %d", n))
	case reflect.Int, reflect.Int64:
		v.SetInt(math.MaxInt32 - int64(n))
	case reflect.Float64:
		v.SetFloat(float64(n) / 7)
	case reflect.Bool:
		v.SetBool(true)
	}
}

func TestEverySettingSurvivesBeingWrittenAndRead(t *testing.T) {
	var want Recipe
	n := 0
	tomlbind.Walk(&want, func(f tomlbind.Field) { n++; fillSetting(f.Value, n) })
	text, err := toml.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := recipeFrom(string(text))
	if diff := recipeDiff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s\n%s", err, diff, text)
	}
}

// The compiler checks only the sections that are converted whole.
func TestEverySettingReachesTheInternalRecipe(t *testing.T) {
	var r Recipe
	n := 0
	tomlbind.Walk(&r, func(f tomlbind.Field) { n++; fillSetting(f.Value, n) })
	fields := func(value any) (all map[string]any) {
		text, err := json.Marshal(value)
		if err := errors.Join(err, json.Unmarshal(text, &all)); err != nil {
			t.Fatal(err)
		}
		delete(all, "Theme") // a name in one, and the theme itself in the other
		delete(all, "Units") // likewise
		delete(all, "EPSG")  // read from the files
		return all
	}
	if diff := cmp.Diff(fields(r), fields(r.settings())); diff != "" {
		t.Error(diff)
	}
}

func TestAStagesSeedHasItsNameAsItsKey(t *testing.T) {
	for _, stage := range recipe.Stages() {
		var want recipe.Seeds
		want.Set(stage, 7)
		r, err := recipeFrom("seeds." + stage + " = 7")
		if got := r.settings().Seeds; err != nil || !reflect.DeepEqual(got, want) || *got.Get(stage) != 7 {
			t.Errorf("%s: got %+v, %v", stage, got, err)
		}
	}
}

func FuzzRecipe(f *testing.F) {
	f.Add("seed = 3\n[site]\nboundary = [[0, 0], [9, 0], [0, 9]]\n[[pin]]\nhole = 1\ntee = [1, 2]")
	f.Add("pond = [{outline = [[1, 2], [], [nan]]}]\nterrain.relief = 'x'")
	f.Add("[[holes.a]]\n[holes.a.b]\n\"\" = {a.b = [{}, []]}")
	f.Add("[[holes.slot]]\nline = [[0, 0], [0, 4], [3, 6]]\nwidths = [1]\nheights = [0, 0.2, 0]\n[[holes.slot]]\nfile = 'a\\b'\npick = 2\nname = \"é\"")
	f.Add("[terrain]\nheightmap = 'h.png'\nextent = [0, 0, 6e1, 48]\nheight_range = [0, 4]\n[site]\ngate = [2, 0]\n[[pond]]\ncentre = [4, 2]\nradius = 3")
	f.Add("plants = {trees.rule = 'B3/S23', stamp = [{file = 'g', at = [4, 3], layer = 'shrubs'}]}\ncamera.lens = 24\nseeds.land = 0x2\nrevise = {from = 'o', move = [7]}")
	f.Fuzz(func(t *testing.T, text string) {
		if faults := faultsOf(text); strings.Count(faults, "\n") > tomlbind.MaxFaults {
			t.Fatalf("a fault takes more than a line:\n%s", faults)
		} else if faults != "" {
			return
		}
		// A sound recipe is saved beside its course, and must then read as it did.
		r, _ := ReadRecipeFS(fstest.MapFS{"r": {Data: []byte(text)}}, "r")
		saved, err := toml.Marshal(r)
		if err != nil {
			t.Fatal(err)
		}
		back, err := ReadRecipeFS(fstest.MapFS{"r": {Data: saved}}, "r")
		if diff := cmp.Diff(r, back, cmpopts.IgnoreUnexported(Recipe{}), cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("%v\n%s\n%s", err, saved, diff)
		}
	})
}
