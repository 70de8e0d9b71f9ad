package hole

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestFaultsWithOneMeaningAreMendedToThePlainHole(t *testing.T) {
	for name, c := range map[string]struct{ text, warning string }{
		"clockwise":             {swap(plain, ramp, "tile 2 4  -0.6 0 1  -0.6 0.25 0  0.6 0.25 0  0.6 0 1   0 3 0 1\n"), `^f:2:1: tile 2 runs clockwise`},
		"one-sided":             {swap(plain, "1 0 3 0", "0 0 3 0"), `^f:2:56: tile 2 has a wall where tile 1 names it`},
		"wrong id":              {swap(plain, "1 0 3 0", "9 0 3 0"), `tile 2 names tile 9 where it meets tile 1`},
		"missing neighbour":     {swap(plain, "1 0 3 0", "1 9 3 0"), `tile 9, which the hole doesn't have; the edge is a wall`},
		"wrong edge":            {swap(plain, "0 0 2 0", "0 2 0 0"), `the link is moved`},
		"corner twice":          {swap(plain, "tile 1 4", "tile 1 5", "-0.6 0 1   0 0 2 0", "-0.6 0 1  -0.6 0 4   0 0 2 0 0"), `corner twice`},
		"corner astray":         {swap(plain, "tile 3 4  -0.6 0.25 0", "tile 3 4  -0.61 0.25 0"), `tile 3 is 0.010 m from`},
		"tee on another tile":   {swap(plain, "tee 1", "tee 3"), `^f:4:1: the tee names tile 3, but is over tile 1`},
		"cup on no such tile":   {swap(plain, "cup 3", "cup 30"), `the cup names tile 30, but is over tile 3`},
		"cup at wrong height":   {swap(plain, "0.1 0.25", "0.1 0"), `^f:5:12: the cup is at height 0`},
		"vertical dead end":     {swap(plain, "2 0 0 0", "2 0 4 0") + "tile 4 4 -0.6 0.25 -2 0.6 0.25 -2 0.6 1 -2 -0.6 1 -2 3 0 0 0", `tile 4 is vertical`},
		"joint of no thickness": {swap(plain, "0 0 2 0", "0 0 4 0", "1 0 3 0", "4 0 3 0") + "tile 4 4 -0.6 0 1 0.6 0 1 0.6 0 1 -0.6 0 1 1 0 2 0", `tiles 1 and 2 are joined`},
	} {
		t.Run(name, func(t *testing.T) { same(t, plainHole(), parse(t, c.text, c.warning).Holes[0]) })
	}
}

// deck is a tile a metre over the plain hole's tee.
const deck = "tile 4 4 -1 1 4 1 1 4 1 1 3 -1 1 3 0 0 0 0\n"

func TestFaultsWithSeveralMeaningsAreErrors(t *testing.T) {
	step := swap(plain, "0.6 0.25 0 ", "0.6 0.25 1 ")
	for name, c := range map[string]struct{ text, fault string }{
		"badly bent":          {swap(plain, " 0.6 0.25 -2", " 0.6 1.25 -2"), `^f:3:1: tile 3 is bent`},
		"bow tie":             {swap(plain, " 0.6 0.25 -2  -0.6", " -0.6 0.25 -2  0.6"), `^f:3:1: the edges of tile 3 cross`},
		"vertical step":       {step, `^f:2:1: tile 2 is vertical, .* from tile 1 to tile 3`},
		"linked over a drop":  {swap(plain, green, swap(green, "0.25", "0.1"), "0.1 0.25", "0.1 0.1"), `tiles 2 and 3 are linked, but .* 0.150 m in height`},
		"linked over a gap":   {swap(plain, green, swap(green, "0.25 0 ", "0.25 -0.3 ")), `tiles 2 and 3 name each other, but share no edge`},
		"wall or link":        {swap(plain, "0 0 2 0", "0 0 9 0", "1 0 3 0", "0 0 3 0"), `put 2 to join the tile that is, or 0 for a wall`},
		"tee off the hole":    {swap(plain, "0 0 3.5", "2 0 3.5"), `the tee is over no tile; move it onto tile 1`},
		"tee on which level":  {swap(plain, "tee 1  0 0", "tee 3  0 0.5") + deck, `over several levels`},
		"tile or height":      {swap(plain, "tee 1", "tee 4") + deck, `names tile 4, but is at the height of tile 1`},
		"three tiles an edge": {plain + "tile 4 3 -0.6 0 1 0.6 0 1 0 -1 0 1 0 0", `an edge joins only two tiles`},
	} {
		t.Run(name, func(t *testing.T) { refused(t, c.text, c.fault) })
	}
}

func TestTheHeightPicksTheLevelOfAStrayTee(t *testing.T) {
	same(t, 1, parse(t, deck+swap(plain, "tee 1", "tee 3"), "is over tile 1").Holes[0].TeeTile)
}

func TestTilesThatOnlyTouchStayApart(t *testing.T) {
	h := parse(t, swap(plain, "0 0 2 0", "0 0 0 0", "1 0 3 0", "0 0 3 0"), `^f:5:1: no chain of tiles`).Holes[0]
	same(t, []int{0, 0, 0, 0}, h.Tiles[0].Neighbours)
}

func TestACupThatCannotBeBuiltIsWarnedOf(t *testing.T) {
	parse(t, swap(plain, "0.1 0.25 -1", "0.58 0.25 -1"), `^f:5:1: the cup is 0.020 m from a wall`)
	parse(t, swap(plain, cup, "cup 1 0 0 3.5\n"), `^f:4:1: the tee is in the cup`)
	parse(t, swap(plain, "0.1 0.25 -1", "0.54 0.25 -0.01")) // near a wall, and across a link
	parse(t, deck+swap(plain, cup, "cup 1 0 0 3\n"))        // under another level's wall
}

func TestATransporterReachesACup(t *testing.T) {
	parse(t, swap(plain, "1 0 3 0", "1 0 0 0", "2 0 0 0", "0 0 0 0")+"surface 2 transporter 3")
}

// measure returns a hole's area and the length of its walls, in plan.
func measure(h Hole) (area, walls float64) {
	for _, t := range h.Tiles {
		plan := geom.Plan(t.Vertices)
		area += plan.Area()
		for i, n := range t.Neighbours {
			if n == 0 {
				walls += plan.Edge(i).A.Dist(plan.Edge(i).B)
			}
		}
	}
	return area, walls
}

func TestASlightlyBentTileIsFoldedAndKeepsItsCover(t *testing.T) {
	h := parse(t, swap(plain, " 0.6 0 4", " 0.6 0.03 4", "0 0 3.5", "-0.5 0.002 1.5")+"surface 1 ice", "tile 1 is slightly bent").Holes[0]
	area, walls := measure(h)
	same(t, []float64{1.2 * 6, 2 * (1.2 + 6)}, []float64{area, walls})
	same(t, []Surface{Ice, Ice}, []Surface{h.Tiles[0].Surface, h.Tiles[3].Surface})
}

func TestAnEdgeIsCutWhereOnlyPartOfItIsShared(t *testing.T) {
	h := parse(t, swap(plain, lane, swap(lane, "0.6", "2")), "tile 1 shares only part of edge 3").Holes[0]
	same(t, []int{0, 0, 0, 2, 0, 0}, h.Tiles[0].Neighbours)
	same(t, []geom.Vec3{v(.6, 0, 1), v(-.6, 0, 1)}, h.Tiles[0].Vertices[3:5])
}

func TestConcaveTilesKeepTheirAreaAndWalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		n := 5 + random.IntN(20)
		star := Tile{Neighbours: make([]int, n)}
		for i := range n {
			star.Vertices = append(star.Vertices, geom.Vec2{X: 1 + 3*random.Float64()}.Rotate(2*math.Pi*float64(i)/float64(n)).At(0))
		}
		text := fmt.Sprintf("tile 1 %d %s %s tee 1 0.3 0 0 cup 1 -0.3 0 0", n, points(star.Vertices...), strings.Repeat("0 ", n))
		f, err := Parse("f", []byte(text))
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		wantArea, wantWalls := measure(Hole{Tiles: []Tile{star}})
		area, walls := measure(f.Holes[0])
		same(t, []float64{wantArea, wantWalls}, []float64{area, walls})
	}
}
