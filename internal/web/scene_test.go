package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/web/webtest"
	"github.com/puttscape/puttscape/terrain"
)

const side, fov = 240, 0.6 // of the picture, in pixels and radians

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// slab returns a square of one colour, which rises along X by a slope.
func slab(half, slope float64, r, g, b float32) *mesh.Mesh {
	var builder mesh.Builder
	builder.Pen(&mesh.Material{Colour: [4]float32{r, g, b, 1}, Roughness: 1}).
		Polygon(at(-half, -half*slope, half), at(half, half*slope, half), at(half, half*slope, -half), at(-half, -half*slope, -half))
	return builder.Mesh("slab")
}

// tileAt returns the middle of the carousel's red tile: it circles in 7.3 s, and rises and falls in 5.1 s.
// The two periods have no common multiple within the animation "motion".
func tileAt(time float64) geom.Vec3 {
	angle := 2 * math.Pi * time / 7.3
	return at(2*math.Cos(angle), 2+math.Abs(math.Remainder(time, 5.1))/5.1, -2*math.Sin(angle))
}

func shadowOf(p geom.Vec3) geom.Vec3 { return at(p.X-p.Y*0.6/0.8, 0, p.Z) }

// carousel returns a grey floor with a moving tile, two tilted slabs of one mesh, of which one is
// mirrored, and a square 1 m across its diagonal that is green, or blue when it looks small.
func carousel() *mesh.Scene {
	spin := &pose.Track{Period: 7.3}
	for i := range 3 {
		spin.Rotations = append(spin.Rotations, pose.Key[pose.Quat]{Time: 7.3 * float64(i) / 3, Value: pose.Yaw(2 * math.Pi * float64(i) / 3)})
	}
	bob := &pose.Track{Period: 5.1, Positions: []pose.Key[geom.Vec3]{{Value: at(2, 0, 0)}, {Time: 2.55, Value: at(2, 0.5, 0)}}}
	tilted, levels := slab(0.4, 0.5, 0.3, 0.3, 0), slab(math.Sqrt2/4, 0, 0, 0.5, 0)
	levels.LODs = []mesh.LOD{{Mesh: slab(math.Sqrt2/4, 0, 0, 0, 0.5), Below: 20}}
	return &mesh.Scene{
		Sun:     mesh.Sun{Towards: at(0.6, 0.8, 0), Colour: [3]float32{1, 1, 1}},
		Horizon: mesh.Horizon{Level: -1, Sky: [3]float32{1, 1, 1}},
		Roots: []*mesh.Node{
			{Name: "floor", Mesh: slab(9, 0, 0.3, 0.3, 0.3)},
			{Name: "arm", Position: at(0, 2, 0), Track: spin, Children: []*mesh.Node{{Name: "tile", Track: bob, Mesh: slab(0.35, 0, 0.5, 0, 0)}}},
			{Name: "mirrored", Mesh: tilted, Position: at(-2, 1, 3.6), Scale: at(-1, 2, 1)},
			{Name: "stretched", Mesh: tilted, Position: at(2, 1, 3.6), Scale: at(2, 0.5, 1), Rotation: pose.AxisAngle(at(1, 0, 1), 0.4)},
			{Name: "levels", Mesh: levels, Position: at(0, 0.6, 0)},
		},
	}
}

// A stagePage is a page that holds nothing but a Stage.
type stagePage struct {
	*webtest.Page
	t      *testing.T
	served *atomic.Pointer[Scene]
}

// The subtests share one page, since a browser is slow to start and to compile shaders.
func TestTheStageInABrowser(t *testing.T) {
	browser, served := webtest.Browser(t), new(atomic.Pointer[Scene])
	routes := http.NewServeMux()
	routes.Handle("/static/", http.FileServerFS(static))
	routes.HandleFunc("/scene.glb", func(w http.ResponseWriter, r *http.Request) { served.Load().ServeHTTP(w, r) })
	routes.HandleFunc("/light.json", func(w http.ResponseWriter, r *http.Request) { served.Load().ServeLight(w, r) })
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><body style="margin: 0"><canvas style="display: block; width: 100vw; height: 100vh"></canvas>`)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	page := browser.Open(server.URL, side, side)
	page.Eval(`import("/static/kit/stage.js").then(({Stage}) => { window.stage = new Stage(document.querySelector("canvas")) })`, nil)
	run := func(name string, test func(*testing.T, stagePage)) {
		t.Run(name, func(t *testing.T) { test(t, stagePage{page.For(t), t, served}) })
	}
	run("tracks play and levels are picked as in our pictures", tracksPlayAndLevelsArePicked)
	run("a scene that follows another is sent and uploaded only where it differs", onlyWhatDiffersIsSent)
	run("foam flows and fades", foamFlowsAndFades)
	run("the light is that of our pictures", theLightIsThatOfOurPictures)
}

// load shows a scene, with the clock stopped.
func (p stagePage) load(s *mesh.Scene) {
	c := &course.Course{Size: [2]float64{18, 18}, Ground: &terrain.Field{Cols: 2, Rows: 2, Cell: 1, Heights: make([]float32, 4)}}
	c.Gate.Kiosk, c.Gate.Inward = geom.Polygon{{X: 8}}, geom.Vec2{Z: 1}
	c.Holes = make([]course.Hole, 1) // the first view is of the holes
	c.Holes[0].Line, c.Holes[0].Tiles = []geom.Vec3{{}}, []hole.Tile{{Vertices: []geom.Vec3{{X: 1}}}}
	scene, err := cmp.Or(p.served.Load(), &Scene{}).encode(p.t.Context(), c, s)
	if err != nil {
		p.t.Fatal(err)
	}
	p.served.Store(scene)
	p.Eval(`stage.clock = () => 0; stage.load("/scene.glb")`, nil)
}

// above returns the view from a height, straight down.
func above(height, time float64) render.Shot {
	return render.Shot{Camera: render.Camera{Eye: at(0, height, 0), FOV: fov}, Width: side, Height: side, Time: time}
}

func (p stagePage) show(shot render.Shot) image.Image {
	camera, err := json.Marshal(map[string]any{"eye": shot.Eye, "target": shot.Target, "fov": shot.FOV})
	if err != nil {
		p.t.Fatal(err)
	}
	p.Eval(fmt.Sprintf(`stage.camera = %s; stage.clock = () => %v; stage.redraw()`, camera, shot.Time), nil)
	p.Wait(`stage.canvas.ariaBusy === "false"`)
	return p.Screenshot()
}

func pixelOf(shot render.Shot, p geom.Vec3) (x, y float64) {
	k := side / 2 / math.Tan(fov/2) / (shot.Eye.Y - p.Y)
	return side/2 + k*p.X, side/2 + k*p.Z
}

func colourAt(img image.Image, shot render.Shot, p geom.Vec3) color.RGBA {
	x, y := pixelOf(shot, p)
	c, _ := color.RGBAModel.Convert(img.At(int(x), int(y))).(color.RGBA)
	return c
}

// rgb returns a colour's channels, out of 255.
func rgb(c color.Color) geom.Vec3 {
	r, g, b, _ := c.RGBA()
	return at(float64(r>>8), float64(g>>8), float64(b>>8))
}

func tracksPlayAndLevelsArePicked(t *testing.T, p stagePage) {
	const tolerance = 18 // of 255; the pictures darken corners in a way of their own
	p.load(carousel())
	renderer, err := render.New(t.Context(), carousel(), render.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The square with two levels is 22 pixels across in the first two shots, and 18 in the last.
	focal := side / 2 / math.Tan(fov/2)
	for i, shot := range []render.Shot{above(0.6+focal/22, 1.5), above(0.6+focal/22, -2.2), above(0.6+focal/18, 1000.5)} {
		page, tile := p.show(shot), tileAt(shot.Time)
		picture, err := renderer.Draw(t.Context(), shot)
		if err != nil {
			t.Fatal(err)
		}
		for what, point := range map[string]geom.Vec3{
			"the tile": tile, "its shadow": shadowOf(tile), "where its shadow was at first": shadowOf(tileAt(1.5)), "or at time 0": shadowOf(tileAt(0)),
			"the mirrored slab": at(-2, 1, 3.6), "the stretched slab": at(2, 1, 3.6), "that slab's shadow": at(0.9, 0, 3.6), "the levels": at(0, 0.6, 0),
		} {
			got, want := colourAt(page, shot, point), colourAt(picture, shot, point)
			if rgb(got).Dist(rgb(want)) > tolerance {
				t.Errorf("at %v s %s is %v, and in our picture %v", shot.Time, what, got, want)
			}
		}
		red, shadow, level := colourAt(page, shot, tile), colourAt(page, shot, shadowOf(tile)), colourAt(page, shot, at(0, 0.6, 0))
		if sunny := colourAt(page, shot, at(4, 0, -4)); red.R < red.G+100 || shadow.G > sunny.G-40 || (level.B > level.G) != (i == 2) {
			t.Errorf("at %v s the tile is %v, its shadow %v, the floor %v and the levels %v", shot.Time, red, shadow, sunny, level)
		}
		var picked geom.Vec3
		x, y := pixelOf(shot, tile)
		if p.Eval(fmt.Sprintf("stage.pick(%v, %v)", x, y), &picked); picked.Dist(tile) > 1e-3 {
			t.Errorf("at %v s the tile is picked at %v, not %v", shot.Time, picked, tile)
		}
	}

	// A clock that runs brings frames, though nothing asks for them.
	p.Eval(`window.drawn = 0; stage.onDraw(() => drawn++); stage.clock = (now) => now / 1000`, nil)
	p.Wait("drawn > 3")
}

func onlyWhatDiffersIsSent(t *testing.T, p stagePage) {
	withFloor := func(half float64, green float32) *mesh.Scene {
		s := carousel()
		s.Roots[0].Mesh = slab(half, 0, 0.3, green, 0.3)
		s.Roots[0].Children = []*mesh.Node{{Name: "rim", Mesh: slab(9.5, 0, 0, 0, 0), Position: at(0, -0.5, 0)}}
		return s
	}
	shot := above(20, 0)
	p.load(withFloor(9, 0.3))
	before, first := p.show(shot), p.served.Load()
	p.Eval(`window.uploads = 0; { const gl = stage.canvas.getContext("webgl2"), make = gl.createVertexArray; gl.createVertexArray = () => (uploads++, make.call(gl)) }`, nil)
	p.load(withFloor(8, 0.8))
	var uploads int
	p.Eval("uploads", &uploads)
	_, whole := p.served.Load().parcel.File("")
	_, patch := p.served.Load().parcel.File(first.Tag())
	if floor := colourAt(p.show(shot), shot, at(4, 0, -4)); uploads != 1 || patch > whole/2 || floor.G < floor.R+40 {
		t.Errorf("%d parts were uploaded, %d of %d bytes were sent, and the floor is %v", uploads, patch, whole, floor)
	}
	p.load(withFloor(9, 0.3))
	if !reflect.DeepEqual(p.show(shot), before) {
		t.Error("back at the first scene, the picture is not as it was")
	}
}
