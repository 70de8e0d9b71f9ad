package course

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/site"
)

var roomy = sync.OnceValues(func() (*Course, error) {
	r := Recipe{Seed: 2, Holes: HolesRecipe{Count: 6}, Terrain: TerrainRecipe{Landform: "rolling", Ponds: new(2), Streams: new(1)}}
	r.Site.Size, r.Camera.Style = []float64{40, 32}, "high"
	return Generate(context.Background(), r, Options{})
})

// roomyCourse returns a small course with water and landmarks, which its caller must not change.
func roomyCourse(t *testing.T) *Course {
	t.Helper()
	c, err := roomy()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func mustRevise(t *testing.T, dir, text string) *Course {
	t.Helper()
	c, err := revisedBy(t, dir, "[revise]\n"+text)
	if err != nil {
		t.Fatal(err)
	}
	walk(t, c, 0)
	return c
}

func middleOf(h Hole) geom.Vec2 {
	return geom.Bounds(slices.Concat(site.Hole(h).Outline()...)...).Centre()
}

func TestHolesOfARevisionGoWhereTheyAreAskedTo(t *testing.T) {
	t.Parallel()
	base := roomyCourse(t)
	dir := saved(t, base)
	model := modelOf(t, base)
	room := brief.NewHoleRoom(&model, 0)
	// shift returns a shift of a hole in the designer's terms, and what it does to a point of the world.
	shift := func(h Hole, x, y, degrees float64) (string, geom.Motion) {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		turn := geom.Vec2{X: cos, Z: sin}.Angle() // clockwise on the plan takes +X towards +Z
		m := geom.Motion{Turn: turn, Shift: middleOf(h).Add(geom.Vec2{X: x, Z: -y}).Sub(middleOf(h).Rotate(turn))}
		return fmt.Sprintf("[[revise.shift]]\nid = 'hole_%02d'\nby = [%v, %v]\nturn = %v", h.Number, x, y, degrees), m
	}
	t.Run("a shift is exact, and takes the landmark along", func(t *testing.T) {
		mark := base.Landmarks[slices.IndexFunc(base.Landmarks, func(l Landmark) bool { return l.Hole > 0 && len(base.Holes[l.Hole-1].StreamTiles) == 0 })]
		was := base.Holes[mark.Hole-1]
		text, m := shift(was, 0.2, -0.1, 3)
		if err := room.Shift(was.Number, m); err != nil {
			t.Fatal(err)
		}
		c := mustRevise(t, dir, text)
		h, moved := c.Holes[was.Number-1], c.Landmarks[slices.IndexFunc(c.Landmarks, func(l Landmark) bool { return l.ID == mark.ID })]
		for _, pair := range [][2]geom.Vec3{{was.Tee, h.Tee}, {was.Cup, h.Cup}, {mark.Position, moved.Position}} {
			if off := m.Apply(pair[0].Plan()).Dist(pair[1].Plan()); off > 0.001 {
				t.Errorf("%v has gone to %v, which is %v m out", pair[0], pair[1], off)
			}
		}
		if h.Par != was.Par || math.Abs(h.Cup.Y-h.Tee.Y-was.Cup.Y+was.Tee.Y) > 0.001 {
			t.Error("so small a shift has changed how the hole plays")
		}
	})
	t.Run("a refusal says what is in the way, as the quick check does", func(t *testing.T) {
		onto := base.Holes[3].Tee.Sub(base.Holes[1].Tee)
		for want, by := range map[string]geom.Vec2{"hole 2 would overlap ": onto.Plan(), " m beyond the boundary": {X: 60}} {
			text, m := shift(base.Holes[1], by.X, -by.Z, 0)
			_, err := revisedBy(t, dir, "[revise]\n"+text)
			if quick := room.Shift(2, m); quick == nil || err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), "revise.shift: "+quick.Error()) {
				t.Errorf("got %v and %v, want %q", err, quick, want)
			}
		}
	})
	t.Run("a swap changes places and numbers", func(t *testing.T) {
		c := mustRevise(t, dir, "swap = [[2, 5]]")
		for i, from := range []int{0, 4, 2, 3, 1, 5} {
			h := c.Holes[i]
			if h.Name != base.Holes[from].Name || middleOf(h).Dist(middleOf(base.Holes[i])) > 5 || from == i && !reflect.DeepEqual(h, base.Holes[i]) {
				t.Errorf("hole %d is %s, at %v", i+1, h.Name, middleOf(h))
			}
		}
	})
	t.Run("a drop renumbers the later holes where they stand", func(t *testing.T) {
		c := mustRevise(t, dir, "drop = [3]")
		for i, h := range slices.Delete(slices.Clone(base.Holes), 2, 3) {
			if h.Number = i + 1; !reflect.DeepEqual(h, c.Holes[i]) {
				t.Errorf("hole %d has changed", i+1)
			}
		}
		if !slices.Equal(c.Walkways[4].Points, base.Walkways[5].Points) {
			t.Error("a later walkway has changed")
		}
	})
	t.Run("the same hole changes nothing", func(t *testing.T) {
		wantNoChange(t, dir, fmt.Sprintf("[[revise.replace]]\nhole = 4\npick = 4\nfile = %q", filepath.Join(dir, "holes.golf")))
	})
	t.Run("a smaller hole keeps the tee and the heading", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "plank.golf")
		if err := os.WriteFile(file, []byte(plankHoles("Plank")), 0o600); err != nil {
			t.Fatal(err)
		}
		was := base.Holes[4]
		h := mustRevise(t, dir, fmt.Sprintf("[[revise.replace]]\nhole = 5\nfile = %q", file)).Holes[4]
		heading := func(h Hole) geom.Vec2 { return h.Cup.Sub(h.Tee).Plan().Unit() }
		if h.Name != "Plank" || h.Tee.Plan().Dist(was.Tee.Plan()) > 0.001 || heading(h).Dist(heading(was)) > 0.001 {
			t.Errorf("%s runs from %v to %v", h.Name, h.Tee, h.Cup)
		}
	})
	t.Run("a new walkway goes round what is placed", func(t *testing.T) {
		straight := mustRevise(t, dir, "drop = [5]").Walkways[4]
		on := straight.Points[len(straight.Points)/2].Plan()
		c := mustRevise(t, dir, "drop = [5]\n[[place]]\nkind = 'lamp'\nat = "+drawer{Course: base}.point(on))
		stands := slices.ContainsFunc(c.Props, func(p Prop) bool { return p.Position.Plan().Dist(on) < 0.001 })
		if w := c.Walkways[4]; !stands || (site.Walkway{Left: w.Left, Right: w.Right}).Outline().Contains(on) {
			t.Error("the lamp is not there, or the walkway is")
		}
	})
}
