package life

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var glider = []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}

var gliderFiles = map[string]string{
	"RLE":                    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
	"RLE with comments":      "#N Glider\n\n#C x = 9\nx=3,y=3\n#C after the header\nbo$\n#C among the rows\n2bo$3o! 2 words\nand more",
	"RLE broken anywhere":    "X = 3 Y = 3 Rule = life\n b o $ 2\nbo$3\no\n!",
	"RLE with a wrong size":  "x = 0, y = 99999999999999999999\nbo$2bo$3o!",
	"RLE with no header":     "bo$2bo$3o!",
	"RLE in capitals":        "x = 3, y = 3, rule = 23/3\n.A$2.A$3A!",
	"RLE with marked cells":  "x = 3, y = 3\nbx$2by$3o!",
	"RLE off a web page":     "x\u00a0=\u00a03,\u00a0y = 3\n\u00a0bo$2bo$3o!\u00a0",
	"RLE with a position":    "#CXRLE Pos=-70,1377 Gen=0\nx = 3, y = 3\nbo$2bo$3o!",
	"cells":                  "!Name: Glider\n!\n.O.\n..O\nOOO\n",
	"cells with short rows":  "\n.O\n..O  \nOOO\n\n!the end",
	"Life 1.05":              "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
	"Life 1.05 with a blank": "#Life 1.05\n#R 23/3\n#P\n.*\n\n..*\n***\n",
	"Life 1.06":              "#Life 1.06\n0 -1\n1\t0\n-1 1\n 0  1\n+1 1\n1 1\n",
	"Life 1.06 unmarked":     "1 0\n2 1\n0 2\n1 2\n2 2",
	"plain":                  " *\n  *\n***",
	"Macrocell":              "[M2] (golly 3.3)\n#R B3/S23\n$$..*$...*$.***$\n4 0 1 0 0\n5 0 0 2 0\n",
}

// shape returns cells moved to start at the origin.
func shape(bounds image.Rectangle, cells []image.Point) []image.Point {
	for i := range cells {
		cells[i] = cells[i].Sub(bounds.Min)
	}
	return cells
}

func gzipped(text []byte) []byte {
	var b bytes.Buffer
	z, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = z.Write(text)
	_ = z.Close()
	return b.Bytes()
}

func TestEveryFormatAsEveryEditorSavesIt(t *testing.T) {
	for name, text := range gliderFiles {
		utf16 := []byte{0xff, 0xfe}
		for _, c := range text {
			utf16 = append(utf16, byte(c), byte(c>>8))
		}
		for form, data := range map[string][]byte{
			"as it is": []byte(text), "gzipped": gzipped([]byte(text)), "UTF-16": utf16,
			"CRLF": []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")),
			"CR":   []byte(strings.ReplaceAll(text, "\n", "\r")),
		} {
			p, err := Parse("glider", data)
			if err != nil {
				t.Errorf("%s, %s: %v", name, form, err)
			} else if got := shape(p.Bounds(), slices.Collect(p.Cells())); !slices.Equal(got, glider) || p.Rule != (Rule{}) || p.Warnings != nil {
				t.Errorf("%s, %s: got %v under %v, %v", name, form, got, p.Rule, p.Warnings)
			}
		}
	}
}

func TestRuleSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B3/S23":  {"B3/S23", "b3/s23", "23/3", "S23/B3", "Life", "LIFE", "b3s32", "s23b3", "B3_S23", " B3 / S23 ", "B3/23", "23/B3"},
		"B2/S":    {"B2/S", "B2", "/2", "S/B2", "B2/", "Seeds"},
		"B/S0128": {"S0128", "0128/", "B/S8210"},
	} {
		for _, s := range spellings {
			if r, err := ParseRule(s); err != nil || r.String() != want {
				t.Errorf("%q: got %v, %v; want %s", s, r, err, want)
			}
		}
	}
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	rule := func(r string) string { return "#C\nx = 1, y = 1, rule = " + r + "\no!" }
	for text, want := range map[string]string{
		rule("345/2/4"):                       "f:2:22: the rule \"345/2/4\" is a multi-state Generations rule",
		rule("B2/S/C3"):                       "Generations",
		rule("B2-a/S12"):                      "is non-totalistic",
		rule("B3_S23-a4ei6"):                  "is non-totalistic",
		rule("B2/S34H"):                       "hexagonal",
		rule("B13/S012V"):                     "von Neumann",
		rule("B39/S23"):                       "counts 9",
		rule("R5,C0,M1,S34..58,B34..45,NM"):   "Larger than Life",
		rule("MAPARYXfhZofugWaH7oaIDogBZofu"): "MAP rule",
		rule("W22"):                           "Wolfram",
		rule("LifeHistory:T31,20"):            "\"LifeHistory\" is multi-state",
		rule("Langtons-Ant"):                  "\"Langtons-Ant\" is unknown",
		rule("B3/S23:K40*,20"):                "Klein bottle",
		rule("B3/S23:C40,20"):                 "cross-surface",
		rule("B3/S23:S30"):                    "sphere",
		rule("B3/S23:T30+7,20"):               "shifted torus",
		rule("B3/S23:T0,68"):                  "tube",
		rule("B3/S23:P32769,1"):               "past the limit",
		"x=5,y=1,rule=Life:P4,4\n5o!":         "f:1:1: the pattern runs past its grid of 4×4",
		"x = 3, y = 1\n2oB!":                  "f:2:3: unexpected 'B'; it marks a state",
		"x = 3, y = 1\n2opA!":                 "f:2:3: unexpected 'p'; it marks a state",
		"x = 3, y = 1\n2o?!":                  "f:2:3: unexpected '?'",
		"x = 3, y = 1\n2o12":                  "cut short",
		"x = 3, y = 1\no\nx = 3, y = 1\no!":   "f:3:1: a second header",
		"x = three\n3o!":                      "f:1:1: the header should read",
		"#CXRLE Pos=1\nx=1,y=1\no!":           "not a position",
		"#CXRLE Gen=-1\nx=1,y=1\no!":          "the generation \"-1\"",
		"x=1,y=1\n9999999999o!":               "too large",
		"x=1,y=1\n99999999999999999999999bo!": "too large",
		"#Life 1.06\n0 0\n1 2 3":              "f:3:1: \"1 2 3\" is not a position",
		"#Life 1.06\n0 9999999999999999999":   "too large",
		"#Life 1.05\n#R 23/3/4\n*":            "f:2:4: the rule",
		"#R 23/3/4\n*":                        "f:1:4: the rule",
		"!Rule: B2-a/S12\nO":                  "non-totalistic",
		"*\n\t*":                              "f:2:1: a tab",
		". O .":                               "f:1:2: this row has both dots and spaces",
		"* *\n*é*":                            "f:2:2: unexpected 'é'",
		"[M2]\n1 0 2 0 0":                     "multi-state",
		"[M2]\n*$\n5 1 0 0 0":                 "f:3:1: 1 is not an earlier node of level 4",
		"[M2]\n*********$":                    "only 8×8",
		"#MCell 4.20\n#RULE 345/2/4":          "Generations",
		"#MCell 4.20\n#RULE 23/3":             "MCell files are not read",
		"PK\x03\x04":                          "zip archive",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIH": "not a text file",
		string(gzipped([]byte("3o!"))[:15]):   "damaged or cut short",
		"":                                    "holds no pattern",
		"#C only a comment":                   "holds no pattern",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestSmallFilesCannotClaimMuchMemory(t *testing.T) {
	tree := "[M2]\n*$\n"
	for level := 4; level < 40; level++ {
		tree += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	megabyte := gzipped(bytes.Repeat([]byte("b"), 1<<20))
	leaves := "[M2]\n" + strings.Repeat("$\n", maxNodes+1)
	for _, data := range [][]byte{[]byte(tree), []byte(leaves), bytes.Repeat(megabyte, MaxFileSize>>20+1)} {
		if _, err := Parse("f", data); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v, want a refusal that names a limit", err)
		}
	}
	if err := WriteCells(io.Discard, mustWorld(t, "o99999$99999bo!")); err == nil {
		t.Error("a picture of 10 GB was written")
	}
}

func TestUnfinishedRLEGetsAWarning(t *testing.T) {
	if p, err := Parse("f", []byte("x=3,y=1\n3o")); err != nil || len(p.Warnings) != 1 || p.Bounds().Dx() != 3 {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestPlacingOnAGrid(t *testing.T) {
	for text, want := range map[string]image.Point{
		"x=3,y=1\n3o!":                       {4, 3},
		"x=4,y=2\n3o!":                       {3, 2},
		"x=0,y=0\n3o!":                       {0, 0},
		"#CXRLE Pos=-5,2\nx=3,y=1\n3o!":      {0, 5},
		"#CXRLE Pos=900,2\nx=3,y=1\n3o!":     {4, 3},
		"#Life 1.06\n0 0":                    {5, 3},
		"\n\n\n\n\n\n         *\n":           {9, 6},
		"*         \n\n\n\n\n\n          \n": {0, 0},
	} {
		p, err := Parse("f", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		p.Grid = image.Pt(10, 7)
		if w, err := p.World(); err != nil || liveBounds(w).Min != want {
			t.Errorf("%q: got %v, %v; want %v", text, liveBounds(w).Min, err, want)
		}
	}
	p, _ := Parse("f", []byte("11o!"))
	p.Grid = image.Pt(10, 7)
	if _, err := p.World(); err == nil || !strings.Contains(err.Error(), "11×1") {
		t.Errorf("got %v, want the pattern's size", err)
	}
}

// checkReadsBack fails unless a world that is written and read again has the same future.
func checkReadsBack(t *testing.T, w World) {
	t.Helper()
	var rle bytes.Buffer
	if err := WriteRLE(&rle, w); err != nil {
		t.Fatal(err)
	}
	if back := mustWorld(t, rle.String()); !maps.Equal(centred(back), centred(w)) || back.Generation() != w.Generation() || ruleWithGrid(back) != ruleWithGrid(w) {
		t.Fatalf("reads back otherwise:\n%s", &rle)
	}
}

// centred returns a world's cells in Golly's coordinates.
func centred(w World) plain {
	cells, middle := plain{}, image.Point{}
	if g, ok := w.(*Grid); ok {
		middle = g.Bounds().Size().Div(2)
	}
	for c := range w.Cells() {
		cells[c.Sub(middle)] = true
	}
	return cells
}

func TestWrittenFilesReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for trial := range 100 {
		rule := newRule(randomCounts(rng))
		grid, _ := NewGrid(3+rng.IntN(150), 3+rng.IntN(9), []Edges{Dead, Border, Wrap}[trial%3], rule)
		for _, w := range []World{grid, NewPlane(rule)} {
			sow(w, image.Rect(-70, -3, rng.IntN(150), 12), rng.Float64()*rng.Float64(), rng)
			mustStep(t, w, trial%2)
			checkReadsBack(t, w)
			var cells bytes.Buffer
			if err := WriteCells(&cells, w); err != nil {
				t.Fatal(err)
			}
			back := mustWorld(t, cells.String())
			if !slices.Equal(liveShape(back), liveShape(w)) || ruleWithGrid(back) != ruleWithGrid(w) || w == grid && !maps.Equal(centred(back), centred(w)) {
				t.Fatalf("reads back otherwise:\n%s", &cells)
			}
		}
	}
}

func liveShape(w World) []image.Point { return shape(liveBounds(w), slices.Collect(w.Cells())) }

func FuzzParse(f *testing.F) {
	for _, text := range gliderFiles {
		f.Add([]byte(text))
	}
	f.Add([]byte("#CXRLE Pos=-2,-2 Gen=7\nx=3,y=1,rule=B03/S23:T5,4\n3o!"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse("f", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("the error names no place: %v", err)
			}
			return
		}
		if len(p.cells.blocks) > 100 || p.Grid.X*p.Grid.Y > 1e6 {
			return // sound, but slow
		}
		w, err := p.World()
		if err != nil {
			t.Fatal(err)
		}
		checkReadsBack(t, w)
		mustStep(t, w, 2)
	})
}
