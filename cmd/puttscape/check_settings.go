package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A checkedTheme is one sound theme in the result of check.
type checkedTheme struct {
	File      string         `json:"file"`
	Name      string         `json:"name"`
	Species   int            `json:"species"`
	Materials []string       `json:"materials"`
	Models    []checkedModel `json:"models"`
}

// A checkedModel is one of a theme's models.
type checkedModel struct {
	Kind      string     `json:"kind"`
	File      string     `json:"file"`
	Size      [3]float64 `json:"size"` // m along X, Y and Z, once its entry has scaled it
	Triangles int        `json:"triangles"`
}

// addSettings checks the themes, the recipes and the shots files that a command line names.
func (r *checkResult) addSettings(c *call) error {
	given, err := c.theme()
	if err != nil {
		return err
	}
	if theme.IsFile(given) {
		r.addTheme(given)
	}
	for _, name := range c.Args().Slice() {
		if !namesRecipe(name) {
			continue
		}
		if edit.Resembles(name) {
			r.addShots(c, name)
			continue
		}
		recipe, err := course.ReadRecipe(name)
		if errors.Is(err, theme.ErrNotRecipe) {
			r.addTheme(name)
			continue
		}
		if err == nil {
			err = recipe.Check(c.ctx, func(warning string) { r.Warnings = append(r.Warnings, warning) })
		}
		if r.addErrors(err); err == nil && theme.IsFile(recipe.Theme) {
			r.addTheme(recipe.Theme)
		}
	}
	return c.ctx.Err()
}

func (r *checkResult) addErrors(err error) {
	if err != nil {
		r.Errors = append(r.Errors, strings.Split(err.Error(), "\n")...)
	}
}

func (r *checkResult) addTheme(name string) {
	t, err := theme.Read(safefile.Disk{}, filepath.ToSlash(name))
	if r.addErrors(err); err != nil {
		return
	}
	unchanged := func(material string) bool { _, changed := t.Material(material); return !changed }
	checked := checkedTheme{name, t.Name, len(t.Species), slices.DeleteFunc(theme.MaterialNames(), unchanged), []checkedModel{}}
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(t.ModelKinds()))) {
		for _, m := range t.Models(kind) {
			size := m.Box.Size()
			checked.Models = append(checked.Models, checkedModel{kind, m.Path, [3]float64{size.X, size.Y, size.Z}, m.Triangles})
		}
	}
	r.Themes, r.Warnings = append(r.Themes, checked), slices.Concat(r.Warnings, t.Warnings(), t.Forecast())
}

func (t checkedTheme) print(c *console) {
	c.printf("%s: a theme called %s, with %d species\n", oneLine(t.File), t.Name, t.Species)
	if len(t.Materials) > 0 {
		c.printf("  materials: %s\n", strings.Join(t.Materials, ", "))
	}
	for _, m := range t.Models {
		c.printf("  %s: %s, %.3g m tall, %.3g × %.3g m in plan, %s\n",
			m.Kind, oneLine(m.File), m.Size[1], m.Size[0], m.Size[2], spelling.Counted(m.Triangles, "triangle"))
	}
}

// refuseHiddenTOML refuses a file such as my.toml.txt, which Notepad makes while Windows hides the ending.
func refuseHiddenTOML(names []string) error {
	for _, name := range names {
		if meant := strings.TrimSuffix(name, filepath.Ext(name)); namesRecipe(meant) && strings.EqualFold(filepath.Ext(name), ".txt") {
			return usagef("%q ends in .txt, so it is not read as a theme or a recipe; rename it %q", name, meant)
		}
	}
	return nil
}
