package grid

import (
	"context"
	"math"
)

// A Summary is what the cells of a grid hold.
type Summary struct {
	Low, High float64 // both 0 if no cell has data
	Measured  int64   // cells with data
	Missing   int64   // cells with none
}

// Summarise reads every cell, and holds few at a time.
func (f *File) Summarise(ctx context.Context) (Summary, error) {
	var t tally
	err := f.scan(f.Whole(), func(_, _ int, heights []float32) error {
		t.add(heights)
		return ctx.Err()
	})
	return t.of(f.Header), err
}

// Summary returns what the cells hold.
func (r *Raster) Summary() Summary {
	var t tally
	t.add(r.Heights)
	return t.of(r.Header)
}

type tally struct {
	low, high float32
	count     int64
}

func (t *tally) add(heights []float32) {
	for _, h := range heights {
		if Missing(h) {
			continue
		}
		if t.count == 0 || h < t.low {
			t.low = h
		}
		if t.count == 0 || h > t.high {
			t.high = h
		}
		t.count++
	}
}

func (t *tally) of(h Header) Summary {
	return Summary{float64(t.low), float64(t.high), t.count, int64(h.Cols)*int64(h.Rows) - t.count}
}

// finite reports whether some numbers are all within reason.
func finite(numbers ...float64) bool {
	for _, x := range numbers {
		if !(math.Abs(x) < 1e12) {
			return false
		}
	}
	return true
}
