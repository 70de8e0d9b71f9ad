package viewer

import (
	"cmp"
	"path/filepath"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A state is everything that is sent to a page, apart from the scene and the plan.
type state struct {
	Edition int    `json:"edition"`
	Seed    seed   `json:"seed"` // of the course that is shown
	File    string `json:"file"`
	// Superseded names the folder's recipe.toml if that is of an earlier course, and so is not watched.
	Superseded string       `json:"superseded"`
	SaveDir    string       `json:"shelf"`
	Audit      course.Audit `json:"audit"`
	Plants     int          `json:"plants"`
	Warnings   []string     `json:"warnings"`
	Themes     []string     `json:"themes"`
	// Settings are those that were last asked for, and so not the course's while it is made or if that failed.
	Settings tweaks `json:"settings"`
	Tweaked  bool   `json:"tweaked"`
	// Locked says why a setting or a stage can't be changed, or under "all", why none can.
	Locked map[string]string `json:"locked"`
	// Refused says why no course was made, for each setting that is to blame.
	Refused map[string]string `json:"refused"`
	Fault   string            `json:"fault"`
	Work    *progress         `json:"work"`
}

type progress struct {
	Stage string  `json:"stage"`
	Done  float64 `json:"done"`
}

// settings returns the shown course's settings with the tweaks over them. The mutex must be held.
func (v *Viewer) settings() tweaks {
	c := v.shown.course
	made := tweaks{Seed: new(seed(c.Seed)), Theme: &c.Theme, Holes: new(len(c.Holes)), Relief: v.base.Relief}
	return made.with(v.tweaks)
}

// state returns the present state, and a channel that is closed when it changes.
func (v *Viewer) state() (state, <-chan struct{}) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	c := v.shown.course
	s := state{
		Edition: v.shown.number, Seed: seed(c.Seed), File: filepath.FromSlash(v.source.file()), SaveDir: absolute(v.options.SaveDir),
		Audit: c.Audit, Plants: len(c.Plants), Warnings: v.shown.warnings, Themes: theme.Names(),
		Tweaked: !v.tweaks.none(), Locked: map[string]string{}, Fault: v.fault, Work: v.work,
		Settings: v.settings(), Refused: v.refused,
	}
	if v.source.recipeName != folder.Recipe {
		s.Superseded = folder.Recipe
	}
	var own *theme.Theme
	if model, err := site.Of(c); err == nil {
		own = model.Theme
	}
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
