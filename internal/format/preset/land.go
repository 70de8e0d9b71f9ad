package preset

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"path"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene"
)

// writeLand writes the heightmap, and masks of the ground's layers on the same grid.
func (j *job) writeLand(ctx context.Context) error {
	ground, level := j.set.Course.Ground, j.detail-scene.Low
	// The grid is not the height field's own, so it is finer, to keep the edges of banks in their place.
	spacing := ground.Cell * [...]float64{1.25, 0.625, 0.3125}[level]
	mostSamples := [...]int{1025, 2049, 4097}[level] // a side
	g := j.engine.grid(ground.Bounds(), spacing, mostSamples)
	low := math.Floor(float64(slices.Min(ground.Heights)))
	span := max(math.Ceil(float64(slices.Max(ground.Heights)))-low, 1)

	area := image.Rect(0, 0, g.cols, g.rows)
	heights, shares := image.NewGray16(area), j.set.GroundShares(g.bounds(), max(g.cols, g.rows))
	masks := make([]*image.Gray, len(scene.GroundLayers()))
	for i := range masks {
		masks[i] = image.NewGray(area)
	}
	err := parallel.For(ctx, g.rows, func(row int) {
		// Unity reads a heightmap from its first row, but lays a picture with its last row first.
		maskRow := row
		if g.mirrored {
			maskRow = g.rows - 1 - row
		}
		for col := range g.cols {
			p := g.point(col, row)
			binary.BigEndian.PutUint16(heights.Pix[2*(row*g.cols+col):], uint16(math.Round((ground.At(p)-low)/span*math.MaxUint16)))
			// Rounding the running sum makes the masks add up to white exactly.
			sum, given := float32(0), 0
			for i, share := range shares(p) {
				sum += share
				upTo := min(int(sum*math.MaxUint8+0.5), math.MaxUint8)
				masks[i].Pix[maskRow*g.cols+col], given = uint8(upTo-given), upTo
			}
		}
	})
	if err != nil {
		return err
	}
	j.facts.Heightmap = &landFacts{
		File: "terrain/" + j.engine.heightmap, Columns: g.cols, Rows: g.rows, Spacing: j.engine.length(g.spacing), Range: j.engine.length(span),
		First: j.engine.point(g.first.At(low)), Last: j.engine.point(g.point(g.cols-1, g.rows-1).At(low + span)),
	}
	return j.writeMaps(ctx, heights, masks)
}

func (j *job) writeMaps(ctx context.Context, heights *image.Gray16, masks []*image.Gray) error {
	facts := j.facts.Heightmap
	names, pictures := []string{facts.File}, []image.Image{heights}
	for i, layer := range scene.GroundLayers() {
		name := "terrain/mask_" + layer + ".png"
		names, pictures = append(names, name), append(pictures, masks[i])
		facts.Masks = append(facts.Masks, maskFacts{layer, name, hex(j.set.GroundColours()[i])})
	}
	const channels = 4
	for first := 0; j.engine.splats && first < len(masks); first += channels {
		splat := image.NewNRGBA(heights.Rect)
		for i := range splat.Pix {
			splat.Pix[i] = masks[first+i%channels].Pix[i/channels]
		}
		names, pictures = append(names, fmt.Sprintf("terrain/splat_%d.png", first/channels+1)), append(pictures, splat)
	}
	files, errs := make([]bytes.Buffer, len(names)), make([]error, len(names))
	err := parallel.For(ctx, len(names), func(i int) {
		if path.Ext(names[i]) == ".png" {
			errs[i] = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&files[i], pictures[i])
			return
		}
		for sample := range slices.Chunk(heights.Pix, 2) {
			files[i].Write([]byte{sample[1], sample[0]}) // raw files are little-endian
		}
	})
	for i, name := range names {
		j.files[name] = files[i].Bytes()
	}
	return errors.Join(err, errors.Join(errs...))
}

// hex spells a linear colour as sRGB.
func hex(c texture.RGB) string {
	pixel := texture.Paint(1, 1, func(_, _ float64) texture.RGB { return c }).Pix
	return fmt.Sprintf("#%x", pixel[:3])
}
