package web

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// timesOfDay are the hours that a page may ask for in place of the theme's own.
var timesOfDay = map[string]float64{"day": 14, "evening": 18, "night": 22}

// A sceneLight is all the light of a scene at one hour. The pages only look it up, as the rasteriser does.
type sceneLight struct {
	*lighting.Daylight
	Volume *lighting.Volume `json:"volume"`
	Lamps  []sceneLamp      `json:"lamps"`

	survey *lighting.Survey
}

// A sceneLamp is a [mesh.Light] that shines.
type sceneLamp struct {
	// Node is empty for a lamp that keeps still. One that moves is given in the space of that node.
	Node      string      `json:"node,omitempty"`
	Position  geom.Vec3   `json:"position"`
	Direction geom.Vec3   `json:"direction"`
	Colour    texture.RGB `json:"colour"` // times its strength
	Range     float64     `json:"range"`
	Radius    float64     `json:"radius"`
	Cones     []float64   `json:"cones,omitempty"` // a spot's inner and outer
}

// newSceneLight lights a scene at its own hour, or with the sun moved to a direction that is not zero.
// It takes what it can from the survey of an earlier scene, which may be nil.
func newSceneLight(ctx context.Context, s *mesh.Scene, sun geom.Vec3, last *lighting.Survey) (*sceneLight, error) {
	l := &sceneLight{Daylight: lighting.New(s, sun), Lamps: []sceneLamp{}}
	still, _ := l.Daylight.Lamps(s.Roots, 0)
	l.addLamps("", still)
	l.addMovingLamps(s.Roots, false)
	var err error
	l.Volume, l.survey, err = l.VolumeAfter(ctx, s.Roots, last)
	return l, err
}

func (l *sceneLight) addLamps(node string, lights []mesh.Light) {
	for _, light := range lights {
		lamp := sceneLamp{
			Node: node, Position: light.Position, Direction: light.Direction,
			Colour: texture.RGB(light.Colour).Scale(light.Strength), Range: light.Range, Radius: light.Radius,
		}
		if light.Direction != (geom.Vec3{}) {
			lamp.Cones = []float64{light.InnerCone, light.OuterCone}
		}
		l.Lamps = append(l.Lamps, lamp)
	}
}

// addMovingLamps adds the lamps of the nodes that have a track, or are carried by one that has.
func (l *sceneLight) addMovingLamps(nodes []*mesh.Node, carried bool) {
	for _, n := range nodes {
		moves := carried || n.Track != nil
		if moves {
			own, _ := l.Daylight.Lamps([]*mesh.Node{{Mesh: n.Mesh}}, 0)
			l.addLamps(n.Name, own)
		}
		l.addMovingLamps(n.Children, moves)
	}
}

// otherLights returns a scene's light as JSON for each time of day. Each is worked out when it is first asked for.
func otherLights(s *mesh.Scene, north geom.Vec2) map[string]func() ([]byte, error) {
	lights := map[string]func() ([]byte, error){}
	for name, hour := range timesOfDay {
		lights[name] = sync.OnceValues(func() ([]byte, error) {
			// The answer is kept for every page, so it mustn't end with the request of one.
			light, err := newSceneLight(context.Background(), s, lighting.SunAt(hour, north), nil)
			if err != nil {
				return nil, err
			}
			return json.Marshal(light)
		})
	}
	return lights
}

// ServeLight sends the scene's light at the time of day that the query's "at" names.
func (s *Scene) ServeLight(w http.ResponseWriter, r *http.Request) {
	light, known := s.lights[r.URL.Query().Get("at")]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(timesOfDay)), ", ")
		http.Error(w, fmt.Sprintf("the time of day must be one of %s", names), http.StatusBadRequest)
		return
	}
	text, err := light()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(text) // a browser that has left needs no answer
}
