package course

import (
	"github.com/puttscape/puttscape/internal/site/theme"
)

// ThemeFiles returns the theme that the course is drawn in, by the names of its files. "theme.toml"
// is the theme itself.
//
// A course keeps the theme that it was generated or saved with. One that has none, or whose Theme
// field has been changed, has the built-in theme of that name; if there is none, that is the error.
func (c *Course) ThemeFiles() (map[string][]byte, error) {
	t, err := c.resolvedTheme()
	if err != nil {
		return nil, err
	}
	return t.Files(), nil
}

func (c *Course) resolvedTheme() (*theme.Theme, error) { return theme.Resolve(c.Theme, c.theme) }

// resolveTheme returns the theme that a recipe asks for. A revision keeps its base's, unless it names another.
func (r *Recipe) resolveTheme() (*theme.Theme, error) {
	if r.Revise.From != "" {
		// A base that can't be read is reported when its holes are taken.
		if base, err := r.inputs.Base(); err == nil && (r.Theme == "" || r.Theme == base.ThemeName) {
			return base.Theme, nil
		}
	}
	return theme.Named(r.Theme)
}
