package viewer

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A state is everything that is sent to a page, apart from the scene and the plan.
type state struct {
	Edition int    `json:"edition"`
	Seed    seed   `json:"seed"` // of the course that is shown
	File    string `json:"file"`
	// Superseded names the folder's recipe.toml if that is of an earlier course, and so is not watched.
	Superseded string        `json:"superseded"`
	SaveDir    string        `json:"shelf"`
	Audit      course.Audit  `json:"audit"`
	Unit       unit          `json:"unit"`
	Plants     int           `json:"plants"`
	Warnings   []string      `json:"warnings"`
	Themes     []themeChoice `json:"themes"`
	// ThemeFile is the artist's theme that is followed, if one is chosen.
	ThemeFile string `json:"themeFile"`
	// Settings are those that were last asked for, and so not the course's while it is made or if that failed.
	Settings tweaks `json:"settings"`
	Tweaked  bool   `json:"tweaked"`
	// Locked says why a setting or a stage can't be changed, or under "all", why none can.
	Locked map[string]string `json:"locked"`
	// Refused says why no course was made, for each setting that is to blame.
	Refused map[string]string `json:"refused"`
	Fault   string            `json:"fault"`
	Work    *progress         `json:"work"`
	Edits   editsState        `json:"edits"`
}

// A unit is the designer's, in which the page shows lengths.
type unit struct {
	Symbol string  `json:"symbol"`
	Metres float64 `json:"metres"`
}

type progress struct {
	Stage string  `json:"stage"`
	Done  float64 `json:"done"`
}

// settings returns the shown course's settings with the tweaks over them. The mutex must be held.
func (v *Viewer) settings() tweaks {
	c := v.shown
	made := tweaks{Seed: new(seed(c.Seed)), Theme: &c.Theme, Holes: new(len(c.Holes)), Relief: v.base.Relief}
	if v.base.hasOwnTheme() {
		made.Theme = v.base.Theme
	}
	return made.with(v.tweaks).with(v.history.tweaks())
}

// A themeChoice is an entry in the page's list of themes. Its value is what a recipe would say.
type themeChoice struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// themes returns the recipe's own theme, if it has one, and the built-in ones. The mutex must be held.
func (v *Viewer) themes() (choices []themeChoice) {
	switch own := v.base.Theme; {
	case v.base.hasOwnTheme() && *own == "":
		choices = []themeChoice{{*own, "The course's own"}}
	case v.base.hasOwnTheme():
		choices = []themeChoice{{*own, path.Base(*own)}}
	case !slices.Contains(theme.Names(), v.shown.Theme) && v.base.absent:
		choices = []themeChoice{{v.shown.Theme, v.shown.Theme}}
	}
	for _, name := range theme.Names() {
		choices = append(choices, themeChoice{name, strings.ToUpper(name[:1]) + name[1:]})
	}
	return choices
}

// checkTheme refuses a file that the page was not offered, since a page must not choose what is read from the disk.
func (v *Viewer) checkTheme(asked *string) error {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if asked == nil || !theme.IsFile(*asked) || slices.ContainsFunc(v.themes(), func(c themeChoice) bool { return c.Value == *asked }) {
		return nil
	}
	return errors.New("name a theme file in the recipe, or start puttscape view with --theme")
}

// state returns the present state, and a channel that is closed when it changes.
func (v *Viewer) state() (state, <-chan struct{}) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	c, u := v.shown, v.shown.model.Site.Frame().Unit
	s := state{
		Unit:    unit{u.Symbol(), u.ToMetres(1)},
		Edition: v.shown.number, Seed: seed(c.Seed), File: filepath.FromSlash(v.source.file()), SaveDir: absolute(v.options.SaveDir),
		Audit: c.Audit, Plants: len(c.Plants), Warnings: v.shown.warnings, Themes: v.themes(),
		Tweaked: !v.tweaks.none(), Locked: map[string]string{}, Fault: v.fault, Work: cmp.Or(v.editWork, v.work),
		Settings: v.settings(), Refused: v.refused, Edits: v.history.state(),
	}
	s.Edits.Outdated = v.outdated
	if v.source.recipeName != folder.Recipe {
		s.Superseded = folder.Recipe
	}
	if theme.IsFile(*s.Settings.Theme) {
		s.ThemeFile = filepath.FromSlash(*s.Settings.Theme)
	}
	if t := v.chosenTheme(*s.Settings.Theme); t != nil {
		s.Settings.Relief = cmp.Or(s.Settings.Relief, new(written(c.model.Site, t.Land.Relief)))
	}
	if v.base.absent {
		s.Locked["all"] = "This course was saved without its recipe, so it can't be changed."
	}
	if v.base.heightmap {
		s.Locked["relief"] = "The land is the recipe's heightmap or points."
	}
	if v.base.revision {
		s.Locked["holes"] = "A revision keeps the holes of its course."
		s.Locked["layout"] = "A revision keeps the holes in their places."
	}
	return s, v.changed
}

// chosenTheme returns the theme of a setting, or nil if that is not yet known. The mutex must be held.
func (v *Viewer) chosenTheme(setting string) *theme.Theme {
	if setting == *v.shown.settings.Theme {
		return v.shown.model.Theme
	}
	t, _ := theme.Named(setting) // nil for a file
	return t
}
