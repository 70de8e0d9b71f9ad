package preset

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// shotFacts say how a clip is cut into the film, which glTF has no place for. Times are in seconds.
type shotFacts struct {
	Camera    string  `json:"camera"`
	Clip      string  `json:"clip"`
	Start     float64 `json:"start"`
	Seconds   float64 `json:"seconds"`
	SceneTime float64 `json:"scene_time"` // of the animation "motion", as it starts
	SceneEnd  float64 `json:"scene_end"`  // and as it ends
	Hour      float64 `json:"hour,omitempty"`
	Dissolve  float64 `json:"dissolve,omitempty"`
	FadeIn    float64 `json:"fade_in,omitempty"`
	FadeOut   float64 `json:"fade_out,omitempty"`
	Title     string  `json:"title,omitempty"`
	Subtitle  string  `json:"subtitle,omitempty"`
	// Zoom holds times and vertical fields of view in radians, for importers that can't animate a lens.
	Zoom [][2]float32 `json:"zoom,omitempty"`
}

// clips returns the artist's shots as the encoder takes them, and notes their facts.
func (j *job) clips() (clips []gltf.Clip) {
	for _, t := range j.Shots {
		clip := gltf.Clip{Name: t.Name, Seconds: t.Length, Aspect: t.Aspect, From: t.Clock(0), To: t.Clock(t.Length), At: func(time float64) gltf.View {
			c := t.Camera(time)
			right, up, forward := c.Axes()
			// The roll is measured against the rotation as it came out, which has no one heading when it looks straight down.
			level := pose.LookRotation(forward)
			x := level.Rotate(geom.Vec3{X: 1})
			return gltf.View{Eye: c.Eye, Rotation: level.Mul(pose.AxisAngle(geom.Vec3{Z: 1}, math.Atan2(-x.Dot(up), x.Dot(right)))), FOV: c.FOV}
		}}
		clips = append(clips, clip)
		j.facts.Shots = append(j.facts.Shots, shotFacts{
			Camera: clip.Camera(), Clip: clip.Animation(), Start: edit.Rounded(t.Start), Seconds: edit.Rounded(t.Length),
			SceneTime: edit.Rounded(clip.From), SceneEnd: edit.Rounded(clip.To),
			Hour: t.Hour, Dissolve: t.Dissolve, FadeIn: t.FadeIn, FadeOut: t.FadeOut, Title: t.Title, Subtitle: t.Subtitle, Zoom: clip.Zoom(),
		})
	}
	return clips
}
