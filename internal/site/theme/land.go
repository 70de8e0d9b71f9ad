package theme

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
