package match

import "github.com/puttscape/puttscape/geom"

// A Transporter is a place on a hole that sends a ball to another.
type Transporter struct {
	From geom.Vec3 `json:"from"`           // the middle of its tiles
	To   geom.Vec3 `json:"to"`             // where the ball appears
	Pipe bool      `json:"pipe,omitempty"` // the ball gets there through a pipe
}

// Transporters returns those of the present hole. Linked tiles with one target count as one.
func (m *Match) Transporters() []Transporter {
	tiles, all := m.holes[m.at].Tiles, []Transporter{}
	seen := make([]bool, len(tiles))
	for first := range tiles {
		arrival, sends := m.green.Arrival(first)
		if !sends || seen[first] {
			continue
		}
		seen[first] = true
		var sum geom.Vec3
		patch := []int{first}
		for i := 0; i < len(patch); i++ {
			tile := tiles[patch[i]]
			sum = sum.Add(tile.Centre())
			for edge := range tile.Neighbours {
				if next, linked := m.green.Neighbour(patch[i], edge); linked && !seen[next] && tiles[next].Target == tile.Target {
					seen[next], patch = true, append(patch, next)
				}
			}
		}
		all = append(all, Transporter{sum.Scale(1 / float64(len(patch))), m.green.Position(arrival), m.green.Piped(first)})
	}
	return all
}
