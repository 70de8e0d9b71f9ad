package terrain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// Waterworks say what water a field is to be carved for. Each water keeps the level that it is given.
type Waterworks struct {
	Streams []Stream
	Ponds   []Pond
	// Pads are those that the field was graded for. No bank is raised past a pad's ceiling, and
	// only a bed is cut below its floor.
	Pads []Pad
	// Within and KeepClear are as in Earthworks. Beyond their lines the ground is changed only as much as the water needs.
	Within, KeepClear []geom.Polygon
	// Sea, if set, is the level of the sea. Water at that level needs no bank.
	Sea *float64
}

const (
	waterReach = 6.0  // m from the water's edge, beyond which the land is left alone
	bankCrest  = 0.12 // m from the water up to the top of a raised bank
	rockSlope  = 4.0  // of the face between two waters, or between a water and a pad
)

// A carver holds the layers of one carving. Each is a limit on the height of the ground.
type carver struct {
	*Field
	valley []float32 // the most, for banks that are cut back gently
	berm   []float32 // the least, for banks that are raised gently
	rim    []float32 // the least that holds the water
	face   []float32 // the most, for banks that have no room
	bed    []float32 // the most, under water
	sea    float64
}

// Carve cuts a bed for each stream and pond, and raises a bank wherever the land would not hold
// the water (after Peytavie and others, "Procedural Riverscapes", 2019). It comes after Grade, and
// its banks may be steeper than graded ones. The heights that are changed are whole millimetres.
func (f *Field) Carve(ctx context.Context, works Waterworks) error {
	if err := cmp.Or(f.check(), works.check()); err != nil || len(works.Streams)+len(works.Ponds) == 0 {
		return err
	}
	part := f.Crop(works.bounds().Grow(waterReach + f.Cell))
	c := carver{part, part.layer(infinity), part.layer(-infinity), part.layer(-infinity), part.layer(infinity), part.layer(infinity), math.Inf(-1)}
	if works.Sea != nil {
		c.sea = *works.Sea
	}
	for _, pond := range works.Ponds {
		c.markPond(pond)
	}
	for _, s := range works.Streams {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.markStream(s)
	}
	c.shape(works)
	f.paste(part)
	return ctx.Err()
}

// cutBank returns the height of a cut bank over its water, at a distance from the edge. It steepens,
// so that a deep cut is a narrow ravine.
func cutBank(d, slope, curve float64) float64 {
	return slope*d + curve*d*d + rockSlope*max(d-waterReach+2, 0)*max(d-waterReach+2, 0)
}

// raisedBank is the same for a bank that is built up, with a crest and a back of a given slope.
func raisedBank(d, slope float64) float64 {
	back := max(d-pondRim, 0)
	return min(d/2, bankCrest) - cutBank(back, slope*ease.Between(back, -0.3, 0.6), 0.03)
}

// markBed records that sample i is under water, a distance inside the edge.
func (c carver) markBed(i int, inside, bed float64) {
	c.valley[i], c.bed[i] = min(c.valley[i], float32(bed)), min(c.bed[i], float32(bed))
	if bed > c.sea {
		c.rim[i] = max(c.rim[i], float32(bed-inside/2)) // the inner slope of a raised bank
	}
}

// markBank records that sample i is a distance d from water at a level, and how high a gentle cut would leave it.
func (c carver) markBank(i int, d, level, cut float64) {
	c.valley[i], c.face[i] = min(c.valley[i], float32(cut)), min(c.face[i], float32(max(level+rockSlope*d, cut)))
	if level > c.sea+trace {
		c.berm[i] = max(c.berm[i], float32(level+raisedBank(d, pondBank)))
		c.rim[i] = max(c.rim[i], float32(level+raisedBank(d, rockSlope)))
	}
}

func (c carver) markPond(pond Pond) {
	const shelving = 0.45 // the slope of the bed at the shore
	c.near(pond.Shore, waterReach, func(i int, d float32) {
		if d > 0 {
			c.markBank(i, float64(d), pond.Level, pond.Level+cutBank(float64(d), pondBank, 0.04))
		} else {
			c.markBed(i, float64(-d), pond.Level+shelving*float64(pondProfile(d)))
		}
	})
}

func (c carver) markStream(s Stream) {
	// The bed drops a little before the water does and the banks a little after, so that no cell
	// of the ground shows through a fall, and none lets the water out beside it.
	along, lead := stations(geom.Plan(s.Points)), 1.5*c.Cell
	level := func(at float64) float64 {
		k, _ := slices.BinarySearch(along, at)
		if k == 0 || k == len(along) {
			return s.Points[min(k, len(along)-1)].Y
		}
		return s.Points[k-1].Lerp(s.Points[k], (at-along[k-1])/(along[k]-along[k-1])).Y
	}
	for i, foot := range c.footPoints(s, along) {
		d := max(foot.distance-foot.width/2, foot.beyond)
		if d >= waterReach {
			continue
		}
		low, high := level(foot.along+lead), level(foot.along-lead)
		if d > 0 {
			// Farther out the steps of the water fade from the bank.
			mean := (level(foot.along-d) + level(foot.along-d/3) + level(foot.along+d/3) + level(foot.along+d)) / 4
			c.markBank(i, d, high, mean+cutBank(d, 0.4, 0.22))
			continue
		}
		plunge := min((level(foot.along-1.2)-low)/3, 0.35)
		across := 2 * foot.distance / foot.width
		c.markBed(i, -d, low-(min(0.12+0.1*foot.width, 0.6)+plunge)*(1-across*across))
	}
}

// A footPoint is the place on a stream's middle line that is nearest to a sample.
type footPoint struct {
	distance, along, width float64
	beyond                 float64 // m that the sample lies behind the source; negative if it does not
}

func (c carver) footPoints(s Stream, along []float64) []footPoint {
	feet := slices.Repeat([]footPoint{{distance: math.Inf(1)}}, len(c.Heights))
	for k := range len(s.Points) - 1 {
		reach := geom.Segment{A: s.Points[k].Plan(), B: s.Points[k+1].Plan()}
		first, last := c.span(geom.Bounds(reach.A, reach.B).Grow(waterReach + max(s.Widths[k], s.Widths[k+1])/2))
		for row := int(first.row); row <= int(last.row); row++ {
			for col := int(first.col); col <= int(last.col); col++ {
				p := c.Point(col, row)
				t := reach.Along(p)
				if d, foot := reach.A.Lerp(reach.B, t).Dist(p), &feet[row*c.Cols+col]; d < foot.distance {
					*foot = footPoint{d, along[k] + t*(along[k+1]-along[k]), s.Widths[k] + t*(s.Widths[k+1]-s.Widths[k]), -infinity}
					if k == 0 {
						foot.beyond = reach.A.Sub(p).Dot(reach.B.Sub(reach.A).Unit()) - c.Cell/2
					}
				}
			}
		}
	}
	return feet
}

// shape moves the ground within its limits. The later of two limits wins.
func (c carver) shape(works Waterworks) {
	floor, ceiling := c.padLimits(works.Pads)
	free := slices.Repeat([]bool{len(works.Within) == 0}, len(c.Heights))
	for _, area := range works.Within {
		c.inside(area, func(i int) { free[i] = true })
	}
	for _, area := range works.KeepClear {
		c.inside(area, func(i int) { free[i] = false })
	}
	room := c.distances(func(i int) bool { return !free[i] }, 2*waterReach)
	for i, was := range c.Heights {
		h := max(smoothMin(was, c.valley[i]), min(floor[i], was), was-room[i])
		h = max(min(h, c.face[i]), min(c.berm[i], c.valley[i], was+room[i]), c.rim[i])
		if h = min(h, c.bed[i], max(ceiling[i], was)); h != was {
			c.Heights[i] = float32(math.Round(float64(h)/millimetre) * millimetre)
		}
	}
}

// smoothMin rounds the crease where a cut meets the land.
func smoothMin(a, b float32) float32 {
	const blend = 0.2 // m
	near := max(blend-max(a-b, b-a), 0)
	return min(a, b) - near*near/(4*blend)
}

// padLimits returns the heights between which the ground must stay, on and near the pads.
func (c carver) padLimits(pads []Pad) (floor, ceiling []float32) {
	const reach, slope = 2.5, 1.0
	floor, ceiling = c.layer(-infinity), c.layer(infinity)
	for _, pad := range pads {
		if !geom.Bounds(pad.Outline...).Grow(reach + pad.Margin).Overlaps(c.Bounds()) {
			continue
		}
		diagonal := float32(c.Cell * math.Sqrt2)
		levels := pad.levels(float64(diagonal))
		c.near(pad.Outline, reach+pad.Margin, func(i int, d float32) {
			least, most := levels(c.point(i))
			rise := slope * max(d-float32(pad.Margin)-diagonal, 0)
			floor[i], ceiling[i] = max(floor[i], least-rise), min(ceiling[i], most+rise)
		})
	}
	return floor, ceiling
}

func (w Waterworks) bounds() geom.Rect {
	r := Earthworks{Ponds: w.Ponds}.bounds()
	for _, s := range w.Streams {
		r = r.Union(geom.Bounds(geom.Plan(s.Points)...).Grow(slices.Max(s.Widths) / 2))
	}
	return r
}

func (w Waterworks) check() error {
	for i, s := range w.Streams {
		if err := s.check(); err != nil {
			return fmt.Errorf("stream %d: %w", i, err)
		}
		if !slices.IsSortedFunc(s.Points, func(a, b geom.Vec3) int { return cmp.Compare(b.Y, a.Y) }) {
			return fmt.Errorf("stream %d runs uphill", i)
		}
	}
	for i, pond := range w.Ponds {
		if !inRange(pond.Level) || len(pond.Shore) < 3 {
			return fmt.Errorf("pond %d can't have %d corners and a level of %g m", i, len(pond.Shore), pond.Level)
		}
	}
	return cmp.Or(checkLevel(w.Sea), Earthworks{Pads: w.Pads, Ponds: w.Ponds, Within: w.Within, KeepClear: w.KeepClear}.check())
}
