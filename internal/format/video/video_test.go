package video

import (
	"bytes"
	"image"
	stdgif "image/gif"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/tools/testenv"
)

const width, height = 96, 54

// frame returns a smooth picture of many colours, with a red bar that moves.
func frame(n int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		copy(img.Pix[4*i:], []byte{byte(30 + x), byte(90 + 2*y), byte(40 + x/2 + y), 255})
		if x/8 == n {
			copy(img.Pix[4*i:], []byte{220, 30, 30})
		}
	}
	return img
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func add(t *testing.T, r Writer, frames int) {
	t.Helper()
	for i := range frames {
		must(t, r.Add(frame(i)))
	}
}

func checkClose(t *testing.T, got []byte, n int, most float64) {
	t.Helper()
	sum := 0.0
	for i, want := range frame(n).Pix {
		sum += math.Abs(float64(got[i]) - float64(want))
	}
	if mean := sum / (3 * width * height); mean > most {
		t.Errorf("frame %d is out by %.1f levels on average", n, mean)
	}
}

func checkFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %q, not %q", names, want)
	}
}

func startGIF(t *testing.T, path string) Writer {
	r, err := GIF(path, image.Pt(width, height), 30, func() ([]*image.RGBA, error) { return []*image.RGBA{frame(0), frame(5)}, nil })
	must(t, err)
	return r
}

func startMP4(t *testing.T, path string) Writer {
	testenv.Program(t, "ffmpeg")
	r, err := MP4(t.Context(), path, image.Pt(width, height), 30, func(message string) { t.Error(message) })
	must(t, err)
	return r
}

func TestAGIFPlaysItsFramesOnTime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gif")
	r := startGIF(t, path)
	add(t, r, 9)
	must(t, r.Commit())
	data, err := os.ReadFile(path)
	must(t, err)
	film, err := stdgif.DecodeAll(bytes.NewReader(data))
	must(t, err)
	if want := []int{3, 4, 3, 3, 4, 3, 3, 4, 3}; !slices.Equal(film.Delay, want) || film.LoopCount != 0 {
		t.Errorf("the delays are %v and the loop count %d", film.Delay, film.LoopCount)
	}
	screen := image.NewRGBA(frame(0).Rect)
	for n, layer := range film.Image {
		drawn := 0
		for i, index := range layer.Pix {
			if _, _, _, alpha := layer.Palette[index].RGBA(); alpha != 0 {
				screen.Set(i%width, i/width, layer.Palette[index])
				drawn++
			}
		}
		checkClose(t, screen.Pix, n, 3)
		if n > 0 && drawn != 2*8*height {
			t.Errorf("frame %d draws %d pixels, and only the bar has moved", n, drawn)
		}
	}
}

func TestAPaletteCopesWithOneColour(t *testing.T) {
	p := newPalette([]*image.RGBA{{Pix: []byte{202, 102, 50, 255}}})
	if want := (colour{202, 102, 50}); p.colours[p.lookUp(want)] != want {
		t.Errorf("the colour becomes %v", p.colours[p.lookUp(want)])
	}
}

func TestAnMP4KeepsItsFramesAndColours(t *testing.T) {
	t.Chdir(t.TempDir())
	const path = "-odd:name é %d.mp4"
	r := startMP4(t, path)
	defer r.Discard()
	add(t, r, 9)
	must(t, r.Commit())
	checkFiles(t, ".", path)
	pixels, err := exec.Command("ffmpeg", "-loglevel", "error", "-i", "file:"+path, "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output()
	must(t, err)
	if len(pixels) != 9*4*width*height {
		t.Fatalf("it holds %g frames", float64(len(pixels))/(4*width*height))
	}
	for n := range 9 {
		checkClose(t, pixels[n*4*width*height:], n, 4)
	}
}

func TestAnUnfinishedFilmLeavesTheEarlierOne(t *testing.T) {
	for name, start := range map[string]func(*testing.T, string) Writer{"a.gif": startGIF, "a.mp4": startMP4} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, name), []byte("earlier"), 0o666))
			r := start(t, filepath.Join(dir, name))
			add(t, r, 3)
			r.Discard()
			checkFiles(t, dir, name)
			if data, _ := os.ReadFile(filepath.Join(dir, name)); string(data) != "earlier" {
				t.Error("the earlier film is lost")
			}
		})
	}
}

func TestFramesReplaceOnlyTheirOwnKindAndOnlyWhenFinished(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "notes.png"), nil, 0o666))
	film := func(frames int, finish bool) {
		r, err := Frames(dir, frames)
		must(t, err)
		defer r.Discard()
		if add(t, r, frames); finish {
			must(t, r.Commit())
		}
	}
	film(3, true)
	film(1, false)
	checkFiles(t, dir, "frame_00001.png", "frame_00002.png", "frame_00003.png", "notes.png")
	film(2, true)
	checkFiles(t, dir, "frame_00001.png", "frame_00002.png", "notes.png")

	second := filepath.Join(dir, "frame_00002.png")
	data, err := os.ReadFile(second)
	must(t, err)
	img, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	if rgba, ok := img.(*image.RGBA); !ok || !bytes.Equal(rgba.Pix, frame(1).Pix) {
		t.Error("the second frame has changed")
	}
	data[60]++
	for _, content := range [][]byte{data, []byte("mine"), nil} {
		must(t, os.WriteFile(second, content, 0o666))
		if _, err := Frames(dir, 1); err == nil || !strings.Contains(err.Error(), "frame_00002.png is in the way") {
			t.Errorf("a frame that someone changed gives %v", err)
		}
	}
}

func TestAFinishedFilmThatCannotTakeItsNameIsKept(t *testing.T) {
	for ending, start := range map[string]func(*testing.T, string) Writer{".gif": startGIF, ".mp4": startMP4} {
		t.Run(ending, func(t *testing.T) {
			t.Chdir(t.TempDir())
			w := start(t, "a"+ending)
			add(t, w, 3)
			must(t, os.Mkdir("a"+ending, 0o777)) // no file can replace a folder
			if err := w.Commit(); err == nil || !strings.HasSuffix(err.Error(), "the new one is a.new"+ending) {
				t.Errorf("got %v", err)
			}
			w.Discard()
			checkFiles(t, ".", "a"+ending, "a.new"+ending)
		})
	}
}

func TestFinishedFramesThatCannotTakeTheirNamesAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	first, err := Frames(".", 1)
	must(t, err)
	add(t, first, 1)
	must(t, first.Commit())
	second, err := Frames(".", 2)
	must(t, err)
	add(t, second, 2)
	must(t, os.WriteFile("frame_00001.png", []byte("retouched meanwhile"), 0o666))
	if err := second.Commit(); err == nil || !strings.HasSuffix(err.Error(), "the new frames are in frames.new") {
		t.Errorf("got %v", err)
	}
	second.Discard()
	checkFiles(t, ".", "frame_00001.png", "frames.new")
	checkFiles(t, "frames.new", "frame_00001.png", "frame_00002.png")
}

// standIn is an ffmpeg in which only the encoders in $WORKING work. Its film is the encoder's name.
const standIn = `#!/bin/sh
for arg; do
	[ "$last" = -c:v ] && encoder=$arg
	last=$arg
done
case " $WORKING " in *" $encoder "*) ;; *) echo "can't open $encoder" >&2; exit 1 ;; esac
cat >/dev/null
[ "$last" = - ] || printf %s "$encoder" >"${last#file:}"
`

func TestTheBestEncoderThatWorksIsChosen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for ffmpeg is a shell script")
	}
	bin := t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "ffmpeg"), []byte(standIn), 0o777))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Chdir(t.TempDir())
	var warning string
	start := func(working string) (Writer, error) {
		t.Setenv("WORKING", working)
		warning = ""
		return MP4(t.Context(), "a.mp4", image.Pt(width, height), 30, func(message string) { warning = message })
	}
	if _, err := start("none"); err == nil || !strings.Contains(err.Error(), "can't open libx264") {
		t.Errorf("with no encoder: %v", err)
	}
	checkFiles(t, ".")
	for working, want := range map[string]string{
		"mpeg4 libopenh264 libx264": "libx264", "mpeg4 libopenh264": "libopenh264", "mpeg4 h264_mf": "h264_mf", "mpeg4": "mpeg4",
	} {
		w, err := start(working)
		must(t, err)
		add(t, w, 1)
		must(t, w.Commit())
		if got, _ := os.ReadFile("a.mp4"); string(got) != want || strings.Contains(warning, "browsers can't play") != (want == "mpeg4") {
			t.Errorf("of %s it chose %s, and warned %q", working, got, warning)
		}
	}
}
