package hole

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// weld moves corners that links make one to the same point: the one that most of them are at.
func (d *draft) weld() {
	joined := map[*corner][]*corner{}
	d.eachLink(func(t *draftTile, i int) {
		if other, j := d.across(t, i); j >= 0 {
			a, b := &t.corners[i], &other.corners[(j+1)%len(other.corners)]
			joined[a], joined[b] = append(joined[a], b), append(joined[b], a)
		}
	})
	moves := map[*corner]geom.Vec3{}
	for _, t := range d.tiles {
		worst := 0.0
		for i := range t.corners {
			c := &t.corners[i]
			if _, done := moves[c]; !done {
				settle(c, joined, moves)
			}
			if by := c.Dist(moves[c]); by > samePoint {
				c.Vec3, worst = moves[c], max(worst, by)
			}
		}
		if worst > 2*exact {
			d.warn(t.at, t.id, "a corner of tile %d is %.3f m from its neighbour's; it is moved there", t.id, worst)
		}
	}
}

// settle chooses one point for a corner and all that are joined to it.
func settle(first *corner, joined map[*corner][]*corner, moves map[*corner]geom.Vec3) {
	group, votes := []*corner{first}, map[geom.Vec3]int{}
	moves[first] = first.Vec3
	for i := 0; i < len(group); i++ {
		votes[group[i].Vec3]++
		for _, c := range joined[group[i]] {
			if _, seen := moves[c]; !seen {
				group, moves[c] = append(group, c), c.Vec3
			}
		}
	}
	winner := slices.MaxFunc(group, func(a, b *corner) int { return cmp.Compare(votes[a.Vec3], votes[b.Vec3]) })
	for _, c := range group {
		moves[c] = winner.Vec3
	}
}
