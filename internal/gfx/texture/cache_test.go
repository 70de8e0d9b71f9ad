package texture

import (
	"image"
	"sync"
	"sync/atomic"
	"testing"
)

func TestACachePaintsOnceAndDropsTheOldestPastItsLimit(t *testing.T) {
	c := &cache{limit: 2 * 4} // two images of one pixel
	var painted atomic.Int32
	get := func(key int) {
		images := c.get(key, func() []*image.NRGBA {
			painted.Add(1)
			return []*image.NRGBA{{Pix: []byte{byte(key), 0, 0, 0}}}
		})
		if got := int(images[0].Pix[0]); got != key {
			t.Errorf("key %d gives the image of %d", key, got)
		}
	}
	for _, step := range []struct{ key, painted int }{{1, 1}, {2, 2}, {1, 2}, {3, 3}, {2, 3}, {1, 4}} {
		var users sync.WaitGroup
		for range 4 {
			users.Go(func() { get(step.key) })
		}
		users.Wait()
		if got := int(painted.Load()); got != step.painted {
			t.Fatalf("after key %d, %d images have been painted, not %d", step.key, got, step.painted)
		}
	}
}
