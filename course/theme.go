package course

import (
	"cmp"

	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// resolveTheme returns the theme that a recipe asks for. A revision keeps its base's, unless it names another.
// Even then it keeps the land, which the holes were fitted to, unless it names another landform too.
func (r *Recipe) resolveTheme() (*theme.Theme, error) {
	if r.Revise.From == "" {
		return theme.Named(r.Theme)
	}
	base, err := r.inputs.Base()
	if err != nil {
		return theme.Named(r.Theme) // a base that can't be read is reported when its holes are taken
	}
	if r.Theme == "" || r.Theme == base.ThemeName {
		return base.Theme, nil
	}
	named, err := theme.Named(r.Theme)
	if form := r.Terrain.Landform; err != nil || form != "" && form != cmp.Or(base.Landform, formation.Rolling) {
		return named, err
	}
	return named.OnLandOf(base.Theme)
}
