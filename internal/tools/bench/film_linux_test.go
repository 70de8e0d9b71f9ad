package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/tools/testenv"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

// BenchmarkFilmAgainstThree films stretches from all through a flight, and has three.js draw moments of
// the same stretches. Our time is the whole command's, with loading and encoding. That of three.js is
// for drawing alone, after a first pass has compiled its shaders and drawn its one shadow map.
func BenchmarkFilmAgainstThree(b *testing.B) {
	const stretches, seconds, fps, peerFrames = 4, 3, 30, 4
	testenv.Program(b, "ffmpeg")
	program := build(b)
	_, dir := generate(b, program, "sample", 1)
	c, err := course.Load(dir)
	if err != nil {
		b.Fatal(err)
	}
	page := webtest.Browser(b).Open(serveThree(b, dir), 1280, 720)
	page.Wait("window.draw")
	var ours, theirs, runs float64
	for b.Loop() {
		for i := range stretches {
			from := c.Flight.Duration() * (float64(i) + 0.5) / stretches
			ours += measure(b, program, "film", dir, "--from", fmt.Sprint(from), "--to", fmt.Sprint(from+seconds),
				"-o", filepath.Join(b.TempDir(), "film.mp4")).seconds
			var moments []float64
			for k := range peerFrames {
				moments = append(moments, from+seconds*(float64(k)+0.5)/peerFrames)
			}
			list, _ := json.Marshal(moments) // finite numbers
			var took float64
			page.Eval(fmt.Sprintf("draw(%s)", list), nil)
			page.Eval(fmt.Sprintf("draw(%s)", list), &took)
			theirs, runs = theirs+took, runs+1
		}
	}
	ourRate, theirRate := runs*seconds*fps/ours, runs*peerFrames/theirs
	b.ReportMetric(ourRate, "frames/s")
	b.ReportMetric(theirRate, "three-frames/s")
	b.ReportMetric(ourRate/theirRate, "x-three")
}

// serveThree installs three.js, and returns the address of a page that draws a course with it.
func serveThree(b *testing.B, courseDir string) string {
	modules := b.TempDir()
	measure(b, testenv.Program(b, "npm"), "install", "--ignore-scripts", "--prefix", modules, "three@0.188.0")
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServerFS(os.DirFS("testdata")))
	routes.Handle("/node_modules/", http.FileServerFS(os.DirFS(modules)))
	routes.Handle("/course.glb", http.FileServerFS(os.DirFS(courseDir)))
	server := httptest.NewServer(routes)
	b.Cleanup(server.Close)
	return server.URL + "/three.html"
}
