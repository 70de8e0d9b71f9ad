package brief

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// hazards says how many holes should have a stream in play, or which of a revision's keep theirs.
func (r Reader) hazards(b *Brief) grading.Hazards {
	const holesEach, rounding = 6, 2 // so that four holes get one, and sixteen get three
	if b.Base != nil {
		return grading.Hazards{Holes: b.keptHazards(), Streams: b.Base.Streams}
	}
	count := (len(b.Slots) + rounding) / holesEach
	switch asked := r.Recipe.Terrain.Streams; {
	case r.Tight(b) || asked != nil && *asked == 0:
		return grading.Hazards{Count: count}
	case asked != nil || len(r.Recipe.Streams) > 0:
		return grading.Hazards{Count: count, WithRills: min(count, 1)} // the designer chose the streams, so a rill is a last resort
	}
	return grading.Hazards{Count: count, WithRills: count}
}

// keptHazards returns the holes that have a stream in play, and that a revision leaves in their places.
// Another landform has other streams, so there it returns none.
func (b *Brief) keptHazards() []site.Hole {
	if !b.keepsLandform() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.Base.Holes), func(h site.Hole) bool { return len(h.StreamTiles) == 0 || !b.Slots[h.Number-1].Kept })
}

// keptRills returns the ground that the rills of those holes take, in the layout's coordinates.
func (b *Brief) keptRills() (ground []geom.Polygon) {
	const withBanks = 2 // times a rill's width
	if b.Base == nil {
		return nil
	}
	kept := slices.Concat(lists.Map(b.keptHazards(), site.Hole.Outline)...)
	for _, s := range b.Base.Streams {
		if strip := water.Outlines([]site.Stream{s}, withBanks); s.Rill() && footprint.Gap(strip, kept, 1) == 0 {
			ground = append(ground, strip...)
		}
	}
	return footprint.Moved(ground, geom.Motion{Shift: b.Base.Site.Frame().OriginInLayout().Plan()})
}
