package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	readmeQuality = 86
	filmSeconds   = 4
)

// readme draws the course that the README's first command makes, and one of each theme.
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
	if err := picture("hero", first, export.PictureOptions{Width: 1920, Height: 1080, Fine: true}); err != nil {
		return err
	}
	landforms := map[string]string{"parkland": "terraces", "alpine": "mountain", "desert": "canyon", "tropical": "island"}
	for i, name := range theme.Names() {
		recipe := course.Recipe{Seed: int64(2 + i), Theme: name, Terrain: course.TerrainRecipe{Landform: landforms[name]}}
		c, err := course.Generate(ctx, recipe, course.Options{})
		if err != nil {
			return err
		}
		if err := picture(name, c, export.PictureOptions{Width: 800, Height: 450}); err != nil {
			return err
		}
	}
	return film(ctx, filepath.Join(docs, "images", "flythrough.gif"), first)
}

// film shows the glide along the last hole, which has the grandest landmark.
func film(ctx context.Context, path string, c *course.Course) error {
	var last camera.Shot
	for _, shot := range c.Flight.Shots {
		if shot.Kind == camera.Hole {
			last = shot
		}
	}
	fmt.Println(path)
	from := (last.Start + last.End - filmSeconds) / 2
	return export.Film(ctx, c, path, export.FilmOptions{From: from, To: from + filmSeconds, FPS: 12.5, Width: 400, Height: 225})
}
