package holecheck

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/draw/holeplan"
	"github.com/puttscape/puttscape/internal/gen/holegen"
)

const ramp = `tile 1 4  -0.6 0 4  0.6 0 4  0.6 0 1  -0.6 0 1   0 0 2 0
tile 2 4  -0.6 0 1  0.6 0 1  0.6 0.25 0  -0.6 0.25 0   1 0 3 0
tile 3 4  -0.6 0.25 0  0.6 0.25 0  0.6 0.25 -2  -0.6 0.25 -2   2 0 0 0
tee 1  0 0 3.5
cup 3  0.1 0.25 -1
surface 2 ice
`

// FuzzAnyHoleIsDrawnAndASoundOneIsPlayed changes one number of a hole file wherever it stands, so that
// tiles stay joined, and then another in one place, so that they may not.
func FuzzAnyHoleIsDrawnAndASoundOneIsPlayed(f *testing.F) {
	number := regexp.MustCompile(`-?[\d.]+`)
	places := number.FindAllStringIndex(ramp, -1)
	f.Add(uint(2), -9.0, uint(3), 0.0)
	f.Add(uint(2), -0.6, uint(4), 1e7)
	f.Fuzz(func(t *testing.T, everywhere uint, x float64, once uint, y float64) {
		spelt := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
		old, at := places[everywhere%uint(len(places))], places[once%uint(len(places))]
		swap := func(text string) string {
			return number.ReplaceAllStringFunc(text, func(n string) string {
				if n == ramp[old[0]:old[1]] {
					return spelt(x)
				}
				return n
			})
		}
		file, err := hole.Parse("f", []byte(swap(ramp[:at[0]])+spelt(y)+swap(ramp[at[1]:])))
		faults, _ := errors.AsType[hole.Faults](err)
		for _, h := range file.Holes {
			panel := holeplan.Panel{Hole: h, Overlay: Hole{Hole: h, warnings: file.Warnings, errors: faults}.overlay}
			if _, err := holeplan.Sheet(t.Context(), []holeplan.Panel{panel}, 200); err != nil {
				t.Error(err)
			}
			if err != nil || max(math.Abs(x), math.Abs(y)) > 10 { // a long hole takes long to play
				continue
			}
			if par, _ := holegen.EstimatePar(h); par < 1 {
				t.Errorf("its par is %d", par)
			}
		}
	})
}
