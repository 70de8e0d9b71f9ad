package terrain

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// The bounds of what a caller may give. Within them no sample's index can overflow.
const (
	maxCoordinate = 1e8  // m, well beyond any national grid
	minCell       = 1e-6 // m
)

// inRange is false for NaN.
func inRange(x float64) bool { return math.Abs(x) <= maxCoordinate }

// whole reports whether the field has a height for each of its samples, so that it is safe to index.
func (f *Field) whole() bool {
	return f != nil && min(f.Cols, f.Rows) >= 2 && max(f.Cols, f.Rows) <= len(f.Heights) && len(f.Heights) == f.Cols*f.Rows
}

// checkGrid reports a field whose samples have no usable places.
func (f *Field) checkGrid() error {
	if f == nil {
		return errors.New("there is no field")
	}
	if !f.whole() || max(f.Cols, f.Rows) > maxSide || !(f.Cell >= minCell && inRange(f.Cell)) {
		return fmt.Errorf("a field needs a positive cell, 2 to %d samples a side and a height for each; this has cells of %g m, %d × %d samples and %d heights",
			maxSide, f.Cell, f.Cols, f.Rows, len(f.Heights))
	}
	return checkOutlines(geom.Polygon{f.Min})
}

// check guards the entry to long work against a field that was put together by hand.
func (f *Field) check() error {
	if err := f.checkGrid(); err != nil {
		return err
	}
	if i := slices.IndexFunc(f.Heights, func(h float32) bool { return !inRange(float64(h)) }); i >= 0 {
		return fmt.Errorf("sample %d of the field has the height %g, which is not within %g m of zero", i, f.Heights[i], maxCoordinate)
	}
	return nil
}

func checkOutlines(outlines ...geom.Polygon) error {
	for _, outline := range outlines {
		for _, p := range outline {
			if !inRange(p.X) || !inRange(p.Z) {
				return fmt.Errorf("the point (%g, %g) is not within %g m of the origin", p.X, p.Z, maxCoordinate)
			}
		}
	}
	return nil
}

func (s PondSearch) check() error {
	if !inRange(s.Area) || !inRange(s.Clearance) {
		return fmt.Errorf("ponds can't be sought with an area of %g m² and a clearance of %g m", s.Area, s.Clearance)
	}
	return checkOutlines(slices.Concat(s.Avoid, []geom.Polygon{s.Within})...)
}

func (w Earthworks) check() error {
	if !(w.TallestWall >= 0) {
		return fmt.Errorf("walls can't be held to a height of %g m", w.TallestWall)
	}
	outlines := slices.Concat(w.Within, w.KeepClear)
	for i, pad := range slices.Concat(w.Pads, w.Kept) {
		if !inRange(pad.Margin) || math.IsNaN(pad.Floor) || math.IsNaN(pad.Ceiling) {
			return fmt.Errorf("pad %d can't have a margin of %g m, a floor at %g m and a ceiling at %g m", i, pad.Margin, pad.Floor, pad.Ceiling)
		}
		if !inRange(pad.Tilt.Len()) {
			return fmt.Errorf("pad %d can't have a tilt of (%g, %g)", i, pad.Tilt.X, pad.Tilt.Z)
		}
		outlines = append(outlines, pad.Outline)
	}
	for i, pond := range w.Ponds {
		if math.IsNaN(pond.Level) {
			return fmt.Errorf("the level of pond %d is not a number", i)
		}
		outlines = append(outlines, pond.Shore)
	}
	return checkOutlines(outlines...)
}
