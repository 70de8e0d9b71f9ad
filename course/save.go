package course

import (
	"context"
	"fmt"

	"github.com/puttscape/puttscape/internal/format/coursefile"
)

// Save writes the course's Files to a folder, which it makes if need be. An earlier course there is
// replaced whole or not at all, and pictures that were made of it are removed. Other people's files
// are left alone; the warnings say where one was in the way, and where an artist's earlier theme is kept.
func (c *Course) Save(ctx context.Context, dir string) (warnings []string, err error) {
	files, err := c.Files()
	if err != nil {
		return nil, err
	}
	model, err := c.toSite()
	if err != nil {
		return nil, err
	}
	result, err := coursefile.Replace(ctx, dir, files, model.Theme)
	return result.Warnings, err
}

// Files returns the saved course by the slash-separated names of its files: course.json and the data
// files that it names, the holes in the hole format, and the recipe with its inputs.
func (c *Course) Files() (map[string][]byte, error) {
	model, err := c.toSite()
	var files map[string][]byte
	if err == nil {
		files, err = coursefile.Encode(model)
	}
	if err != nil {
		return nil, fmt.Errorf("the course can't be saved: %w", err)
	}
	return files, nil
}
