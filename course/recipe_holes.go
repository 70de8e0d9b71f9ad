package course

// A HolesRecipe says which holes are played.
type HolesRecipe struct {
	Files []string `toml:"files,omitempty" path:"file"`
	Count int      `toml:"count,omitempty"` // 18, or all those given
}
