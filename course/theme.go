package course

import (
	"github.com/puttscape/puttscape/internal/site/theme"
)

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
