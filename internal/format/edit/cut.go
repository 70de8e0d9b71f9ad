package edit

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

const (
	usualOrbit = 6.0  // s
	usualStill = 4.0  // s, of a camera that doesn't move, or a title
	timeSlack  = 0.05 // s; it lets a length, as rounded in a message, be given back as a time
	rounding   = 1e-9 // s
	looks      = 240  // at an artist's camera, in the course of its shot
)

// Cut places the shots in time, on a course that has a flight, which may be nil, and some things to orbit.
// It leaves the Camera of an orbit or of a title alone for the caller to set, since that takes the scene.
func (l *List) Cut(flight *camera.Flight, subjects []string) (Edit, error) {
	c := tomlbind.NewCheck(l.file, l)
	takes := make(Edit, len(l.Shots))
	for i, s := range l.Shots {
		key := tomlbind.Item("shot", i)
		t := &takes[i]
		*t = Take{Shot: s, Name: l.name(i), Aspect: UsualAspect, rate: 1, list: l, key: key}
		t.Hour = cmp.Or(s.Hour, l.Hour)
		switch {
		case s.Flight != "":
			t.followFlight(c, flight)
		case s.Orbit != "":
			var err error
			if t.Orbit, err = find(s.Orbit, subjects); err != nil {
				c.Fault(key+".orbit", "there is nothing to orbit called %v", err)
			}
			t.Length = s.ownLength()
		case s.TitleAlone():
			t.Length = s.ownLength()
		default:
			t.followOwn(c)
		}
	}
	if c.Count() == 0 {
		takes.place(c)
	}
	return takes, c.Err()
}

// Length returns how long the film lasts on a course that has a flight and all that the list orbits, or 0 if it can't be cut.
func (l *List) Length(flight *camera.Flight) float64 {
	takes, err := l.Cut(flight, lists.Map(l.Shots, func(s Shot) string { return s.Orbit }))
	if err != nil {
		return 0
	}
	return Rounded(takes.Length())
}

// checkTimes reports what Cut would, as far as that needs no course.
func (l *List) checkTimes(c *tomlbind.Check) {
	takes := make(Edit, len(l.Shots))
	for i, s := range l.Shots {
		t := &takes[i]
		*t = Take{Shot: s, key: tomlbind.Item("shot", i)}
		switch {
		case s.Flight != "":
			// Only the flight can say how long a stretch with no end is.
			_, t.Length = t.stretch(c, 0, or(s.To, math.Inf(1)))
		case s.Orbit != "" || s.TitleAlone():
			t.Length = s.ownLength()
		default:
			t.followOwn(c)
		}
	}
	if c.Count() == 0 {
		takes.checkTransitions(c)
	}
}

// TitleAlone reports whether the shot is a title card that leaves the view under it open.
func (s *Shot) TitleAlone() bool { return s.Flight+s.Orbit+s.File == "" && s.Keys == nil }

// ownLength returns how long an orbit, a title card or a shot with keys lasts.
func (s *Shot) ownLength() float64 {
	switch {
	case s.Seconds != nil:
		return *s.Seconds
	case len(s.Keys) > 1:
		return s.keyTimes()[len(s.Keys)-1]
	case s.Orbit != "":
		return usualOrbit
	}
	return usualStill
}

// stretch returns the start of the part that the shot takes of something, and how long the shot lasts. It sets its rate.
func (t *Take) stretch(c *tomlbind.Check, start, end float64) (from, length float64) {
	from, to := or(t.From, start), or(t.To, end)
	switch {
	case t.From != nil && t.To != nil && to <= from:
		c.Fault(t.key+".to", "must be later than from, which is %g s, not %g", from, to)
	case t.To != nil && to <= start:
		c.Fault(t.key+".to", "must be later than the start at %.4g s, not %g", start, to)
	case from < min(start, 0):
		c.Fault(t.key+".from", "must be %.4g or more, not %g", min(start, 0), from)
	case from >= end:
		c.Fault(t.key+".from", "must be before the end at %.2f s, not %g", end, from)
	case to > end+timeSlack:
		c.Fault(t.key+".to", "is after the end at %.2f s", end)
	}
	length = or(t.Seconds, min(to, end)-from)
	t.rate = (min(to, end) - from) / length
	return from, length
}

func (t *Take) followFlight(c *tomlbind.Check, flight *camera.Flight) {
	if flight == nil {
		c.Fault(t.key+".flight", "the course has no flythrough")
		return
	}
	names := lists.Map(flight.Shots, camera.Shot.Name)
	name, err := find(t.Flight, append([]string{Whole}, names...))
	if err != nil {
		c.Fault(t.key+".flight", "the flight has no shot %v", err)
		return
	}
	part := camera.Shot{End: flight.Duration()}
	if name != Whole {
		part = flight.Shots[slices.Index(names, name)]
	}
	var from float64
	from, t.Length = t.stretch(c, 0, part.End-part.Start)
	t.Time = new(part.Start + from)
	fov := flight.FieldOfView
	if t.Lens != nil {
		fov = FieldOfView(*t.Lens)
	}
	t.Camera = func(time float64) render.Camera {
		pose := flight.At(t.Clock(time))
		return render.Camera{Eye: pose.Position, Target: pose.Target, FOV: fov}
	}
}

// followOwn sets the camera of a shot that has keys or a file, and checks that it can always take a picture.
func (t *Take) followOwn(c *tomlbind.Check) {
	key := t.key + ".keys"
	if t.animated == nil {
		t.Length, t.Camera = t.ownLength(), t.Keyed()
		t.warnOfSpin()
	} else {
		key = t.key + ".file"
		t.followFile(c)
	}
	for i := 0; i <= looks && c.Count() == 0; i++ {
		time := t.Length * float64(i) / looks
		if err := t.Camera(time).Check(); err != nil {
			c.Fault(key, "%.2f s into the shot, %v", time, err)
		}
	}
}

// warnOfSpin warns of keys that take the gaze through the vertical, where a level picture turns round at once.
func (t *Take) warnOfSpin() {
	const steep, fastest, sharpest = 80 * degree, 360 * degree, 60 * degree // a second; between two looks
	step := t.Length / looks
	last, _, _ := t.Camera(0).Axes()
	for i := 1; i <= looks; i++ {
		right, _, forward := t.Camera(step * float64(i)).Axes()
		if math.Abs(forward.Y) > math.Sin(steep) && right.Dot(last) < math.Cos(min(fastest*step, sharpest)) {
			t.Warning = fmt.Sprintf("the picture spins round %.1f s into the shot, where the camera looks straight down or up; "+
				"keep the eye a little to one side of the target", step*float64(i))
			return
		}
		last = right
	}
}

func (t *Take) followFile(c *tomlbind.Check) {
	const reach = 10 // m to the point that it is taken to look at
	from, rate := t.animated.Start, 0.0
	if t.Length = t.ownLength(); t.animated.End > t.animated.Start || t.From != nil || t.To != nil {
		from, t.Length = t.stretch(c, t.animated.Start, t.animated.End)
		rate = t.rate
	}
	// The scene keeps the file's time, so that an artist who has keyed against its motion sees the same.
	t.Time, t.rate = new(or(t.Time, from)), cmp.Or(rate, 1)
	if t.Warning = t.animated.Warning; t.Lens == nil {
		t.Aspect = cmp.Or(t.animated.Aspect, UsualAspect)
	}
	t.Camera = func(time float64) render.Camera {
		place, fov := t.animated.At(from + rate*time)
		if t.Lens != nil {
			fov = FieldOfView(*t.Lens)
		}
		view := render.Camera{Eye: place.Origin, Target: place.Origin.Sub(place.Z.Unit().Scale(reach)), FOV: fov}
		right, up, _ := view.Axes()
		view.Roll = math.Atan2(-place.Y.Dot(right), place.Y.Dot(up))
		return view
	}
}

// place gives each take its start.
func (e Edit) place(c *tomlbind.Check) {
	e.checkTransitions(c)
	end := 0.0
	for i := range e {
		t := &e[i]
		t.Start = end - t.Dissolve
		t.Time = new(or(t.Time, t.Start))
		if end = t.Start + t.Length; end > MaxSeconds && t.list.file != nil {
			c.Fault(t.key, "ends %.0f s into the film, and the limit is %d", end, MaxSeconds)
			return
		}
	}
}

// checkTransitions holds each to the length of its shots, so that no more than two shots ever show at once.
func (e Edit) checkTransitions(c *tomlbind.Check) {
	for i, t := range e {
		switch {
		case t.FadeIn > t.Length+rounding:
			c.Fault(t.key+".fade_in", "is longer than the shot, which lasts %.4g s", t.Length)
		case t.FadeIn+t.FadeOut > t.Length+rounding:
			c.Fault(t.key+".fade_out", "is longer than the %.4g s that the shot has for it", t.Length-t.FadeIn)
		case t.Dissolve == 0:
		case i == 0:
			c.Fault(t.key+".dissolve", "the first shot has none before it to dissolve from; fade_in comes from black")
		case t.Dissolve > t.Length+rounding:
			c.Fault(t.key+".dissolve", "is longer than the shot, which lasts %.4g s", t.Length)
		case t.Dissolve > e[i-1].Length-e[i-1].Dissolve+rounding:
			c.Fault(t.key+".dissolve", "is longer than the %.4g s that the shot before has for it", e[i-1].Length-e[i-1].Dissolve)
		}
	}
}

var numbered = regexp.MustCompile(`^(.*?)[ _:-]*(\d{1,9})$`)

// find returns the one of some names that is meant, so that "Hole 3" and "hole:3" are hole_03. A kind of which
// there is only one needs no number. The error starts with the name, and says what there is.
func find(name string, known []string) (string, error) {
	parts := func(name string) (kind string, number int) {
		name = strings.ToLower(strings.TrimSpace(name))
		if m := numbered.FindStringSubmatch(name); m != nil {
			number, _ = strconv.Atoi(m[2])
			return m[1], number
		}
		return name, -1
	}
	kind, number := parts(name)
	var alike, others []string
	for i, other := range known {
		k, n := parts(other)
		if k == kind && n == number {
			return other, nil
		} else if k == kind {
			alike = append(alike, other)
		}
		if !slices.ContainsFunc(known[:i], func(before string) bool { return strings.HasPrefix(before, k+"_") }) {
			others = append(others, other)
		}
	}
	nearest, likely := spelling.Nearest(name, known)
	if !likely { // it may be a kind that is misspelled
		kinds := lists.Map(known, func(other string) string { k, _ := parts(other); return k })
		if nearest, likely = spelling.Nearest(kind, kinds); likely {
			nearest = known[slices.Index(kinds, nearest)]
		}
	}
	switch {
	case len(alike) == 1 && number < 0:
		return alike[0], nil
	case len(alike) > 1:
		return "", fmt.Errorf("%.60q; they run from %s to %s", name, alike[0], alike[len(alike)-1])
	case likely:
		return "", fmt.Errorf("%.60q; did you mean %s?", name, nearest)
	}
	return "", fmt.Errorf("%.60q; try a name such as %s", name, strings.Join(others, ", "))
}
