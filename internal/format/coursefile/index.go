// Package coursefile turns a course into the files of its folder, and back. docs/course-folder.md describes them.
package coursefile

import (
	"fmt"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// RecipeHeading starts the recipe in a course's folder.
const RecipeHeading = `# The recipe of the course in this folder, with the command line's settings filled in.
# "puttscape generate recipe.toml" makes the same course again.

`

// savedFormat is the version of the saved course that this package writes, and the newest that it reads.
const savedFormat = 2

// A savedIndex is the content of course.json.
type savedIndex struct {
	Format    int    `json:"format"`
	Generator string `json:"generator"`
	*site.Course
	Data   dataIndex `json:"data"`
	Recipe []string  `json:"recipe,omitempty"` // its lines; the file beside it may have been edited
	Inputs []string  `json:"inputs,omitempty"`
}

// A dataIndex names the data files and says how to read them.
type dataIndex struct {
	Ground groundIndex `json:"ground"`
	Plants plantsIndex `json:"plants"`
	IDs    fileIndex   `json:"ids"` // of the plants; empty in a course that was saved without ids
	Flight fileIndex   `json:"flight"`
	Theme  themeIndex  `json:"theme"` // empty in a course that was saved without its theme

	Existing fileIndex `json:"existing,omitzero"` // the ground before any earthworks
}

type groundIndex struct {
	File string    `json:"file"`
	Min  geom.Vec2 `json:"min"`
	Cell float64   `json:"cell"`
	Cols int       `json:"cols"`
	Rows int       `json:"rows"`
}

type plantsIndex struct {
	File  string      `json:"file"`
	Count int         `json:"count"`
	Kinds []plantKind `json:"kinds"`
}

type fileIndex struct {
	File string `json:"file"`
}

type themeIndex struct {
	File     string   `json:"file"`
	FromFile bool     `json:"from_file,omitempty"` // it is an artist's, even if a built-in theme has its name
	Assets   []string `json:"assets,omitempty"`    // the files of its textures and models
}

// validate checks what must hold before the data files are read.
func (d dataIndex) validate() error {
	const mostPlants = 5_000_000
	fault := func(key, format string, args ...any) error {
		return &site.Fault{Key: key, Message: fmt.Sprintf(format, args...)}
	}
	for _, f := range []struct {
		key, name string
		optional  bool
	}{
		{"ground", d.Ground.File, false}, {"plants", d.Plants.File, false}, {"flight", d.Flight.File, false},
		{"ids", d.IDs.File, true}, {"theme", d.Theme.File, true}, {"existing", d.Existing.File, true},
	} {
		if !safeName(f.name) && (f.name != "" || !f.optional) {
			return fault("data."+f.key+".file", "must name a file inside the course's folder, not %.80q", f.name)
		}
	}
	for i, name := range d.Theme.Assets {
		if !IsAsset(name) {
			return fault(tomlbind.Item("data.theme.assets", i), "must name a file in a folder inside data, not %.80q", name)
		}
	}
	if g := d.Ground; min(g.Cols, g.Rows) < 2 || max(g.Cols, g.Rows) > dimension.MaxRasterSide {
		return fault("data.ground", "has %d by %d samples, and must have from 2 to %d a side", g.Cols, g.Rows, dimension.MaxRasterSide)
	}
	if d.Plants.Count < 0 || d.Plants.Count > mostPlants {
		return fault("data.plants.count", "must be from 0 to %d", mostPlants)
	}
	return nil
}
