// Gallery remakes the README's pictures. Run it from the top of the repository:
//
//	go run ./internal/gallery [FOLDER]
package main

import (
	"context"
	"fmt"
	"image/jpeg"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/safefile"
	"github.com/puttscape/puttscape/internal/theme"
)

const (
	budget      = 5_000_000 // bytes, for all the pictures
	jpegQuality = 86
	filmSeconds = 4
)

func main() {
	dir := filepath.Join("docs", "images")
	if len(os.Args) > 1 {
		dir = os.Args[1]
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := (&gallery{dir: dir}).make(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type gallery struct {
	dir  string
	size int64 // of the pictures so far
}

func (g *gallery) make(ctx context.Context) error {
	// The first picture is of the course that the README's first command makes.
	first, err := course.Generate(ctx, course.Recipe{Seed: 1}, course.Options{})
	if err != nil {
		return err
	}
	if err := g.picture(ctx, "hero.jpg", first, export.PictureOptions{Width: 1920, Height: 1080, Fine: true}); err != nil {
		return err
	}
	for i, name := range theme.Names() {
		c, err := course.Generate(ctx, course.Recipe{Seed: int64(2 + i), Theme: name, Holes: course.HolesRecipe{Count: 9}}, course.Options{})
		if err != nil {
			return err
		}
		if err := g.picture(ctx, name+".jpg", c, export.PictureOptions{Width: 800, Height: 450}); err != nil {
			return err
		}
	}
	if err := g.film(ctx, "flythrough.gif", first); err != nil {
		return err
	}
	if fmt.Printf("%5d kB in all\n", g.size/1000); g.size > budget {
		return fmt.Errorf("the pictures should take at most %d kB", budget/1000)
	}
	return nil
}

func (g *gallery) picture(ctx context.Context, name string, c *course.Course, options export.PictureOptions) error {
	img, err := export.Picture(ctx, c, options)
	if err != nil {
		return err
	}
	path := filepath.Join(g.dir, name)
	if err := safefile.WriteFunc(path, func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: jpegQuality}) }); err != nil {
		return err
	}
	return g.count(path)
}

// film shows the glide along the longest hole.
func (g *gallery) film(ctx context.Context, name string, c *course.Course) error {
	var longest camera.Shot
	for _, shot := range c.Flight.Shots {
		if shot.Kind == camera.Hole && shot.End-shot.Start > longest.End-longest.Start {
			longest = shot
		}
	}
	from, path := (longest.Start+longest.End-filmSeconds)/2, filepath.Join(g.dir, name)
	options := export.FilmOptions{From: from, To: from + filmSeconds, FPS: 12.5, Width: 400, Height: 225}
	if err := export.Film(ctx, c, path, options); err != nil {
		return err
	}
	return g.count(path)
}

func (g *gallery) count(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	g.size += info.Size()
	fmt.Printf("%5d kB %s\n", info.Size()/1000, path)
	return nil
}
