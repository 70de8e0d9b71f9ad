package rock

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

type lawn struct{}

func (lawn) TurfAt(geom.Vec2) texture.RGB { return texture.RGB{0.1, 0.3, 0.05} }
func (lawn) BrightestTurf() texture.RGB   { return texture.RGB{0.1, 0.3, 0.05} }
func (lawn) Snow(float64) float64         { return 0 }

func onScarp(t *testing.T, themeName string, c site.Course, options kit.Options) (*kit.Builder, []*mesh.Node) {
	t.Helper()
	c.Theme = scenetest.Theme(t, themeName)
	b := scenetest.OnLand(t, scenetest.Scarp, c, options)
	return b, Build(b, lawn{})
}

// terrainOf returns the meshed ground, with its sides closed.
func terrainOf(b *kit.Builder) *mesh.Node {
	var sheet mesh.Builder
	pen, m := sheet.Pen(&mesh.Material{Name: "ground"}), b.Terrain.Mesh
	for v := range slices.Chunk(m.Indices, 3) {
		pen.Polygon(m.Vertices[v[0]], m.Vertices[v[1]], m.Vertices[v[2]])
	}
	const pieces = 240
	outline := b.Bounds.Grow(0.001).Polygon()
	for i := range len(outline) * pieces {
		side, along := outline.Edge(i/pieces), float64(i%pieces)/pieces
		from, to := side.A.Lerp(side.B, along), side.A.Lerp(side.B, along+1.0/pieces)
		pen.Wall(from.At(m.At(from)), to.At(m.At(to)), -5, -5, 0)
	}
	return kit.NodeOf("ground", &sheet)[0]
}

func TestGentleLandHasNoRock(t *testing.T) {
	banks := func(x, z float64) float64 { return 0.7 * math.Sin(x/3) * math.Cos(z/3) }
	b := scenetest.OnLand(t, banks, site.Course{Theme: scenetest.Theme(t, "alpine")}, kit.Options{})
	if nodes := Build(b, lawn{}); len(nodes) > 0 {
		t.Errorf("it has %d triangles", len(scenetest.Corners(nodes...)))
	}
}

func TestRockCoversACliffAndCannotBeSeenInto(t *testing.T) {
	for _, name := range []string{"alpine", "desert"} {
		b, nodes := onScarp(t, name, site.Course{Seed: 3}, kit.Options{})
		soup, random, bare := scenetest.SoupOf(nodes...), rng.New(1, "rays"), 0
		const rays = 300
		for range rays {
			y, z := 0.3+3.4*random.Float64(), 20*random.Float64()-10
			hit, at := soup.Cast(geom.Vec3{X: -6, Y: y, Z: z}, geom.Vec3{X: 3, Y: y, Z: z})
			if hit == nil || at.Y < b.Terrain.Mesh.At(at.Plan()) {
				bare++
			}
		}
		if bare > rays/20 {
			t.Errorf("%s: %d of %d rays meet the terrain first", name, bare, rays)
		}
		scenetest.WantNone(t, soup.BackFaces(scenetest.SoupOf(append(nodes, terrainOf(b))...), b.Terrain.Mesh.At, 300))
		for _, n := range nodes {
			for _, part := range n.Mesh.Parts {
				if part.Material.Name != "crag_turf" && scenetest.Stretch(part, b.Materials.Crag().Span) > 1.01 {
					t.Errorf("%s: the texture of %s is stretched", name, n.Name)
				}
			}
		}
	}
}

func TestRockStaysOnTheLandAndNearTheCliffWithStoneAtItsFoot(t *testing.T) {
	b, nodes := onScarp(t, "parkland", site.Course{Seed: 4}, kit.Options{})
	fallen, turfed := 0, false
	for _, triangle := range scenetest.Corners(nodes...) {
		for _, p := range triangle {
			fromFace := p.X - math.Sin(p.Z/3)
			if !b.Course.Ground.Bounds().Grow(1e-4).Contains(p.Plan()) || p.Y > 4.8 || fromFace < -5.5 || fromFace > 3 {
				t.Fatalf("there is rock at %v", p)
			}
			if fromFace < -1.8 && p.Y > 0 {
				fallen++
			}
		}
	}
	for _, part := range nodes[0].Mesh.Parts {
		turfed = turfed || part.Material.Name == "crag_turf" && part.Positions[0][1] > 3
	}
	if fallen == 0 || !turfed {
		t.Errorf("%d corners of fallen stone; turf on the lip: %v", fallen, turfed)
	}
}

func TestSandstonePartsAtTheSameLevelsAllAlongACliff(t *testing.T) {
	b, nodes := onScarp(t, "desert", site.Course{Seed: 5}, kit.Options{})
	s := newStrata(rng.Derive(5, "rock"), b.Theme)
	ledges, onPlane := 0.0, 0.0
	for _, c := range scenetest.Corners(nodes...) {
		cross := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
		if cross.Unit().Y < 0.98 || c[0].Y < 0.8 || c[0].Y > 3.4 {
			continue
		}
		ledges += cross.Len()
		level := s.level(c[0])
		if bed := s.bedAt(level); min(level-s.floor(bed), s.floor(bed+1)-level) < 0.09 {
			onPlane += cross.Len()
		}
	}
	if !(onPlane > 0.75*ledges) {
		t.Errorf("%.1f of %.1f m² of ledges lie on bedding planes", onPlane/2, ledges/2)
	}
}

// eachPoint visits points all over some triangles.
func eachPoint(nodes []*mesh.Node, visit func(geom.Vec3)) {
	const steps = 6
	for _, c := range scenetest.Corners(nodes...) {
		for i := range steps + 1 {
			for k := range steps + 1 - i {
				visit(c[0].Add(c[1].Sub(c[0]).Scale(float64(i) / steps)).Add(c[2].Sub(c[0]).Scale(float64(k) / steps)))
			}
		}
	}
}

func TestRockLeavesRoomForPathsPropsWaterfallsAndTheCamera(t *testing.T) {
	flight := &camera.Flight{Step: 1}
	for i := range 9 {
		flight.Positions = append(flight.Positions, geom.Vec3{X: -0.6, Y: 2.2, Z: float64(i) - 3})
	}
	flight.Targets = flight.Positions
	eye := geom.Segment{A: flight.At(0).Position.Plan(), B: flight.At(flight.Duration()).Position.Plan()}
	lamp := geom.Vec3{X: -0.2, Z: 6}
	c := site.Course{
		Flight: flight, Props: []site.Prop{{Kind: prop.Lamp, Position: lamp, Radius: 0.2, Height: 2}},
		Streams: []site.Stream{{Points: []geom.Vec3{{X: 4, Y: 4, Z: 9}, {X: 1, Y: 4, Z: 9}, {X: -1, Z: 9}, {X: -5, Z: 9}}, Widths: []float64{1, 1, 1, 1}}},
		Walkways: []site.Walkway{{
			To: 1, Points: []geom.Vec3{{X: -2.2, Z: -9}, {X: -2.2, Z: -2}}, Spans: []site.Span{{Last: 1, Kind: site.Path, Support: site.OnGround}},
			Left: []geom.Vec2{{X: -1.7, Z: -9}, {X: -1.7, Z: -2}}, Right: []geom.Vec2{{X: -2.7, Z: -9}, {X: -2.7, Z: -2}},
		}},
	}
	for seed := range int64(3) {
		c.Seed = seed
		_, nodes := onScarp(t, "tropical", c, kit.Options{Draft: seed > 0})
		var framed [2]bool
		eachPoint(nodes, func(p geom.Vec3) {
			onPath := math.Abs(p.X+2.2) < 0.5 && p.Z > -9 && p.Z < -2 && p.Y > 0
			inFall := math.Abs(p.Z-9) < 0.5 && p.X > -5 && p.X < 4
			if onPath || inFall || p.Plan().Dist(lamp.Plan()) < 0.2 || math.Hypot(eye.Dist(p.Plan()), p.Y-2.2) < 0.5 {
				t.Fatalf("seed %d: there is rock at %v", seed, p)
			}
			framed[0], framed[1] = framed[0] || p.Z > 8.2 && p.Z < 9, framed[1] || p.Z > 9 && p.Z < 9.8
		})
		if !framed[0] || !framed[1] {
			t.Errorf("seed %d: rock on each side of the fall: %v", seed, framed)
		}
	}
}

func TestRockKeepsToItsBudgetAndIsCoarserWhenAsked(t *testing.T) {
	ridges := func(x, z float64) float64 { return 6 * math.Sin(x+0.5*math.Sin(z)) }
	count := func(options kit.Options) int {
		// Play runs along one side.
		path := site.Walkway{
			To: 1, Points: []geom.Vec3{{X: -11, Z: -11}, {X: -11, Z: 11}}, Spans: []site.Span{{Last: 1, Kind: site.Path, Support: site.OnGround}},
			Left: []geom.Vec2{{X: -10.5, Z: -11}, {X: -10.5, Z: 11}}, Right: []geom.Vec2{{X: -11.5, Z: -11}, {X: -11.5, Z: 11}},
		}
		b := scenetest.OnLand(t, ridges, site.Course{Theme: scenetest.Theme(t, "desert"), Walkways: []site.Walkway{path}}, options)
		return len(scenetest.Corners(Build(b, lawn{})...))
	}
	medium, draft := count(kit.Options{}), count(kit.Options{Draft: true})
	if medium > 1.1*rockTriangles || draft > medium*2/3 || draft == 0 {
		t.Errorf("%d triangles, and %d in a draft", medium, draft)
	}
}

func TestSnowLiesOnLedgesAndNotOnFaces(t *testing.T) {
	cold := *scenetest.Theme(t, "alpine")
	cold.Ground.Snow = 1
	b := scenetest.OnLand(t, scenetest.Scarp, site.Course{Theme: &cold}, kit.Options{Draft: true})
	snowy := 0
	for _, face := range scenetest.SoupOf(Build(b, lawn{})...).Triangles {
		isSnow := face.Material.Name == "snow"
		if isSnow && face.Normal.Y < 0.3 || !isSnow && face.Normal.Y > 0.7 {
			t.Fatalf("%v faces %v", face, face.Normal)
		}
		if isSnow {
			snowy++
		}
	}
	if snowy == 0 {
		t.Error("there is no snow")
	}
}
