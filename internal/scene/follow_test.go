package scene

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site"
)

// revised returns the first revision of a course, of some that are tried, that can be made.
func revised(t *testing.T, base *site.Course, tries ...string) *site.Course {
	t.Helper()
	held := coursefile.Hold(nil, "base", base)
	var err error
	for _, keys := range tries {
		var r course.Recipe
		var c *course.Course
		if r, err = course.ReadRecipeFS(held.Over(fstest.MapFS{"r.toml": {Data: []byte("[revise]\nfrom = 'base'\n" + keys)}}), "r.toml"); err != nil {
			break
		}
		if c, err = course.Generate(t.Context(), r, course.Options{}); err == nil {
			model, _ := site.Of(c)
			return model
		}
	}
	t.Fatal(err)
	return nil
}

func follow(t *testing.T, last *Set, c *site.Course) *Set {
	t.Helper()
	s, err := Follow(t.Context(), last, c, Assets{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// A placedNode is a node, less its children, with where its mesh lies.
type placedNode struct {
	mesh.Node
	bounds geom.Rect
}

func nodesByName(nodes []*mesh.Node, parent pose.Matrix, all map[string]placedNode) map[string]placedNode {
	for _, n := range nodes {
		world := parent.Mul(n.At(0).Matrix())
		if own := *n; n.Mesh != nil {
			own.Children = nil
			all[n.Name] = placedNode{own, n.Mesh.Box().Plan(world)}
		}
		nodesByName(n.Children, world, all)
	}
	return all
}

func named(s *Set) map[string]placedNode {
	return nodesByName(s.Roots, pose.Identity().Matrix(), map[string]placedNode{})
}

// unlike returns the names of the nodes that two scenes don't have alike.
func unlike(a, b map[string]placedNode) (names []string) {
	for name, n := range a {
		if !reflect.DeepEqual(n, b[name]) {
			names = append(names, name)
		}
	}
	for name := range b {
		if _, both := a[name]; !both {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func TestASceneThatFollowsAnotherIsTheSameAsOneFromNothingAndDiffersOnlyNearTheChange(t *testing.T) {
	first, err := course.Generate(t.Context(), course.Recipe{
		Seed: 3, Theme: "alpine", Holes: course.HolesRecipe{Count: 5}, Terrain: course.TerrainRecipe{Landform: "terraces"},
	}, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	base, _ := site.Of(first)
	var shifts []string
	for i := range 12 {
		shifts = append(shifts, fmt.Sprintf("shift = [{id = 'hole_%02d', by = [%s]}]", 2+i/4, [...]string{"1, 0", "-1, 0", "0, 1", "0, -1"}[i%4]))
	}
	moved := revised(t, base, shifts...)
	tree := moved.Plants[slices.IndexFunc(moved.Plants, func(p site.Plant) bool { return p.Layer == "trees" })]
	felled := revised(t, moved, fmt.Sprintf("remove = [%q]", tree.ID))
	start := follow(t, nil, base)
	next := follow(t, start, moved)
	last, fresh := follow(t, next, felled), follow(t, nil, felled)
	undone := follow(t, last, base)
	for what, pair := range map[string][2]*Set{"after two revisions": {last, fresh}, "undone": {undone, start}} {
		if !reflect.DeepEqual(pair[0].Scene, pair[1].Scene) {
			t.Errorf("%s, it is not the scene from nothing: %v", what, unlike(named(pair[0]), named(pair[1])))
		}
	}

	before, after, region := named(start), named(next), revision.Changed(base, moved)
	changed := unlike(before, after)
	for _, name := range changed {
		near := func(n placedNode) bool {
			return n.Mesh != nil && region.Reaching(revision.Reach).Touches(n.bounds.Polygon())
		}
		if strings.HasPrefix(name, "ball_") && before[name].bounds == after[name].bounds {
			continue // it is struck at another time in the flight
		}
		if !near(before[name]) && !near(after[name]) && !merged.MatchString(name) {
			t.Errorf("%s differs, far from the hole that was moved", name)
		}
	}
	shared := 0
	for name, n := range named(last) {
		if n.Mesh == after[name].Mesh {
			shared++
		}
	}
	if len(changed) == 0 || len(changed) > len(before)/3 || shared < len(after)*3/4 {
		t.Errorf("of %d nodes, a moved hole changes %d, and a felled tree leaves %d with the very same mesh", len(before), len(changed), shared)
	}
}

// The island's retaining walls stand where the colour of the ground changes, though its heights don't.
func TestASceneOfAnIslandFollowsAMovedHole(t *testing.T) {
	island, err := course.Load(filepath.FromSlash("../../cmd/puttscape/testdata/format-2/course"))
	if err != nil {
		t.Fatal(err)
	}
	base, _ := site.Of(island)
	moved := revised(t, base, "shift = [{id = 'hole_01', by = [1, 0]}]")
	next, fresh := follow(t, follow(t, nil, base), moved), follow(t, nil, moved)
	if !reflect.DeepEqual(next.Scene, fresh.Scene) {
		t.Errorf("it is not the scene from nothing: %v", unlike(named(next), named(fresh)))
	}
}

// merged matches the nodes that hold all of something in a square of the land.
var merged = regexp.MustCompile(`^(ground|ground_edges|crag|tufts|patch)_\d`)
