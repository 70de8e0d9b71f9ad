package camera

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
)

const (
	layerHeight, layers = 0.2, 64 // m; the bits of a column. The last stands for all that is higher
	bucketBits          = 3
	bucketsAcross       = blockSide >> bucketBits
	// ampleRoom is the distance from everything past which the camera has no wish for more.
	ampleRoom = 1.0 // m
	// undergrowth is the height of the grass and stones that bare ground may carry.
	undergrowth = 0.35 // m
	// Bare ground that rises by cragRise within cragReach may carry rock, which stands out from it by as much.
	cragRise, cragReach = 0.5, 3 // m; cells
)

// A volume is the site in three dimensions, for a camera that goes under and between things. Like the
// skyline, it is filled in a block at a time when first looked at. Goroutines may share it.
type volume struct {
	site          *Site
	shapes        *spatial.Index[*shape]
	x0, z0        int // the first block
	across, along int
	blocks        []atomic.Pointer[voxelBlock]
}

type voxelBlock struct {
	columns [blockSide * blockSide]column
	buckets [bucketsAcross * bucketsAcross]bucket
}

// A column is what stands over one cell.
type column struct {
	ground, solid float32 // the heights of the land, and of what stands on it
	// hung has a bit for each layer over the ground that holds something with air under it, and sheer
	// for each that holds something which can be seen through.
	hung, sheer uint64
}

// A bucket lists what is within ampleRoom of a square of cells.
type bucket struct {
	shapes []*shape
	ground float64 // the highest
}

func newVolume(site *Site, shapes *spatial.Index[*shape]) *volume {
	area := geom.Bounds()
	for s := range shapes.Overlapping(geom.Bounds(geom.Vec2{}).Grow(2 * maxReach)) {
		area = area.Union(s.bounds)
	}
	for _, line := range site.Lines {
		area = area.Union(geom.Bounds(geom.Plan(line)...))
	}
	area = area.Grow(2 * ampleRoom)
	v := &volume{site: site, shapes: shapes, x0: cellOf(area.Min.X) >> blockBits, z0: cellOf(area.Min.Z) >> blockBits}
	v.across, v.along = cellOf(area.Max.X)>>blockBits-v.x0+1, cellOf(area.Max.Z)>>blockBits-v.z0+1
	v.blocks = make([]atomic.Pointer[voxelBlock], v.across*v.along)
	return v
}

// block returns the block of a cell, or nil if there is only ground for a long way round.
func (v *volume) block(x, z int) *voxelBlock {
	i, j := x>>blockBits-v.x0, z>>blockBits-v.z0
	if uint(i) >= uint(v.across) || uint(j) >= uint(v.along) {
		return nil
	}
	slot := &v.blocks[j*v.across+i]
	b := slot.Load()
	if b == nil { // two goroutines may both fill it, with the same values
		b = v.fill(x&^(blockSide-1), z&^(blockSide-1))
		slot.Store(b)
	}
	return b
}

// A matter is what a point of the volume holds.
type matter int

const (
	air matter = iota
	sheer
	opaque
)

// at returns what is at p, and how high that stands.
func (v *volume) at(p geom.Vec3) (m matter, top float64) {
	x, z := cellOf(p.X), cellOf(p.Z)
	b := v.block(x, z)
	if b == nil {
		if top = v.site.ground(p.Plan()); p.Y < top {
			return opaque, top
		}
		return air, 0
	}
	c := &b.columns[z&(blockSide-1)*blockSide+x&(blockSide-1)]
	if float32(p.Y) < c.solid {
		return opaque, float64(c.solid)
	}
	const tallest = 1.5 * layers // past which the last layer ends
	if layer := (p.Y - float64(c.ground)) * (1 / layerHeight); c.hung|c.sheer != 0 && layer < tallest {
		switch bit := uint64(1) << min(uint(layer), layers-1); {
		case c.hung&bit != 0:
			return opaque, p.Y + float64(bits.TrailingZeros64(^(c.hung>>min(uint(layer), layers-1))))*layerHeight
		case c.sheer&bit != 0:
			return sheer, p.Y + layerHeight
		}
	}
	return air, 0
}

// hidden returns how much of a point is hidden from an eye, from 0 to 1.
func (v *volume) hidden(eye, p geom.Vec3, halo float64) (share float64) {
	const mostSteps, veil = 30, 0.2 // a count; the share that a step through something sheer hides
	length := eye.Dist(p)
	step := max(cellSize, length/mostSteps)
	along := eye.Sub(p).Scale(1 / length)
	for d := halo; d < length && share < 1; d += step {
		switch m, _ := v.at(p.Add(along.Scale(d))); m {
		case opaque:
			return 1
		case sheer:
			share += veil
		}
	}
	return min(share, 1)
}

// room returns the distance from p to the obstacles and the undergrowth, up to ampleRoom. It measures as Site.Clearance does.
func (v *volume) room(p geom.Vec3) float64 {
	x, z := cellOf(p.X), cellOf(p.Z)
	least, near := ampleRoom, &bucket{ground: math.Inf(1)}
	if b := v.block(x, z); b != nil {
		near = &b.buckets[z&(blockSide-1)>>bucketBits*bucketsAcross+x&(blockSide-1)>>bucketBits]
	}
	if !(p.Y >= near.ground+ampleRoom+undergrowth) {
		least = v.site.groundDistance(p, ampleRoom+undergrowth) - undergrowth
	}
	for _, o := range near.shapes {
		if p.Y-o.peak < least && o.bounds.Grow(least).Contains(p.Plan()) {
			least = min(least, o.distance(p))
		}
	}
	return least
}

// fill works out the block whose first cell is (x0, z0).
func (v *volume) fill(x0, z0 int) *voxelBlock {
	b := new(voxelBlock)
	const side = blockSide + 2*cragReach
	var ground [side][side]float32
	for i := range side * side {
		ground[i/side][i%side] = float32(v.site.ground(middleOf(x0+i%side-cragReach, z0+i/side-cragReach)))
	}
	for i := range b.columns {
		own := ground[i/blockSide+cragReach][i%blockSide+cragReach]
		b.columns[i] = column{ground: own, solid: own}
	}
	var reaches [len(b.buckets)]geom.Rect
	for i := range b.buckets {
		const side = 1 << bucketBits
		x, z := x0+i%bucketsAcross*side, z0+i/bucketsAcross*side
		reaches[i] = geom.Bounds(middleOf(x, z), middleOf(x+side-1, z+side-1)).Grow(ampleRoom + cellSize)
		b.buckets[i].ground = v.highestGround(reaches[i])
	}
	for o := range v.shapes.Overlapping(reaches[0].Union(reaches[len(reaches)-1])) {
		for i, reach := range reaches {
			if reach.Overlaps(o.bounds) {
				b.buckets[i].shapes = append(b.buckets[i].shapes, o)
			}
		}
		for z := max(cellOf(o.bounds.Min.Z), z0); z <= min(cellOf(o.bounds.Max.Z), z0+blockSide-1); z++ {
			for x := max(cellOf(o.bounds.Min.X), x0); x <= min(cellOf(o.bounds.Max.X), x0+blockSide-1); x++ {
				b.columns[(z-z0)*blockSide+x-x0].add(o, middleOf(x, z))
			}
		}
	}
	for i := range b.columns {
		c, x, z := &b.columns[i], i%blockSide+cragReach, i/blockSide+cragReach
		beside := max(ground[z][x-cragReach], ground[z][x+cragReach], ground[z-cragReach][x], ground[z+cragReach][x])
		if c.solid == c.ground && beside > c.ground+cragRise {
			c.solid = beside
		}
	}
	return b
}

func (v *volume) highestGround(area geom.Rect) float64 {
	const samples = 7 // along a side
	highest, step := math.Inf(-1), area.Size().Scale(1.0/(samples-1))
	for i := range samples * samples {
		highest = max(highest, v.site.ground(area.Min.Add(geom.Vec2{X: step.X * float64(i%samples), Z: step.Z * float64(i/samples)})))
	}
	return highest
}

// add takes account of a shape, for the column whose middle is p.
func (c *column) add(o *shape, p geom.Vec2) {
	const crawlSpace = 0.3 // m; nothing is seen under what is lower
	gap, top := o.near(p)
	// What is thinner than a cell must still fill one.
	if gap > max(cellSize/2-o.Radius, 0) || top <= float64(c.ground) {
		return
	}
	under := 0.0
	if o.Depth > 0 {
		under = top - o.Depth - float64(c.ground)
	}
	low, high := min(uint(max(under, 0)/layerHeight), layers-1), min(uint((top-float64(c.ground))/layerHeight), layers-1)
	mask := math.MaxUint64 >> (layers - 1 - high) &^ (uint64(1)<<low - 1)
	switch {
	case o.Sheer:
		c.sheer |= mask
	case under < crawlSpace:
		c.solid = max(c.solid, float32(top))
	default:
		c.hung |= mask
	}
}
