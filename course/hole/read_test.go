package hole

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/geom"
)

// The parts of a plain hole: a level lane, a ramp and a green.
const (
	lane  = "tile 1 4  -0.6 0 4  0.6 0 4  0.6 0 1  -0.6 0 1   0 0 2 0\n"
	ramp  = "tile 2 4  -0.6 0 1  0.6 0 1  0.6 0.25 0  -0.6 0.25 0   1 0 3 0\n"
	green = "tile 3 4  -0.6 0.25 0  0.6 0.25 0  0.6 0.25 -2  -0.6 0.25 -2   2 0 0 0\n"
	tee   = "tee 1  0 0 3.5\n"
	cup   = "cup 3  0.1 0.25 -1\n"
	plain = lane + ramp + green + tee + cup
	clean = "course \"Old Café\" 1\nbegin_hole\nname \"Up a Bit\"\npar 3\n" + plain + "end_hole\n"
)

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func plainHole() Hole {
	return Hole{Tee: v(0, 0, 3.5), TeeTile: 1, Cup: v(0.1, 0.25, -1), CupTile: 3, Tiles: []Tile{
		{ID: 1, Surface: Grass, Vertices: []geom.Vec3{v(-.6, 0, 4), v(.6, 0, 4), v(.6, 0, 1), v(-.6, 0, 1)}, Neighbours: []int{0, 0, 2, 0}},
		{ID: 2, Surface: Grass, Vertices: []geom.Vec3{v(-.6, 0, 1), v(.6, 0, 1), v(.6, .25, 0), v(-.6, .25, 0)}, Neighbours: []int{1, 0, 3, 0}},
		{ID: 3, Surface: Grass, Vertices: []geom.Vec3{v(-.6, .25, 0), v(.6, .25, 0), v(.6, .25, -2), v(-.6, .25, -2)}, Neighbours: []int{2, 0, 0, 0}},
	}}
}

func cleanFile() File {
	h := plainHole()
	h.Name, h.Par = "Up a Bit", 3
	return File{Name: "Old Café", Holes: []Hole{h}}
}

// swap replaces pairs of old and new text, each of which must be there.
func swap(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic("no " + pairs[i] + " in the text")
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

// parse reads a text that must have no errors, and exactly the warnings that match some patterns.
func parse(t *testing.T, text string, warnings ...string) File {
	t.Helper()
	f, err := Parse("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	wantFaults(t, f.Warnings, warnings)
	for _, h := range f.Holes {
		if err := h.Validate(); err != nil {
			t.Errorf("the hole is not valid: %v", err)
		}
	}
	f.Warnings = nil
	return f
}

func wantFaults(t *testing.T, got Faults, patterns []string) {
	t.Helper()
	if len(got) != len(patterns) {
		t.Fatalf("got %d faults, want %d:\n%v", len(got), len(patterns), got)
	}
	for i, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(got[i].String()) {
			t.Errorf("fault %q does not match %q", got[i], pattern)
		}
	}
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) < 1e-9 })); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func inUTF16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func savedForms() map[string]string {
	return map[string]string{
		"clean":               clean,
		"spellings":           swap(clean, "-0.6", "-.6", " 4  0.6", " +4  6e-1", "0.25", "0.25f", "par 3", "par 3.0"),
		"typeset minus":       swap(clean, "-0.6", "−0.6"),
		"tabs and blanks":     swap(clean, "  ", "\t \u00a0", "\n", " \n\n"),
		"CRLF":                swap(clean, "\n", "\r\n"),
		"CR":                  swap(clean, "\n", "\r"),
		"no final newline":    strings.TrimSpace(clean),
		"final NUL":           clean + "\x00",
		"byte-order mark":     "\uFEFF" + clean,
		"UTF-16":              inUTF16(clean),
		"Windows-1252":        swap(clean, `"Old Café"`, "\x93Old Caf\xe9\x94"),
		"letter case":         swap(clean, "tile", "TILE", "begin_hole", "Begin_Hole", "name", "Name", "cup", "cUP"),
		"curly quotes":        swap(clean, `"Up a Bit"`, "“Up a Bit”", `"Old Café"`, "‘Old Café’"),
		"no quotes":           swap(clean, `"`, ""),
		"no space by a name":  swap(clean, `name "`, `name"`),
		"comments":            "# tile 9\n" + swap(clean, "par 3\n", "par 3# tee 1 0 0 0\n// cup 1 0 0 0\n"),
		"one line":            swap(clean, "\n", " "),
		"one line, no quotes": swap(clean, "\n", " ", `"`, ""),
		"a word a line":       strings.Join(strings.Fields(clean), "\n"),
		"lists with commas":   swap(clean, "0 0 3.5", "0, 0, 3.5", "0.1 0.25 -1", "0.1,0.25,-1"),
		"records reordered":   swap(clean, tee+cup, "", "par 3\n", cup, ramp, tee+ramp+"par 3\n"),
		"no wrappers":         swap(clean, "begin_hole\n", "", "end_hole\n", ""),
		"name above wrapper":  swap(clean, "begin_hole\n", "", "par 3\n", "par 3\nbegin_hole\n"),
	}
}

func TestSavedFormsReadAsTheCleanFile(t *testing.T) {
	for name, text := range savedForms() {
		t.Run(name, func(t *testing.T) { same(t, cleanFile(), parse(t, text)) })
	}
}

func TestWhatIsNotARecordIsPassedOverWithAWarning(t *testing.T) {
	for name, c := range map[string]struct{ text, warning string }{
		"title":               {"My first course\n" + clean, `^f:1:1: .*"My"`},
		"title with numbers":  {"18 holes, par 54\n" + clean, `^f:1:1: .*"18"`},
		"title of keywords":   {"Tee time for the cup final\n" + clean, `^f:1:1: .*"Tee"`},
		"unknown record":      {swap(clean, tee, "wind 3\n 4 5\n"+tee), `^f:8:1: "wind" is not a known record`},
		"unknown in a line":   {swap(clean, tee, "wind 3 4 "+tee, "\n", " "), `^f:1:\d+: "wind"`},
		"misspelt record":     {swap(clean, tee, "surfce 2 sand\n"+tee), `^f:8:1: "surfce" .*did you mean surface\?$`},
		"record run together": {swap(clean, tee, "par=3\n"+tee), `^f:8:1: "par=3" .*put spaces after par `},
		"foreign comment":     {swap(clean, tee, "; tee 2 0 0 0\n"+tee), `^f:8:1: ";"`},
		"wrong count":         {swap(clean, `" 1`, `" 9`), `^f:1:1: .*says 9 holes, but the file has 1`},
		"no end_hole":         {swap(clean, "end_hole", ""), `^f:2:1: .*no end_hole`},
		"open quote":          {swap(clean, `Bit"`, "Bit"), `^f:3:1: .*no closing`},
		"decimal commas":      {swap(clean, ".", ","), `^f:5:11: commas`},
		"tile twice":          {swap(clean, ramp, ramp+ramp), `^f:7:1: tile 2 repeats line 6`},
	} {
		t.Run(name, func(t *testing.T) { same(t, cleanFile(), parse(t, c.text, c.warning)) })
	}
}

func TestNamesKeepTheirText(t *testing.T) {
	for typed, want := range map[string]string{
		`"Hole #3"`:                "Hole #3",
		`"The "Big" One"`:          `The "Big" One`,
		`"The “Big” One" # remark`: "The “Big” One",
		`“Devil’s Elbow”`:          "Devil’s Elbow",
		`Par for the Course`:       "Par for the Course",
		`Hole #3`:                  "Hole #3",
		`#1 Opener # remark`:       "#1 Opener",
		"Opener\n#2 is next":       "Opener",
		`Tea Cup 2`:                "Tea Cup 2",
		`"tile 1 4 0 0 0"`:         "tile 1 4 0 0 0",
		`""`:                       "",
	} {
		same(t, want, parse(t, "name "+typed+"\n"+plain).Holes[0].Name)
	}
}

func TestHolesWithNoWrappersPartWhereARecordRepeats(t *testing.T) {
	renumber := strings.NewReplacer("tile 1", "tile 7", "tee 1", "tee 7", "1 0 3 0", "7 0 3 0").Replace
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"repeated id":           {plain + plain + plain, []string{"/0/3", "/0/3", "/0/3"}},
		"second tee":            {plain + tee + cup + lane + ramp + green, []string{"/0/3", "/0/3"}},
		"a new id comes first":  {plain + renumber(plain), []string{"/0/3", "/0/3"}},
		"all ids are new":       {plain + "tile 9 3 0 0 0 2 0 0 0 0 -2 0 0 0\ntee 9 1 0 -.2\ncup 9 .2 0 -1\n", []string{"/0/3", "/0/1"}},
		"tiles after the cup":   {tee + cup + lane + ramp + green + plain, []string{"/0/3", "/0/3"}},
		"name first, par last":  {"name A\n" + plain + "par 2\nname B\n" + plain + "par 4\n", []string{"A/2/3", "B/4/3"}},
		"only the second named": {plain + "\nname B\npar 4\n" + plain, []string{"/0/3", "B/4/3"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, h := range parse(t, c.text).Holes {
				got = append(got, fmt.Sprintf("%s/%d/%d", h.Name, h.Par, len(h.Tiles)))
			}
			same(t, c.want, got)
		})
	}
}

func TestPortalsPairUpInFileOrderAndSurfacesCoverTiles(t *testing.T) {
	want := plainHole()
	want.Tiles[0].Surface, want.Tiles[0].Target = Transporter, 3
	want.Tiles[1].Surface = Sand
	want.Tiles[2].Surface, want.Tiles[2].Target = Transporter, 1
	same(t, want, parse(t, "SURFACE 2 Sand\n"+swap(plain, "tile 1", "portal 1", "tile 3", "portal 3")).Holes[0])
	same(t, want, parse(t, plain+"surface 1 transporter 3 surface 3 transporter 1 surface 2 sand").Holes[0])
	same(t, plainHole(), parse(t, swap(plain, "tile 2", "portal 2"), "portal 2 has no partner").Holes[0])
}

const block = `begin_object
poly 3  0 0 0  0.4 0 0  0 0.1 0   1 0.5 0
bbox 4  0 0 0  0.4 0 0  0.4 0 -0.1  0 0 -0.1
intersect 1
transformation static translate 0.2 0 2
transformation static rotate 90 0 1 0
end_object
`

func TestAnObjectIsTurnedAndThenShifted(t *testing.T) {
	want := []Object{{
		Faces:   []Face{{[]geom.Vec3{v(.2, 0, 2), v(.2, 0, 1.6), v(.2, .1, 2)}, [3]float64{1, .5, 0}}},
		Outline: []geom.Vec3{v(.2, 0, 2), v(.2, 0, 1.6), v(.1, 0, 1.6), v(.1, 0, 2)},
		Tiles:   []int{1},
	}}
	same(t, want, parse(t, plain+block).Holes[0].Objects)
	same(t, want, parse(t, plain+swap(block, "intersect 1\n", "", "0.4 0 0  0.4 0 -0.1  0 0 -0.1", "0 0 -0.1  0.4 0 -0.1  0.4 0 0")).Holes[0].Objects)
	same(t, want, parse(t, plain+swap(block, "1 0.5 0", "255 127.5 0"), "from 0 to 255").Holes[0].Objects)
	same(t, want, parse(t, plain+swap(block, "end_object", "transformation dynamic rotate 5 0 1 0\nend_object"), "is ignored").Holes[0].Objects)
	same(t, []int{1, 2}, parse(t, plain+swap(block, "0.2 0 2", "0.2 0 1.2")).Holes[0].Objects[0].Tiles)
	same(t, 5, len(parse(t, plain+swap(block, "poly", "#"), "no poly").Holes[0].Objects[0].Faces))
	flat := parse(t, plain+swap(block, "bbox", "#", "0 0.1 0", "0 0.1 -0.1"), "no bbox").Holes[0].Objects[0]
	same(t, 0.02, geom.Plan(flat.Outline).Area())
}

func refused(t *testing.T, text string, patterns ...string) {
	t.Helper()
	_, err := Parse("f", []byte(text))
	faults, ok := errors.AsType[Faults](err)
	if !ok {
		t.Fatalf("got %v, want faults", err)
	}
	wantFaults(t, faults, patterns)
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for name, c := range map[string]struct{ text, fault string }{
		"number missing":    {swap(plain, "0.25 0   1", "0   1"), `^f:2:1: tile 2 is missing 1 number`},
		"number too many":   {swap(plain, "3.5", "3.5 7"), `^f:4:16: tee has too many numbers`},
		"cut short":         {lane + ramp + green + tee + "cup 3 0.1", `^f:5:1: cup is missing 2 numbers`},
		"NaN":               {swap(plain, "3.5", "NaN"), `^f:4:12: "NaN" is not a number`},
		"infinity":          {swap(plain, "3.5", "-1e999"), `^f:4:12: "-1e999" is not a number`},
		"hexadecimal":       {swap(plain, "3.5", "0x1p2"), `^f:4:12: "0x1p2" is not a number`},
		"letter for digit":  {swap(plain, "0 0 3.5", "O 0 3.5"), `^f:4:8: "O" is not a number`},
		"comma or list":     {swap(plain, "0 0 3.5", "0,0 3.5"), `^f:4:8: the comma in "0,0" is ambiguous`},
		"comma or thousand": {swap(plain, "3.5", "3,500"), `^f:4:12: .*decimals or thousands`},
		"fractional id":     {swap(plain, "1 0 3 0", "1 0 3.5 0"), `^f:2:60: .*whole number`},
		"no tee":            {"\n" + swap(plain, tee, ""), `^f:2:1: .*no tee`},
		"no cup":            {swap(clean, cup, ""), `^f:2:1: .*no cup`},
		"two tees":          {swap(clean, tee, tee+"tee 1 0 0 2\n"), `^f:9:1: .*tee already, on line 8`},
		"id used twice":     {swap(clean, tee, swap(ramp, "0.25", "0.3")+tee), `^f:8:1: .*tile 2 already, on line 6`},
		"id 0":              {plain + "tile 0 3 5 0 0 6 0 0 5 0 -1 0 0 0", `^f:6:6: .*1 or more`},
		"unknown surface":   {plain + "surface 2 lava", `^f:6:11: "lava" is not a surface`},
		"surface of none":   {plain + "surface 8 sand", `^f:6:9: .*tile 8`},
		"no target":         {plain + "surface 2 transporter", `^f:6:1: surface is missing 1 number`},
		"own target":        {plain + "surface 2 transporter 2", `^f:6:23: .*leads to itself`},
		"no axis":           {plain + swap(block, "90 0 1 0", "90 0 0 0"), `^f:11:33: .*no axis`},
		"empty":             {"# nothing\n", `^f:1:1: the file holds no hole`},
		"binary":            {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", `^f:1:1: this is not a text file`},
		"too wide":          {swap(plain, " -2", " -200"), `^f:3:1: .*204 m across, past the limit of 200 m`},
		"too many corners":  {plain + "tile 4 1000000 0 0 0", `^f:6:8: .*limit of 128`},
		"too large a file":  {strings.Repeat(" ", MaxFileSize+1), `limit of 16 MB`},
		"too many records":  {strings.Repeat("par 2\n", maxRecords+1), `^f:200001:1: .*limit of 200000`},
		"too many tiles":    {strip(maxTiles + 1), `^f:5001:1: .*limit of 5000`},
	} {
		t.Run(name, func(t *testing.T) { refused(t, c.text, c.fault) })
	}
}

// strip returns a straight hole of n narrow tiles.
func strip(n int) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		a, b := float64(i-1)*0.03, float64(i)*0.03
		fmt.Fprintf(&text, "tile %d 4 %.2f 0 0 %.2f 0 0 %.2f 0 -1 %.2f 0 -1 0 %d 0 %d\n", i, a, b, b, a, (i+1)%(n+1), i-1)
	}
	return text.String() + "tee 1 0.01 0 -0.5\ncup 7 0.19 0 -0.5\n"
}

func TestAHoleAtTheLimitOfTilesIsRead(t *testing.T) {
	same(t, maxTiles, len(parse(t, strip(maxTiles)).Holes[0].Tiles))
}

func TestEveryFaultIsListedOnceAndInOrder(t *testing.T) {
	text := swap(clean, "0.25 0   1", "0   1", cup, "") + swap(clean, "3.5", "9", "-2   2", "x   2")
	refused(t, text, `^f:2:1: .*no cup`, `^f:6:1: tile 2 is missing`, `^f:16:59: "x"`, `^f:17:1: the tee is over no tile`)
	_, err := Parse("f", []byte(text))
	faults, _ := errors.AsType[Faults](err)
	same(t, [][2]int{{1, 2}, {2, 0}}, [][2]int{{faults[1].Hole, faults[1].Tile}, {faults[2].Hole, faults[2].Tile}})
}

func TestAFloodOfFaultsIsCutShort(t *testing.T) {
	_, err := Parse("f", []byte(strings.Repeat("begin_hole end_hole\n", maxFaults+7)))
	if faults, _ := errors.AsType[Faults](err); len(faults) != maxFaults+1 || faults[maxFaults].Message != "and 7 more" {
		t.Errorf("got %d faults", len(faults))
	}
}
