package viewer

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/web"
)

// twoHoles is thinly planted and has no landmark, which spares a software GPU most of its work.
const twoHoles = `name = "First"
landmarks.count = 0
plants = {trees.density = 0.15, shrubs.density = 0, flowers.density = 0}
[holes]
files = ["sample"]
count = 2
`

// A fixture is a viewer that is being served, and the folder in which it saves.
type fixture struct {
	*Viewer
	t             *testing.T
	link, saveDir string
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func edit(t *testing.T, path, from, to string) {
	t.Helper()
	text := read(t, path)
	if !strings.Contains(text, from) {
		t.Fatalf("%s lacks %q:\n%s", path, from, text)
	}
	write(t, path, strings.Replace(text, from, to, 1))
}

// saveLanes saves a bare course of two holes, and returns its folder. Its hole file draws one warning,
// and the second hole is pinned, so a count of 1 is refused at once.
func saveLanes(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	recipe := course.Recipe{Name: "Lane", Seed: 1, Landmarks: course.LandmarksRecipe{Count: new(0)}}
	file := write(t, filepath.Join(dir, "lane.golf"), lane("One")+"windmill 3\n")
	recipe.Holes.Files = []string{file, file}
	recipe.Site.Size, recipe.Pins = []float64{18, 18}, []course.PinRecipe{{Hole: 2, Tee: []float64{9, 9}}}
	plants := &recipe.Plants
	plants.Trees.Density, plants.Shrubs.Density, plants.Flowers.Density = new(0.0), new(0.0), new(0.0)
	out := filepath.Join(dir, "out")
	c, err := course.Generate(t.Context(), recipe, course.Options{})
	if err == nil {
		_, err = c.Save(t.Context(), out)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func start(t *testing.T, path, saveDir string) *fixture {
	t.Helper()
	v, err := Open(t.Context(), path, Options{SaveDir: saveDir})
	if err != nil {
		t.Fatal(err)
	}
	server, err := web.Listen(web.Options{})
	if err != nil {
		t.Fatal(err)
	}
	key, done := web.NewKey(), make(chan error)
	go func() { done <- v.Serve(t.Context(), server, key) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return &fixture{v, t, server.Link(key), saveDir}
}

func (r *fixture) address(route string) string {
	return strings.Replace(r.link, "/?", "/"+route+"?", 1)
}

func (r *fixture) send(method, address, body string) (status int, answer string) {
	r.t.Helper()
	request, _ := http.NewRequestWithContext(r.t.Context(), method, address, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// post makes a request, which must be answered with a status and with text that holds want.
func (r *fixture) post(route, body string, status int, want string) {
	r.t.Helper()
	if got, answer := r.send(http.MethodPost, r.address(route), body); got != status || !strings.Contains(answer, want) {
		r.t.Fatalf("%s %.80s: status %d, %q; want %d, %q", route, body, got, answer, status, want)
	}
}

// await listens as a page does until the viewer is at rest in a state that meets a condition.
func (r *fixture) await(what string, met func(state) bool) (s state) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), 3*time.Minute)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, r.address("events"), nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if text, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
			s = state{}
			if err := json.Unmarshal([]byte(text), &s); err != nil {
				r.t.Fatal(err)
			}
			if s.Work == nil && met(s) {
				return s
			}
		}
	}
	r.t.Fatalf("%s never came; the state is %+v", what, s)
	return s
}

// after makes a change, and waits for the course that comes of it.
func (r *fixture) after(what string, change func()) state {
	r.t.Helper()
	was := r.edition().number
	change()
	return r.await(what, func(s state) bool { return s.Edition > was })
}

func (r *fixture) tweak(body string) state {
	r.t.Helper()
	return r.after(body, func() { r.post("tweak", body, http.StatusOK, "") })
}

func (r *fixture) awaitFault(want string) {
	r.t.Helper()
	r.await(want, func(s state) bool { return strings.Contains(s.Fault, want) })
}
