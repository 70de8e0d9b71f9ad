package packing

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/geom"
)

// standing returns pinned pieces, and options that mend their circuit.
func standing(outlines ...geom.Polygon) ([]Piece, Options) {
	var all []Piece
	for _, outline := range outlines {
		bounds := geom.Bounds(outline...)
		all = append(all, Piece{Outline: []geom.Polygon{outline}, Entry: bounds.Min, Exit: bounds.Max, Pin: &geom.Motion{}})
	}
	return all, Options{Boundary: box(0, 0, 40, 30), Gate: Piece{Pin: &geom.Motion{Shift: geom.Vec2{X: 20}}}, Starts: make([]Start, len(all))}
}

func TestALinkIsRoutedThroughAMaze(t *testing.T) {
	all, o := standing(box(3, 5, 4, 9), box(35, 5, 36, 9))
	o.KeepClear = []geom.Polygon{box(10, 2.4, 11, 24), box(18, 12, 19, 30), box(26, 6, 27, 24), box(10, 6, 27, 7)}
	all[0].Exit, all[1].Entry, all[1].Exit = geom.Vec2{X: 3.5, Z: 9}, geom.Vec2{X: 35.5, Z: 9}, geom.Vec2{X: 35.5, Z: 5}
	if l := pack(t, all, o); len(l.Links[1].Corners) <= mostBends+4 {
		t.Errorf("the link got through with the corners %v", l.Links[1].Corners)
	}
	o.KeepClear = append(o.KeepClear, box(18, 7, 19, 12))
	if miss, err := Pack(t.Context(), all, o); !errors.As(err, new(*FitError)) || miss == nil {
		t.Errorf("with the maze shut, got %v and %v", miss, err)
	}
}

func TestMendingMovesOnlyAFreePieceAndResumes(t *testing.T) {
	all, o := standing(box(10, 5, 11, 9), box(14, 12, 19, 13), box(24, 8, 29, 9))
	all[1].Pin, o.Starts[1].Place = nil, geom.Motion{Shift: geom.Vec2{X: -5, Z: -4}} // across the first
	l := pack(t, all, o)
	if l.Places[0] != (geom.Motion{}) || l.Places[2] != (geom.Motion{}) {
		t.Errorf("pinned pieces have moved: %v", l.Places)
	}
	o.Earlier, o.Seed = l, o.Seed+1
	if diff := cmp.Diff(l, pack(t, all, o)); diff != "" {
		t.Errorf("a layout that kept the rules was searched again:\n%s", diff)
	}
	o.Starts = slices.Delete(o.Starts, 0, 1)
	if _, err := Pack(t.Context(), all, o); err == nil {
		t.Error("too few starts were taken")
	}
}
