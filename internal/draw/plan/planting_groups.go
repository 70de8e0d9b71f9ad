package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/rtree"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// A plantGroup is some plants of a species that stand together, and share a tag.
type plantGroup struct {
	*stock
	places []geom.Vec2
	links  []geom.Segment // which join them all, by the shortest lines
}

// groupsOf returns the groups of some species in the order in which they are tagged: the woody first, and the large.
func groupsOf(stocks []stock) (groups []plantGroup) {
	for i := range stocks {
		groups = append(groups, stocks[i].groups()...)
	}
	rank := func(g plantGroup) int {
		if g.woody() {
			return -1 << 30
		}
		return -len(g.places)
	}
	slices.SortStableFunc(groups, func(a, b plantGroup) int { return cmp.Compare(rank(a), rank(b)) })
	return groups
}

// groups finds a minimum spanning forest of the plants whose crowns are near each other (Kruskal 1956).
func (k *stock) groups() []plantGroup {
	const gap = 0.5 // m between two crowns of a group, at most
	type pair struct {
		a, b     int
		distance float64
	}
	var index rtree.RTreeG[int]
	var pairs []pair
	corner := func(p site.Plant, side float64) [2]float64 {
		return [2]float64{p.Position.X + side*(p.Radius+gap/2), p.Position.Z + side*(p.Radius+gap/2)}
	}
	groups, owner := make([]plantGroup, len(k.plants)), make([]int, len(k.plants))
	for i, p := range k.plants {
		index.Search(corner(p, -1), corner(p, 1), func(_, _ [2]float64, j int) bool {
			if d := p.Position.Plan().Dist(k.plants[j].Position.Plan()); d <= p.Radius+k.plants[j].Radius+gap {
				pairs = append(pairs, pair{j, i, d})
			}
			return true
		})
		index.Insert(corner(p, -1), corner(p, 1), i)
		groups[i], owner[i] = plantGroup{stock: k, places: []geom.Vec2{p.Position.Plan()}}, i
	}
	slices.SortFunc(pairs, func(p, q pair) int { return cmp.Or(cmp.Compare(p.distance, q.distance), p.a-q.a, p.b-q.b) })
	root := func(i int) int {
		for owner[i] != i {
			i = owner[i]
		}
		return i
	}
	for _, p := range pairs {
		large, small := root(p.a), root(p.b)
		if large == small {
			continue
		}
		if len(groups[large].places) < len(groups[small].places) {
			large, small = small, large
		}
		g := &groups[large]
		g.places = append(g.places, groups[small].places...)
		g.links = append(append(g.links, groups[small].links...), geom.Segment{A: k.plants[p.a].Position.Plan(), B: k.plants[p.b].Position.Plan()})
		owner[small], groups[small] = large, plantGroup{}
	}
	return slices.DeleteFunc(groups, func(g plantGroup) bool { return g.stock == nil })
}

// tagGroups tags every group of trees or shrubs, and the drifts of smaller plants that there is room for.
func (s *sheet) tagGroups(groups []plantGroup) {
	const fewestInDrift, driftReach = 6, 6 // plants; mm
	for _, g := range groups {
		places := slices.DeleteFunc(s.all(g.places), func(p point) bool { return !s.view.Area.Grow(-2).Contains(p) })
		if len(places) == 0 || !g.woody() && len(g.places) < fewestInDrift {
			continue
		}
		st, reach := style{size: 2, colour: shade(g.colour, 0.4), bold: g.woody(), halo: white}, float64(driftReach)
		if g.woody() {
			reach = farthestCallout
		}
		// The tag hangs from the plant that has the most room round it.
		crowding := func(p point) float64 { return s.costs.cost(geom.Polygon{p}, 3) }
		at := slices.MinFunc(places, func(a, b point) int { return cmp.Compare(crowding(a), crowding(b)) })
		s.leader(st, fmt.Sprint(len(g.places), " ", g.code), at, reach)
	}
}
