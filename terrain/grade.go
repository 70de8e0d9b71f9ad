package terrain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Earthworks say what a field is to be graded for.
type Earthworks struct {
	Pads []Pad
	// Ponds are dug to their shores, and never dammed: water that would run out, over the land or
	// into the cut for a lower pad, is lowered until it stays.
	Ponds []Pond
	Slope float64 // of the steepest bank, as rise over run
	// Within holds the areas that banks may spread over; with none, it is the whole field. KeepClear
	// holds areas that they may not. Sooner than call for a wall, a cut may feather out over either
	// line, less than 0.15 m deep and for 1.5 m at most.
	Within, KeepClear []geom.Polygon
	// TallestWall, in metres, limits the walls, unless it is 0. A cut that would need a taller one, or
	// one with no room for its thickness, is left as a steep face of rock.
	TallestWall float64
	// Kept holds the pads that the field is graded for already. Nothing is cut or filled for them, no fill
	// rises past their ceilings, and only a solid one has its floor cut away beside it. One whose ceiling
	// is infinite is no building, but ground to be spared, such as a shore.
	Kept []Pad
	// Only, if set, says where the ground may change at all. Banks give way to walls sooner than leave it.
	Only func(geom.Vec2) bool
}

// A Pad is the ground under something that is built. The ground is never left above a pad's Ceiling.
// It is filled up to the Floor as far as banks and lower pads allow, and past that whatever stands
// on the pad must reach down to it. Either height may be infinite.
//
// A wall crosses a pad only well below its ceiling, and never if it has none.
type Pad struct {
	Outline        geom.Polygon
	Margin         float64 // m by which the pad is wider than its outline all round
	Floor, Ceiling float64
	// Tilt is the rise per metre, along X and along Z, of a pad that slopes. Floor and Ceiling are then
	// those of its lowest corner.
	Tilt geom.Vec2
	// Solid says that masonry stands round the pad and goes down to the ground. It holds the earth
	// inside at the Floor, and lets the ground on its two sides differ.
	Solid bool
}

// levels returns the pad's floor and ceiling at any point. The ceiling keeps its slope for some way past
// the pad's edge, since the samples there shape the surface under it.
func (pad Pad) levels(overrun float64) func(geom.Vec2) (floor, ceiling float32) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range pad.Outline {
		low, high = min(low, p.Dot(pad.Tilt)), max(high, p.Dot(pad.Tilt))
	}
	beyond := pad.Tilt.Len() * max(overrun+pad.Margin, 0)
	return func(p geom.Vec2) (floor, ceiling float32) {
		rise := p.Dot(pad.Tilt) - low
		return float32(max(pad.Floor+min(max(rise, 0), high-low), -infinity)),
			float32(min(pad.Ceiling+min(max(rise, -beyond), high-low+beyond), infinity))
	}
}

// Grading is what came of earthworks.
type Grading struct {
	Walls     []Wall
	Ponds     []Pond  // as the water lies: those that overlap are joined, and one too thin for the grid is lost
	Cut, Fill float64 // m³
	// SteepestBank is the greatest slope of any cell that is all cut or all fill, and is not under
	// a wall or a solid pad. Faces of rock, cut or natural, are not banks.
	SteepestBank float64
}

const (
	bankReach    = 5.0  // m; a bank that is still deep this far from the pads gives way to a wall
	deepBank     = 0.45 // m; a shallower one may run on as far again, so that no wall is trifling
	featherDepth = 0.15 // m
	featherReach = 1.5  // m
	shoulder     = 0.12 // m of level ground round a pad, into which its crease is rounded
	verge        = 0.3  // m between a pad and the face of a wall, where there is room
	millimetre   = 0.001
	infinity     = math.MaxFloat32
)

// A grader holds the layers of one grading, over the part of the field that it can reach.
type grader struct {
	*Field             // the ground as it is so far
	natural  []float32 // the ground as it was
	limit    float64   // the steepest that a cell may be before its heights are rounded
	slope    float32   // of the cones
	diagonal float32   // of a cell: how far from a sample its height affects the surface

	upper, lower []float32 // the cones of the pads and ponds, for the first metre or so
	ceiling      []float32 // the greatest height of a sample that affects the surface under a pad
	masonry      []float32 // the height of the earth inside solid pads
	hidden       []bool    // the samples that affect the surface only under solid pads
	rock         []bool    // the samples of the faces that stand in place of walls
	room         []float32 // m to the land that must be left alone, and negative within it
	// zone is m outside the line on which walls stand. Inside that line the ground follows the pads
	// whatever the cost, and outside it the ground must also meet the natural land by a bank.
	zone []float32
	// least and most are the heights between which kept pads and Only hold each sample. They are nil without those.
	least, most []float32
}

// Grade cuts and fills the field for pads and ponds. Banks spread from each until they meet the
// land. Where a cut would not do so within a few metres, or would cross a line that it must not, a
// wall holds it. The heights that are changed are whole millimetres.
func (f *Field) Grade(ctx context.Context, works Earthworks) (Grading, error) {
	if err := cmp.Or(f.check(), works.check()); err != nil {
		return Grading{}, err
	}
	limit := works.Slope - 1.5*millimetre/f.Cell
	if !(limit > 0) {
		return Grading{}, fmt.Errorf("banks can't be held to a slope of %g in cells of %g m", works.Slope, f.Cell)
	}
	part := f.Crop(works.bounds().Grow(2*bankReach + 6*f.Cell))
	g := &grader{
		Field: part, natural: slices.Clone(part.Heights), rock: make([]bool, len(part.Heights)),
		limit: limit, slope: float32(limit / octagon), diagonal: float32(f.Cell * math.Sqrt2),
	}
	var result Grading
	ponds := g.reconcile(works.Ponds)
	for _, stage := range []func(){
		func() { g.markRoom(works.Within, works.KeepClear) },
		func() { g.markWorks(works, ponds) },
		g.fill,
		g.cut,
		func() { result.Walls = g.walls(works.TallestWall) },
		func() { g.roundOff(ponds) },
		func() { result.Ponds = g.settle(ponds) },
		func() { g.measure(&result) },
	} {
		if err := ctx.Err(); err != nil {
			return Grading{}, err
		}
		stage()
	}
	f.paste(part)
	return result, nil
}

func (w Earthworks) bounds() geom.Rect {
	r := geom.Bounds()
	for _, pad := range w.Pads {
		r = r.Union(geom.Bounds(pad.Outline...).Grow(pad.Margin))
	}
	for _, pond := range w.Ponds {
		r = r.Union(geom.Bounds(pond.Shore...))
	}
	return r
}

func (g *grader) markRoom(within, keepClear []geom.Polygon) {
	free := slices.Repeat([]bool{len(within) == 0}, len(g.Heights))
	for _, area := range within {
		g.inside(area, func(i int) { free[i] = true })
	}
	for _, area := range keepClear {
		g.inside(area, func(i int) { free[i] = false })
	}
	const reach = featherReach + 0.5
	g.room = g.distances(func(i int) bool { return !free[i] }, reach)
	for i, d := range g.distances(func(i int) bool { return free[i] }, reach) {
		if g.room[i] -= d; g.onRim(i, 2) {
			g.room[i] = -reach
		}
	}
}

// markWorks draws the pads and ponds into the layers.
func (g *grader) markWorks(works Earthworks, ponds []Pond) {
	reach := verge + 4*g.diagonal
	g.upper, g.lower = g.layer(infinity), g.layer(-infinity)
	g.ceiling, g.masonry = g.layer(infinity), g.layer(-infinity)
	apart, cutting := g.layer(reach), make([]bool, len(g.Heights))
	mark := func(i int, d, upper float32) {
		apart[i], g.upper[i] = min(apart[i], max(d, 0)), min(g.upper[i], upper)
		if d < g.diagonal+verge && (upper == infinity || upper < g.natural[i]+2*coping) {
			cutting[i] = true
		}
	}
	for _, pad := range works.Pads {
		levels := pad.levels(float64(g.diagonal))
		g.near(pad.Outline, float64(reach)+pad.Margin, func(i int, d float32) {
			floor, ceiling := levels(g.point(i))
			if pad.Solid && d <= float32(pad.Margin) {
				g.masonry[i] = max(g.masonry[i], floor)
			}
			d -= float32(pad.Margin)
			if d < g.diagonal {
				g.ceiling[i] = min(g.ceiling[i], ceiling)
			}
			rise := g.slope * max(d-g.diagonal-shoulder, 0)
			g.lower[i] = max(g.lower[i], floor-rise)
			mark(i, d, ceiling+rise)
		})
	}
	for _, pond := range ponds {
		g.near(pond.Shore, max(float64(reach), pondShelf), func(i int, d float32) {
			if d < g.diagonal {
				g.masonry[i] = -infinity // no island is left under masonry that stands in the water
			}
			mark(i, d, float32(pond.Level)+g.slope*pondProfile(d))
		})
	}
	g.markKept(works, reach, func(i int, d, upper float32) {
		was := g.upper[i]
		mark(i, d, upper) // so that no wall crosses it
		g.upper[i] = was
	})
	g.markHidden()
	g.markZone(apart, cutting)
}

func (g *grader) markHidden() {
	solid := func(i int) bool { return g.masonry[i] > -infinity }
	g.hidden = make([]bool, len(g.Heights))
	for i := range g.hidden {
		g.hidden[i] = solid(i) && !g.onRim(i, 1)
	}
	for _, i := range g.frontier(solid) {
		g.hidden[i] = false
	}
}

// markZone draws the walls' line round the works, given each sample's distance from them. Where
// they stand well above the land the line passes under them, or a deep cut would run on beside them
// as a trench.
func (g *grader) markZone(apart []float32, cutting []bool) {
	fromCut := g.distances(func(i int) bool { return cutting[i] }, 5*g.diagonal)
	g.zone = g.layer(0)
	for i, d := range apart {
		// The line moves inwards where a wall on it would overlap land that must be left alone.
		g.zone[i] = max(d-g.diagonal-verge, min(d, 2*g.diagonal-g.room[i]), fromCut[i]-2*g.diagonal)
	}
	blur(g.zone, g.Cols, 1)
	blur(g.zone, g.Cols, 1)
	for i, d := range apart {
		g.zone[i] = min(g.zone[i], max(d, fromCut[i])-g.diagonal)
	}
	const leastIsland = 4 // m²; a smaller knoll among the works is cut away sooner than walled
	for _, line := range g.with(g.zone).Contours(0) {
		if area := geom.Polygon(line).Area(); line[0] == line[len(line)-1] && area > 0 && area < leastIsland {
			g.inside(line, func(i int) { g.zone[i] = -g.diagonal })
		}
	}
}

// fill runs the cut on negated heights, except that it builds no walls: where a bank has no
// room, it stops short of the pad's floor.
func (g *grader) fill() {
	negate(g.Heights)
	negate(g.lower)
	g.bank(slices.Clone(g.Heights), g.lower, false)
	negate(g.Heights)
}

// cut comes second and takes fill away too, so that the lower of two pads takes precedence.
func (g *grader) cut() {
	g.bank(g.natural, g.upper, true)
	for i, hidden := range g.hidden {
		if hidden {
			g.Heights[i] = min(max(g.natural[i], g.masonry[i]), g.ceiling[i])
		}
	}
	g.restoreKept()
}

// bank lowers the ground under the cones, as far as it can still meet the natural land.
func (g *grader) bank(natural, cones []float32, walled bool) {
	reached := g.tryBanks(natural, cones, walled)

	// Banks that fall from all the land that was not reached are the floor of the cut. They stop at
	// the walls' line, and the step that is left there is a wall's height.
	fallen, ceiling, closed := g.layer(infinity), slices.Clone(natural), slices.Clone(g.hidden)
	negate(ceiling)
	for i := range fallen {
		if closed[i] = closed[i] || walled && g.zone[i] <= 0; !closed[i] && !reached[i] {
			fallen[i] = ceiling[i]
		}
	}
	seeds := slices.DeleteFunc(g.frontier(func(i int) bool { return !reached[i] }), func(i int) bool { return closed[i] })
	coneSweep{grid: g.Field, slope: g.slope, floor: ceiling, closed: closed}.lower(fallen, seeds)
	negate(fallen)

	coneSweep{grid: g.Field, slope: g.slope, floor: fallen, closed: g.hidden}.lower(g.Heights, g.press(g.Heights, cones, fallen))
}

// tryBanks reports which samples the cones would take below the natural land, if each ran on until
// it came out or went too far.
func (g *grader) tryBanks(natural, cones []float32, walled bool) (reached []bool) {
	trial, run := slices.Clone(g.Heights), g.layer(0)
	reached = make([]bool, len(trial))
	coneSweep{
		grid: g.Field, slope: g.slope, closed: g.hidden,
		enter: func(i int, by step) {
			if run[i] = run[i-by.offset]; g.zone[i] > 0 {
				run[i] += by.length
			}
		},
		halt: func(i int) bool {
			depth := natural[i] - trial[i]
			tooFar := run[i] > bankReach && depth > deepBank || run[i] > 2*bankReach
			barred := g.room[i] < 0 && (!walled || depth > featherDepth || g.room[i] < -featherReach)
			barred = barred || g.passesKept(i, trial[i], walled)
			halt := (tooFar || barred) && !(walled && g.zone[i] <= 0)
			reached[i] = depth > 0 && !halt
			return halt
		},
	}.lower(trial, g.press(trial, cones, nil))
	return reached
}

// press brings the ground down to the cones, but not past a floor if there is one. It returns the
// samples that it lowered.
func (g *grader) press(ground, cones, floor []float32) (lowered []int) {
	for i, cone := range cones {
		if floor != nil && cone < floor[i] {
			cone = floor[i]
		}
		if cone < ground[i] && !g.hidden[i] && !g.onRim(i, 1) {
			ground[i], lowered = cone, append(lowered, i)
		}
	}
	return lowered
}

func negate(values []float32) {
	for i, v := range values {
		values[i] = -v
	}
}
