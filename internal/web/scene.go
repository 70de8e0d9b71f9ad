package web

import (
	"bytes"
	"context"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/terrain"
)

// A Scene is a course as the pages draw it: the GLB's scene, with what our pictures add to it and the
// GLB leaves out. That is the woods on the plain, the skyline, and in the extras, the light.
type Scene struct {
	glb    []byte
	lights map[string]func() ([]byte, error) // at other times of day
}

// A sceneHole is what a page needs to name a hole and to frame it.
type sceneHole struct {
	Number  int         `json:"number"`
	Name    string      `json:"name"`
	Par     int         `json:"par"`
	Tee     geom.Vec3   `json:"tee"`
	Cup     geom.Vec3   `json:"cup"`
	Line    []geom.Vec3 `json:"line"`
	Corners []geom.Vec3 `json:"corners"` // of its tiles
}

// A sceneLandmark is what a page needs to keep its camera out of a landmark, and to follow a ball through it.
type sceneLandmark struct {
	Position geom.Vec3 `json:"position"`
	Heading  float64   `json:"heading"`
	Size     geom.Vec3 `json:"size"`
	Passage  []float64 `json:"passage,omitempty"` // its width and height
}

// NewScene builds a course's scene in memory, with any models that an artist gives besides those of its theme.
func NewScene(ctx context.Context, c *course.Course, more scene.Assets) (*Scene, error) {
	model, err := site.Of(c)
	if err != nil {
		return nil, err
	}
	s, err := scene.BuildWith(ctx, model, more, false)
	if err != nil {
		return nil, err
	}
	return encodeScene(ctx, c, s)
}

// encodeScene packs a scene for the pages, changing it as it does. Tracks travel as the animation
// "motion", and levels of detail as nodes, just as in an export.
func encodeScene(ctx context.Context, c *course.Course, s *mesh.Scene) (*Scene, error) {
	s.Roots = unburied(s.Roots)
	light, err := newSceneLight(ctx, s, geom.Vec3{})
	if err != nil {
		return nil, err
	}
	h, whole := s.Horizon, *s
	whole.Roots = slices.Concat(s.Roots, []*mesh.Node{{Name: "woods", Children: h.Woods}, {Name: "skyline", Children: h.Skyline}})
	extras := map[string]any{
		"course":  map[string]any{"name": c.Name, "size": c.Size, "gate": c.Gate, "holes": sceneHoles(c), "landmarks": sceneLandmarks(c)},
		"horizon": map[string]any{"clearness": h.Clearness, "ground": h.Ground, "level": h.Level},
		"light":   light,
		"noise":   lighting.Noise().Pix,
		"land":    sceneLand(c),
		"flight":  c.Flight, // its splines are a small part of the size of an animation's keys
	}
	var glb bytes.Buffer
	if err := gltf.Encode(ctx, &glb, &whole, gltf.Options{Extras: extras, LODs: true, AsDrawn: true}); err != nil {
		return nil, err
	}
	return &Scene{glb.Bytes(), otherLights(s, site.Plot(c.Site).Frame().Towards(0))}, nil
}

// unburied removes the buried nodes from a forest.
func unburied(nodes []*mesh.Node) (kept []*mesh.Node) {
	for _, n := range nodes {
		if !n.Buried {
			n.Children = unburied(n.Children)
			kept = append(kept, n)
		}
	}
	return kept
}

func sceneHoles(c *course.Course) (holes []sceneHole) {
	for _, h := range c.Holes {
		out, seen := sceneHole{Number: h.Number, Name: h.Name, Par: h.Par, Tee: h.Tee, Cup: h.Cup, Line: h.Line}, map[geom.Vec3]bool{}
		for _, t := range h.Tiles {
			for _, v := range t.Vertices {
				if !seen[v] {
					seen[v], out.Corners = true, append(out.Corners, v)
				}
			}
		}
		holes = append(holes, out)
	}
	return holes
}

func sceneLandmarks(c *course.Course) []sceneLandmark {
	all := []sceneLandmark{}
	for _, l := range c.Landmarks {
		out := sceneLandmark{Position: l.Position, Heading: l.Heading, Size: geom.Vec3{X: l.Size[0], Y: l.Height, Z: l.Size[1]}}
		if l.Through {
			out.Passage = []float64{landmark.PassageWidth, landmark.PassageHeight}
		}
		all = append(all, out)
	}
	return all
}

// sceneLand returns a grid of heights that a camera must stay over: those of the sea, and of the ground
// with any rock that stands out of it.
func sceneLand(c *course.Course) map[string]any {
	const side = 256 // samples
	bounds, heights := c.Ground.Bounds(), make([]float32, side*side)
	cell := bounds.Size().Scale(1.0 / (side - 1))
	for i := range heights {
		top := highestNear(c.Ground, bounds.Min.Add(geom.Vec2{X: cell.X * float64(i%side), Z: cell.Z * float64(i/side)}), max(cell.X, cell.Z))
		if c.Sea != nil {
			top = max(top, c.Sea.Level)
		}
		heights[i] = float32(math.Ceil(top*100) / 100)
	}
	return map[string]any{"min": bounds.Min, "cell": cell, "side": side, "heights": heights}
}

// highestNear returns the height of the ground at p. Beside a cliff, which a grid of that cell would
// cut through, it returns the height of the top.
func highestNear(ground *terrain.Field, p geom.Vec2, cell float64) float64 {
	const proud, gentle, directions = 0.4, 0.5, 8 // m that rock stands out; a slope; a count
	own, reach := ground.At(p), cell+proud
	top := own
	for i := range directions {
		top = max(top, ground.At(p.Add(geom.Vec2{X: reach}.Rotate(2*math.Pi*float64(i)/directions))))
	}
	if top-own < gentle*reach {
		return own
	}
	return top
}

// ServeHTTP sends the scene as a GLB file.
func (s *Scene) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "model/gltf-binary")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(s.glb))
}

// Next returns the scene of another course, in which only what differs from this one is made again. The receiver may be nil.
func (s *Scene) Next(ctx context.Context, c *course.Course, more scene.Assets) (*Scene, error) {
	return NewScene(ctx, c, more)
}
