package theme

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/format/model"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// post is a model 2 m tall and 0.4 m wide, whose corners are in post.bin.
const post = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "parts/post.bin", "byteLength": 36}]}`

var red = color.NRGBA{200, 10, 20, 255}

// kit returns some themes' texts, by their paths, with a texture and a model in the folder kit.
func kit(themes ...string) fstest.MapFS {
	picture := image.NewNRGBA(image.Rect(0, 0, 30, 17))
	draw.Draw(picture, picture.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	must(0, png.Encode(&encoded, picture))
	files := fstest.MapFS{
		"kit/red.png": {Data: encoded.Bytes()}, "kit/post.gltf": {Data: []byte(post)}, "kit/notes.txt": {Data: []byte("words")},
		"kit/parts/post.bin": {Data: must(binary.Append(nil, binary.LittleEndian, []float32{-0.2, 0, 0, 0.2, 0, 0, 0, 2, 0}))},
	}
	for pair := range slices.Chunk(themes, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

const tropical = "extends = \"tropical\"\n"

func read(t *testing.T, text string, others ...string) *Theme {
	t.Helper()
	got, err := Read(kit(append(others, "my.toml", text)...), "my.toml")
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// settings returns the exported part of a theme.
func settings(t *Theme) Theme {
	var plain Theme
	for f, value := range reflect.ValueOf(t).Elem().Fields() {
		if f.IsExported() {
			reflect.ValueOf(&plain).Elem().FieldByIndex(f.Index).Set(value)
		}
	}
	return plain
}

func TestExtendingChangesOnlyWhatIsGiven(t *testing.T) {
	got := read(t, `extends = "Tropical"
drop_species = "taro"
names.course_last = "Cove"
built.rail.dark = "#010203"
light.hour = 0
[[species]]
name = "kelp"
layer = "reeds"
form = "rushes"
height = [1, 2]
radius = 0.3
variants = 1
abundance = 2
leaf = ["#000001", "#000002"]
[[species]]
name = "mango"
habitat.wet = 1
`)
	want := must(Named("tropical"))
	want.Name, want.Words.CourseLast, want.Built.Rail.Dark, want.Light.Hour = "my", []string{"Cove"}, 0x010203, 24
	want.Species[slices.IndexFunc(want.Species, func(s Species) bool { return s.Name == "mango" })].Habitat.Wet = 1
	want.Species = append(slices.DeleteFunc(want.Species, func(s Species) bool { return s.Name == "taro" }),
		Species{Name: "kelp", Layer: Reeds, Form: Rushes, Height: Range{1, 2}, Radius: 0.3, Variants: 1, Abundance: 2, Leaf: [2]Colour{1, 2}})
	if !reflect.DeepEqual(settings(got), settings(want)) {
		t.Errorf("got  %+v\nwant %+v", settings(got), settings(want))
	}
	if text := string(got.Files()[FileName]); strings.Contains(text, "extends") {
		t.Errorf("its saved text still depends on another theme:\n%s", text)
	}
}

func TestSpeciesAreDroppedByLayerOrAllAtOnce(t *testing.T) {
	own := ""
	for _, layer := range Layers() {
		own += fmt.Sprintf("[[species]]\nname = \"my_%s\"\nlayer = %[1]q\nmodel = \"kit/post.gltf\"\n", layer)
	}
	base := must(Named("tropical"))
	for drop, want := range map[string]int{`"all"`: 4, `["trees", "taro"]`: 4 + len(base.Species) - len(base.Layer(Trees)) - 1} {
		if got := read(t, tropical+"drop_species = "+drop+"\n"+own); len(got.Species) != want || len(got.Layer(Trees)) != 1 {
			t.Errorf("%s leaves %d species, not %d", drop, len(got.Species), want)
		}
	}
}

const dressed = tropical + `
[materials.paving]
texture = '..\kit\red.png'
size = 2
[materials.rail]
glow_map = "../kit/red.png"
[materials.felt]
texture = "../kit/red.png"
[models]
bench = { file = "../kit/post.gltf", height = 1 }
bin = "../kit/post.gltf"
lamp = ["../kit/post.gltf", { file = "../kit/post.gltf", scale = 2 }]
mango = "../kit/post.gltf"
`

func TestFilesAreFoundFromTheThemeThatNamesThem(t *testing.T) {
	got := read(t, "extends = 'base/a.toml'\nmaterials.paving.size = 3\nmaterials.felt.texture = ''\nmodels.bin = []", "base/a.toml", dressed)
	paving, _ := got.Material("paving")
	if img := paving.Texture.Image; paving.Size != 3 || img.Rect.Dx()&(img.Rect.Dx()-1) != 0 || img.Rect.Dy()&(img.Rect.Dy()-1) != 0 || img.NRGBAAt(5, 5) != red {
		t.Errorf("the paving repeats every %g m, with an image of %v in %v", paving.Size, img.Rect, img.At(5, 5))
	}
	if rail, _ := got.Material("rail"); rail.Glow != white || rail.GlowMap != paving.Texture {
		t.Errorf("the rail is %+v", rail)
	}
	if felt, _ := got.Material("felt"); felt.Texture != nil || got.Models("bin") != nil {
		t.Error("what was taken away is still there")
	}
	if bench, lamps := got.Models("bench"), got.Models("lamp"); bench[0].Top() != 1 || lamps[0].Top() != 2 || lamps[1].Top() != 4 {
		t.Errorf("the bench is %g m tall, and the lamps %g and %g", bench[0].Top(), lamps[0].Top(), lamps[1].Top())
	}
	if mango, _ := got.Find("mango"); mango.Height.Min > 2 || mango.Height.Max < 2 {
		t.Errorf("a mango whose model is 2 m tall grows to %v", mango.Height)
	}
	names := slices.Sorted(maps.Keys(got.Files()))
	if len(names) != 4 || !slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "/parts/post.bin") }) {
		t.Errorf("its files are %q", names)
	}
	expectRestored(t, got)
}

// expectRestored checks that a theme comes back whole from its files.
func expectRestored(t *testing.T, theme *Theme) {
	t.Helper()
	again, err := Restore(theme.Files(), theme.FromFile())
	if err != nil {
		t.Fatalf("%v\n%s", err, theme.source)
	}
	if !reflect.DeepEqual(settings(again), settings(theme)) || !reflect.DeepEqual(again.materials, theme.materials) ||
		!reflect.DeepEqual(again.AllModels(), theme.AllModels()) || !reflect.DeepEqual(again.Files(), theme.Files()) {
		t.Errorf("it does not come back from its files:\n%s\nbecomes\n%s", theme.source, again.source)
	}
}

func TestAMistakeInAnExtendingFileGetsItsLineAndCause(t *testing.T) {
	const species = "[[species]]\nname = "
	for text, want := range map[string]string{
		`extends = "tropicl"`:              `my.toml:1:11: extends: there is no theme "tropicl"; did you mean tropical?`,
		`extends = ["a", "b"]`:             "my.toml:1:11: extends: must name one theme",
		`extends = "gone.toml"`:            "my.toml:1:11: extends: gone.toml: file does not exist",
		`extends = "./my.toml"`:            "my.toml:1:11: extends: a theme can't extend itself",
		`extends = "loop.toml"`:            "loop.toml:1:11: extends: a theme can't extend itself, and here my.toml extends loop.toml extends my.toml",
		`extends = "bad.toml"`:             "bad.toml:2:14: light.hour: must be from 0 to 24, not 25",
		"drop_species = 'mangoe'":          `my.toml:2:16: drop_species: can't be "mangoe"; did you mean "mango"?`,
		"drop_species = 'reeds'":           `my.toml:2:16: drop_species: none has layer = "reeds"`,
		"[materials.grass]":                `my.toml:2:12: materials.grass: can't be "grass"; did you mean ground, felt or rough?`,
		"landmarks.own = ['castle']":       `my.toml:2:18: landmarks.own: can't be "castle"; give it a model`,
		"built.felt = '#12'":               `my.toml:2:14: built.felt: a colour is`,
		species + "'mango'\nabundance = 0": "my.toml:4:13: species.abundance: must be from 0.001 to 1000, not 0; to have none, name it in drop_species",
		"extendss = 'desert'":              `my.toml:1:1: unknown key "extendss"; did you mean extends?`,
		"plants.trees.rule = 'B9'":         "my.toml:2:21: plants.trees.rule: ",
		"hazards = [{weight = 1}]":         "my.toml:2:12: hazards.surface: is missing",

		species + "'mangoe'\nabundance = 2":               `my.toml:3:8: species.name: tropical has no "mangoe"; did you mean "mango"?`,
		species + "'mango'\nradius = 9":                   "my.toml:4:10: species.radius: must be from 0.1 to 1.5, not 9",
		species + "'mango'\nmodle = 'a.glb'":              `my.toml:4:1: unknown key "modle" in [species]; did you mean model?`,
		species + "'a'\nlayer = 'trees'\nmodel = 'a.glb'": "my.toml:5:9: species.model: a.glb: file does not exist",

		"[materials.pavng]":                            `my.toml:2:12: materials.pavng: can't be "pavng"; did you mean "paving"?`,
		"[materials.'a b']":                            `my.toml:2:12: a name in [materials] is one word`,
		"[materials.rail]\ncolor = '#123'":             `my.toml:3:1: unknown key "color" in [materials.rail]; did you mean colour?`,
		"[materials.rail]\nsize = 0":                   "my.toml:3:8: materials.rail.size: must be from 0.01 to 1000, not 0",
		"[materials.rail]\nglow_strength = 2":          "my.toml:3:17: materials.rail.glow_strength: needs a glow",
		"[materials.rail]\ntexture = 'kit'":            "my.toml:3:11: materials.rail.texture: kit: this is a folder",
		"[materials.rail]\ntexture = 'kit/notes.txt'":  "my.toml:3:11: materials.rail.texture: kit/notes.txt: it is not a sound PNG or JPEG",
		"[materials.rail]\ntexture = \"kit\\red.png\"": `my.toml:3:11: materials.rail.texture: "kit\red.png" holds a control character; write a path with /`,
		"materials.lettering.texture = 'kit/red.png'":  "my.toml:2:31: materials.lettering.texture: this material takes a colour and a glow",

		"[models]\nbenc = 'kit/post.gltf'":                         "my.toml:3:8: models.benc: there is no kind of thing called \"benc\"; did you mean bench?",
		"[models]\nbench = 3":                                      "my.toml:3:9: models.bench: must be text in quotes, or a table",
		"[models]\nbench = 'kit/notes.txt'":                        "my.toml:3:9: models.bench: kit/notes.txt: ",
		"[models]\nbench = { file = 'kit/post.gltf', hight = 1 }":  `my.toml:3:35: unknown key "hight" in [models.bench]; did you mean height?`,
		"[models]\nbench = { file = 'kit/post.gltf', scale = -1 }": "my.toml:3:43: models.bench.scale: must be from",
	} {
		if !strings.HasPrefix(text, "extends") {
			text = tropical + text
		}
		_, err := Read(kit("my.toml", text, "loop.toml", `extends = "my.toml"`, "bad.toml", tropical+"light.hour = 25"), "my.toml")
		if got := fmt.Sprint(err); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s\ngives %s\nwant  %s", text, got, want)
		}
	}
}

func TestAThemeTakesItsFilesName(t *testing.T) {
	for file, want := range map[string]string{"a/My Cove (2).TOML": "my_cove_2", "01-night.toml": "night", "海.toml": "theme"} {
		if got, err := Read(kit(file, tropical), file); err != nil || got.Name != want {
			t.Errorf("%s is not called %s: %v", file, want, err)
		}
	}
}

func TestOnlyAnArtistsThemeNamesFiles(t *testing.T) {
	if _, err := Parse("built.toml", []byte(dressed)); !strings.Contains(fmt.Sprint(err), "can name no files") {
		t.Errorf("got %v", err)
	}
}

func TestALinkCannotLeadAModelOutOfItsFolder(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, kit("my.toml", tropical+"models.bench = 'kit/post.gltf'")))
	name, side, outside := filepath.ToSlash(filepath.Join(dir, "my.toml")), filepath.Join(dir, "kit/parts/post.bin"), filepath.Join(dir, "post.bin")
	if _, err := Read(safefile.Disk{}, name); err != nil {
		t.Fatal(err)
	}
	must(0, os.Rename(side, outside))
	if err := os.Symlink(outside, side); err != nil {
		t.Skip(err)
	}
	if _, err := Read(safefile.Disk{}, name); !strings.Contains(fmt.Sprint(err), path.Base(side)) {
		t.Errorf("got %v", err)
	}
}

func FuzzTheme(f *testing.F) {
	f.Add(All()[0].source + "\n")
	f.Add(strings.NewReplacer("../", "", `..\`, "").Replace(dressed))
	f.Add("extends = 'base/a.toml'\ndrop_species = ['mango']\nlandmarks.own = 'mast'\nmodels.mast = {file = 'kit/post.gltf', lettering = false}")
	f.Add(tropical + "plants.reeds = {rule = 'B36/S23', generations = 4.0}\nspecies = [{name = 'a', layer = 'trees', model = ['kit/post.gltf']}]")
	f.Add("species = [{height = [1], leaf = ['#000000', 3]}]\nground.lawn = {}")
	others := kit("base/a.toml", dressed)
	f.Fuzz(func(t *testing.T, text string) {
		files := maps.Clone(others)
		files["my.toml"] = &fstest.MapFile{Data: []byte(text)}
		if theme, err := Read(files, "my.toml"); err == nil {
			expectRestored(t, theme)
		} else if !strings.Contains(err.Error(), ".toml") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

func TestValuesAreTakenAsArtistsWriteThem(t *testing.T) {
	got := read(t, tropical+`light.hour = "18:30"
built.felt = "#f00"
materials.paving.texture = "kit/red.png"
species = [{name = "mango", height = 6}, {name = "palm2", layer = "trees", model = "kit/post.gltf"}]`)
	mango, _ := got.Find("mango")
	paving, _ := got.Material("paving")
	if got.Light.Hour != 18.5 || got.Built.Felt != [2]Colour{0xff0000, 0xff0000} || mango.Height != (Range{6, 6}) || paving.Size != 2 {
		t.Errorf("got the hour %g, the felt %v, the height %v and the size %g", got.Light.Hour, got.Built.Felt, mango.Height, paving.Size)
	}
	expectRestored(t, got)
}

func TestInheritedShadesFollowTheLawn(t *testing.T) {
	violet := read(t, tropical+"[ground]\nlawn = ['#3a3a8a', '#5a4aaa']\nlitter = '#00ff00'").Ground
	if violet.Lush&0xff < violet.Lush>>8&0xff || violet.Dry&0xff < violet.Dry>>8&0xff || violet.Litter != 0x00ff00 {
		t.Errorf("a violet lawn has the shades %v, %v and %v", violet.Lush, violet.Dry, violet.Litter)
	}
	was := must(Named("tropical")).Ground
	if same := read(t, tropical+fmt.Sprintf("ground.lawn = ['%v', '%v']", was.Lawn[0], was.Lawn[1])).Ground; same != was {
		t.Errorf("the same lawn gives %+v", same)
	}
}

func TestAnObstacleNeedNotStandOnItsOrigin(t *testing.T) {
	m := Model{Model: &model.Model{Warnings: []string{model.OffItsFoot}}}
	if sails, bench := m.WarningsAs("sails"), m.WarningsAs("bench"); len(sails) != 0 || len(bench) != 1 {
		t.Errorf("sails get the warnings %q, and a bench %q", sails, bench)
	}
}

func TestWhatHasNoEffectIsWarnedOfOnce(t *testing.T) {
	got := read(t, tropical+`models = {chapel = "kit/post.gltf", gate = "kit/post.gltf"}
species = [{name = "mango", model = "kit/post.gltf", leaf = "#00f", bark = "#0f0", glow = 2}]`)
	said := fmt.Sprint(got.Warnings(), got.Forecast())
	for _, want := range []string{"my.toml:3:", "whatever is given for leaf, bark]", "blocks the way in", "name chapel in landmarks.own"} {
		if !strings.Contains(said, want) {
			t.Errorf("%s does not say %q", said, want)
		}
	}
	saved := must(Restore(got.Files(), true))
	if path := saved.Models("gate")[0].Path; saved.Warnings() != nil || path != "post.gltf" {
		t.Errorf("once saved it warns of %q, and has the model %s", saved.Warnings(), path)
	}
}
