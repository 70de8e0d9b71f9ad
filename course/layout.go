package course

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
	"github.com/puttscape/puttscape/internal/footprint"
	"github.com/puttscape/puttscape/internal/holeshape"
	"github.com/puttscape/puttscape/internal/levels"
	"github.com/puttscape/puttscape/internal/stream"
	"github.com/puttscape/puttscape/internal/walkway"
	"github.com/puttscape/puttscape/packing"
	"github.com/puttscape/puttscape/terrain"
)

// A layout is a brief with a place for everything in it, in the layout frame.
type layout struct {
	*brief
	*packing.Layout
	gap       float64
	kioskSide float64
	planned   []float64 // see planLevels
}

// generousGap leaves room for a curve in each walkway, and for shrubs between the holes.
const generousGap = 2.4 // m

// How much ground a hole takes, over its area with half the gap round it.
const (
	easyFit     = 1.65 // at which packing seldom fails
	tightFit    = 1.2  // at which it often does
	hopelessFit = 1.02 // at which it always does
)

// need estimates the site in m² that the first holes of a brief take, at a given fit.
func (b *brief) need(holes int, gap, fit float64) (area float64) {
	const gateArea = 20 // m²
	for _, s := range b.slots[:holes] {
		area += fit * s.access.Area(gap/2)
	}
	return area + gateArea
}

// layOut packs the holes at the recipe's spacing, or else at the widest that fits.
func (j *job) layOut(b *brief, attempt int) (*layout, error) {
	gaps := []float64{generousGap, dimension.MinGap}
	if j.recipe.Site.Spacing != 0 {
		gaps = []float64{j.recipe.Site.Spacing}
	} else if b.base != nil && len(b.slots) > 1 {
		gaps[0] = min(gaps[0], max(math.Floor(b.base.Audit.LeastGap*10)/10, dimension.MinGap))
	} else {
		const step = 0.3 // m
		for area := j.siteArea(); area > 0 && gaps[0] > dimension.MinGap && area < b.need(len(b.slots), gaps[0], easyFit); {
			gaps[0] = max(tidy(gaps[0]-step), dimension.MinGap)
		}
	}
	planned, err := j.planLevels(b)
	if err != nil {
		return nil, err
	}
	seed := stream.Derive(j.seed("layout", j.recipe.Seeds.Layout), "attempt", attempt)
	l := &layout{brief: b, planned: planned, kioskSide: float64(seed%2)*2 - 1}
	options := j.packingOptions(l, seed)
	for _, l.gap = range slices.Compact(gaps) {
		var misfit *packing.FitError
		if err = j.pack(l, options); errors.As(err, &misfit) && misfit.Piece < 0 && misfit.Certain {
			l.kioskSide = -l.kioskSide // near a corner it may fit on the other side
			err = j.pack(l, options)
		}
		if !errors.As(err, &misfit) {
			break
		}
	}
	return l, err
}

func (j *job) pack(l *layout, o packing.Options) (err error) {
	o.Gap = l.gap
	var pin *geom.Motion
	if l.gate != nil {
		pin = new(geom.Motion)
		*pin, l.kioskSide = l.gate.place()
	}
	pieces := []packing.Piece{gatePiece(l.kioskSide)}
	pieces[0].Pin = pin
	for _, s := range l.slots {
		pieces = append(pieces, s.access.Piece)
	}
	for i, way := range l.ways {
		if way != nil {
			pieces[i].Onward = geom.Plan(way.Points)
		}
	}
	o.Gate = pieces[0]
	l.Layout, err = packing.Pack(j.ctx, pieces[1:], o)
	return err
}

func (j *job) packingOptions(l *layout, seed uint64) packing.Options {
	ground := l.quickGround()
	samples := make([][]geom.Vec2, len(l.slots))
	areas := make([]float64, len(l.slots))
	for i, s := range l.slots {
		samples[i], areas[i] = extremes(s.access.Piece.Outline), s.access.Area(0)
	}
	o := packing.Options{
		Seed: seed, Boundary: l.boundary, KeepClear: l.keepClear, Water: j.handPonds(), GateAt: l.gateAt,
		Reserve: func(link int, rise float64) float64 {
			return walkway.Need(rise+l.planned[(link+1)%len(l.planned)]-l.planned[link], j.stepFree(link, len(l.slots)))
		},
		Cost: func(piece int, place geom.Motion) float64 {
			const earthPrice = 0.4 // m of link for each m³
			return earthPrice * areas[piece] * unevenness(samples[piece], place, ground)
		},
	}
	if l.base == nil { // the planned levels of a revision take in the ground already
		o.Ground = ground
	}
	return o
}

// quickGround is the landform read from a coarse grid, which is several times faster than noise.
func (b *brief) quickGround() func(geom.Vec2) float64 {
	const (
		cell      = 1.0 // m
		mostCells = 500 // along a side
	)
	direct := func(p geom.Vec2) float64 { return b.land.Eval2(p.X, p.Z) }
	bounds := geom.Bounds(b.boundary...)
	if b.boundary == nil {
		side := 2.2 * math.Sqrt(b.need(len(b.slots), generousGap, 1))
		bounds = geom.Bounds(geom.Vec2{}, geom.Vec2{X: side, Z: -side})
	}
	size := bounds.Size()
	if max(size.X, size.Z) > mostCells*cell {
		return direct
	}
	f := &terrain.Field{Min: bounds.Min, Cell: cell, Cols: int(size.X/cell) + 2, Rows: int(size.Z/cell) + 2}
	for row := range f.Rows {
		for col := range f.Cols {
			f.Heights = append(f.Heights, float32(direct(f.Min.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(cell)))))
		}
	}
	return func(p geom.Vec2) float64 {
		if bounds.Contains(p) {
			return f.At(p)
		}
		return direct(p)
	}
}

// extremes picks a few corners of an outline that are far from each other.
func extremes(outline []geom.Polygon) (picked []geom.Vec2) {
	corners, centre := slices.Concat(outline...), footprint.Bounds(outline).Centre()
	for range extremeCount {
		best, farthest := centre, 0.0
		for _, p := range corners {
			d := 2 * p.Dist(centre)
			for _, q := range picked {
				d = min(d, p.Dist(q))
			}
			if d > farthest {
				best, farthest = p, d
			}
		}
		picked = append(picked, best)
	}
	return picked
}

const extremeCount = 5

// unevenness is the mean depth of earth to move to make the ground level under some points. It is
// least when a hole lies along the contours.
func unevenness(points []geom.Vec2, place geom.Motion, ground func(geom.Vec2) float64) (depth float64) {
	x := geom.Vec2{X: 1}.Rotate(place.Turn)
	var heights [extremeCount]float64
	mean := 0.0
	for i, p := range points {
		heights[i] = ground(place.Shift.Add(x.Scale(p.X)).Sub(x.Left().Scale(p.Z)))
		mean += heights[i] / extremeCount
	}
	for _, y := range heights {
		depth += math.Abs(y-mean) / extremeCount
	}
	return depth
}

// planLevels gives the gate and each hole a provisional level, from which the packer learns how much
// each link must climb. Mostly they are all 0. But a step-free run can't follow raised tees and
// cups, and must sink or raise its holes instead, and some holes have their levels fixed.
func (j *job) planLevels(b *brief) ([]float64, error) {
	if j.recipe.StepFree == 0 && !slices.ContainsFunc(b.slots, func(s slot) bool { return s.level != nil }) {
		return make([]float64, len(b.slots)+1), nil
	}
	const (
		mostRise  = 15  // m
		easyRamp  = 2.0 // m long
		rampPrice = 0.12
	)
	stops := make([]levels.Stop, len(b.slots)+1)
	links := make([]levels.Link, len(stops))
	for i, natural := range b.provisionalGround() {
		stops[i] = levels.Stop{Natural: natural, Cost: func(level float64) float64 { return (level - natural) * (level - natural) }}
		rise := 0.0
		if i > 0 {
			s := b.slots[i-1]
			if rise -= firstHeight(s.access.Piece.Exits); s.level != nil {
				stops[i] = levels.Stop{Natural: *s.level, Fixed: true}
			}
		}
		if i < len(b.slots) {
			rise += firstHeight(b.slots[i].access.Piece.Entrances)
		}
		stepFree := j.stepFree(i, len(b.slots))
		links[i] = levels.Link{Least: -mostRise, Most: mostRise, Cost: func(difference float64) float64 {
			if !stepFree {
				return 0.02 * (rise + difference) * (rise + difference)
			}
			length := walkway.Need(rise+difference, true)
			over := max(length-easyRamp, 0)
			return rampPrice * (length + 3*over*over)
		}}
	}
	planned, err := levels.Solve(j.ctx, stops, links)
	if out := new(levels.Error); errors.As(err, &out) {
		return nil, j.recipe.fault("pin", "the levels are more than %d m apart, too far for %s", mostRise, wayName(out.Link, len(b.slots)))
	}
	return planned, err
}

func firstHeight(doors []packing.Door) float64 {
	if len(doors) == 0 {
		return 0
	}
	return doors[0].Height
}

// provisionalGround guesses the ground under the gate and each hole before they are packed.
func (b *brief) provisionalGround() []float64 {
	ground := make([]float64, len(b.slots)+1)
	if b.base != nil {
		site := b.base.Site
		ground[0] = b.base.Gate.Position.Y + site.Origin[2]
		for i, h := range b.base.Holes {
			ground[i+1] = holeshape.Lowest(h.Hole) + site.Origin[2]
		}
		return ground
	}
	// The rest of the circuit is taken to be level with the pinned holes.
	sum, count := 0.0, 0.0
	for _, s := range b.slots {
		if s.level != nil {
			p := s.access.Piece.Pin.Apply(footprint.Bounds(s.access.Piece.Outline).Centre())
			sum, count = sum+b.land.Eval2(p.X, p.Z), count+1
		}
	}
	return slices.Repeat([]float64{sum / max(count, 1)}, len(ground))
}
