package export

import (
	"fmt"
	"math"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

func TestAViewGoesRoundWhatBlocksIt(t *testing.T) {
	staged := staged(t)
	h := &staged.course.Holes[1]
	open := staged.studio(t).hole(h, 1.5)
	var b mesh.Builder
	middle, half := open.Eye.Lerp(open.Target, 0.3), geom.Vec3{X: 0.9, Y: 0.9, Z: 0.9}
	b.Pen(&mesh.Material{}).Box(middle.Sub(half), middle.Add(half))
	s := staged.studio(t, &mesh.Node{Mesh: b.Mesh("block")})
	sights := []geom.Vec3{raised(h.Tee, sightHeight), raised(h.Cup, sightHeight)}
	if before, after := s.renderer.Hidden(open.Eye, sights), s.renderer.Hidden(s.hole(h, 1.5).Eye, sights); before == 0 || after > 0 {
		t.Errorf("of the tee and the cup, the block hides %d from the old view and %d from the new", before, after)
	}
}

func TestAViewGoesRoundASign(t *testing.T) {
	s := staged(t).studio(t)
	h, bare := &s.course.Holes[1], *s.course
	bare.Props, s.course = nil, &bare
	open := s.hole(h, 1.5)
	// The top of the sign is on the line from the old eye to the middle of a tile.
	const height = 1.2
	centre := h.Tiles[0].Centre()
	top := centre.Lerp(open.Eye, height/(open.Eye.Y-centre.Y))
	bare.Props = []course.Prop{{Kind: "sign", Position: raised(top, -height), Height: height}}
	if before, after := postsBefore(h, bare.Props, open.Eye), postsBefore(h, bare.Props, s.hole(h, 1.5).Eye); before != 1 || after != 0 {
		t.Errorf("%d signs stand before the green in the old view, and %d in the new", before, after)
	}
}

const idWidth, idHeight = 320, 180

// coverage returns the share of a 16:9 picture's rows, from one down, that the node with a name covers,
// among some roots or alone. It rasterises an id buffer, and so shares no code with the rays that
// choose a view.
func coverage(t *testing.T, roots []*mesh.Node, name string, alone bool, camera render.Camera, firstRow int) float64 {
	t.Helper()
	black, red := &mesh.Material{Colour: [4]float32{3: 1}, Roughness: 1}, &mesh.Material{Colour: [4]float32{3: 1}, Roughness: 1, Emissive: [3]float32{1, 0, 0}}
	painted := map[*mesh.Mesh]*mesh.Mesh{}
	var paint func(nodes []*mesh.Node) []*mesh.Node
	paint = func(nodes []*mesh.Node) (copies []*mesh.Node) {
		for _, n := range nodes {
			node, material := *n, black
			if n.Name == name {
				material = red
			}
			if n.Mesh != nil && painted[n.Mesh] == nil && (!alone || n.Name == name) {
				painted[n.Mesh] = &mesh.Mesh{}
				for _, p := range n.Mesh.Parts {
					part := *p
					part.Material = material
					painted[n.Mesh].Parts = append(painted[n.Mesh].Parts, &part)
				}
			}
			node.Mesh, node.Children = painted[n.Mesh], paint(n.Children)
			copies = append(copies, &node)
		}
		return copies
	}
	scene := &mesh.Scene{Roots: paint(roots), Sun: mesh.Sun{Towards: geom.Vec3{Y: 1}}, Horizon: mesh.Horizon{Level: -100}}
	r, err := render.New(t.Context(), scene, render.Options{NoShadows: true, NoOcclusion: true})
	if err != nil {
		t.Fatal(err)
	}
	ids, err := r.Draw(t.Context(), render.Shot{Camera: camera, Width: idWidth, Height: idHeight})
	if err != nil {
		t.Fatal(err)
	}
	covered := 0.0
	for i := firstRow * ids.Stride; i < len(ids.Pix); i += 4 {
		if int(ids.Pix[i]) > int(ids.Pix[i+1])+100 {
			covered++
		}
	}
	return covered / float64(idWidth*(idHeight-firstRow))
}

// seenShare returns how much of a hole's green shows.
func seenShare(t *testing.T, roots []*mesh.Node, number int, camera render.Camera) float64 {
	name := fmt.Sprintf("hole_%02d_green", number)
	return coverage(t, roots, name, false, camera, 0) / coverage(t, roots, name, true, camera, 0)
}

// screen returns a thick wall across a view, at a point of its top.
func screen(top geom.Vec3, camera render.Camera, width float64) *mesh.Node {
	var b mesh.Builder
	b.Pen(&mesh.Material{}).Box(geom.Vec3{X: -width / 2, Y: -9}, geom.Vec3{X: width / 2, Z: 0.7})
	back := camera.Eye.Sub(camera.Target)
	return &mesh.Node{Name: "screen", Mesh: b.Mesh("screen"), Position: top, Rotation: pose.Yaw(math.Atan2(back.X, back.Z))}
}

func TestAViewOfAHoleIsNotFilledByAHedgeThatHidesNoneOfIt(t *testing.T) {
	const aspect = 16.0 / 9
	staged := staged(t)
	bare := staged.studio(t)
	for i := range staged.course.Holes {
		h := &staged.course.Holes[i]
		open := bare.hole(h, aspect)
		// The hedge's top is in line with the point of the green that is lowest in the picture.
		lowest, least := h.Tee, math.Inf(1)
		for _, p := range holeOutline(h) {
			if _, y := onScreen(open, aspect, p); y < least {
				lowest, least = p, y
			}
		}
		hedge := screen(raised(lowest.Lerp(open.Eye, 1.1/(open.Eye.Y-lowest.Y)), 0.1), open, 14)
		roots := append([]*mesh.Node{hedge}, staged.scene.Roots...)
		before, after := coverage(t, roots, "screen", false, open, idHeight/2), coverage(t, roots, "screen", false, staged.studio(t, hedge).hole(h, aspect), idHeight/2)
		if before < 0.2 || after > 0.04 {
			t.Errorf("hole %d: the hedge covers %.2f of the old view's lower half and %.2f of the new one's", h.Number, before, after)
		}
	}
}

func TestAnOverviewShowsAHoleInAPit(t *testing.T) {
	const aspect, depth, sides = 16.0 / 9, 7.0, 16
	staged := staged(t)
	h := &staged.course.Holes[1]
	bounds := geom.Bounds(geom.Plan(holeOutline(h))...)
	var b mesh.Builder
	rim := func(i int) geom.Vec3 {
		return bounds.Centre().Add(geom.Vec2{X: bounds.Size().Len() / 2}.Rotate(2 * math.Pi * float64(i) / sides)).At(h.Tee.Y + depth)
	}
	for i := range sides {
		b.Pen(&mesh.Material{}).Wall(rim(i), rim(i+1), -9, -9, 0)
		b.Pen(&mesh.Material{}).Wall(rim(i+1), rim(i), -9, -9, 0)
	}
	pit := &mesh.Node{Mesh: b.Mesh("pit")}
	roots := append([]*mesh.Node{pit}, staged.scene.Roots...)
	if seen := seenShare(t, roots, h.Number, staged.studio(t).overview(aspect)); seen > 0.4 {
		t.Fatalf("the pit hides too little to test with: %.2f of the hole shows", seen)
	}
	camera := staged.studio(t, pit).overview(aspect)
	for _, h := range staged.course.Holes {
		if seen := seenShare(t, roots, h.Number, camera); !(seen > 0.6) {
			t.Errorf("%.2f of hole %d shows", seen, h.Number)
		}
	}
}

func TestAViewOfAHoleHoldsItsLandmarkAndIsNotBlockedByIt(t *testing.T) {
	const aspect = 1.5
	staged := staged(t)
	c := *staged.course
	h := &c.Holes[1]
	open := staged.studio(t).hole(h, aspect)
	// The chapel stands between the old eye and the hole.
	at := open.Target.Lerp(open.Eye, 0.65).Plan().At(h.Tee.Y)
	c.Landmarks = []course.Landmark{{Kind: "chapel", Hole: h.Number, Position: at, Size: [2]float64{2, 2}, Height: 7}}
	var b mesh.Builder
	b.Pen(&mesh.Material{}).Box(at.Sub(geom.Vec3{X: 1, Z: 1}), at.Add(geom.Vec3{X: 1, Y: 7, Z: 1}))
	chapel := &mesh.Node{Mesh: b.Mesh("chapel")}
	s := staged.studio(t, chapel)
	s.course = &c
	camera, roots := s.hole(h, aspect), append([]*mesh.Node{chapel}, staged.scene.Roots...)
	for _, p := range []geom.Vec3{at, raised(at, 7), h.Tee, h.Cup} {
		if x, y := onScreen(camera, aspect, p); !(math.Abs(x) < 1 && math.Abs(y) < 1) {
			t.Errorf("%v is outside the picture, at %.2f, %.2f", p, x, y)
		}
	}
	if before, after := seenShare(t, roots, h.Number, open), seenShare(t, roots, h.Number, camera); before > 0.6 || after < 0.85 {
		t.Errorf("%.2f of the green shows in the old view, and %.2f in the new", before, after)
	}
}
