package hole

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// twoLevels is a lane and a ramp that ends 0.25 m over a green, to which no link leads.
const (
	twoLevels = lane + "tile 2 4  -0.6 0 1  0.6 0 1  0.6 0.25 0  -0.6 0.25 0   1 0 0 0\n" +
		"tile 3 4  -0.6 0 0  0.6 0 0  0.6 0 -2  -0.6 0 -2   0 0 0 0\n" + tee + "cup 3  0.1 0 -1\n"
	ledge = "ledge -0.6 0.25 0  0.6 0.25 0\n"
	pipe  = "surface 2 transporter 3\npipe 2 3  0 0.125 0.5  0 0.05 0.4  0 0.04 -0.3\n"
)

// unrailed returns the length of a hole's walls that are ledges.
func unrailed(h Hole) (length float64) {
	for _, t := range h.Tiles {
		for i, a := range t.Vertices {
			if b := t.Vertices[(i+1)%len(t.Vertices)]; t.Neighbours[i] == 0 && h.IsLedge(a, b) {
				length += a.Dist(b)
			}
		}
	}
	return length
}

func TestADropOrAJumpReachesACup(t *testing.T) {
	const unreached = "no chain of tiles"
	parse(t, twoLevels, unreached)
	same(t, 1.2, unrailed(parse(t, twoLevels+ledge).Holes[0]))
	parse(t, swap(twoLevels, "0.6 0 0 ", "0.6 0 -0.5 ")+ledge)
	parse(t, twoLevels+"ledge -0.6 0 4  0.6 0 4", unreached) // it faces away
}

func TestWallsAreCutAtTheEndsOfALedge(t *testing.T) {
	h := parse(t, twoLevels+"ledge -0.3 0.25 0  0.2 0.25 0").Holes[0]
	same(t, []geom.Vec3{v(.2, .25, 0), v(-.3, .25, 0)}, h.Tiles[1].Vertices[3:5])
	same(t, 0.5, unrailed(h))
	same(t, 4, len(h.Tiles[2].Vertices))
	same(t, 5.0, unrailed(parse(t, swap(plain, "0.25", "0")+"ledge 0.6,0,3.5 0.6,0,-1.5").Holes[0]))
	same(t, parse(t, twoLevels+ledge), parse(t, twoLevels+swap(ledge, "-0.6 0.25", "-0.59 0.26"), `^f:6:1: an end of the ledge is 0.014 m`))
}

func TestNoLinkCrossesALedge(t *testing.T) {
	const parted = "across the ledge on line 6; they are not joined"
	linked := swap(twoLevels, "1 0 0 0", "1 0 3 0", "-2   0", "-2   2")
	same(t, parse(t, twoLevels+ledge), parse(t, linked+ledge, parted, parted))
	// So low a step would otherwise be welded.
	h := parse(t, swap(linked+ledge, "0.25", "0.015"), parted, parted).Holes[0]
	same(t, []float64{0.015, 0, 1.2}, []float64{h.Tiles[1].Vertices[2].Y, h.Tiles[2].Vertices[0].Y, unrailed(h)})
}

func TestAPipeLeadsToThePartOfItsTargetThatItEndsOver(t *testing.T) {
	notched := swap(twoLevels, "tile 3 4", "tile 3 5", "0.6 0 -2  -0.6", "0.6 0 -2  0 0 -1.5  -0.6", "-2   0", "-2   0 0")
	for _, x := range []string{"-0.5", "0.5"} {
		h := parse(t, notched+swap(pipe, "0 0.04 -0.3", x+" 0.04 -1.8"), "tile 3 is concave").Holes[0]
		if mouth := h.Tiles[1]; !h.Tiles[mouth.Target-1].covers(mouth.Pipe[2].Plan(), 0) {
			t.Errorf("at %s it leads to tile %d", x, mouth.Target)
		}
	}
}

func TestAPipeThatDipsAndClimbsBackIsWarnedOf(t *testing.T) {
	parse(t, twoLevels+swap(pipe, "0.05 0.4", "-0.5 0.4"), `^f:7:1: .*climbs 0.540 m from point 2`)
	parse(t, twoLevels+swap(pipe, "0.05 0.4", "0 0.4"))
}

func TestBadLedgesAndPipesAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ text, fault string }{
		"in the air":     {swap(ledge, "0.25", "0.5"), `^f:6:1: the ledge lies on no wall from -0.600 0.500 0.000`},
		"past the end":   {swap(ledge, " 0.6", " 0.9"), `^f:6:1: the ledge lies on no wall from 0.600 0.250 0.000`},
		"across a tile":  {"ledge -0.6 0 2  0.6 0 2", `^f:6:1: the ledge lies on no wall`},
		"a point":        {"ledge 0.6 0 2  0.6 0 2", `^f:6:1: the ledge is 0.000 m long`},
		"one end":        {"ledge 0.6 0 2", `^f:6:1: ledge is missing 3 numbers`},
		"too many":       {strings.Repeat(ledge, maxLedges+1), `^f:206:1: .*limit of 200`},
		"no transporter": {swap(pipe, "surface", "#"), `^f:7:1: the pipe of tile 2 needs its tile to be a transporter`},
		"no such tile":   {swap(pipe, "pipe 2", "pipe 7"), `^f:7:6: the pipe names tile 7`},
		"one point":      {"pipe 2 1 0 0 0", `^f:6:8: a pipe has from 2 points`},
		"starts aside":   {swap(pipe, "0.125 0.5", "0.125 1.5"), `^f:7:1: .*doesn't start at its transporter`},
		"ends aside":     {swap(pipe, "-0.3", "-2.3"), `^f:7:1: .*doesn't end on its target`},
		"ends under":     {swap(pipe, "0.04", "-0.04"), `^f:7:1: .*doesn't end on its target`},
		"climbs":         {swap(pipe, "0.05", "0.325"), `^f:7:1: .*climbs 0.200 m to point 2`},
		"point twice":    {swap(pipe, "0.05 0.4", "0.125 0.5"), `^f:7:1: .*point 1 twice`},
		"two pipes":      {pipe + pipe, `^f:9:1: .*a pipe already, on line 7`},
	} {
		t.Run(name, func(t *testing.T) { refused(t, twoLevels+c.text, c.fault) })
	}
}
