package export

import (
	"bytes"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/format/video"
)

func stagedFilm(t testing.TB, options FilmOptions) *film {
	t.Helper()
	f, err := newFilm(staged(t).course, video.AsMP4, options)
	if err != nil {
		t.Fatal(err)
	}
	f.stage = &stage{course: f.course, built: staged(t).scene}
	return f
}

func TestFilmsOfStretchesThatMeetShareNoFrame(t *testing.T) {
	for want, options := range map[int]FilmOptions{3: {From: 0.1, To: 0.4, FPS: 10}, 30: {To: 1}, 1: {From: 2, To: 2.001}, 4: {To: 0.31, FPS: 10}} {
		if f, err := newFilm(staged(t).course, video.AsMP4, options); err != nil || f.frames != want {
			t.Errorf("%+v gives %+v and %v, not %d frames", options, f, err, want)
		}
	}
}

func TestACaptionFadesInOverItsHoleAlone(t *testing.T) {
	f := stagedFilm(t, FilmOptions{Width: 160, Height: 90, FPS: 10})
	change := func(time float64) (sum int) {
		var pictures [2]*image.RGBA
		for i := range pictures {
			var err error
			f.NoCaptions, f.From = i == 0, time
			if pictures[i], err = f.frame(t.Context(), 0, image.Pt(f.Width, f.Height)); err != nil {
				t.Fatal(err)
			}
		}
		for i, a := range pictures[0].Pix {
			sum += int(max(a, pictures[1].Pix[i]) - min(a, pictures[1].Pix[i]))
		}
		return sum
	}
	hole := f.course.Flight.Shots[1]
	before, fading, full, after := change(hole.Start-0.1), change(hole.Start+0.2), change(hole.Start+1), change(hole.End+0.1)
	if before != 0 || fading == 0 || full < 2*fading || after != 0 {
		t.Errorf("the caption changes the picture by %d, %d, %d and %d", before, fading, full, after)
	}
}

// A heapReel notes the live heap as each frame arrives.
type heapReel struct {
	video.Writer
	heap []uint64
}

func (r *heapReel) Add(*image.RGBA) error {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	r.heap = append(r.heap, stats.HeapAlloc)
	return nil
}

func TestAFilmKeepsNoFrames(t *testing.T) {
	// The camera hardly moves, so that only what piles up with each frame shows.
	const frames, frameBytes = 12, 4 * 900 * 506
	f := stagedFilm(t, FilmOptions{Width: 900, Height: 506, FPS: 240, To: frames / 240.0})
	var out heapReel
	if err := f.shoot(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	if growth := int(out.heap[frames-1]) - int(max(out.heap[1], out.heap[2])); growth > 4*frameBytes {
		t.Errorf("the heap grew by %d bytes in %d frames", growth, frames)
	}
}

func TestAnInterruptedFilmLeavesTheEarlierOne(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "film.gif")
	if err := os.WriteFile(path, []byte("earlier"), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Film(ctx, staged(t).course, path, FilmOptions{To: 1, Width: 32, Height: 18, Progress: func(done, _ int) {
		if done == 2 {
			cancel()
		}
	}})
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(path); !errors.Is(err, context.Canceled) || len(entries) != 1 || !bytes.Equal(data, []byte("earlier")) {
		t.Errorf("the error is %v, the folder holds %v and the film %d bytes", err, entries, len(data))
	}
}

// BenchmarkFilm draws 1280×720 frames of an 18-hole course, in short runs from all through its flight.
func BenchmarkFilm(b *testing.B) {
	c, err := course.Generate(b.Context(), course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}}}, course.Options{})
	if err != nil {
		b.Fatal(err)
	}
	f, err := newFilm(c, video.AsMP4, FilmOptions{})
	if err == nil {
		err = f.prepare(b.Context())
	}
	const run, stride = 10, 1237 // frames
	for i := 0; err == nil && b.Loop(); i++ {
		_, err = f.frame(b.Context(), (i/run*stride+i%run)%f.frames, image.Pt(f.Width, f.Height))
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
}
