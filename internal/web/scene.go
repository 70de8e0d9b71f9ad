package web

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// A Scene is a course as the pages draw it: the GLB's scene, with what our pictures add to it and the
// GLB leaves out. That is the woods on the plain, the skyline, and in the extras, the light.
type Scene struct {
	parcel *gltf.Parcel
	lights map[string]func() ([]byte, error) // at other times of day

	// What the next scene starts from.
	set    *scene.Set
	survey *lighting.Survey
	land   *sceneLand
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
	return (*Scene)(nil).Next(ctx, c, more)
}

// Next returns the scene of another course, in which only what differs from this one is made again. A page that has
// this one is sent only that. The receiver may be nil, and is left as it is.
func (s *Scene) Next(ctx context.Context, c *course.Course, more scene.Assets) (*Scene, error) {
	model, err := site.Of(c)
	if err != nil {
		return nil, err
	}
	last := cmp.Or(s, &Scene{})
	set, err := scene.Follow(ctx, last.set, model, more)
	if err != nil {
		return nil, err
	}
	next, err := last.encode(ctx, c, set.Scene)
	if err == nil {
		next.set = set
	}
	return next, err
}

// encode packs the next scene for the pages, changing it as it does. Tracks travel as the animation
// "motion", and levels of detail as nodes, just as in an export.
func (s *Scene) encode(ctx context.Context, c *course.Course, built *mesh.Scene) (_ *Scene, err error) {
	built.Roots = unburied(built.Roots)
	next, h, whole := &Scene{lights: otherLights(built, site.Plot(c.Site).Frame().Towards(0))}, built.Horizon, *built
	whole.Roots = slices.Concat(built.Roots, []*mesh.Node{{Name: "woods", Children: h.Woods}, {Name: "skyline", Children: h.Skyline}})
	next.parcel, err = gltf.Pack(ctx, &whole, s.parcel, func() (gltf.Cargo, error) {
		light, err := newSceneLight(ctx, built, geom.Vec3{}, s.survey)
		if err != nil {
			return gltf.Cargo{}, err
		}
		next.survey, next.land = light.survey, newSceneLand(c, s.land)
		return cargoOf(c, h, light, next.land)
	})
	return next, err
}

// noise is the same for every scene.
var noise = sync.OnceValue(lighting.Noise)

// cargoOf returns what the pages need besides meshes. Whatever is large goes as bulk.
func cargoOf(c *course.Course, h mesh.Horizon, light *sceneLight, land *sceneLand) (gltf.Cargo, error) {
	about, err := json.Marshal(map[string]any{"name": c.Name, "size": c.Size, "gate": c.Gate, "holes": sceneHoles(c), "landmarks": sceneLandmarks(c)})
	flight, flightErr := json.Marshal(c.Flight) // its splines are a small part of the size of an animation's keys
	bulk := map[string][]byte{"course": about, "flight": flight, "noise": noise().Pix, "land": land.heights}
	if v := light.Volume; v != nil {
		bulk["ambient"], bulk["glow"], light.Volume = v.Ambient, v.Glow, &lighting.Volume{Grid: v.Grid}
	}
	horizon := map[string]any{"clearness": h.Clearness, "ground": h.Ground, "level": h.Level}
	return gltf.Cargo{Extras: map[string]any{"horizon": horizon, "light": light, "land": land}, Bulk: bulk}, cmp.Or(err, flightErr)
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

// ServeHTTP sends the scene as a GLB file. If the query's "have" is the tag of a scene that this one follows, what
// the two share is left out.
func (s *Scene) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const bufferBytes = 256 << 10
	pieces, length := s.parcel.File(r.URL.Query().Get("have"))
	w.Header().Set("Content-Type", "model/gltf-binary")
	w.Header().Set("Content-Length", strconv.Itoa(length))
	out := bufio.NewWriterSize(w, bufferBytes)
	for _, piece := range pieces {
		_, _ = out.Write(piece) // a browser that has left needs no answer
	}
	_ = out.Flush()
}

// Tag returns the name of the scene's content, by which a page says that it has it.
func (s *Scene) Tag() string { return s.parcel.Tag() }
