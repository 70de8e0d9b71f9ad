package render

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// A placedCluster is a cluster of an object.
type placedCluster struct {
	object  *object
	cluster *cluster
}

// A visibleCluster is a placed cluster in view.
type visibleCluster struct {
	placedCluster
	pixels image.Rectangle
	near   float32 // its least depth
}

// A bin is what may show in one tile.
type bin struct {
	solid       []*visibleCluster
	translucent []*visibleCluster // the farthest object first
}

// bin sorts the clusters in view into tiles, and moves the near plane up to the nearest of them,
// which gives the depth test the most precision.
func (f *frame) bin(ctx context.Context) error {
	const batch = 64 // objects
	groups := slices.AppendSeq(slices.Collect(slices.Chunk(f.still, batch)), slices.Chunk(f.posed, batch))
	batches := make([][]visibleCluster, len(groups))
	err := parallel.For(ctx, len(batches), func(b int) {
		for i := range groups[b] {
			batches[b] = f.appendVisible(batches[b], &groups[b][i])
		}
	})
	if err != nil {
		return err
	}
	f.across = (f.width + tileWidth - 1) / tileWidth
	f.bins = make([]bin, f.across*((f.height+tileHeight-1)/tileHeight))
	const farthestNear = 1e4 // m
	near := float32(farthestNear)
	for _, visible := range batches {
		for i := range visible {
			s := &visible[i]
			near = min(near, s.near)
			if s.object.material.blend {
				f.translucent = append(f.translucent, s)
			} else {
				f.eachBin(s.pixels, func(b *bin) { b.solid = append(b.solid, s) })
			}
		}
	}
	f.lens.near = max(nearest, float64(near)*0.99)
	slices.SortStableFunc(f.translucent, f.backToFront)
	for _, s := range f.translucent {
		f.eachBin(s.pixels, func(b *bin) { b.translucent = append(b.translucent, s) })
	}
	return nil
}

// backToFront orders translucent clusters by the middles of their objects, with foam last.
func (f *frame) backToFront(a, b *visibleCluster) int {
	p, q := a.object, b.object
	switch {
	case p.material.foam == q.material.foam:
		return cmp.Compare(q.world.centre().dot(f.lens.forward), p.world.centre().dot(f.lens.forward))
	case p.material.foam:
		return 1
	}
	return -1
}

// nextLayer takes the first object's clusters from a list.
func nextLayer(list []*visibleCluster) (layer, rest []*visibleCluster) {
	n := 1
	for n < len(list) && list[n].object == list[0].object {
		n++
	}
	return list[:n], list[n:]
}

// extent returns the pixels that some clusters may cover.
func extent(list []*visibleCluster) (pixels image.Rectangle) {
	for _, s := range list {
		pixels = pixels.Union(s.pixels)
	}
	return pixels
}

// appendVisible appends those of an object's clusters that are in view.
func (f *frame) appendVisible(list []visibleCluster, o *object) []visibleCluster {
	if f.lens.clips && o.world.hi.y < f.lens.floor || !o.seenThrough(&f.lodLens) {
		return list
	}
	m := f.lens.toScreen.after(&o.place)
	if len(o.clusters) > 1 && f.pixelsOf(cover(&m, &o.bounds)).Empty() {
		return list
	}
	for i := range o.clusters {
		c := &o.clusters[i]
		covered := cover(&m, &c.bounds)
		if pixels := f.pixelsOf(covered); !pixels.Empty() {
			list = append(list, visibleCluster{placedCluster{o, c}, pixels, covered.lo.z})
		}
	}
	return list
}

// pixelsOf returns the pixels of the picture that a box on the screen touches.
func (f *frame) pixelsOf(b box) image.Rectangle {
	within := func(x float32, limit int) int { return int(atMost(atLeast(x, 0), float32(limit))) }
	const slack = 1.0 / 16 // of a pixel, for snapping
	return image.Rectangle{
		Min: image.Pt(within(b.lo.x-slack, f.width), within(b.lo.y-slack, f.height)),
		Max: image.Pt(within(b.hi.x+1+slack, f.width), within(b.hi.y+1+slack, f.height)),
	}
}

func (f *frame) eachBin(pixels image.Rectangle, visit func(*bin)) {
	for y := pixels.Min.Y / tileHeight; y <= (pixels.Max.Y-1)/tileHeight; y++ {
		for x := pixels.Min.X / tileWidth; x <= (pixels.Max.X-1)/tileWidth; x++ {
			visit(&f.bins[y*f.across+x])
		}
	}
}
