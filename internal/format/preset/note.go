package preset

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/template"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

//go:embed notes
var notes embed.FS

// facts are what export.json holds, and the notes are filled in from. Lengths are in the engine's axes
// and units.
type facts struct {
	Format    int         `json:"format"`
	Engine    string      `json:"engine"`
	Name      string      `json:"name"`
	Detail    string      `json:"detail"`
	Scene     string      `json:"scene"`
	Triangles int         `json:"triangles"`
	Seconds   float64     `json:"flythrough_seconds,omitempty"`
	SceneTime float64     `json:"scene_time,omitempty"` // of the animation "motion", as the flythrough starts
	Moves     bool        `json:"-"`                    // the scene has the animation "motion"
	Colliders string      `json:"colliders,omitempty"`  // a file, or "inside" the scene
	Plants    string      `json:"plants"`
	Light     lightFacts  `json:"light"`
	Heightmap *landFacts  `json:"heightmap,omitempty"`
	Holes     []holeFacts `json:"holes"`
	Shots     []shotFacts `json:"shots,omitempty"`
}

// lightFacts are the linear colours of the surroundings, which glTF has no place for.
type lightFacts struct {
	Sky   [3]float32 `json:"sky"`
	Haze  [3]float32 `json:"haze"`
	Plain [3]float32 `json:"plain"`
}

type landFacts struct {
	File    string      `json:"file"`
	Columns int         `json:"columns"`
	Rows    int         `json:"rows"`
	Spacing float64     `json:"spacing"`
	Range   float64     `json:"range"` // of heights, from 0 to 65535
	First   [3]float64  `json:"first"` // where the first sample lies if it is 0
	Last    [3]float64  `json:"last"`  // where the last lies if it is 65535
	Masks   []maskFacts `json:"masks"`
	InScene bool        `json:"-"` // the scene has the same land as a mesh
}

type maskFacts struct {
	Layer  string `json:"layer"`
	File   string `json:"file"`
	Colour string `json:"colour"`
}

type holeFacts struct {
	Number   int            `json:"number"`
	Name     string         `json:"name"`
	Par      int            `json:"par"`
	Surfaces []hole.Surface `json:"surfaces"`
	Tee      [3]float64     `json:"tee"`
	Heading  float64        `json:"heading"` // of the tee's marker
	Cup      [3]float64     `json:"cup"`
}

func (j *job) writeNotes() error {
	f := &j.facts
	f.Format, f.Engine, f.Name, f.Detail, f.Light = 1, j.engine.name, j.set.Course.Name, j.Detail, lightOf(j.set.Scene)
	if f.Heightmap != nil {
		f.Heightmap.InScene = j.keeps("terrain")
	}
	text, err := json.MarshalIndent(f, "", "  ")
	if err != nil {
		return err
	}
	j.files["export.json"] = append(text, '\n')
	written := map[string]string{"README.md": f.Engine + ".md"}
	if f.Engine == "blender" {
		written["open_course.py"] = "open_course.py"
	}
	for name, page := range written {
		if j.files[name], err = note(page, f); err != nil {
			return err
		}
	}
	return nil
}

// note fills in one of the pages.
func note(page string, facts any) ([]byte, error) {
	pages, err := template.New("").Funcs(noteFunctions()).ParseFS(notes, "notes/*")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := pages.ExecuteTemplate(&out, page, facts); err != nil {
		return nil, fmt.Errorf("%s can't be written: %w", page, err)
	}
	return out.Bytes(), nil
}

func lightOf(s *mesh.Scene) lightFacts {
	const nightShare = 0.02 // of the day's light
	h, light := s.Horizon, lighting.New(s, geom.Vec3{})
	dimmed := func(c texture.RGB) [3]float32 { return c.Scale(1 - (1-nightShare)*float64(light.Dark)) }
	return lightFacts{dimmed(h.Sky), dimmed(h.Haze), dimmed(h.Ground)}
}

func noteFunctions() template.FuncMap {
	number := func(x float64) string { return strconv.FormatFloat(math.Round(x*1e6)/1e6+0, 'f', -1, 64) }
	return template.FuncMap{
		"n": number,
		"xyz": func(p [3]float64) string {
			return strings.Join([]string{number(p[0]), number(p[1]), number(p[2])}, ", ")
		},
		"half": func(a, b float64) float64 { return (a + b) / 2 },
		"span": func(a, b float64) float64 { return math.Abs(b - a) },
		"over": func(a, b float64) float64 { return a / b },
	}
}
