package planting

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
	"github.com/puttscape/puttscape/terrain"
)

type levels func(x, z float64) float64

func (f levels) Eval2(x, z float64) float64 { return f(x, z) }

const pondRadius = 3 // m

// testSite returns rolling land with rows of lanes turned at random, a path beside each, and a pond
// in place of the first.
func testSite(t testing.TB, across, down int) Site {
	const pitch = 9 // m
	rng := rand.New(rand.NewPCG(1, 2))
	bounds := geom.Rect{Max: geom.Vec2{X: float64(across), Z: float64(down)}.Scale(pitch)}
	pond := site.Pond{Level: -0.2}
	heart := geom.Vec2{X: pitch / 2, Z: pitch / 2}
	for i := range 24 {
		pond.Shore = append(pond.Shore, heart.Add(geom.Vec2{X: pondRadius}.Rotate(float64(i)*math.Pi/12)))
	}
	ground, err := terrain.Sample(t.Context(), levels(func(x, z float64) float64 {
		out := heart.Dist(geom.Vec2{X: x, Z: z}) - pondRadius
		return pond.Level + min(0.3*out, 0.2) + ramp(out, 1, 9)*math.Sin(x/7)*math.Cos(z/9)
	}), bounds.Grow(22), 0.4)
	if err != nil {
		t.Fatal(err)
	}
	plot := Site{Ground: ground, Boundary: bounds.Polygon(), Holes: across*down - 1, Ponds: []site.Pond{pond}, Sunward: geom.Vec2{Z: 1}}
	for i := range plot.Boundary {
		side := plot.Boundary.Edge(i)
		plot.Things = append(plot.Things, Obstacle{Outline: geom.Polygon{side.A, side.B}, Margin: dimension.FenceReach, Top: dimension.FenceHeight})
	}
	for i := 1; i < across*down; i++ {
		m := geom.Motion{Turn: rng.Float64() * 7, Shift: heart.Add(geom.Vec2{X: float64(i % across), Z: float64(i / across)}.Scale(pitch))}
		strip := func(z, width float64) geom.Polygon {
			return geom.Rect{Min: geom.Vec2{X: -3.5, Z: z}, Max: geom.Vec2{X: 3.5, Z: z + width}}.Polygon().Moved(m)
		}
		plot.Greens = append(plot.Greens, strip(-1.2, 1.2))
		plot.Paths = append(plot.Paths, Obstacle{Outline: strip(0.8, 1), Top: ground.At(m.Shift) + dimension.Headroom})
		plot.Things = append(plot.Things, Obstacle{Outline: geom.Polygon{m.Apply(geom.Vec2{Z: -2})}, Margin: 0.3, Top: math.Inf(1)})
	}
	return plot
}

func parkland() Options { return Options{Seed: 1, Theme: theme.All()[0]} }

func grow(t testing.TB, plot Site, options Options) Result {
	t.Helper()
	result, err := plot.grow(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func ofLayer(r Result, name string) []site.Plant {
	return slices.DeleteFunc(slices.Clone(r.Plants), func(p site.Plant) bool { return p.Layer != name })
}

func withLayer(name string, change func(*Settings)) Options {
	options, settings := parkland(), Defaults(name)
	change(&settings)
	options.Layers = map[string]Settings{name: settings}
	return options
}

func TestEveryPlantKeepsItsDistance(t *testing.T) {
	plot := testSite(t, 3, 3)
	for i, th := range theme.All() {
		result := grow(t, plot, Options{Seed: uint64(i), Theme: th})
		for _, l := range layers() {
			if n := len(ofLayer(result, l.name)); n < 10 {
				t.Errorf("%s has only %d %s", th.Name, n, l.name)
			}
		}
		for _, p := range result.Plants {
			if fault := trespass(plot, th, p); fault != "" {
				t.Fatalf("%s: %+v %s", th.Name, p, fault)
			}
		}
	}
}

// trespass measures a plant against everything on the plot, and says what is wrong with it.
func trespass(plot Site, th *theme.Theme, p site.Plant) string {
	at := p.Position.Plan()
	species, known := th.Find(p.Species)
	radiusUnder := func(level float64) float64 {
		if species.Trunk > 0 && p.Position.Y+species.Trunk*p.Height >= level {
			return species.Stem * p.Height
		}
		return p.Radius
	}
	switch pond := plot.Ponds[0]; {
	case !known || species.Layer != p.Layer || p.Variant >= species.Variants || p.Height > species.Height.Max && plot.Boundary.Contains(at):
		return "is not of its species"
	case p.Position.Y != plot.Ground.At(at) || !plot.Ground.Bounds().Contains(at):
		return "is not on the ground"
	case p.Layer != theme.Reeds && pond.Shore.Contains(at):
		return "is in the water"
	case p.Layer == theme.Reeds && (pond.Shore.Dist(at) > 1 || pond.Level-p.Position.Y > reedDepth):
		return "is not at the shore"
	case math.Abs(plot.Boundary.Dist(at)) < dimension.FenceReach+radiusUnder(math.Inf(-1)):
		return "is in the fence"
	}
	for _, green := range plot.Greens {
		if green.Dist(at) < p.Radius+dimension.RailWidth {
			return "hangs over a green"
		}
	}
	for _, o := range slices.Concat(plot.Paths, plot.Things) {
		if o.Outline.Dist(at)-o.Margin < radiusUnder(o.Top) {
			return "is in the way"
		}
	}
	return ""
}

func TestIndexMatchesMeasuringEveryShape(t *testing.T) {
	const reach = 4
	rng := rand.New(rand.NewPCG(3, 3))
	point := func(side float64) geom.Vec2 { return geom.Vec2{X: rng.Float64(), Z: rng.Float64()}.Scale(side) }
	var all []Obstacle
	for i := range 60 {
		o := Obstacle{Margin: rng.Float64() / 2, Top: []float64{1, math.Inf(1)}[rng.IntN(2)]}
		for corner := point(30); len(o.Outline) <= i%3; {
			o.Outline = append(o.Outline, corner.Add(point(3)))
		}
		all = append(all, o)
	}
	tile := geom.Rect{Min: geom.Vec2{X: 5, Z: 5}, Max: geom.Vec2{X: 7, Z: 9}}.Polygon()
	all = append(all, openToTheSky([]geom.Polygon{tile, tile.Moved(geom.Motion{Shift: geom.Vec2{X: 2}})})...)
	var star geom.Polygon // with many sides, and running off the index
	for k := range 40 {
		star = append(star, geom.Vec2{X: 20, Z: 26}.Add(geom.Vec2{X: 3 + 6*rng.Float64()}.Rotate(float64(k)*math.Pi/20)))
	}
	all = append(all, openToTheSky([]geom.Polygon{star})...)
	x := newIndex(geom.Rect{Max: geom.Vec2{X: 30, Z: 30}}, reach, all, 0)
	for range 5000 {
		p, level, want := point(30), 2*rng.Float64(), float64(reach)
		for _, o := range all {
			if o.Top > level {
				want = min(want, o.Outline.Dist(p)-o.Margin)
			}
		}
		if got := x.distAt(p, level); math.Abs(max(got, 0)-max(want, 0)) > 1e-9 {
			t.Fatalf("at %v, level %g: got %g, want %g", p, level, got, want)
		}
	}
}

func TestPlantsStandOnLiveCellsAndOlderOnesAreTaller(t *testing.T) {
	options := parkland()
	options.Record = true
	result := grow(t, testSite(t, 3, 3), options)
	last := map[string]Frame{}
	for _, f := range result.Frames {
		last[f.Layer] = f
	}
	youngest, oldest := 0.0, 1.0 // the greatest growth of a newborn, and the least of an elder in the open
	for _, p := range result.Plants {
		f := last[p.Layer]
		cell := p.Position.Plan().Sub(f.Area.Min).Scale(float64(f.Ages.Rect.Dx()) / f.Area.Size().X)
		age := f.Ages.GrayAt(int(cell.X), int(cell.Z)).Y
		species, _ := options.Theme.Find(p.Species)
		growth := (p.Height - species.Height.Min) / (species.Height.Max - species.Height.Min)
		switch {
		case age == 0:
			t.Fatalf("%+v stands on an empty cell", p)
		case age == 1 && p.Layer != theme.Shrubs: // wild shrubs outgrow their kind
			youngest = max(youngest, growth)
		case age > 6 && p.Layer == theme.Trees && p.Position.Z < -7 && inset(f.Area, p.Position.Plan()) > 5:
			oldest = min(oldest, growth)
		}
	}
	if youngest == 0 || oldest == 1 || oldest < 2*youngest {
		t.Errorf("newborns have grown by up to %.2f, and elders by as little as %.2f", youngest, oldest)
	}
}

func TestABedFollowsItsRule(t *testing.T) {
	area := geom.Rect{Max: geom.Vec2{X: 5, Z: 3}}
	b := newBed(area, area, 1)
	// A sure row of three, which would turn upright but that nothing can live above it.
	b.sowing = []float32{0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1e-30, 1e-30, 1e-30, 0}
	if err := b.grow(t.Context(), Settings{Generations: 1}, 1, func(int) {}); err != nil {
		t.Fatal(err)
	}
	if want := []uint8{0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0}; !slices.Equal(b.ages, want) {
		t.Errorf("got %v, want %v", b.ages, want)
	}
}

func TestTheRuleDecidesWhatGrows(t *testing.T) {
	plot := testSite(t, 3, 2)
	usual := grow(t, plot, parkland())
	for _, l := range layers() {
		if _, err := life.ParseRule(l.rule); err != nil {
			t.Error(err)
		}
		barren := grow(t, plot, withLayer(l.name, func(s *Settings) { s.Rule, _ = life.ParseRule("B/S") }))
		if n := len(ofLayer(barren, l.name)); n > 0 {
			t.Errorf("%d %s grew under a rule that nothing survives", n, l.name)
		}
		if l.name != theme.Trees && !slices.Equal(ofLayer(barren, theme.Trees), ofLayer(usual, theme.Trees)) {
			t.Errorf("the rule of the %s changed the trees", l.name)
		}
	}
}

func TestDensitySetsTheAmount(t *testing.T) {
	plot := testSite(t, 3, 2)
	for _, name := range []string{theme.Trees, theme.Flowers} {
		var n [4]int
		for i, density := range []float64{0, 0.5, 1, 2} {
			n[i] = len(ofLayer(grow(t, plot, withLayer(name, func(s *Settings) { s.Density = density })), name))
		}
		if n[0] != 0 || n[1] != (n[2]+1)/2 || n[3] < n[2]*4/3 {
			t.Errorf("%s at densities of 0, 0.5, 1 and 2: %v", name, n)
		}
	}
}

// The variance of counts in equal squares matches their mean in an even random sprinkle.
func TestPlantsGather(t *testing.T) {
	plot := testSite(t, 4, 4)
	result := grow(t, plot, parkland())
	for name, side := range map[string]float64{theme.Shrubs: 3, theme.Flowers: 2} {
		counts, squares := map[image.Point]float64{}, plot.Boundary.Area()/(side*side)
		for _, p := range ofLayer(result, name) {
			if plot.Boundary.Contains(p.Position.Plan()) {
				counts[image.Pt(int(p.Position.X/side), int(p.Position.Z/side))]++
			}
		}
		var mean, meanSquare float64
		for _, n := range counts {
			mean, meanSquare = mean+n/squares, meanSquare+n*n/squares
		}
		if ratio := (meanSquare - mean*mean) / mean; !(ratio > 1.5) {
			t.Errorf("the %s have a variance of only %.2f times their mean", name, ratio)
		}
	}
}

func TestSamePlantsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	plot := testSite(t, 2, 2)
	one := grow(t, plot, parkland())
	runtime.GOMAXPROCS(8)
	if !reflect.DeepEqual(one, grow(t, plot, parkland())) {
		t.Error("1 core and 8 differ")
	}
}

func TestAHugeSiteStaysWithinItsNodes(t *testing.T) {
	plot := testSite(t, 3, 3)
	plot.Ground = &terrain.Field{Min: geom.Vec2{X: -200, Z: -200}, Cell: 400, Cols: 2, Rows: 2, Heights: make([]float32, 4)}
	result := grow(t, plot, parkland())
	if n := len(ofLayer(result, theme.Trees)) + len(ofLayer(result, theme.Shrubs)); n > maxNodes || n < maxNodes/2 {
		t.Errorf("%d trees and shrubs", n)
	}
}

func TestGrowStopsWhenCancelled(t *testing.T) {
	plot := testSite(t, 2, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plot.grow(ctx, parkland()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkGrow(b *testing.B) {
	for _, size := range []struct {
		name         string
		across, down int
	}{{"19 holes", 5, 4}, {"191 holes", 16, 12}} {
		plot := testSite(b, size.across, size.down)
		b.Run(size.name, func(b *testing.B) {
			for b.Loop() {
				grow(b, plot, parkland())
			}
		})
	}
}
