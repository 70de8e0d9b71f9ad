package texture

import (
	"image"
	"sync"
)

// cacheBytes bounds the images that are kept. It is room for those of two themes.
const cacheBytes = 64 << 20

// A cache keeps images until newer ones crowd them out.
type cache struct {
	limit int // bytes

	mutex   sync.Mutex
	entries map[any]func() []*image.NRGBA
	painted []cacheEntry // from the oldest
	bytes   int
}

type cacheEntry struct {
	key   any
	bytes int
}

var sharedCache = &cache{limit: cacheBytes}

// Cached returns the images that paint makes, and calls it only if it hasn't lately done so for an equal key. A process
// that builds many scenes thus paints a theme once. The key must be comparable, and must hold all that the images
// depend on. They are shared, so they must never be changed.
func Cached(key any, paint func() []*image.NRGBA) []*image.NRGBA { return sharedCache.get(key, paint) }

// CachedOne is [Cached] for one image.
func CachedOne(key any, paint func() *image.NRGBA) *image.NRGBA {
	return Cached(key, func() []*image.NRGBA { return []*image.NRGBA{paint()} })[0]
}

func (c *cache) get(key any, paint func() []*image.NRGBA) []*image.NRGBA {
	c.mutex.Lock()
	entry := c.entries[key]
	if entry == nil {
		entry = sync.OnceValue(func() []*image.NRGBA {
			images := paint()
			c.admit(key, images)
			return images
		})
		if c.entries == nil {
			c.entries = map[any]func() []*image.NRGBA{}
		}
		c.entries[key] = entry
	}
	c.mutex.Unlock()
	return entry()
}

// admit counts some new images, and drops the oldest until the rest fit.
func (c *cache) admit(key any, images []*image.NRGBA) {
	added := cacheEntry{key: key}
	for _, img := range images {
		added.bytes += len(img.Pix)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.painted, c.bytes = append(c.painted, added), c.bytes+added.bytes
	for c.bytes > c.limit {
		oldest := c.painted[0]
		delete(c.entries, oldest.key)
		c.painted, c.bytes = c.painted[1:], c.bytes-oldest.bytes
	}
}
