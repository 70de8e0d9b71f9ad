package theme

import "slices"

// OnLandOf returns the theme with the land of another. Its text says so too, since that is what a course saves.
func (t *Theme) OnLandOf(other *Theme) *Theme {
	if t.Land == other.Land {
		return t
	}
	values := t.values()
	values["land"] = other.values()["land"]
	moved := *t
	moved.Land, moved.source = other.Land, plainText(values)
	return &moved
}

// HasOwnLand reports whether the theme's land is no built-in theme's, and so was not merely inherited.
func (t *Theme) HasOwnLand() bool {
	return !slices.ContainsFunc(All(), func(builtin *Theme) bool { return builtin.Land == t.Land })
}
