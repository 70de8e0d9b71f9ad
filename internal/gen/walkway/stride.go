package walkway

import (
	"math"
)

// longestStride is the widest gap, in metres, that a player steps across.
const longestStride = 0.55

// joinAtStrides merges the regions on the two sides of a jump, if its gap is a stride and a step down.
func (f *footing) joinAtStrides() {
	for i, t := range f.Tiles {
		for side, neighbour := range t.Neighbours {
			if neighbour != 0 || !f.firm[i] || !f.IsLedge(t.Vertices[side], t.Vertices[(side+1)%len(t.Vertices)]) {
				continue
			}
			if k := f.strideFrom(sideOf(t, side)); k >= 0 {
				gone, kept := f.region[k], f.region[i]
				for j, region := range f.region {
					if region == gone {
						f.region[j] = kept
					}
				}
			}
		}
	}
}

// strideFrom returns the firm tile that is one stride out from the middle of a ledge, or -1.
func (f *footing) strideFrom(ledge wall) int {
	middle := ledge.A.Lerp(ledge.B, 0.5)
	foot := middle.Add(ledge.A.Sub(ledge.B).Unit().Left().Scale(longestStride))
	for k, t := range f.Tiles {
		if f.firm[k] && f.outlines[k].Dist(foot) <= 0.001 && math.Abs(t.HeightAt(foot)-ledge.heightAt(middle)) <= oneStep {
			return k
		}
	}
	return -1
}
