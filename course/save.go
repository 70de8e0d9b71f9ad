package course

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// savedFormat is the version of the saved course that this package writes, and the newest that it reads.
const savedFormat = 1

// A savedIndex is the content of course.json.
type savedIndex struct {
	Format    int    `json:"format"`
	Generator string `json:"generator"`
	*Course
	Data   dataIndex `json:"data"`
	Recipe []string  `json:"recipe,omitempty"` // its lines; the file beside it may have been edited
	Inputs []string  `json:"inputs,omitempty"`
}

// A dataIndex names the data files and says how to read them.
type dataIndex struct {
	Ground groundIndex `json:"ground"`
	Plants plantsIndex `json:"plants"`
	Flight fileIndex   `json:"flight"`
	Theme  fileIndex   `json:"theme"` // empty in a course that was saved without its theme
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

// Save writes the course's Files to a folder, which it makes if need be. An earlier course there is
// replaced whole or not at all, and pictures that were made of it are removed. Other people's files
// are left alone; the warnings say where one was in the way.
func (c *Course) Save(ctx context.Context, dir string) (warnings []string, err error) {
	files, err := c.Files()
	if err != nil {
		return nil, err
	}
	result, err := folder.Replace(ctx, dir, files)
	return result.Warnings, err
}

// Files returns the saved course by the slash-separated names of its files: course.json and the data
// files that it names, the holes in the hole format, and the recipe with its inputs.
func (c *Course) Files() (map[string][]byte, error) {
	if fault := c.validate(); fault != nil {
		return nil, fmt.Errorf("the course can't be saved: %w", fault)
	}
	files, err := c.model()
	if err != nil {
		return nil, err
	}
	if files[folder.Holes], err = c.holeFile(); err != nil {
		return nil, fmt.Errorf("the course can't be saved: %w", err)
	}
	maps.Copy(files, c.source.files)
	if c.source.recipe != "" {
		files[folder.Recipe] = []byte(c.source.recipe)
	}
	return files, nil
}

// holeFile returns the holes where they stand on the course, for a designer to edit and feed back.
func (c *Course) holeFile() ([]byte, error) {
	unprinted := func(r rune) bool { return unicode.IsControl(r) || r == '\uFEFF' }
	file := hole.File{Name: strings.Join(strings.FieldsFunc(strings.ToValidUTF8(c.Name, "?"), unprinted), " ")}
	for _, h := range c.Holes {
		file.Holes = append(file.Holes, h.Hole)
	}
	var text bytes.Buffer
	err := hole.Write(&text, file)
	return text.Bytes(), err
}

// model returns course.json and its data files.
func (c *Course) model() (map[string][]byte, error) {
	files := map[string][]byte{}
	add := func(stem, extension string, content []byte) string {
		data := compress(content)
		name := path.Join(folder.Data, stem+"-"+folder.Tag(data)+extension)
		files[name] = data
		return name
	}
	ix := savedIndex{Format: savedFormat, Generator: folder.Generator, Course: c, Inputs: slices.Sorted(maps.Keys(c.source.files))}
	if c.source.recipe != "" {
		ix.Recipe = strings.Split(strings.TrimSuffix(strings.TrimPrefix(c.source.recipe, recipeHeading), "\n"), "\n")
	}
	g := c.Ground
	ix.Data.Ground = groundIndex{add("ground", ".bin.gz", encodeGround(g)), g.Min, g.Cell, g.Cols, g.Rows}
	plants, kinds := encodePlants(c.Plants)
	ix.Data.Plants = plantsIndex{add("plants", ".bin.gz", plants), len(c.Plants), kinds}
	flight, err := json.Marshal(c.Flight)
	if err != nil {
		return nil, fmt.Errorf("the flight can't be saved: %w", err)
	}
	ix.Data.Flight = fileIndex{add("flight", ".json.gz", flight)}
	themeFiles, err := c.ThemeFiles()
	if err != nil {
		return nil, err
	}
	ix.Data.Theme = fileIndex{add("theme", ".toml.gz", themeFiles[theme.FileName])}
	if files[folder.Index], err = readableJSON(ix); err != nil {
		return nil, fmt.Errorf("the course can't be saved: %w", err)
	}
	return files, nil
}
