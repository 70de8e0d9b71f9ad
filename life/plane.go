package life

import (
	"context"
	"fmt"
	"hash/maphash"
	"image"
	"iter"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// tilesPerTask is how many tiles go in one parallel task.
const tilesPerTask = 128

// A Plane is an unbounded [World]. It stores only the squares of 64×64 cells that hold life, and
// spends no time on those that have settled into still lifes and blinkers.
//
// A rule with B0 would fill the whole plane. As in Golly, the cells called alive are then those that
// differ from the background, which is alive on odd generations, or always if the rule has S8 too.
type Plane struct {
	rule       Rule
	generation int
	now        int // which of each tile's two states is the present one
	tiles      map[image.Point]*tile
	// awake lists the tiles to work out on the next turn. Any other has the same surroundings as two
	// turns ago, so the state that it had on the last turn is its next state too.
	awake, spare []*tile
	totals       [2]summary
}

// A tile is a block of a plane, in its present state and the one before.
type tile struct {
	key       image.Point
	awake     bool
	edited    bool   // its present state doesn't follow from the last
	affects   uint16 // which tiles its latest change reaches, a bit for each in the order of neighbour
	change    summary
	summaries [2]summary
	states    [2]block
}

// A summary is the part of a plane's population and fingerprint that some of its cells give.
type summary struct {
	population int
	hash       uint64
}

func (s summary) plus(t summary) summary {
	return summary{s.population + t.population, s.hash + t.hash}
}
func (s summary) minus(t summary) summary {
	return summary{s.population - t.population, s.hash - t.hash}
}

// neighbour returns the i-th of the nine keys about a tile's own, in reading order.
func (t *tile) neighbour(i int) image.Point { return t.key.Add(image.Pt(i%3-1, i/3-1)) }

// NewPlane returns an empty plane.
func NewPlane(rule Rule) *Plane { return &Plane{rule: rule} }

// Rule returns the rule that the plane runs.
func (p *Plane) Rule() Rule { return p.rule }

// Generation returns the number of the present turn.
func (p *Plane) Generation() int { return p.generation }

// Population returns the number of live cells.
func (p *Plane) Population() int { return p.totals[p.now].population }

// Bounds returns the smallest rectangle that holds the live cells.
func (p *Plane) Bounds() image.Rectangle { return p.sparseGrid().bounds() }

// Cells yields the live cells in reading order.
func (p *Plane) Cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) { p.sparseGrid().cells()(yield) }
}

// sparseGrid returns a view of the present turn.
func (p *Plane) sparseGrid() *sparseGrid {
	s := &sparseGrid{blocks: make(map[image.Point]*block, len(p.tiles))}
	for key, t := range p.tiles {
		s.blocks[key] = &t.states[p.now]
	}
	return s
}

// Alive reports whether a cell is alive.
func (p *Plane) Alive(x, y int) bool {
	t := p.tiles[blockOf(x, y)]
	return t != nil && t.states[p.now][y&wordMask]>>(x&wordMask)&1 == 1
}

// Set brings a cell to life or empties it.
func (p *Plane) Set(x, y int, alive bool) {
	if p.Alive(x, y) != alive {
		b := p.wake(blockOf(x, y)).states[p.now]
		setBit(&b[y&wordMask], x, alive)
		p.put(blockOf(x, y), &b)
	}
}

// put replaces the present state of a block.
func (p *Plane) put(key image.Point, b *block) {
	t := p.wake(key)
	t.edited = true
	p.store(t, p.now, b)
	p.propagate(t, p.now)
}

// wake lists a tile for the next turn, making it if need be.
func (p *Plane) wake(key image.Point) *tile {
	t := p.tiles[key]
	if t == nil {
		if p.tiles == nil {
			p.tiles = map[image.Point]*tile{}
		}
		t = &tile{key: key}
		p.tiles[key] = t
	}
	if !t.awake {
		t.awake = true
		p.awake = append(p.awake, t)
	}
	return t
}

// Step takes one turn. It fails, and changes nothing, once the plane has outgrown its limit of memory.
func (p *Plane) Step() error {
	if len(p.tiles) > maxBlocks {
		return fmt.Errorf("at turn %d %w", p.generation, errTooLarge)
	}
	work, rule := p.awake, p.rule.againstBackground(p.generation)
	if len(work) <= tilesPerTask {
		p.stepTiles(work, rule)
	} else if err := parallel.For(context.Background(), (len(work)+tilesPerTask-1)/tilesPerTask, func(i int) {
		p.stepTiles(work[i*tilesPerTask:min((i+1)*tilesPerTask, len(work))], rule)
	}); err != nil {
		return err
	}
	p.now, p.generation = 1-p.now, p.generation+1
	p.awake, p.spare = p.spare[:0], work
	for _, t := range work {
		t.awake = false
	}
	for _, t := range work {
		if t.edited {
			t.edited = false
			p.wake(t.key)
		}
		p.propagate(t, p.now)
	}
	for _, t := range work {
		if !t.awake && t.summaries[0].population == 0 && t.summaries[1].population == 0 {
			delete(p.tiles, t.key)
		}
	}
	clear(work)
	return nil
}

// stepTiles works out the next state of some tiles. It writes to nothing but them.
func (p *Plane) stepTiles(tiles []*tile, rule Rule) {
	var (
		nothing, next block
		near          [9]*block
		sums          [blockSide + 2]rowSum
	)
	for _, t := range tiles {
		for i := range near {
			near[i] = &nothing
			if n := p.tiles[t.neighbour(i)]; n != nil {
				near[i] = &n.states[p.now]
			}
		}
		sums[0] = sumAcross(near[0][wordMask], near[1][wordMask], near[2][wordMask])
		for y := range blockSide {
			sums[y+1] = sumAcross(near[3][y], near[4][y], near[5][y])
		}
		sums[blockSide+1] = sumAcross(near[6][0], near[7][0], near[8][0])
		rule.step(next[:], near[4][:], sums[:], sums[1:], sums[2:])
		p.store(t, 1-p.now, &next)
	}
}

// store replaces one of a tile's states, and records in the tile what changed.
func (p *Plane) store(t *tile, state int, b *block) {
	old := &t.states[state]
	t.affects, t.change = 0, summary{}
	if *old == *b {
		return
	}
	var columns uint64
	for y := range b {
		columns |= old[y] ^ b[y]
	}
	for i, changed := range [3]uint64{old[0] ^ b[0], columns, old[wordMask] ^ b[wordMask]} {
		t.affects |= uint16(changed&1|min(changed, 1)<<1|changed>>wordMask<<2) << (3 * i)
	}
	*old = *b
	s := summary{population: countBits(b[:])}
	if s.population > 0 {
		s.hash = maphash.Comparable(hashSeed, [3]uint64{uint64(t.key.X), uint64(t.key.Y), hashWords(old[:])})
	}
	t.change, t.summaries[state] = s.minus(t.summaries[state]), s
}

// propagate applies the change that store recorded to the plane's totals, and wakes the tiles that it affects.
func (p *Plane) propagate(t *tile, state int) {
	p.totals[state] = p.totals[state].plus(t.change)
	for i := range 9 {
		if t.affects>>i&1 == 1 {
			p.wake(t.neighbour(i))
		}
	}
}

func (p *Plane) fingerprint() (hash uint64, empty bool) {
	total := p.totals[p.now]
	if total.population > 0 && p.rule.strobes() {
		total.hash += uint64(p.generation & 1)
	}
	return total.hash, total.population == 0
}

func (p *Plane) skip(turns int) { p.generation += turns }
