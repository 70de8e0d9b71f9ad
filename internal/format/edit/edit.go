package edit

import (
	"sort"

	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// An Edit is a film's shots in their places in time.
type Edit []Take

// A Take is a shot in its place in a film. Its functions take the seconds from its start.
type Take struct {
	Shot
	Name          string  // the shot's own, or its number
	Start, Length float64 // s
	// Camera is framed for a picture whose width is Aspect times its height.
	Camera func(time float64) render.Camera
	Aspect float64
	// Warning, if it is not empty, says what the camera's file may lack, or what its keys do that can't be meant.
	Warning string

	rate float64 // of the scene's clock
	list *List
	key  string
}

// Clock returns the time by which the scene is posed. In a stretch of the flight it is the flight's.
func (t *Take) Clock(time float64) float64 { return *t.Time + t.rate*time }

// Brightness returns what the fades from and to black leave of the picture, from 0 to 1.
func (t *Take) Brightness(time float64) float64 {
	return min(risen(time, t.FadeIn), risen(t.Length-time, t.FadeOut))
}

func risen(time, length float64) float64 {
	if length == 0 {
		return 1
	}
	return ease.InOut(time / length)
}

// Errorf returns a message about the take, with its line if it is from a file.
func (t *Take) Errorf(format string, args ...any) error {
	return t.list.file.Errorf(t.list, t.key, format, args...)
}

// Length returns how long the film lasts.
func (e Edit) Length() float64 { return e[len(e)-1].Start + e[len(e)-1].Length }

// At returns the take that shows at a time of the film. In a dissolve it returns the one that is leaving too, and
// how much of the picture that still has.
func (e Edit) At(time float64) (take, leaving *Take, share float64) {
	i := max(sort.Search(len(e), func(i int) bool { return e[i].Start > time+rounding })-1, 0)
	if take = &e[i]; take.Dissolve > 0 && time-take.Start < take.Dissolve-rounding {
		return take, &e[i-1], 1 - risen(time-take.Start, take.Dissolve)
	}
	return take, nil, 0
}
