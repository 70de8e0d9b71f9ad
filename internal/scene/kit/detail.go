package kit

// A Detail is how many triangles the plants and the terrain may spend.
type Detail int

// The levels of detail. Medium is that of the course's own GLB and pictures.
const (
	Low Detail = iota - 1
	Medium
	High
)

// Pick returns the one of three values that goes with the level.
func (d Detail) Pick(low, medium, high float64) float64 {
	return [...]float64{low, medium, high}[d-Low]
}
