package land

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// Rock shows through steep ground in beds that follow the contours, each broken into blocks.
const (
	screeSlope, cragSlope = 0.42, 0.95 // at which the first stones show, and the last turf goes
	bedHeight             = 0.7        // m
	blockLength           = 1.9        // m
	blocksAcross          = 64         // after which their pattern repeats
)

// crag lays scree and ledges of rock over the colour of the turf on a slope.
func (p *groundPainter) crag(turf texture.RGB, at geom.Vec2, here kit.Sampler, slope, patchy, fine float64) texture.RGB {
	step := texture.Step
	turf = turf.Mix(p.steep.Scale(0.8+0.16*fine), 0.6*step(screeSlope, cragSlope, slope+0.1*fine))

	beds := here.Read(p.height)/bedHeight + 0.45*patchy + 0.1*fine
	bed := math.Floor(beds)
	up := beds - bed // from 0 at the foot of the bed to 1 at its top
	const period = blockLength * blocksAcross
	block := texture.Cells(uint64(int64(bed)), (at.X+0.12*fine)/period, (at.Z-0.12*fine)/period, blocksAcross, blocksAcross, 1)

	// Each block comes out at a slope of its own, and from its middle outwards.
	out := slope - screeSlope - (cragSlope-screeSlope)*block.Value
	margin := 0.3 * step(0.35, 0, out)
	inside := min(block.Edge*1.6, up, 1-up) + 0.05*fine
	bare := step(0, 0.06, out) * step(margin-0.05, margin+0.03, inside)

	_, tone := math.Modf(block.Value * 37)
	rock := p.steep.Scale((0.78 + 0.42*tone) * (0.72 + 0.5*up) * (1 + 0.13*fine))
	rock = rock.Scale(1 - 0.5*p.speckled*step(margin+0.1, margin, inside)) // the joints
	return turf.Mix(rock, bare)
}
