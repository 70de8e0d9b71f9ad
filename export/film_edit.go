package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene"
)

// CheckShots reads a shots file as Film does, but draws nothing, and returns the film's length in seconds.
// If warn is set, it is told of each shot that passes through something.
func CheckShots(ctx context.Context, c *course.Course, path string, warn func(message string)) (seconds float64, err error) {
	takes, err := placeShots(ctx, c, path, nil, warn)
	if err != nil {
		return 0, err
	}
	return takes.Length(), nil
}

// placeShots returns the takes of a shots file for a picture of the usual shape, with their orbits chosen.
func placeShots(ctx context.Context, c *course.Course, path string, assets map[string]string, warn func(string)) (edit.Edit, error) {
	if err := checkLand(c); err != nil {
		return nil, err
	}
	list, err := edit.Read(path)
	if err != nil {
		return nil, err
	}
	takes, err := list.Cut(c.Flight, subjectIDs(c))
	if err != nil {
		return nil, err
	}
	built, err := buildWith(ctx, c, scene.Assets{Paths: assets}, false)
	if err != nil {
		return nil, err
	}
	// Only the view under a title is judged by its light, which is then that of a film.
	unlit := !slices.ContainsFunc(takes, func(t edit.Take) bool { return t.TitleAlone() })
	s, err := newStudio(ctx, c, built, takes[0].Hour, unlit)
	if err != nil {
		return nil, err
	}
	if warn == nil {
		warn = func(string) {}
	}
	return takes, s.rehearse(ctx, takes, edit.UsualAspect, warn)
}

// rehearse chooses the cameras that some takes leave open, and warns of what any of their cameras passes through.
func (s *studio) rehearse(ctx context.Context, takes edit.Edit, aspect float64, warn func(string)) error {
	const most = 5 // warnings of one shot
	for i := range takes {
		t := &takes[i]
		if t.Orbit != "" {
			t.Camera, t.Aspect = s.orbit(t, aspect), aspect
		} else if t.TitleAlone() {
			var err error
			if t.Camera, err = s.backdrop(ctx, t.Length, aspect); err != nil {
				return err
			}
		}
		if t.Warning != "" {
			warn(t.Errorf("%s", t.Warning).Error())
		}
		mishaps := s.mishaps(t.Length, t.Camera, t.Clock)
		for _, m := range mishaps[:min(len(mishaps), most)] {
			warn(t.Errorf("the camera %s, %s into the film (%s into shot %s)",
				m.what, m.when(t.Start), m.when(0), t.Name).Error())
		}
		if len(mishaps) > most {
			warn(t.Errorf("shot %s passes through %d more things", t.Name, len(mishaps)-most).Error())
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// A mishap is a stretch of a shot in which the camera is in something.
type mishap struct {
	what     string
	from, to float64 // s into the shot
}

func (m mishap) when(start float64) string {
	return strings.Join(slices.Compact([]string{fmt.Sprintf("%.1f", start+m.from), fmt.Sprintf("%.1f", start+m.to)}), " to ") + " s"
}

// mishaps follows a camera through the scene's own triangles, as they are posed at each moment.
func (s *studio) mishaps(length float64, camera func(float64) render.Camera, clock func(float64) float64) (all []mishap) {
	const (
		rate   = 60   // points a second
		batch  = 1800 // points at a time, so that a long shot takes no more memory
		joined = 1.5  // s; the way in and the way out of one thing are one mishap
	)
	steps := int(length*rate) + 1
	for first := 0; first < steps; first += batch {
		var times []float64
		for i := first; i <= min(first+batch, steps); i++ {
			times = append(times, length*float64(i)/float64(steps))
		}
		path := lists.Map(times, func(t float64) render.Waypoint { return render.Waypoint{Eye: camera(t).Eye, Time: clock(t)} })
		for i, node := range s.renderer.Touches(path) {
			what := s.trespass(path[i], node)
			if what == "" {
				continue
			}
			if k := slices.IndexFunc(all, func(m mishap) bool { return m.what == what && times[i]-m.to < joined }); k >= 0 {
				all[k].to = times[i]
			} else {
				all = append(all, mishap{what, times[i], times[i]})
			}
		}
	}
	return all
}

// trespass says what is wrong with an eye that touches a node, which may be nil, or returns "".
func (s *studio) trespass(at render.Waypoint, node *mesh.Node) string {
	c := s.course
	switch p := at.Eye.Plan(); {
	case at.Eye.Y < c.Ground.At(p) || node != nil && strings.HasPrefix(node.Name, "ground") && !strings.HasPrefix(node.Name, "ground_cover"):
		return "goes into the ground"
	case c.Sea != nil && at.Eye.Y < c.Sea.Level:
		return "passes through sea"
	case node != nil:
		return "passes through " + cmp.Or(node.Name, "the scenery")
	}
	return ""
}

// A stage is a course's scene, lit for any hour. It keeps two hours at most, which is what a dissolve needs.
type stage struct {
	course *course.Course
	built  *mesh.Scene
	lit    []*studio // the last used first
}

func (st *stage) at(ctx context.Context, hour float64) (s *studio, err error) {
	if i := slices.IndexFunc(st.lit, func(s *studio) bool { return s.hour == hour }); i >= 0 {
		st.lit[0], st.lit[i] = st.lit[i], st.lit[0]
		return st.lit[0], nil
	}
	st.lit = slices.Delete(st.lit, min(len(st.lit), 1), len(st.lit))
	if s, err = newStudio(ctx, st.course, st.built, hour, false); err == nil {
		st.lit = slices.Insert(st.lit, 0, s)
	}
	return s, err
}
