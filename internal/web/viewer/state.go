package viewer

import (
	"cmp"
	"path/filepath"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A state is all that a page is told, apart from the scene and the plan.
type state struct {
	Edition  int          `json:"edition"`
	File     string       `json:"file"`
	Shelf    string       `json:"shelf"`
	Audit    course.Audit `json:"audit"`
	Plants   int          `json:"plants"`
	Warnings []string     `json:"warnings"`
	Themes   []string     `json:"themes"`
	// Settings are those that were last asked for, and so not the course's while it is made or if that failed.
	Settings tweaks `json:"settings"`
	Tweaked  bool   `json:"tweaked"`
	// Locked says why a setting or a stage can't be changed, or under "all", why none can.
	Locked map[string]string `json:"locked"`
	Fault  string            `json:"fault"`
	Work   *progress         `json:"work"`
}

type progress struct {
	Stage string  `json:"stage"`
	Done  float64 `json:"done"`
}

// state returns the present state, and a channel that is closed when it changes.
func (v *Viewer) state() (state, <-chan struct{}) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	c := v.shown.course
	s := state{
		Edition: v.shown.number, File: filepath.FromSlash(v.source.file()), Shelf: absolute(v.options.Shelf),
		Audit: c.Audit, Plants: len(c.Plants), Warnings: v.shown.warnings, Themes: theme.Names(),
		Tweaked: !v.tweaks.none(), Locked: map[string]string{}, Fault: v.fault, Work: v.work,
	}
	made := tweaks{Seed: new(seed(c.Seed)), Theme: &c.Theme, Holes: new(len(c.Holes)), Relief: v.base.Relief}
	s.Settings = made.with(v.tweaks)
	own, _ := theme.Of(c) // a course that is shown has one
	if t, err := theme.Resolve(*s.Settings.Theme, own); err == nil {
		s.Settings.Relief = cmp.Or(s.Settings.Relief, new(t.Land.Relief))
	}
	if v.base.absent {
		s.Locked["all"] = "This course was saved without its recipe, so it can't be changed."
	}
	if v.base.heightmap {
		s.Locked["relief"] = "The land is the recipe's heightmap."
	}
	if v.base.revision {
		s.Locked["holes"] = "A revision keeps the holes of its course."
		s.Locked["layout"] = "A revision keeps the holes in their places."
	}
	return s, v.changed
}
