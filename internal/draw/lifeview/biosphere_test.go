package lifeview

import (
	"image"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/life"
)

// turns returns the live cells of a biosphere's first 30 turns, and its fate.
func turns(t *testing.T, b Biosphere) (cells [][]image.Point, fate life.Fate) {
	p, err := life.Parse(b.Name, b.File)
	if err != nil || p.Name != b.Name || p.Grid != image.Pt(10, 10) || b.About == "" {
		t.Fatalf("%s: %+v, %v", b.Name, p, err)
	}
	world, err := p.World()
	var history life.History
	for ; err == nil && world.Generation() < 30; err = world.Step() {
		cells, fate = append(cells, slices.Collect(world.Cells())), history.Observe(world)
	}
	if err != nil {
		t.Fatal(err)
	}
	return cells, fate
}

func TestBiospheresBehaveAsTheySay(t *testing.T) {
	onEveryEdge := func(cells []image.Point) bool {
		var extent image.Rectangle
		for _, c := range cells {
			extent = extent.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
		}
		return extent == image.Rect(0, 0, 10, 10)
	}
	ring := func(cells []image.Point) []image.Point {
		return slices.DeleteFunc(slices.Clone(cells), func(c image.Point) bool { return c.In(image.Rect(1, 1, 9, 9)) })
	}
	for _, b := range Biospheres() {
		at, fate := turns(t, b)
		var ok bool
		switch b.Name {
		case "empty":
			ok = fate == life.Fate{Period: 1, Extinct: true}
		case "deaths":
			ok = len(at[0]) == 3 && fate == life.Fate{Period: 1, Since: 1, Extinct: true}
		case "births":
			ok = len(at[0]) == 3 && len(at[1]) == 1 && !slices.Contains(at[0], at[1][0]) && len(at[2]) == 0
		case "blinker":
			ok = len(at[0]) == 3 && at[0][0].X == at[0][2].X && fate == life.Fate{Period: 2}
		case "settles":
			ok = fate == life.Fate{Period: 1, Since: 20} && len(at[20]) == 4 && at[20][3].Sub(at[20][0]) == image.Pt(1, 1)
		case "edges":
			ok = onEveryEdge(at[10]) && !slices.Equal(ring(at[0]), ring(at[1])) && !slices.Equal(ring(at[9]), ring(at[10]))
			for _, corner := range []image.Point{{0, 0}, {9, 0}, {0, 9}, {9, 9}} {
				ok = ok && slices.Contains(at[0], corner)
			}
		}
		if !ok {
			t.Errorf("%s (%s): %v, from %v", b.Name, b.About, fate, at[0])
		}
	}
}
