package life

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/tools/testenv"
)

var gollyPatterns = flag.String("patterns", "", "compare with bgolly on every file under this `folder`, such as /usr/share/golly/Patterns")

// runGolly runs a file to a generation in bgolly, and returns the RLE that it writes.
func runGolly(t testing.TB, path string, generation int) []byte {
	t.Helper()
	out, algorithm := filepath.Join(t.TempDir(), "out.rle"), "QuickLife"
	if strings.Contains(filepath.Base(path), ".mc") {
		algorithm = "HashLife" // no other reads Macrocell
	}
	bgolly := testenv.Program(t, "bgolly")
	log, err := exec.CommandContext(t.Context(), bgolly, "-a", algorithm, "-q", "-q", "-m", strconv.Itoa(generation), "-o", out, path).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly: %v\n%s", err, log)
	}
	text, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// gollyCells decodes bgolly's output with none of the code under test.
func gollyCells(rle []byte) (cells []image.Point) {
	_, runs, _ := bytes.Cut(rle, []byte("\n"))
	var at image.Point
	count := 0
	for _, c := range bytes.ReplaceAll(runs, []byte("\n"), nil) {
		if '0' <= c && c <= '9' {
			count = 10*count + int(c-'0')
			continue
		}
		for count = max(count, 1); count > 0 && c == 'o'; count-- {
			cells = append(cells, at)
			at.X++
		}
		if at.X += count; c == '$' {
			at = image.Pt(0, at.Y+count)
		}
		count = 0
	}
	return cells
}

func compareWithGolly(t *testing.T, path string, p *Pattern, turns int) {
	t.Helper()
	w, err := p.World()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Advance(t.Context(), w, turns, nil); err != nil {
		t.Fatal(err)
	}
	if got, want := liveShape(w), gollyCells(runGolly(t, path, w.Generation())); !slices.Equal(got, want) {
		t.Errorf("%s, %s: after %d turns our %d cells differ from bgolly's %d", path, ruleWithGrid(w), turns, len(got), len(want))
	}
}

func TestSoupsMatchGolly(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	check := func(name, text string, turns int) {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		compareWithGolly(t, path, p, turns)
	}
	for _, rule := range []string{"B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B1357/S1357", "B013568/S01", "B0123478/S01234678"} {
		for _, grid := range []string{"", ":P70,41", ":T65,40"} {
			if grid != "" && strings.HasPrefix(rule, "B0") {
				continue // Golly imitates B0 on a grid as it does on a plane, and we run the rule itself
			}
			width, height := 20+rng.IntN(40), 20+rng.IntN(20)
			text := fmt.Sprintf("x = %d, y = %d, rule = %s%s\n", width, height, rule, grid)
			for range height {
				for range width {
					text += string("bo"[rng.IntN(2)])
				}
				text += "$\n"
			}
			check("soup.rle", text+"!\n", 100+rng.IntN(100))
		}
	}
	// Near a dead edge, the outcome shows where each format puts its cells.
	check("r.rle", "#CXRLE Pos=-6,2 Gen=3\nx = 3, y = 3, rule = B3/S23:P15,12\nb2o$2o$bo!\n", 25)
	check("r.lif", "#Life 1.05\n#R B3/S23:P15,12\n#P -6 2\n.**\n\n**\n.*\n", 25)
	check("r.mc", "[M2]\n#R B3/S23:P15,12\n$..**$.**$..*$\n4 0 0 0 1\n", 25)
}

// installedPatterns returns the folder of patterns that comes with bgolly.
func installedPatterns(t *testing.T) string {
	bgolly, err := filepath.EvalSymlinks(testenv.Program(t, "bgolly"))
	if err != nil {
		t.Fatal(err)
	}
	for _, place := range []string{"../share/golly/Patterns", "Patterns"} {
		dir := filepath.Join(filepath.Dir(bgolly), place)
		if _, err := os.Stat(dir); err == nil {
			return dir
		}
	}
	testenv.Missing(t, "Golly's patterns are not installed with %s", bgolly)
	return ""
}

// Without -patterns this takes only the small files of Golly's own folder.
func TestGollysPatternFolder(t *testing.T) {
	folder, maxBytes := *gollyPatterns, int64(math.MaxInt64)
	if folder == "" {
		folder, maxBytes = installedPatterns(t), 1500
	}
	// Only these may stop a file from running: its grid, its size, a rule of another family, or its not being a pattern.
	excuse := regexp.MustCompile(`the grid|too large|Generations|non-totalistic|Larger than Life|Wolfram|is multi-state|rule table|zip archive`)
	outcomes := map[string]int{}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) == ".lua" {
			return err
		}
		if info, err := entry.Info(); err != nil || info.Size() > maxBytes {
			return err
		}
		p, err := ReadFile(path)
		if err == nil {
			compareWithGolly(t, path, p, 101)
			outcomes["run"]++
			return nil
		}
		t.Log(err)
		if !excuse.MatchString(err.Error()) {
			t.Errorf("refused: %v", err)
		}
		outcomes[excuse.FindString(err.Error())]++
		return nil
	})
	if err != nil || outcomes["run"] == 0 {
		t.Errorf("no pattern was run: %v", err)
	}
	t.Log(outcomes)
}

// BenchmarkSoupAgainstGolly times the whole job on each side: reading a half-full soup of 4096×4096,
// 1,000 turns, and writing the result. We run it bounded, and bgolly unbounded, which is its faster way.
func BenchmarkSoupAgainstGolly(b *testing.B) {
	const side, turns = 4096, 1000
	soup := NewPlane(Rule{})
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range side * side / (blockSide * blockSide) {
		var cells block
		for y := range cells {
			cells[y] = rng.Uint64()
		}
		soup.put(image.Pt(i%(side/blockSide), i/(side/blockSide)), &cells)
	}
	write := func(w World) string {
		var text bytes.Buffer
		path := filepath.Join(b.TempDir(), "soup.rle")
		if err := WriteRLE(&text, w); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, text.Bytes(), 0o600); err != nil {
			b.Fatal(err)
		}
		return path
	}
	path := write(soup)
	start := time.Now()
	runGolly(b, path, turns)
	golly := time.Since(start)
	for b.Loop() {
		p, err := ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		p.Grid = image.Pt(side, side)
		w, err := p.World()
		if err != nil {
			b.Fatal(err)
		}
		if _, err := Advance(b.Context(), w, turns, nil); err != nil {
			b.Fatal(err)
		}
		write(w)
	}
	b.ReportMetric(golly.Seconds(), "bgolly-s")
	b.ReportMetric(golly.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "times-bgolly")
}
