package main

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	pictureWidth, pictureHeight = 480, 270
	optionQuality               = 78
)

// An option is a section of the page: a row of pictures that differ in one setting.
type option struct {
	name, title, text string
	recipe            []string // the lines that the row's recipes share
	variants          []variant
}

// A variant is one picture. Its caption is its own lines of the recipe, or else its flags.
type variant struct {
	recipe []string
	flags  string // those that amount to its view or its detail
	view   export.PictureOptions
	detail *scene.Detail
}

func (v variant) caption() string {
	if v.recipe == nil {
		return "`" + v.flags + "`"
	}
	return "`" + strings.Join(v.recipe, "`<br>`") + "`"
}

func (o option) imageName(i int) string { return fmt.Sprintf("images/options/%s-%d.jpg", o.name, i+1) }

func (o option) recipeOf(v variant) (course.Recipe, error) {
	const name = "recipe.toml"
	text := strings.Join(slices.Concat(o.recipe, v.recipe), "\n")
	return course.ReadRecipeFS(fstest.MapFS{name: {Data: []byte(text)}}, name)
}

func (o option) draw(ctx context.Context) error {
	var c *course.Course
	for i, v := range o.variants {
		recipe, err := o.recipeOf(v)
		if err == nil && (c == nil || v.recipe != nil) {
			c, err = course.Generate(ctx, recipe, course.Options{Warn: printWarning})
		}
		if err != nil {
			return err
		}
		img, err := v.draw(ctx, c)
		if err != nil {
			return err
		}
		if err := save(o.imageName(i), img, optionQuality); err != nil {
			return err
		}
	}
	return nil
}

func (v variant) draw(ctx context.Context, c *course.Course) (*image.RGBA, error) {
	if v.view.Width, v.view.Height = pictureWidth, pictureHeight; v.detail == nil {
		return export.Picture(ctx, c, v.view)
	}
	// Only an export has a level of detail, so this draws the scene that it would write.
	renderer, err := rendererOf(ctx, c, scene.Options{Detail: *v.detail})
	if err != nil {
		return nil, err
	}
	camera := render.Camera{Eye: v.view.Eye, Target: v.view.Target, FOV: v.view.FieldOfView}
	return renderer.DrawFine(ctx, render.Shot{Camera: camera, Width: pictureWidth, Height: pictureHeight})
}

func rendererOf(ctx context.Context, c *course.Course, o scene.Options) (*render.Renderer, error) {
	model, err := site.Of(c)
	if err != nil {
		return nil, err
	}
	set, err := scene.Compose(ctx, model, o)
	if err != nil {
		return nil, err
	}
	return render.New(ctx, set.Scene, render.Options{})
}

// page returns the text of docs/options.md.
func page() string {
	var b strings.Builder
	b.WriteString("# The options in pictures\n\n" +
		"Over each picture stands its flag, or its line of a [recipe](recipe.md). Such lines go at the top of the\n" +
		"file, before any `[table]`. `go run ./internal/tools/gallery` makes this page and its pictures.\n")
	for _, o := range options() {
		fmt.Fprintf(&b, "\n## %s\n\n%s\n", o.title, o.text)
		columns := len(o.variants)
		if columns == 4 {
			columns = 2
		}
		for first := 0; first < len(o.variants); first += columns {
			var captions, rules, pictures string
			for i, v := range o.variants[first : first+columns] {
				captions += "| " + v.caption() + " "
				rules += "| --- "
				pictures += fmt.Sprintf("| ![%s, %d of %d](%s) ", o.title, first+i+1, len(o.variants), o.imageName(first+i))
			}
			fmt.Fprintf(&b, "\n%s|\n%s|\n%s|\n", captions, rules, pictures)
		}
		fmt.Fprintf(&b, "\n<sub>With `%s`.</sub>\n", strings.Join(o.recipe, "`, `"))
	}
	return b.String()
}
