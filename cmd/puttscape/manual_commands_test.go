package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/batch/queue/queuetest"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/tools/testenv"
	"github.com/puttscape/puttscape/samples"
)

var fullSize = flag.Bool("full-size", false, "give the manual's courses all their holes, and make the course of each piece of a recipe")

// TestManualCommandsRun types each page's commands into bash, in order, in a folder of the page's own.
// Every line of an sh block is a command, and so is any line of another block that starts with
// puttscape or go. A block that starts with "# NAME" is saved as that file, and any other TOML block
// must be a sound recipe.
//
// These are not run just as they stand:
//
//   - Costly commands get the flags of scaledDown added, which override their own.
//   - Servers listen on a free port of loopback, and end once their link has answered.
//   - nats-server is the one that the tests link, on loopback, and --queue leads there.
//   - The commands of go would build the project again, so they are checked against its source.
//   - gdal_translate is not run. It is too large to install for one line.
func TestManualCommandsRun(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "bash")
	// The README's course is the "out" that the references speak of.
	pages, readme := manual(t), t.TempDir()
	(&reader{dir: readme}).follow(t, pages[0])
	out := filepath.Join(readme, "out")
	checkFolderReference(t, out)

	for _, p := range pages[1:] {
		t.Run(path.Base(p.name), func(t *testing.T) {
			t.Parallel()
			r := &reader{dir: t.TempDir()}
			r.save(t, "my-tree.glb", triangleGLB())
			// A walk-through starts from nothing else.
			if !slices.Contains([]string{"docs/designer.md", "docs/artist.md", "docs/pipeline.md"}, p.name) {
				r.furnish(t, out)
			}
			r.follow(t, p)
		})
	}
}

// scaledDown returns the flags that make a command cheap. A course of a recipe keeps its holes.
func scaledDown(verb, line string) string {
	switch {
	case verb == "generate" && !*fullSize && !regexp.MustCompile(`\.toml|--from|generate out `).MatchString(line):
		return "--holes 3"
	case verb == "batch" && !strings.Contains(line, "--report"):
		return "--seeds 1 --holes 2 --resolution 64x36"
	case verb == "render":
		return "--resolution 64x36"
	case verb == "film":
		return "--resolution 64x36 --fps 0.2"
	case verb == "playtest" && !*fullSize:
		return "--rounds 5"
	}
	return ""
}

// A reader follows one page.
type reader struct {
	dir   string
	queue string // the URL of the page's NATS server
}

func (r *reader) save(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// furnish supplies the files that the references take the reader to have.
func (r *reader) furnish(t *testing.T, out string) {
	if err := os.CopyFS(filepath.Join(r.dir, "out"), os.DirFS(out)); err != nil {
		t.Fatal(err)
	}
	holes := readRepository(t, "samples/holes/sample.golf")
	firstThree := strings.Join(strings.SplitAfter(holes[strings.Index(holes, "begin_hole"):], "end_hole\n")[:3], "")
	for name, content := range map[string]string{
		"my-holes.golf": firstThree, "back-nine.golf": firstThree,
		"park.toml":   "holes.files = ['" + samples.CourseName + "']\n",
		"survey.png":  readRepository(t, "samples/recipes/hillside.png"),
		"plot.dxf":    readRepository(t, "cmd/puttscape/testdata/plot.dxf"),
		"gun.rle":     "x = 3, y = 3\nbo$2bo$3o!\n",
		"emblem.txt":  "* *\n * \n* *\n",
		"my-seat.glb": triangleGLB(),
		"lidar.tif":   string((&grid.Raster{Header: grid.Header{Cols: 2, Rows: 2, North: 48, CellX: 30, CellY: 24}, Heights: []float32{1, 2, 2, 3}}).GeoTIFF()),
	} {
		r.save(t, name, content)
	}
}

// triangleGLB returns the least model that can stand for a plant or a prop.
func triangleGLB() string {
	const words = 4 // bytes, to which a chunk is padded
	text := `{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[-1,0,0],"max":[1,3,0]}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]}`
	text += strings.Repeat(" ", words-len(text)%words)
	number := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{-1, 0, 0, 1, 0, 0, 0, 3, 0}) // floats can always be
	chunks := number(len(text)) + "JSON" + text + number(len(corners)) + "BIN\x00" + string(corners)
	return "glTF" + number(2) + number(3*words+len(chunks)) + chunks
}

func (r *reader) follow(t *testing.T, p manualPage) {
	for _, b := range p.blocks {
		if named := captures(regexp.MustCompile(`^# ([\w-]+\.\w+)\n`), b.text); named != nil {
			r.save(t, named[0], b.text)
		} else if b.language == "toml" {
			r.checkRecipe(t, b.text)
		}
		for line := range strings.Lines(b.text) {
			line = strings.TrimSpace(regexp.MustCompile(`(^|\s)#.*`).ReplaceAllString(line, ""))
			if line != "" && b.language == "sh" || strings.HasPrefix(line, program+" ") || strings.HasPrefix(line, "go ") {
				r.enter(t, line)
			}
		}
	}
}

func (r *reader) checkRecipe(t *testing.T, text string) {
	const name = "piece.toml"
	r.save(t, name, text)
	recipe, err := course.ReadRecipe(filepath.Join(r.dir, name))
	if err == nil {
		_, err = recipe.Files(t.Context())
	}
	if err == nil && *fullSize {
		_, err = course.Generate(t.Context(), recipe, course.Options{})
	}
	if err != nil {
		t.Errorf("%v, in:\n%s", err, text)
	}
}

// enter carries out one command.
func (r *reader) enter(t *testing.T, line string) {
	line = strings.Replace(line, "go run ./cmd/puttscape", program, 1)
	words := strings.Fields(regexp.MustCompile(`^(\w+=\S+ )+`).ReplaceAllString(line, ""))
	switch words[0] {
	case "go":
		checkGoCommand(t, words[1:])
		return
	case "nats-server":
		r.queue = queuetest.Start(t, nil).URL
		return
	}
	if regexp.MustCompile(`[ ="'>][/~]|\.\./`).MatchString(line) {
		t.Fatalf("%s: it names a path outside the page's folder", line)
	}
	verb := ""
	if words[0] == program {
		verb = words[1]
	}
	line = regexp.MustCompile(`--listen[ =]\S+`).ReplaceAllString(line, "--listen 127.0.0.1:0")
	line = regexp.MustCompile(`--queue[ =]\S+`).ReplaceAllString(line, "--queue="+r.queue)
	flags, other := scaledDown(verb, line), regexp.MustCompile(`rsvg-convert|sha256sum|\.mp4`).FindString(line)
	switch {
	case verb == "worker": // which lasts as long as the page
		start(t, r.shell(t, line, flags))
	case verb == "view" || verb == "play":
		t.Run(line, func(t *testing.T) { visit(t, r.shell(t, line, flags)) })
	case other != "": // without that program, only this line is skipped
		t.Run(line, func(t *testing.T) {
			testenv.Program(t, strings.Replace(other, ".mp4", "ffmpeg", 1))
			r.finish(t, line, flags)
		})
	default:
		r.finish(t, line, flags)
	}
}

// finish runs a line to its end. An example should draw not even a warning.
func (r *reader) finish(t *testing.T, line, flags string) {
	printed, err := r.shell(t, line, flags).CombinedOutput()
	if t.Logf("%s, with %q", line, flags); err != nil || bytes.Contains(printed, []byte("warning: ")) {
		t.Errorf("that gives the error %v, and prints:\n%s", err, printed)
	}
}

// shell returns bash, set to run a line with more flags for puttscape. TestMain put that on the PATH.
func (r *reader) shell(t *testing.T, line, flags string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", program+`() { exec `+program+` "$@" `+flags+"; }\n"+line)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "NATS_") })
	cmd.Dir, cmd.Env = r.dir, append(cmd.Env, "SLURM_ARRAY_TASK_ID=1")
	return cmd
}

// start runs a command until the test ends, which it must not end before.
func start(t *testing.T, cmd *exec.Cmd) {
	cmd.Stderr = t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := cmd.Wait(); t.Context().Err() == nil {
			t.Errorf("%s ended by itself: %v", cmd.Args[len(cmd.Args)-1], err)
		}
	}()
	t.Cleanup(func() { <-ended })
}

// visit starts a server, and follows the link that it prints for this machine.
func visit(t *testing.T, cmd *exec.Cmd) {
	printed, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, cmd)
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if link := regexp.MustCompile(`http://127\.0\.0\.1:\d+/\S*`).FindString(lines.Text()); link != "" {
			reply, err := http.Get(link)
			if err != nil {
				t.Fatal(err)
			}
			if _ = reply.Body.Close(); reply.StatusCode != http.StatusOK {
				t.Errorf("its link gives %s", reply.Status)
			}
			return
		}
	}
	t.Error("it printed no link")
}

// checkGoCommand sees that a command's packages, tests and flags are in the source.
func checkGoCommand(t *testing.T, words []string) {
	var source string
	for _, word := range words {
		if dir, ok := strings.CutPrefix(word, "./"); ok && source == "" {
			if source = goSource(t, strings.Replace(dir, "...", "*", 1), "*.go"); source == "" {
				t.Errorf("go %s: there is no package %s", words, word)
			}
		}
	}
	if slices.Contains([]string{"run", "install"}, words[0]) && !strings.Contains(source, "\nfunc main() {") {
		t.Errorf("go %s: that is not a program", words)
	}
	ofGo := []string{"v", "count", "benchtime", "benchmem", "cpu", "cpuprofile", "memprofile", "race", "timeout", "fuzztime", "p", "gcflags"}
	for i, word := range words {
		name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch kind := map[string]string{"run": "Test", "bench": "Benchmark", "fuzz": "Fuzz"}[name]; {
		case !isFlag(word) || slices.Contains(ofGo, name):
		case kind != "" && words[0] == "test" && i+1 < len(words):
			pattern, _, _ := strings.Cut(strings.Trim(words[i+1], `'"`), "/")
			functions := captures(regexp.MustCompile(`(?m)^func (`+kind+`\w*)`), source)
			if pattern != "^$" && !slices.ContainsFunc(functions, regexp.MustCompile(pattern).MatchString) {
				t.Errorf("go %s: nothing matches %s", words, pattern)
			}
		case !regexp.MustCompile(`flag\.\w+\([^"\n]*"` + name + `"`).MatchString(source):
			t.Errorf("go %s: there is no flag %s", words, word)
		}
	}
}
