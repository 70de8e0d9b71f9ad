package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// maxAncestors is the most nodes that a camera may hang from.
const maxAncestors = 256

// A Camera is one from someone else's file, with all that moves it.
type Camera struct {
	// Start and End are the times of its first key and its last, in seconds. They are equal if it keeps still.
	Start, End float64
	// Aspect is the width of its picture over the height, or 0 if the file gives none.
	Aspect float64
	// Warning, if it is not empty, says what its exporter may have left out.
	Warning string

	chain []link // from its own node up to the root
	fov   float64
	zoom  *curve // or nil
}

// A link is a node with the curves that move it, by their paths.
type link struct {
	sourceNode
	index  int
	curves map[string]*curve
}

type sourceCamera struct {
	Name        string
	Perspective *struct{ YFOV, AspectRatio float64 }
}

// At returns the camera's place at a time, in which it looks along -Z with Y up, and its vertical field of view in radians.
func (c *Camera) At(time float64) (place pose.Matrix, fov float64) {
	place = pose.Identity().Matrix()
	for _, l := range c.chain {
		if moves := l.curves["translation"]; moves != nil {
			v := moves.at(time)
			l.Translation = (*[3]float64)(v[:])
		}
		if turns := l.curves["rotation"]; turns != nil {
			l.Rotation = new(turns.at(time))
		}
		if grows := l.curves["scale"]; grows != nil {
			v := grows.at(time)
			l.Scale = (*[3]float64)(v[:])
		}
		place = l.matrix().Mul(place)
	}
	if c.zoom != nil {
		return place, c.zoom.at(time)[0]
	}
	return place, c.fov
}

// OpenCamera is ReadCamera for a file on disk, whose side files must lie as for Open.
func OpenCamera(path, name string, clips []string) (*Camera, error) {
	return inFolder(path, func(fsys fs.FS, file string) (*Camera, error) { return ReadCamera(fsys, file, name, clips) })
}

// ReadCamera reads the camera of a name from a .gltf or GLB file, or with no name its only one. The clips that are
// named play together. With none, all those that move the camera do, since Blender writes one for each object.
func ReadCamera(fsys fs.FS, file, name string, clips []string) (*Camera, error) {
	s, err := readSource(fsys, file)
	if err != nil {
		return nil, err
	}
	// What else a file requires is for its meshes and materials, which are not read.
	if i := slices.IndexFunc(s.ExtensionsRequired, func(e string) bool { return strings.Contains(e, "meshopt") }); i >= 0 {
		return nil, fmt.Errorf("its keys are compressed with %.80q; export it without compression", s.ExtensionsRequired[i])
	}
	chain, err := s.findCamera(name)
	if err != nil {
		return nil, err
	}
	lens, err := decoded[sourceCamera](s.Cameras, *chain[0].Camera, "camera")
	if err != nil {
		return nil, err
	} else if lens.Perspective == nil {
		return nil, errors.New("its camera is not a perspective one; set its type to Perspective, and export it again")
	}
	c := &Camera{Start: math.Inf(1), End: math.Inf(-1), Aspect: max(lens.Perspective.AspectRatio, 0), chain: chain, fov: lens.Perspective.YFOV}
	if err := s.animate(c, clips); err != nil {
		return nil, err
	}
	if c.Start > c.End {
		c.Start, c.End = 0, 0
	}
	if turns := chain[0].curves["rotation"]; c.End > c.Start && (turns == nil || len(turns.times) == 1) && samplesOnlyKeys.MatchString(s.Asset.Generator) {
		c.Warning = "the camera's rotation is not animated, so this version of Blender has left out any constraint that turns it; " +
			"if it has one, key the rotation on the first frame and the last, and export it again"
	}
	return c, nil
}

// samplesOnlyKeys matches the versions of Blender's exporter that sample a property only between its own keys.
var samplesOnlyKeys = regexp.MustCompile(`^Khronos glTF Blender I/O v3\.[3-5]\.`)

// decoded returns an entry of a list that is decoded only when it is needed.
func decoded[T any](list []json.RawMessage, index int, what string) (entry T, err error) {
	text, err := item(list, index, what)
	if err != nil {
		return entry, err
	}
	err = jsonFault(json.Unmarshal(text, &entry))
	return entry, err
}

// findCamera returns the node of a camera and its ancestors. It answers to the name of its node or, failing
// that, of its parent, under which older versions of Blender put a node that only turns the camera.
func (s *source) findCamera(name string) ([]link, error) {
	parents := map[int]int{}
	var cameras []int
	for index, n := range s.Nodes {
		for _, child := range n.Children {
			if _, held := parents[child]; held {
				return nil, damaged("node %d has two parents", child)
			}
			parents[child] = index
		}
		if n.Camera != nil {
			cameras = append(cameras, index)
		}
	}
	names := lists.Map(cameras, func(index int) string { return cmp.Or(s.Nodes[index].Name, fmt.Sprint("node_", index)) })
	found := slices.Index(names, name)
	if found < 0 {
		found = slices.Index(names, name+"_Orientation")
	}
	switch {
	case len(cameras) == 0:
		return nil, errors.New("it has no camera; in Blender's exporter, tick Cameras under Include")
	case name == "" && len(cameras) == 1:
		found = 0
	case name == "":
		return nil, fmt.Errorf("it has %d cameras; choose from %s with the key camera", len(cameras), quoted(names))
	case found < 0:
		return nil, unknown("camera", name, names)
	}
	var chain []link
	for index, more := cameras[found], true; more; index, more = parents[index] {
		if len(chain) > maxAncestors {
			return nil, fmt.Errorf("its camera is past the limit of %d parents, or they form a ring", maxAncestors)
		}
		chain = append(chain, link{s.Nodes[index], index, map[string]*curve{}})
	}
	return chain, nil
}

// unknown returns the error for a name that the file lacks.
func unknown(what, name string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("it has no %s %.80q, nor any other", what, name)
	} else if nearest, likely := spelling.Nearest(name, names); likely {
		return fmt.Errorf("it has no %s %.80q; did you mean %.80q?", what, name, nearest)
	}
	return fmt.Errorf("it has no %s %.80q; choose from %s", what, name, quoted(names))
}

// quoted lists the first few of some names.
func quoted(names []string) string {
	const most = 8
	shown := lists.Map(names[:min(len(names), most)], func(name string) string { return fmt.Sprintf("%.80q", name) })
	if len(names) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}
