package course

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// A longer run: go test ./course -run RandomRevisions -revisions 200 -revisions.seed 7 -revisions.of DIR -revisions.kinds 'shift|swap'
var (
	revisionCount = flag.Int("revisions", 0, "how many random revisions to make of each course; 0 is one of each kind in all")
	revisionSeed  = flag.Uint64("revisions.seed", 1, "of the random revisions")
	revisionsOf   = flag.String("revisions.of", "", "a course folder to revise, in place of the usual ones")
	revisionKinds = flag.String("revisions.kinds", "", "a regular expression for the kinds of revision to make of that folder")
)

const formatOne = "../cmd/puttscape/testdata/format-1/course"

// reach is how far from what a revision changed anything may differ, in metres.
const reach = 6

// heldInMemory returns a course as it would be loaded, and a function that revises it as the viewer does, with no folder.
func heldInMemory(t *testing.T, c *Course) (*Course, func(text string) (*Course, error)) {
	model, _ := c.toSite()
	held := coursefile.Hold(nil, "base", model)
	base, err := coursefile.BaseAt(held, "base", model)
	if err != nil {
		t.Fatal(err)
	}
	return fromSite(*base.Course), func(text string) (*Course, error) {
		text = strings.Replace(text, "[revise]\n", "[revise]\nfrom = 'base'\n", 1)
		r, err := ReadRecipeFS(held.Over(fstest.MapFS{"revision.toml": {Data: []byte(text)}}), "revision.toml")
		if err != nil {
			t.Fatal(err)
		}
		return Generate(t.Context(), r, Options{})
	}
}

func TestRandomRevisionsChangeOnlyWhatIsNear(t *testing.T) {
	t.Parallel()
	if *revisionsOf != "" {
		wanted := regexp.MustCompile(*revisionKinds)
		kinds := slices.DeleteFunc(slices.Clone(requestKinds), func(k requestKind) bool { return !wanted.MatchString(k.name) })
		if len(kinds) == 0 {
			t.Fatalf("no kind of revision matches %q", wanted)
		}
		reviseAtRandom(t, *revisionsOf, kinds, max(*revisionCount, 1), 1)
		return
	}
	t.Run("format 2", func(t *testing.T) {
		t.Parallel()
		reviseAtRandom(t, saved(t, roomyCourse(t)), requestKinds, max(*revisionCount, len(requestKinds)), 1)
	})
	t.Run("format 1", func(t *testing.T) {
		t.Parallel()
		const few, stride = 5, 4 // which is prime to the number of kinds
		reviseAtRandom(t, formatOne, requestKinds, max(*revisionCount, few), stride)
	})
}

// reviseAtRandom makes chains of revisions, of each kind in turn. A request may be refused, and is then drawn again.
func reviseAtRandom(t *testing.T, first string, kinds []requestKind, count, stride int) {
	const chain, mostDraws = 6, 8
	random, made := rand.New(rand.NewPCG(*revisionSeed, 0)), 0
	original := reloaded(t, first)
	var base, latest *Course
	var revised func(text string) (*Course, error)
	var dead map[string]bool
	for n := range count {
		if n%chain == 0 {
			base, dead = original, map[string]bool{}
			revised = func(text string) (*Course, error) { return revisedBy(t, first, text) }
		}
		kind := kinds[n*stride%len(kinds)]
		for range mostDraws {
			q := kind.draw(drawer{base, random})
			if q.keys+q.tables == "" || slices.Contains(q.ids, "") {
				break
			}
			c, err := revised(q.text())
			if err != nil {
				t.Logf("%d, %s, is refused: %v", n, kind.name, err)
				continue
			}
			latest, made = c, made+1
			c, revised = heldInMemory(t, c)
			for _, fault := range slices.Concat(farChanges(base, c, q), reusedIDs(base, c, dead)) {
				t.Errorf("%d, %s: %s, by\n%s", n, kind.name, fault, q.text())
			}
			base = c
			break
		}
	}
	if latest != nil {
		wantNoChange(t, saved(t, latest), "")
	}
	if t.Logf("%d of %d were made", made, count); made < count*3/4 {
		t.Errorf("only %d of %d revisions were made", made, count)
	}
}

func TestAnEmptyRevisionChangesNothing(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{formatOne, "../cmd/puttscape/testdata/format-2/course"} {
		wantNoChange(t, dir, "")
	}
}

func wantNoChange(t *testing.T, dir, text string) {
	t.Helper()
	c, err := revisedBy(t, dir, "[revise]\n"+text)
	if err != nil {
		t.Fatal(err)
	}
	parts := func(c *Course) map[string]any {
		return map[string]any{
			"site": []any{c.Name, c.Size, c.Site, c.Gate, c.Sea}, "holes": c.Holes, "walkways": c.Walkways, "bypasses": c.Bypasses,
			"walls": c.Walls, "ponds": c.Ponds, "streams": c.Streams, "landmarks": c.Landmarks, "props": c.Props, "plants": c.Plants,
			"ground": c.Ground, "flight": c.Flight,
		}
	}
	now := parts(reloaded(t, saved(t, c)))
	for name, was := range parts(reloaded(t, dir)) {
		if !reflect.DeepEqual(was, now[name]) {
			t.Errorf("%s: the %s changed:\n%.1000s", dir, name, cmp.Diff(was, now[name]))
		}
	}
}

// A standing is something with an id, and the ground that it covers.
type standing struct {
	kind   string
	ground []geom.Polygon
	value  any
}

// things lists all that has a saved id, without the numbers of holes, which may change.
func things(c *Course) map[string]standing {
	all := map[string]standing{}
	for _, p := range c.Plants {
		all[p.ID] = standing{"plant", []geom.Polygon{{p.Position.Plan()}}, p}
	}
	for _, p := range c.Props {
		p.Hole = 0
		all[p.ID] = standing{"prop", []geom.Polygon{{p.Position.Plan()}}, p}
	}
	for _, l := range c.Landmarks {
		l.Hole = 0
		all[l.ID] = standing{"landmark", []geom.Polygon{site.Landmark(l).Footprint(0)}, l}
	}
	for _, p := range c.Ponds {
		all[p.ID] = standing{"pond", []geom.Polygon{p.Shore}, p}
	}
	for _, s := range c.Streams {
		stream := standing{kind: "stream", value: s}
		for i := range len(s.Points) - 1 {
			stream.ground = append(stream.ground, geom.Plan(site.Stream(s).Quad(i)))
		}
		all[s.ID] = stream
	}
	for _, w := range c.Walls {
		all[w.ID] = standing{"wall", lists.Map(w.Top, func(p geom.Vec3) geom.Polygon { return geom.Polygon{p.Plan()} }), w}
	}
	return all
}

func reusedIDs(base, c *Course, dead map[string]bool) (faults []string) {
	now := things(c)
	for id := range now {
		if dead[id] {
			faults = append(faults, "a new thing has the id of the dead "+id)
		}
	}
	for id := range things(base) {
		if _, lives := now[id]; !lives {
			dead[id] = true
		}
	}
	return faults
}

// A zone is what a revision changed.
type zone []geom.Polygon

func (z zone) within(distance float64, ground ...geom.Polygon) bool {
	return slices.ContainsFunc(ground, func(part geom.Polygon) bool {
		bounds := geom.Bounds(part...).Grow(distance)
		return slices.ContainsFunc(z, func(own geom.Polygon) bool { return bounds.Overlaps(geom.Bounds(own...)) && own.Gap(part) <= distance })
	})
}

// onlyIn returns the items of a list that have no equal in another.
func onlyIn[T any](list, other []T, key func(T) any) []T {
	return slices.DeleteFunc(slices.Clone(list), func(a T) bool {
		return slices.ContainsFunc(other, func(b T) bool { return reflect.DeepEqual(key(a), key(b)) })
	})
}

// asked returns the ground of what a request names, as it was and as it is, and any hole that changed unasked.
func asked(base, c *Course, q request) (z zone, faults []string) {
	shape := func(h Hole) any { return []any{h.Tiles, h.Objects, h.Tee, h.Cup} }
	z = slices.Clone(q.areas)
	was, now := things(base), things(c)
	for _, id := range q.ids {
		z = slices.Concat(z, was[id].ground, now[id].ground)
	}
	gone, come := onlyIn(base.Holes, c.Holes, shape), onlyIn(c.Holes, base.Holes, shape)
	madeRoom := strings.Count(strings.Join(c.Audit.Warnings, "\n"), "to make room")
	for _, h := range gone {
		// A hole may be opened to a stream or closed, if that comes or goes.
		byWater := len(q.holes) == 0 && z.within(0.5, site.Hole(h).Outline()...)
		if !slices.Contains(q.holes, h.Number) && !byWater {
			if madeRoom--; madeRoom < 0 {
				faults = append(faults, fmt.Sprintf("hole %d has changed unasked", h.Number))
			}
		}
	}
	for course, holes := range map[*Course][]Hole{base: gone, c: come} {
		for _, h := range holes {
			z = append(z, site.Hole(h).Outline()...)
		}
		for _, l := range course.Landmarks {
			own := slices.Contains(q.holes, l.Hole) || slices.ContainsFunc(holes, func(h Hole) bool { return h.Number == l.Hole })
			// A water mill goes with its stream.
			own = own || site.Landmark(l).Entry().Needs == landmark.Stream && slices.ContainsFunc(q.ids, site.IsWater) && z.within(0.5, site.Landmark(l).Wheel())
			if own && !reflect.DeepEqual(was[l.ID], now[l.ID]) {
				z = append(z, site.Landmark(l).Footprint(0))
			}
		}
	}
	return z, faults
}

// withWays returns a zone with the walkways that changed, and any of those that had no cause to.
func (z zone) withWays(base, c *Course) (zone, []string) {
	shape := func(w Walkway) any { return []any{w.Points, w.Left, w.Right, w.Spans} }
	outline := func(w Walkway) geom.Polygon { return site.Walkway{Left: w.Left, Right: w.Right}.Outline() }
	was, now := slices.Concat(base.Walkways, base.Bypasses), slices.Concat(c.Walkways, c.Bypasses)
	gone, come := onlyIn(was, now, shape), onlyIn(now, was, shape)
	var faults []string
	for _, w := range gone {
		// It may have given way to another's new line, or have been where a hole is added.
		others := slices.DeleteFunc(slices.Clone(come), func(n Walkway) bool { return n.Points[0].Dist(w.Points[0]) < 1 && len(c.Holes) <= len(base.Holes) })
		if !append(slices.Clone(z), lists.Map(others, outline)...).within(reach, outline(w)) {
			faults = append(faults, fmt.Sprintf("the walkway from %d to %d has changed unasked", w.From, w.To))
		}
	}
	return slices.Concat(z, lists.Map(slices.Concat(gone, come), outline)), faults
}

// farChanges describes what differs between a course and its revision, beyond the reach of what was changed.
func farChanges(base, c *Course, q request) []string {
	if !reflect.DeepEqual([]any{base.Site, base.Gate, base.Size, base.Ground.Bounds()}, []any{c.Site, c.Gate, c.Size, c.Ground.Bounds()}) {
		return []string{"the site has changed"}
	}
	z, faults := asked(base, c, q)
	z, ways := z.withWays(base, c)
	faults = append(faults, ways...)
	was, now := things(base), things(c)
	// A rill goes with its hole, wholly or down to there.
	for id, thing := range was {
		if strings.HasPrefix(id, site.RillStream) && z.within(0, thing.ground...) {
			z = append(z, onlyIn(thing.ground, now[id].ground, func(p geom.Polygon) any { return p })...)
		}
	}
	var far []string
	for _, all := range []map[string]standing{was, now} {
		for id, thing := range all {
			if !reflect.DeepEqual(was[id].value, now[id].value) && !z.within(reach, thing.ground...) {
				far = append(far, id)
			}
		}
	}
	if slices.Sort(far); len(far) > 0 {
		faults = append(faults, fmt.Sprintf("%d things differ far from the change: %.200s", len(slices.Compact(far)), strings.Join(far, " ")))
	}
	for i, height := range c.Ground.Heights {
		if p := c.Ground.Point(i%c.Ground.Cols, i/c.Ground.Cols); height != base.Ground.Heights[i] && !z.within(reach, geom.Polygon{p}) {
			return append(faults, fmt.Sprintf("the ground at %v, far from the change, was at %v and is at %v", p, base.Ground.Heights[i], height))
		}
	}
	return faults
}
