package coursefile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Encode returns a course by the slash-separated names of its files: those of Model, the holes in the
// hole format, and the recipe with its inputs.
func Encode(c *site.Course) (map[string][]byte, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	files, err := Model(c)
	if err != nil {
		return nil, err
	}
	if files[folder.Holes], err = holeFile(c); err != nil {
		return nil, err
	}
	maps.Copy(files, c.Source.Files)
	if c.Source.Recipe != "" {
		files[folder.Recipe] = []byte(c.Source.Recipe)
	}
	return files, nil
}

// holeFile returns the holes where they stand on the course, for a designer to edit and feed back.
func holeFile(c *site.Course) ([]byte, error) {
	unprinted := func(r rune) bool { return unicode.IsControl(r) || r == '\uFEFF' }
	file := hole.File{Name: strings.Join(strings.FieldsFunc(strings.ToValidUTF8(c.Name, "?"), unprinted), " ")}
	for _, h := range c.Holes {
		file.Holes = append(file.Holes, h.Hole)
	}
	var text bytes.Buffer
	err := hole.Write(&text, file)
	return text.Bytes(), err
}

// Model returns course.json and its data files.
func Model(c *site.Course) (map[string][]byte, error) {
	files := map[string][]byte{}
	add := func(stem, extension string, content []byte) string {
		data := compress(content)
		name := path.Join(folder.Data, stem+"-"+folder.Tag(data)+extension)
		files[name] = data
		return name
	}
	ix := savedIndex{Format: savedFormat, Generator: folder.Generator, Course: c, Inputs: slices.Sorted(maps.Keys(c.Source.Files))}
	if c.Source.Recipe != "" {
		ix.Recipe = strings.Split(strings.TrimSuffix(strings.TrimPrefix(c.Source.Recipe, RecipeHeading), "\n"), "\n")
	}
	g := c.Ground
	ix.Data.Ground = groundIndex{add("ground", ".bin.gz", encodeGround(g, nil)), g.Min, g.Cell, g.Cols, g.Rows}
	if c.Existing != nil {
		ix.Data.Existing = fileIndex{add("existing", ".bin.gz", encodeGround(c.Existing, g))}
	}
	plants, kinds := encodePlants(c.Plants)
	ix.Data.Plants = plantsIndex{add("plants", ".bin.gz", plants), len(c.Plants), kinds}
	ix.Data.IDs = fileIndex{add("ids", ".txt.gz", encodeIDs(c.Plants))}
	flight, err := json.Marshal(c.Flight)
	if err != nil {
		return nil, fmt.Errorf("the flight: %w", err)
	}
	ix.Data.Flight = fileIndex{add("flight", ".json.gz", flight)}
	assets := Assets(c.Theme)
	maps.Copy(files, assets)
	for _, m := range c.Ledger.Models {
		maps.Copy(files, ModelFiles(m))
	}
	ix.Data.Theme = themeIndex{add("theme", ".toml.gz", c.Theme.Files()[theme.FileName]), c.Theme.FromFile(), slices.Sorted(maps.Keys(assets))}
	if files[folder.Index], err = readableJSON(ix); err != nil {
		return nil, err
	}
	return files, nil
}
