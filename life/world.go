// Package life runs Conway's Game of Life and every other two-state rule that counts a cell's eight
// neighbours, on a bounded [Grid] or an unbounded [Plane], and reads and writes pattern files.
//
// A cell's x runs to the right and its y down the page.
package life

import (
	"context"
	"errors"
	"image"
	"iter"
)

// A World is a [Grid] or a [Plane]. It is not safe to change from several goroutines.
type World interface {
	// Rule returns the rule that the world runs.
	Rule() Rule
	// Step takes one turn, in which all births and deaths happen at once.
	Step() error
	// Generation returns the number of the present turn.
	Generation() int
	// Population returns the number of live cells.
	Population() int
	// Bounds returns the whole of a grid, or the smallest rectangle that holds a plane's live cells.
	Bounds() image.Rectangle
	// Alive reports whether a cell is alive.
	Alive(x, y int) bool
	// Set brings a cell to life or empties it. It ignores a cell where nothing can live.
	Set(x, y int, alive bool)
	// Cells yields the live cells in reading order.
	Cells() iter.Seq[image.Point]

	// fingerprint returns a hash of all that decides the world's future, and whether it has no live cell.
	fingerprint() (hash uint64, empty bool)
	// skip moves the generation on and changes no cell. turns is a multiple of the world's period.
	skip(turns int)
}

// Advance takes a number of turns. Once the world repeats itself it passes over whole periods, so a
// settled world reaches any turn at once. It returns what has become of the world by the last turn.
//
// progress may be nil. It is told after each turn how many have been taken.
func Advance(ctx context.Context, w World, turns int, progress func(done int)) (Fate, error) {
	if absent(w) {
		return Fate{}, errors.New("there is no world to advance")
	}
	var history History
	fate := history.Observe(w)
	for done := 0; done < turns; {
		if err := ctx.Err(); err != nil {
			return fate, err
		}
		if whole := fate.wholePeriods(w.Rule(), turns-done); whole > 0 {
			w.skip(whole)
			done += whole
		} else {
			if err := w.Step(); err != nil {
				return fate, err
			}
			done++
			fate = history.Observe(w)
		}
		if progress != nil {
			progress(done)
		}
	}
	return fate, nil
}

// absent reports whether a world is nil, or is the nil grid that a failed NewGrid returns.
func absent(w World) bool { return w == nil || w == (*Grid)(nil) || w == (*Plane)(nil) }

var errNothingToWrite = errors.New("a world and a writer are both needed")
