package camera

import (
	"math"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
)

const (
	cellSize   = 0.2 // m
	blockBits  = 5
	blockSide  = 1 << blockBits // cells
	recentSide = 4              // blocks

	// clearance is the least distance that a planned flight keeps from the obstacles and the ground.
	clearance = 0.4 // m
	// hardMargin adds to it the distance from a cell's middle to its corner, and an allowance
	// for the path between the places at which it is checked.
	hardMargin = clearance + 0.15 + 0.05 // m
	// The camera would like to be comfortHeight above all that is within softMargin in plan.
	softMargin, comfortHeight = 1.2, 0.9 // m
)

// A skyline is the site as a grid of heights. Its blocks are filled in when first looked at, so
// that the work follows the length of the flight and not the area of the site. Each goroutine needs
// a copy of its own, and the copies share their blocks.
type skyline struct {
	site   *Site
	shapes *spatial.Index[*shape]
	blocks map[[2]int]*block
	mutex  *sync.Mutex // guards blocks
	peak   float64     // of the obstacles

	// recent is a direct-mapped cache of filled blocks, indexed by the low bits of their keys. It needs no lock.
	recent [recentSide][recentSide]struct {
		key   [2]int
		block *block
	}
}

type block struct {
	filled sync.Once
	cells  *[blockSide * blockSide]cell
}

// A cell holds the heights at one place.
type cell struct {
	floor, comfort float32 // the camera must be above the first, and would like to be above the second
	solid          float32 // all below this hides the view,
	under, over    float32 // and so does all between these
}

// bareCell returns a cell with nothing on it, from the height of its ground and the highest round about.
func bareCell(ground, highest float32) cell {
	return cell{floor: highest + hardMargin, comfort: highest + comfortHeight, solid: ground, under: math.MaxFloat32, over: -math.MaxFloat32}
}

func newSkyline(site *Site) *skyline {
	s := &skyline{site: site, shapes: new(spatial.Index[*shape]), blocks: map[[2]int]*block{}, mutex: new(sync.Mutex), peak: math.Inf(-1)}
	for _, o := range site.Obstacles {
		shape := newShape(o)
		s.shapes.Add(shape.bounds, &shape)
		s.peak = max(s.peak, shape.peak)
	}
	return s
}

func cellOf(x float64) int { return int(math.Floor(x * (1 / cellSize))) }

func middleOf(x, z int) geom.Vec2 {
	return geom.Vec2{X: (float64(x) + 0.5) * cellSize, Z: (float64(z) + 0.5) * cellSize}
}

func (s *skyline) block(key [2]int) *block {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.blocks[key] == nil {
		s.blocks[key] = &block{}
	}
	return s.blocks[key]
}

// at returns the cell under p.
func (s *skyline) at(p geom.Vec3) cell {
	// High over everything the ground alone matters, and the wide shots would fill a great many blocks.
	const aloft = 12 // m
	if p.Y > s.peak+softMargin {
		if ground := float32(s.site.ground(p.Plan())); float32(p.Y) > ground+aloft {
			return bareCell(ground, ground)
		}
	}
	x, z := cellOf(p.X), cellOf(p.Z)
	key := [2]int{x >> blockBits, z >> blockBits}
	seen := &s.recent[key[1]&(recentSide-1)][key[0]&(recentSide-1)]
	if seen.block == nil || seen.key != key {
		b := s.block(key)
		b.filled.Do(func() { s.fill(b, x&^(blockSide-1), z&^(blockSide-1)) })
		seen.key, seen.block = key, b
	}
	return seen.block.cells[z&(blockSide-1)*blockSide+x&(blockSide-1)]
}

// hides reports whether the cell is not clear at height y.
func (c cell) hides(y float64) bool {
	return float32(y) < c.solid || c.under < float32(y) && float32(y) < c.over
}

// fill works out the cells of the block whose first is (x0, z0).
func (s *skyline) fill(b *block, x0, z0 int) {
	b.cells = new([blockSide * blockSide]cell)
	s.fillGround(b, x0, z0)
	area := geom.Bounds(middleOf(x0, z0), middleOf(x0+blockSide-1, z0+blockSide-1))
	for o := range s.shapes.Overlapping(area.Grow(softMargin + cellSize)) {
		reach := o.bounds.Grow(softMargin)
		for z := max(cellOf(reach.Min.Z), z0); z <= min(cellOf(reach.Max.Z), z0+blockSide-1); z++ {
			for x := max(cellOf(reach.Min.X), x0); x <= min(cellOf(reach.Max.X), x0+blockSide-1); x++ {
				b.cells[(z-z0)*blockSide+x-x0].add(o, middleOf(x, z))
			}
		}
	}
}

// fillGround keeps the camera from the ground beside it as well as from the ground below.
func (s *skyline) fillGround(b *block, x0, z0 int) {
	const rim = 3 // cells: hardMargin
	const side = blockSide + 2*rim
	var ground [side][side]float32
	for z := range side {
		for x := range side {
			ground[z][x] = float32(s.site.ground(middleOf(x0+x-rim, z0+z-rim)))
		}
	}
	for z := range blockSide {
		for x := range blockSide {
			own := ground[z+rim][x+rim]
			top := own
			for dz := 0; dz <= 2*rim; dz += rim {
				top = max(top, ground[z+dz][x], ground[z+dz][x+rim], ground[z+dz][x+2*rim])
			}
			b.cells[z*blockSide+x] = bareCell(own, top)
		}
	}
}

// add takes account of a shape, for the cell whose middle is p.
func (c *cell) add(o *shape, p geom.Vec2) {
	gap, top := o.near(p)
	if gap >= softMargin {
		return
	}
	// Within the margin, a top that slopes is higher than at its nearest place.
	highest := min(top+2*hardMargin*o.steepest, o.peak)
	c.comfort = max(c.comfort, float32(highest+comfortHeight))
	if gap < hardMargin {
		c.floor = max(c.floor, float32(highest+hardMargin))
	}
	switch {
	case gap > 0: // it hides nothing beside it
	case o.Depth == 0:
		c.solid = max(c.solid, float32(top))
	default:
		c.under, c.over = min(c.under, float32(top-o.Depth)), max(c.over, float32(top))
	}
}
