package mesh

import (
	"fmt"
	"math"
)

// An LOD is a level of detail: a simpler mesh that stands in for another where that looks small.
//
// Size on screen is the diameter in pixels of the sphere round the finest level's bounding box, as it
// would look in the middle of the picture at its distance from the eye.
type LOD struct {
	Mesh  *Mesh   // nil to draw nothing; its own LODs are not used
	Below float64 // the size on screen under which it serves
}

// Level returns the level of detail that serves at a size on screen.
func (m *Mesh) Level(pixels float64) (level int) {
	for level < len(m.LODs) && pixels < m.LODs[level].Below {
		level++
	}
	return level
}

// Levels returns the parts of each level of detail, from the finest. A nil mesh has no levels.
func (m *Mesh) Levels() [][]*Part {
	if m == nil {
		return nil
	}
	levels := make([][]*Part, 1+len(m.LODs))
	levels[0] = m.Parts
	for i, lod := range m.LODs {
		if lod.Mesh != nil {
			levels[1+i] = lod.Mesh.Parts
		}
	}
	return levels
}

func (m *Mesh) checkLODs() error {
	finer := math.Inf(1)
	for i, lod := range m.LODs {
		if !(lod.Below > 0 && lod.Below < finer) {
			return fmt.Errorf("level of detail %d serves below %v pixels, which must be over 0 and less than for the level before", i+1, lod.Below)
		}
		finer = lod.Below
	}
	return nil
}
