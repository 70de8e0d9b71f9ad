package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/web/webtest"
)

// thinkingTime is left between two gestures. The viewer uses some of it to get ready for the next.
const thinkingTime = time.Second

// A viewing is a running viewer, and what a page of it has.
type viewing struct {
	b       *testing.B
	link    *url.URL
	edition int
	tag     string // of the scene
	next    int    // the hole to try next
}

// view starts the viewer on a course folder, until the benchmark ends.
func view(b *testing.B, program, dir string) *viewing {
	process := exec.CommandContext(b.Context(), program, "view", dir, "--no-open", "-o", b.TempDir())
	out, err := process.StdoutPipe()
	if err == nil {
		process.Stderr = process.Stdout
		err = process.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = process.Wait() }) // it has been killed
	address := regexp.MustCompile(`http://\S+`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if link, err := url.Parse(address.FindString(lines.Text())); err == nil && link.Host != "" {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return &viewing{b: b, link: link, edition: 1, next: 2}
		}
	}
	b.Fatal("the viewer printed no link")
	return nil
}

// ask returns the answer to a request, and whether it succeeded.
func (v *viewing) ask(method, path, body string) ([]byte, bool) {
	address := *v.link
	address.Path, address.RawQuery = path, fmt.Sprintf("%s&have=%s&since=%d", address.RawQuery, v.tag, v.edition-1)
	request, err := http.NewRequestWithContext(v.b.Context(), method, address.String(), bytes.NewBufferString(body))
	if err != nil {
		v.b.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		v.b.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	return answer, err == nil && response.StatusCode == http.StatusOK
}

// fetch gets what an editing page would lack of the scene and of the list of things, and returns its megabytes.
func (v *viewing) fetch() float64 {
	const textStart = 20 // bytes into a GLB file
	file, ok := v.ask(http.MethodGet, "/scene.glb", "")
	if !ok {
		v.b.Fatalf("no scene: %s", file)
	}
	tag := regexp.MustCompile(`"tag":"([^"]+)"`).FindSubmatch(file[textStart:][:binary.LittleEndian.Uint32(file[textStart-8:])])
	v.tag = string(tag[1])
	things, ok := v.ask(http.MethodGet, "/things.json", "")
	if !ok {
		v.b.Fatalf("no things: %s", things)
	}
	return float64(len(file)+len(things)) / 1e6
}

// moveAHole shifts the next hole that has room by 1.5 m, and returns when the request that did so was made.
func (v *viewing) moveAHole() time.Time {
	for ; v.next <= 18; v.next++ {
		for _, by := range []string{"1.5, 0", "-1.5, 0", "0, 1.5", "0, -1.5"} {
			time.Sleep(thinkingTime)
			start := time.Now()
			answer, moved := v.ask(http.MethodPost, "/edit", fmt.Sprintf(`{"verb": "shift", "id": "hole_%02d", "by": [%s], "edition": %d}`, v.next, by, v.edition))
			var result struct{ Edition int }
			if moved && json.Unmarshal(answer, &result) == nil {
				v.edition, v.next = result.Edition, v.next+2
				return start
			}
		}
	}
	v.b.Fatal("no hole can be moved")
	return time.Time{}
}

// timeLoads has the page note the seconds that each of its loads takes.
const timeLoads = `import(new URL("../kit/stage.js", document.querySelector("script[src]").src)).then(({ Stage }) => {
	const load = Stage.prototype.load;
	window.loads = [];
	Stage.prototype.load = async function (...given) {
		const start = performance.now(), shown = await load.apply(this, given);
		loads.push({ start, seconds: (performance.now() - start) / 1000 });
		return shown;
	};
})`

// inABrowser returns the seconds that a page takes to fetch, read and upload a moved hole, with its draw calls left out,
// and the seconds until software WebGL has drawn it in full.
func (v *viewing) inABrowser() (loading, drawn float64) {
	const atRest = `document.querySelector("canvas").ariaBusy === "false"`
	page := webtest.Browser(v.b).Open(v.link.String(), 1280, 720)
	page.ReduceMotion()
	page.Wait(atRest)
	page.Eval(timeLoads, nil)
	v.moveAHole()
	page.Wait("loads.length === 1 && " + atRest)
	page.Eval("(performance.now() - loads[0].start) / 1000", &drawn)
	page.SkipDrawing()
	// A page that edits asks for the things too, so the server is preparing the next base while it loads.
	page.Eval(`document.getElementById("edit-tab").click()`, nil)
	v.moveAHole()
	page.Wait("loads.length === 2")
	page.Eval("loads[1].seconds", &loading)
	return loading, drawn
}

// BenchmarkMovedHole takes a new seed for each run. It times a whole generate, and then a hole of that course that is moved
// in the viewer, from the gesture's request to the last byte of what the page is sent. A browser's share is added to that.
func BenchmarkMovedHole(b *testing.B) {
	program := build(b)
	var (
		whole, moved []cost
		v            *viewing
		first        float64
	)
	for seed := 1; b.Loop(); seed++ {
		took, dir := generate(b, program, "--holes 18", seed)
		whole, v = append(whole, took), view(b, program, dir)
		first = v.fetch()
		for range 3 {
			start := v.moveAHole()
			sent := v.fetch()
			moved = append(moved, cost{time.Since(start).Seconds(), sent})
		}
	}
	loading, drawn := v.inABrowser()
	b.ReportMetric(typical(whole).seconds, "generate-s")
	b.ReportMetric(typical(moved).seconds, "server-s")
	b.ReportMetric(loading, "page-s")
	b.ReportMetric(drawn, "software-drawn-s")
	b.ReportMetric(first, "first-MB")
	b.ReportMetric(typical(moved).megabytes, "most-sent-MB")
	b.ReportMetric((typical(moved).seconds+loading)/typical(whole).seconds, "moved/generate")
}
