package kit

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A frayed edge is a cut-out whose vertices' alpha rises towards its inside, and multiplies the texture's,
// which is uneven. So the edge is sharp and ragged, however large the triangles. It lies where the vertices'
// alpha is between FrayCutoff and FrayWhole.
const (
	FrayCutoff = 0.5
	FrayWhole  = FrayCutoff / leastAlpha
	leastAlpha = 0.75 // of the texture
)

// FrayAlpha returns the alpha of the texture of a frayed edge, at a place that is covered early, at 1, or late, at 0.
func FrayAlpha(early float64) float64 {
	const levels = 10 // which keep the file small
	return leastAlpha + (1-leastAlpha)*math.Round(levels*texture.Clamp(early))/levels
}
