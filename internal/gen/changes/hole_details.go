package changes

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// sameWalls reports whether two holes have walls that are as long, round as much ground.
func sameWalls(a, b site.Hole) bool {
	const slack = 0.01 // m and m²
	measure := func(h site.Hole) (length, area float64) {
		for _, t := range h.Tiles {
			plan := geom.Plan(t.Vertices)
			area += plan.Area()
			for side, across := range t.Neighbours {
				if e := plan.Edge(side); across == 0 {
					length += e.A.Dist(e.B)
				}
			}
		}
		return length, area
	}
	lengthA, areaA := measure(a)
	lengthB, areaB := measure(b)
	return math.Abs(lengthA-lengthB) < slack && math.Abs(areaA-areaB) < slack
}

// sortOf says what a new hole is, such as "dog-leg with a pendulum".
func sortOf(h site.Hole) string {
	sort := "hole"
	if len(h.Families) > 0 {
		sort = strings.Join(h.Families, " and ") + " hole"
	}
	for _, o := range h.Objects {
		if o.Movement != nil {
			return sort + " with " + moverName(o)
		}
	}
	return sort
}

func moverName(o hole.Object) string {
	names := map[string]string{
		obstacle.Sails: "turning sails", obstacle.Bar: "a turning bar", obstacle.Gate: "a sliding gate",
		obstacle.Pendulum: "a pendulum", obstacle.Wheel: "a water wheel",
	}
	if name, known := names[o.Kind]; known {
		return name
	}
	return "a moving obstacle"
}

// details lists what is different within the same walls.
func details(old, now site.Hole) (all []string) {
	const noticed = 0.02 // m and m²
	if len(old.StreamTiles) > 0 && len(now.StreamTiles) == 0 {
		all = append(all, "it has a rail along its stream")
	}
	was, is := holeshape.Surfaces(old.Closed().Hole), holeshape.Surfaces(now.Closed().Hole)
	for _, s := range []hole.Surface{hole.Water, hole.Pit, hole.Sand, hole.Rough, hole.Gravel, hole.Ice} {
		switch {
		case was[s] > 0 && is[s] == 0:
			all = append(all, fmt.Sprintf("its %s is gone", s))
		case is[s] > was[s]+noticed:
			all = append(all, fmt.Sprintf("it has more %s", s))
		case is[s] < was[s]-noticed:
			all = append(all, fmt.Sprintf("it has less %s", s))
		}
	}
	all = append(all, objectDetails(old.Hole, now.Hole)...)
	return append(all, markerDetails(old.Closed(), now.Closed())...)
}

// markerDetails tells of a tee and a cup that have moved on a hole, which may have moved too.
func markerDetails(old, now site.Hole) (all []string) {
	const noticed = 0.01 // m
	from, to := centroid(old), centroid(now)
	inPlace := from.Dist(to) < noticed
	moved := func(was, is geom.Vec3) bool {
		return math.Abs(was.Plan().Dist(from)-is.Plan().Dist(to)) > noticed || inPlace && was.Plan().Dist(is.Plan()) > noticed
	}
	if moved(old.Tee, now.Tee) {
		all = append(all, "its tee has moved")
	}
	if moved(old.Cup, now.Cup) {
		all = append(all, "its cup has moved")
	}
	if rise := now.Cup.Y - old.Cup.Y; inPlace && rise < -noticed {
		all = append(all, "the green is lower at its cup")
	} else if inPlace && rise > noticed {
		all = append(all, "the green is higher at its cup")
	}
	return all
}

// centroid returns the middle of a hole's area, which no tiling changes.
func centroid(h site.Hole) (middle geom.Vec2) {
	total := 0.0
	for _, plan := range h.Outline() {
		for i := 2; i < len(plan); i++ {
			area := geom.Polygon{plan[0], plan[i-1], plan[i]}.Area()
			middle, total = middle.Add(plan[0].Add(plan[i-1]).Add(plan[i]).Scale(area/3)), total+area
		}
	}
	return middle.Scale(1 / total)
}

func objectDetails(old, now hole.Hole) (all []string) {
	split := func(h hole.Hole) (movers []hole.Object, still int) {
		for _, o := range h.Objects {
			if o.Movement != nil {
				movers = append(movers, o)
			} else if o.Kind != obstacle.Frame && o.Kind != obstacle.StandIn {
				still++
			}
		}
		return movers, still
	}
	was, stillBefore := split(old)
	is, stillAfter := split(now)
	for _, o := range was {
		switch i := slices.IndexFunc(is, func(p hole.Object) bool { return p.Kind == o.Kind }); {
		case i < 0:
			all = append(all, "it has lost "+moverName(o))
		case is[i].Movement.Period != o.Movement.Period:
			all = append(all, fmt.Sprintf("its moving part takes %g s, not %g", is[i].Movement.Period, o.Movement.Period))
		}
	}
	for _, o := range is {
		if !slices.ContainsFunc(was, func(p hole.Object) bool { return p.Kind == o.Kind }) {
			all = append(all, "it has gained "+moverName(o))
		}
	}
	if more := stillAfter - stillBefore; more > 0 {
		all = append(all, "it has gained "+spelling.Counted(more, "obstacle"))
	} else if more < 0 {
		all = append(all, "it has lost "+spelling.Counted(-more, "obstacle"))
	}
	return all
}

// recontoured reports whether a hole's cup has risen or sunk, while its tee and its walls stay as they were.
func recontoured(old, now site.Hole) bool {
	walls := func(h site.Hole) map[geom.Vec3]bool {
		corners := map[geom.Vec3]bool{}
		tiling.Walls(h.Hole, func(a, _ geom.Vec3) { corners[a] = true })
		return corners
	}
	return old.Tee == now.Tee && old.Cup.Y != now.Cup.Y && maps.Equal(walls(old), walls(now))
}
