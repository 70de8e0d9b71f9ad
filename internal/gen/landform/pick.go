package landform

import (
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Pick returns the landform of a seed, each as often as a theme's odds say. Seeds step round a circle by
// the golden ratio (Fibonacci hashing), so that any run of them holds each landform in about its share.
func Pick(seed int64, odds theme.Odds) string {
	const golden = 0x9E3779B97F4A7C15 // 2⁶⁴ over the golden ratio
	weights, total := []float64{odds.Rolling, odds.Island, odds.Mountain, odds.Canyon, odds.Terraces}, 0.0
	if odds == (theme.Odds{}) {
		weights = []float64{1, 1, 1, 1, 1}
	}
	for _, weight := range weights {
		total += weight
	}
	left := total * float64(uint64(seed)*golden>>11) / (1 << 53)
	for i, name := range formation.Names() {
		if left -= weights[i]; left < 0 {
			return name
		}
	}
	return formation.Rolling
}

// WithBanks returns land whose stream has room on its banks for a mill. A canyon's runs in a gorge, and on
// rolling land it takes what room the holes leave, so those become terraces.
func (land Land) WithBanks() Land {
	if land.banked = true; land.Form == formation.Canyon || land.Form == formation.Rolling {
		land.Form = formation.Terraces
	}
	return land
}

// Suits reports whether a landform that nobody asked for is worth trying for a course. Ramps can't
// climb one, and a very long round would flatten it or take minutes to pack.
func Suits(holes, stepFree int) bool {
	const mostHoles = 36
	return holes <= mostHoles && stepFree == 0
}
