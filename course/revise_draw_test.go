package course

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// A request is a random revision of a course, and what it names.
type request struct {
	keys, tables string         // TOML within [revise], and after it
	holes        []int          // of the base
	ids          []string       // of other things of the base
	areas        []geom.Polygon // that it draws or points at, in the world
	added        int            // holes
}

func (q request) text() string { return "[revise]\n" + q.keys + "\n" + q.tables + "\n" }

// A drawer draws requests for a course.
type drawer struct {
	*Course
	*rand.Rand
}

// A requestKind draws one sort of request. If the course has nothing for it, the request is empty.
type requestKind struct {
	name string
	draw func(drawer) request
}

// requestKinds are all that a client can ask for.
var requestKinds = []requestKind{
	{"shift a hole", func(d drawer) request {
		n := d.hole()
		return request{tables: d.shift(site.HoleID(n), 1.5), holes: []int{n}}
	}},
	{"place", func(d drawer) request {
		p, kinds := d.spot(), []string{"bench", "lamp", d.Plants[d.IntN(len(d.Plants))].Species}
		return request{tables: fmt.Sprintf("[[place]]\nkind = %q\nat = %s", kinds[d.IntN(len(kinds))], d.point(p)), areas: []geom.Polygon{{p}}}
	}},
	{"remove", func(d drawer) request {
		ids := []string{d.Plants[d.IntN(len(d.Plants))].ID, d.prop()}
		return request{keys: fmt.Sprintf("remove = [%q, %q]", ids[0], ids[1]), ids: ids}
	}},
	{"swap", func(d drawer) request {
		pair := d.Perm(len(d.Holes))
		return request{keys: fmt.Sprintf("swap = [[%d, %d]]", pair[0]+1, pair[1]+1), holes: []int{pair[0] + 1, pair[1] + 1}}
	}},
	{"replant", func(d drawer) request { return d.area("[[revise.replant]]", 4, "") }},
	{"raise", func(d drawer) request {
		return d.area("[[revise.ground]]", 2.5, fmt.Sprintf("raise = %.2f", d.Float64()*1.2-0.5))
	}},
	{"drop", func(d drawer) request { return d.listed("drop") }},
	{"dig a pond", func(d drawer) request { return d.area("[[pond]]", 1.3, "") }},
	{"shift a plant", func(d drawer) request {
		id := d.Plants[d.IntN(len(d.Plants))].ID
		return request{tables: d.shift(id, 2), ids: []string{id}}
	}},
	{"add", func(d drawer) request { return request{keys: fmt.Sprintf("add = [%d]", d.hole()), added: 1} }},
	{"shift water", func(d drawer) request {
		id := d.water()
		return request{tables: d.shift(id, 1), ids: []string{id}}
	}},
	{"easier", func(d drawer) request { return d.listed("easier") }},
	{"clear", func(d drawer) request { return d.area("[[revise.clear]]", 3, "") }},
	{"move", func(d drawer) request { return d.listed("move") }},
	{"shift a prop", func(d drawer) request {
		id := d.prop()
		return request{tables: d.shift(id, 1), ids: []string{id}}
	}},
	{"a landmark", func(d drawer) request { return d.slot(`landmark = "windmill"`) }},
	{"remove water", func(d drawer) request {
		id := d.water()
		return request{keys: fmt.Sprintf("remove = [%q]", id), ids: []string{id}}
	}},
	{"replace", func(d drawer) request {
		n := d.hole()
		return request{tables: fmt.Sprintf("[[revise.replace]]\nhole = %d\nfile = \"sample\"\npick = %d", n, 1+d.IntN(3)), holes: []int{n}}
	}},
	{"harder", func(d drawer) request { return d.listed("harder") }},
	{"reshape a pond", func(d drawer) request {
		if len(d.Ponds) == 0 {
			return request{}
		}
		pond := d.Ponds[d.IntN(len(d.Ponds))]
		centre, radius := geom.Bounds(pond.Shore...).Centre(), 1.1+d.Float64()
		text := fmt.Sprintf("[[revise.reshape]]\nid = %q\ncentre = %s\nradius = %.2f", pond.ID, d.point(centre), radius)
		return request{tables: text, ids: []string{pond.ID}, areas: []geom.Polygon{disc(centre, radius)}}
	}},
	{"another family", func(d drawer) request { return d.slot(`family = "dog-leg"`) }},
	{"remove a landmark", func(d drawer) request {
		if len(d.Landmarks) == 0 {
			return request{}
		}
		l := d.Landmarks[d.IntN(len(d.Landmarks))]
		if l.Through {
			return request{tables: fmt.Sprintf("[[holes.slot]]\nhole = %d\nlandmark = 'none'", l.Hole), holes: []int{l.Hole}}
		}
		return request{keys: fmt.Sprintf("remove = [%q]", l.ID), ids: []string{l.ID}}
	}},
	{"an obstacle", func(d drawer) request { return d.slot(`obstacle = "bar"`) }},
}

func (d drawer) hole() int { return 1 + d.IntN(len(d.Holes)) }

func (d drawer) prop() string {
	loose := slices.DeleteFunc(slices.Clone(d.Props), func(p Prop) bool { return p.Hole != 0 })
	return loose[d.IntN(len(loose))].ID
}

// water returns the id of a pond or a stream, or "".
func (d drawer) water() string {
	ids := []string{""}
	for _, p := range d.Ponds {
		ids = append(ids, p.ID)
	}
	for _, s := range d.Streams {
		ids = append(ids, s.ID)
	}
	return ids[len(ids)-1-d.IntN(max(len(ids)-1, 1))]
}

// spot returns a place on the site.
func (d drawer) spot() geom.Vec2 {
	for {
		p := geom.Vec2{X: (d.Float64() - 0.5) * d.Size[0], Z: (d.Float64() - 0.5) * d.Size[1]}
		if d.Site.Boundary.Dist(p) < -2 {
			return p
		}
	}
}

func (d drawer) point(p geom.Vec2) string {
	x, y, _ := d.designers(p.At(0))
	return fmt.Sprintf("[%.4f, %.4f]", x, y)
}

func (d drawer) shift(id string, farthest float64) string {
	by := geom.Vec2{X: farthest * (0.3 + 0.7*d.Float64())}.Rotate(2 * math.Pi * d.Float64())
	return fmt.Sprintf("[[revise.shift]]\nid = %q\nby = [%.2f, %.2f]\nturn = %d", id, by.X, by.Z, d.IntN(31)-15)
}

func (d drawer) listed(key string) request {
	n := d.hole()
	return request{keys: fmt.Sprintf("%s = [%d]", key, n), holes: []int{n}}
}

func (d drawer) slot(wish string) request {
	n := d.hole()
	return request{tables: fmt.Sprintf("[[holes.slot]]\nhole = %d\n%s", n, wish), holes: []int{n}}
}

func (d drawer) area(table string, radius float64, more string) request {
	p := d.spot()
	text := strings.Join([]string{table, "centre = " + d.point(p), fmt.Sprint("radius = ", radius), more}, "\n")
	return request{tables: text, areas: []geom.Polygon{disc(p, radius)}}
}

func disc(centre geom.Vec2, radius float64) (outline geom.Polygon) {
	const corners = 48
	for i := range corners {
		outline = append(outline, centre.Add(geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/corners)))
	}
	return outline
}
