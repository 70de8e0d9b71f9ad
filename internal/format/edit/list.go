// Package edit is a film's list of shots: the file in which an artist writes one, and what it shows at each moment.
package edit

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
)

// The limits of a list.
const (
	MaxBytes   = 1 << 20
	MaxShots   = 1000
	MaxKeys    = 1000     // in one shot
	MaxSeconds = 4 * 3600 // of the whole film
)

// The least and the greatest length of a trailer, in seconds.
const (
	MinTrailer = 2
	MaxTrailer = 3600
)

// Whole names all of the flight, where a shot names a part of it. Course names all of the course, as what to orbit.
const (
	Whole  = "whole"
	Course = "course"
)

// A List is the content of a shots file. A number's range tag gives its least and greatest value.
type List struct {
	Hour     float64 `toml:"hour,omitempty"` // of the shots that set none
	Captions *bool   `toml:"captions,omitempty"`
	Font     string  `toml:"font,omitempty"` // the path of a typeface for titles
	Shots    []Shot  `toml:"shot,omitempty"`

	file *tomlbind.File // nil unless it was read from one
}

// A Shot is one of a list. It has one of Flight, Orbit, Keys and File, or a title alone.
// Lengths are in metres, and times in seconds.
type Shot struct {
	Name string `toml:"name,omitempty"`

	Flight string   `toml:"flight,omitempty"` // the name of one of the flight's shots, or Whole
	File   string   `toml:"file,omitempty"`   // a glTF file that has a camera
	Camera string   `toml:"camera,omitempty"`
	Clips  []string `toml:"clip,omitempty"`
	// From and To count from the start of the flight's shot, or by the file's own clock.
	From *float64 `toml:"from,omitempty" range:"-86400,86400"`
	To   *float64 `toml:"to,omitempty" range:"-86400,86400"`

	Orbit    string   `toml:"orbit,omitempty"`                    // the id of a thing, "gate" or Course
	Bearing  *float64 `toml:"bearing,omitempty" range:"-360,360"` // of the eye from it at the start, in degrees clockwise from north
	Turn     *float64 `toml:"turn,omitempty" range:"-3600,3600"`  // degrees clockwise
	Distance *float64 `toml:"distance,omitempty" range:"0.1,5000"`
	Height   *float64 `toml:"height,omitempty" range:"-100,5000"` // over its foot

	Seconds  *float64 `toml:"seconds,omitempty" range:"0.01,14400"`
	Lens     *float64 `toml:"lens,omitempty" range:"4,1000"`
	Ease     *bool    `toml:"ease,omitempty"`                      // it starts and ends at rest
	Time     *float64 `toml:"time,omitempty" range:"-86400,86400"` // of the scene, as it starts
	Hour     float64  `toml:"hour,omitempty"`
	Dissolve float64  `toml:"dissolve,omitempty" range:"0,14400"` // from the shot before, which it overlaps
	FadeIn   float64  `toml:"fade_in,omitempty" range:"0,14400"`
	FadeOut  float64  `toml:"fade_out,omitempty" range:"0,14400"`
	Title    string   `toml:"title,omitempty"`
	Subtitle string   `toml:"subtitle,omitempty"`

	Keys []Key `toml:"keys,inline,omitempty"`

	animated *model.Camera // that of File
}

// A Key is a view that a shot passes through.
type Key struct {
	At     *float64    `toml:"at,omitempty" range:"0,14400"` // seconds into the shot
	Eye    *[3]float64 `toml:"eye" range:"-10000,10000"`
	Target *[3]float64 `toml:"target" range:"-10000,10000"`
	Lens   *float64    `toml:"lens,omitempty" range:"4,1000"`
	Roll   float64     `toml:"roll,omitempty" range:"-3600,3600"` // degrees by which the camera's right side is raised
}

// KeyAt returns the key of a view, to the millimetre.
func KeyAt(eye, target geom.Vec3) Key {
	rounded := func(p geom.Vec3) *[3]float64 { return &[3]float64{Rounded(p.X), Rounded(p.Y), Rounded(p.Z)} }
	return Key{Eye: rounded(eye), Target: rounded(target)}
}

// Rounded returns a number to three decimals, as a person would write it.
func Rounded(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 turns -0 to 0

// A lens is a focal length in millimetres, on a frame 36 mm wide of the usual shape, as in a recipe.
const (
	UsualAspect = 16.0 / 9
	UsualLens   = 24.0
	frameHeight = 36 / UsualAspect
)

// FieldOfView returns a lens's vertical angle of view, in radians.
func FieldOfView(lens float64) float64 { return 2 * math.Atan(frameHeight/2/lens) }

// Text returns the list as a file, under a comment.
func (l *List) Text(comment string) ([]byte, error) {
	var text bytes.Buffer
	for line := range strings.Lines(comment) {
		fmt.Fprintf(&text, "# %s\n", strings.TrimSpace(line))
	}
	err := toml.NewEncoder(&text).Encode(l)
	// A key to a line, as the viewer copies them.
	lines := strings.SplitAfter(text.String(), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "keys = ") {
			lines[i] = strings.NewReplacer("[{", "[\n  { ", "}, {", " },\n  { ", "}]", " },\n]").Replace(line)
		}
	}
	return []byte(strings.Join(lines, "")), err
}

// or returns a setting's value, or a default if it is not set.
func or[T any](setting *T, usual T) T {
	if setting != nil {
		return *setting
	}
	return usual
}
