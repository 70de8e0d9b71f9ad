package scene

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

var generatedOnce = sync.OnceValues(func() (*site.Course, error) {
	recipe := course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}}}
	c, err := course.Generate(context.Background(), recipe, course.Options{})
	if err != nil {
		return nil, err
	}
	return site.Of(c)
})

func sampleCourse(t testing.TB) *site.Course {
	t.Helper()
	c, err := generatedOnce()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSceneIsValidAndTheSameOnAnyNumberOfCores(t *testing.T) {
	c := sampleCourse(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var scenes []*mesh.Scene
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		s, err := Build(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		scenes = append(scenes, s)
	}
	if !reflect.DeepEqual(scenes[0], scenes[1]) {
		t.Error("the scenes differ")
	}
	plain, names, checked := regexp.MustCompile(`^[A-Za-z0-9_-]+$`), map[string]bool{}, map[*mesh.Mesh]bool{nil: true}
	for nodes := slices.Clone(scenes[0].Roots); len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
		n := nodes[0]
		if names[n.Name] || !plain.MatchString(n.Name) {
			t.Errorf("a node is named %q", n.Name)
		}
		if names[n.Name] = true; !checked[n.Mesh] {
			checked[n.Mesh] = true
			for _, part := range n.Mesh.Parts {
				checkPart(t, n.Name+"/"+part.Material.Name, part)
			}
		}
	}
	for _, name := range []string{"terrain", "holes", "walkways", "structures", "water", "plants", "props", "hole_18", "forecourt", "arch", "kiosk", "sign_18"} {
		if !names[name] {
			t.Errorf("there is no node %s", name)
		}
	}
}

func checkPart(t *testing.T, name string, p *mesh.Part) {
	t.Helper()
	n, textured := len(p.Positions), cmp.Or(p.Material.Texture, p.Material.NormalMap, p.Material.RoughnessMap, p.Material.EmissiveMap) != nil
	if len(p.Normals) != n || textured != (len(p.UVs) == n) || p.VertexColours != nil && len(p.VertexColours) != n ||
		len(p.Indices) == 0 || len(p.Indices)%3 != 0 || int(slices.Max(p.Indices)) >= n {
		t.Fatalf("%s: its arrays disagree", name)
	}
	for i, normal := range p.Normals {
		sum := float64(p.Positions[i][0] + p.Positions[i][1] + p.Positions[i][2])
		if textured {
			sum += float64(p.UVs[i][0] + p.UVs[i][1])
		}
		length := shape.At(float64(normal[0]), float64(normal[1]), float64(normal[2])).Len()
		if !(math.Abs(length-1) < 1e-4 && math.Abs(sum) < 1e5) || p.VertexColours != nil && (slices.Min(p.VertexColours[i][:]) < 0 || slices.Max(p.VertexColours[i][:]) > 1) {
			t.Fatalf("%s: vertex %d is at %v with normal %v", name, i, p.Positions[i], normal)
		}
	}
}

func TestBuildStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ctx, sampleCourse(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	c := sampleCourse(b)
	for b.Loop() {
		if _, err := Build(b.Context(), c); err != nil {
			b.Fatal(err)
		}
	}
}
