package course

import (
	"cmp"
	"context"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/gen/brief"
)

// Files returns the recipe as recipe.toml, with all its inputs, by slash-separated names that don't
// depend on where they were read. From these alone, [ReadRecipeFS] gives a recipe that makes the same
// course as this one, with its own seed or any other. It reports the faults of the recipe's values,
// hole files and heightmap, which no seed could mend.
func (r Recipe) Files(ctx context.Context) (map[string][]byte, error) {
	settled, err := r.resolved()
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(ctx.Err(), settled.reader(func(brief.Warning) {}).CheckInputs()); err != nil {
		return nil, settled.unit().Reword(err)
	}
	text, files, err := settled.portable()
	if err != nil {
		return nil, err
	}
	files[folder.Recipe] = text
	return files, nil
}
