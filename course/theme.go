package course

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// resolveTheme returns the theme that a recipe asks for. A revision keeps its base's, unless it names another.
// Even then it keeps the land, which the holes were fitted to, unless it names another landform too.
func (r *Recipe) resolveTheme() (*theme.Theme, error) {
	if r.Revise.From == "" {
		return r.inputs.readTheme()
	}
	base, err := r.inputs.Base()
	if err != nil {
		return r.inputs.readTheme() // a base that can't be read is reported when its holes are taken
	}
	// A built-in theme's name means that theme, though an artist's file may have taken it too.
	namesake := base.Theme.FromFile() && slices.Contains(theme.Names(), r.Theme)
	if r.Theme == "" || r.Theme == base.ThemeName && !namesake {
		return base.Theme, nil
	}
	named, err := r.inputs.readTheme()
	if form := r.Terrain.Landform; err != nil || form != "" && form != cmp.Or(base.Landform, formation.Rolling) {
		return named, err
	}
	return named.OnLandOf(base.Theme), nil
}

// readTheme returns the built-in theme or the theme file that the recipe names.
func (in *inputs) readTheme() (_ *theme.Theme, err error) {
	if !theme.IsFile(in.recipe.Theme) {
		return theme.Named(in.recipe.Theme)
	}
	in.theme, err = theme.Read(in.FS(), filepath.ToSlash(in.recipe.Theme))
	return in.theme, err
}

// reviewTheme warns of what a resolved recipe leaves unused in its theme file.
func (r *Recipe) reviewTheme(warn func(brief.Warning)) {
	if own := r.inputs.theme; own != nil && own.Land != r.theme.Land && own.HasOwnLand() {
		warn(brief.Warning{Key: "theme", Message: "a revision keeps the land that its holes were fitted to, so the theme's [land] is not used"})
	}
}
