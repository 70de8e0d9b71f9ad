package mesh

import (
	"math"
	"math/bits"
)

// firstAtPlace returns, for each position, the index of the first that is equal to it. Every built mesh
// needs this, so it has a hash table of its own, with linear probing; a map with keys of floats is far slower.
func firstAtPlace(positions [][3]float32) []int32 {
	width := bits.Len(uint(2 * len(positions)))
	slots, first := make([]int32, 1<<width), make([]int32, len(positions)) // a slot holds an index plus 1
	for i, p := range positions {
		var hash uint64
		for _, x := range p {
			hash = (hash + uint64(math.Float32bits(x)<<1)) * 0x9e3779b97f4a7c15 // with no sign, since -0 equals 0
		}
		slot := int(hash >> (64 - width))
		for slots[slot] != 0 && positions[slots[slot]-1] != p {
			slot = (slot + 1) & (len(slots) - 1)
		}
		if slots[slot] == 0 {
			slots[slot] = int32(i + 1)
		}
		first[i] = slots[slot] - 1
	}
	return first
}
