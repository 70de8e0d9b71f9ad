package main

import (
	"cmp"
	"context"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
)

const (
	readmeQuality                 = 82
	showcaseWidth, showcaseHeight = 800, 450
)

// A showcase is the course that stands for a theme, and its view from a player's height.
type showcase struct {
	theme, landform string
	seed            int64
	ground          export.PictureOptions
}

func showcases() []showcase {
	return []showcase{
		{"parkland", "terraces", 2, export.PictureOptions{View: "tee:3"}},
		{"alpine", "mountain", 3, export.PictureOptions{View: "tee:4"}},
		{"desert", "canyon", 4, export.PictureOptions{View: "tee:18", Hour: 17.5}},
		{"tropical", "island", 5, export.PictureOptions{View: "tee:18"}},
		{"winter", "mountain", 5, export.PictureOptions{View: "tee:9", Hour: 18}},
		{"neon", "rolling", 7, export.PictureOptions{View: "tee:6"}},
	}
}

// readme draws the course that the README's first command makes, and one of each theme from the air and the ground.
func readme(ctx context.Context) error {
	picture := func(name string, c *course.Course, options export.PictureOptions) error {
		img, err := export.Picture(ctx, c, options)
		if err != nil {
			return err
		}
		return save("images/"+name+".jpg", img, readmeQuality)
	}
	first, err := course.Generate(ctx, course.Recipe{Seed: course.DefaultSeed}, course.Options{})
	if err != nil {
		return err
	}
	if err := picture("hero", first, export.PictureOptions{Width: 1600, Height: 900, Fine: true}); err != nil {
		return err
	}
	for _, s := range showcases() {
		recipe := course.Recipe{Seed: s.seed, Theme: s.theme, Terrain: course.TerrainRecipe{Landform: s.landform}}
		c, err := course.Generate(ctx, recipe, course.Options{})
		if err != nil {
			return err
		}
		s.ground.Width, s.ground.Height = showcaseWidth, showcaseHeight
		err = cmp.Or(
			picture(s.theme, c, export.PictureOptions{Width: showcaseWidth, Height: showcaseHeight}),
			picture(s.theme+"-ground", c, s.ground))
		if err != nil {
			return err
		}
	}
	return nil
}
