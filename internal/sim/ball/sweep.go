package ball

import (
	"math"
	"math/bits"

	"github.com/puttscape/puttscape/geom"
)

const (
	phases    = 32 // moments of a period at which a sweep is sampled
	sweepCell = 1.8 * radius
	mostCells = 48 // along a side; a larger sweep has larger cells
)

// A sweep is a raster of when a moving object is in a ball's way on one tile. It is for quick estimates; the
// ball itself meets the object's faces.
type sweep struct {
	area    geom.Rect
	cell    float64 // m
	columns int
	masks   []uint32     // a bit for each phase at which a ball in the middle of the cell is touched
	bounds  [2]geom.Rect // of the cells that are ever touched, and of those that always are
	counts  [2]int       // of the same
}

func newSweep(t *tile, b *body) *sweep {
	zone, own := b.extent().plan(), t.bounds.plan()
	s := &sweep{area: geom.Rect{
		Min: geom.Vec2{X: max(zone.Min.X, own.Min.X), Z: max(zone.Min.Z, own.Min.Z)},
		Max: geom.Vec2{X: min(zone.Max.X, own.Max.X), Z: min(zone.Max.Z, own.Max.Z)},
	}}
	size := s.area.Size()
	s.cell = max(sweepCell, size.X/mostCells, size.Z/mostCells)
	s.columns = int(size.X/s.cell) + 1
	s.masks = make([]uint32, s.columns*(int(size.Z/s.cell)+1))
	for i := range s.masks {
		p := s.area.Min.Add(geom.Vec2{X: float64(i%s.columns) + 0.5, Z: float64(i/s.columns) + 0.5}.Scale(s.cell))
		s.masks[i] = touchedAt(b, centreOver(p.At(t.height(p))))
		for k, counted := range [...]bool{s.masks[i] != 0, s.masks[i] == math.MaxUint32} {
			if !counted {
				continue
			}
			if s.counts[k]++; s.counts[k] == 1 {
				s.bounds[k] = geom.Bounds(p)
			}
			s.bounds[k] = s.bounds[k].Union(geom.Bounds(p).Grow(s.cell / 2))
		}
	}
	return s
}

// touchedAt returns a bit for each phase at which a body touches a ball.
func touchedAt(b *body, centre geom.Vec3) (mask uint32) {
	p, step := b.place(centre), b.period()/phases
	if b.zone.dist(p) > 0 {
		return 0
	}
	for phase := 0; phase < phases; phase++ {
		switch c := b.touch(p, geom.Vec2{}, float64(phase)*step); {
		case c.gap > 0:
			phase += int(min(c.gap/(b.topSpeed*step), phases))
		case c.normal.Y <= underfoot:
			mask |= 1 << phase
		}
	}
	return mask
}

func (s *sweep) at(p geom.Vec2) uint32 {
	if !s.area.Contains(p) {
		return 0
	}
	from := p.Sub(s.area.Min)
	return s.masks[int(from.Z/s.cell)*s.columns+int(from.X/s.cell)]
}

// Blocked estimates the share of the time for which moving objects stand across a straight way on one tile.
func (g *Green) Blocked(from Lie, to geom.Vec2) float64 {
	const mostSamples = 4 * mostCells
	open := 1.0
	for _, get := range g.tiles[from.Tile].sweeps {
		s := get()
		if s.counts[0] == 0 || !s.bounds[0].Overlaps(geom.Bounds(from.At, to)) {
			continue
		}
		// Only the stretch of the way that is abreast of the sweep needs sampling.
		way, first, last := geom.Segment{A: from.At, B: to}, 1.0, 0.0
		r := s.bounds[0]
		for _, corner := range [...]geom.Vec2{r.Min, r.Max, {X: r.Min.X, Z: r.Max.Z}, {X: r.Max.X, Z: r.Min.Z}} {
			along := way.Along(corner)
			first, last = min(first, along), max(last, along)
		}
		var mask uint32
		count := min(int(2*(last-first)*from.At.Dist(to)/s.cell), mostSamples) + 1
		for i := range count + 1 {
			mask |= s.at(from.At.Lerp(to, first+(last-first)*float64(i)/float64(count)))
		}
		open *= 1 - float64(bits.OnesCount32(mask))/phases
	}
	return 1 - open
}

// Sweeps returns outlines round the parts of a tile that moving objects pass over, and round those that they
// never leave.
func (g *Green) Sweeps(tile int) (outlines []geom.Polygon) {
	for _, get := range g.tiles[tile].sweeps {
		for k, count := range get().counts {
			if count > 0 {
				outlines = append(outlines, get().bounds[k].Polygon())
			}
		}
	}
	return outlines
}
