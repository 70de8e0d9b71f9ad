package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"runtime"
	"strings"
	"testing"
)

// straightHole returns a hole file of one lane, in tiles of equal length.
func straightHole(tiles int, length float64) string {
	var text strings.Builder
	step := length / float64(tiles)
	for i := range tiles {
		fmt.Fprintf(&text, "tile %d 4  0 0 %.4[2]f  0 0 %.4[3]f  1 0 %.4[3]f  1 0 %.4[2]f  0 %[4]d 0 %[5]d\n",
			i+1, float64(i)*step, float64(i+1)*step, (i+2)%(tiles+1), i)
	}
	fmt.Fprintf(&text, "tee 1  0.5 0 %.4f\ncup %d  0.5 0 %.4f\npar 3\n", step/2, tiles, length-step/2)
	return text.String()
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func runLine(t *testing.T, line string) (status int, said string) {
	var out bytes.Buffer
	return run(t.Context(), strings.Fields(line), newConsole(nil, &out, &out)), out.String()
}

func flatPNG(width int) string {
	var file strings.Builder
	_ = png.Encode(&file, image.NewGray16(image.Rect(0, 0, width, 2))) // a builder can't fail
	return file.String()
}

func recipeOnMap(name string) string {
	return fmt.Sprintf("terrain = {heightmap = %q, extent = [0, 0, 40, 40], height_range = [0, 2]}", name)
}

func TestJustPastALimitIsRefusedByNameInLittleMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"361.golf": strings.Repeat(straightHole(1, 4), 361), "5001.golf": straightHole(5001, 100), "long.golf": straightHole(4, 200.01),
		"wide.png": flatPNG(8194), "png.toml": recipeOnMap("wide.png"), "r16.toml": recipeOnMap("big.r16"),
		"wide.toml": "site.boundary = [[0, 0], [2000.1, 0], [0, 50]]", "wide.rle": "x = 1, y = 1, rule = B3/S23:T32769,5\no!",
	})
	for name, size := range map[string]int64{"big.golf": 16<<20 + 1, "big.toml": 16<<20 + 1, "big.rle": 256<<20 + 1, "big.r16": 2 * 8193 * 8194} {
		writeFiles(t, map[string]string{name: ""})
		if err := os.Truncate(name, size); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"generate --holes 361":                      "--holes: a course has from 1 hole up to the limit of 360",
		"generate 361.golf":                         "limit of 360",
		"generate --size 50x2000.1":                 "--size: 50 by 2000.1 m is past the limit of 2000 m",
		"generate wide.toml":                        "limit of 2000 m",
		"generate big.toml":                         "limit of 16 MB",
		"generate big.golf":                         "limit of 16 MB",
		"check big.golf":                            "limit of 16 MB",
		"playtest 5001.golf":                        "limit of 5000",
		"generate long.golf":                        "limit of 200 m",
		"generate png.toml":                         "8193 a side",
		"generate r16.toml":                         "8193 pixels a side",
		"render out --resolution 8194x2 -o a.png":   "limit of 8193",
		"film out --resolution 2x8194 -o a.gif":     "limit of 8193",
		"life blinker --grid 32769x32769 --steps 1": "limit of 32768",
		"life wide.rle --steps 1":                   "32768 cells a side",
		"life big.rle --steps 1":                    "limit of 256 MB",
		"batch --seeds 0-1000000":                   "limit of 1,000,000",
	} {
		little := uint64(15 << 20) // bytes; less than any of the large files
		if strings.Contains(line, "5001") {
			little *= 3 // tiles are counted as they are read
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		status, said := runLine(t, line)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; status != exitFailed || !strings.Contains(said, want) || taken > little {
			t.Errorf("%s takes %d bytes, and gives status %d and %q, not %q", line, taken, status, said, want)
		}
	}
}

// Only the limits that are quick to reach are tried, so not 360 holes or the largest site.
func TestWorkAtALimitIsDone(t *testing.T) {
	t.Chdir(t.TempDir())
	padded := func(text string) string { return text + "#" + strings.Repeat("x", 16<<20-len(text)-1) }
	writeFiles(t, map[string]string{
		"big.golf": padded(straightHole(1, 4)), "5000.golf": straightHole(5000, 200),
		"wide.png": flatPNG(8193), "big.toml": padded(recipeOnMap("wide.png") + "\n"),
	})
	for _, line := range []string{
		"check big.golf 5000.golf",
		"life blinker --grid 32768x5 --steps 1 --json",
		"batch big.toml sample --holes 1 --seeds 1 --quality draft --resolution 8193x2",
	} {
		if status, said := runLine(t, line); status != exitDone {
			t.Errorf("%s gives status %d and %q", line, status, said)
		}
	}
}
