package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

// trailer films a trailer, and has ffmpeg store it as an animated AVIF. That plays in a README as a GIF does, at a twentieth of the size.
func trailer(ctx context.Context) error {
	const seed, seconds, quality = 2718, 20, "47" // the last is the encoder's: lower is better
	c, err := course.Generate(ctx, course.Recipe{Seed: seed, Theme: "tropical"}, course.Options{})
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "puttscape-trailer")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	film, small := filepath.Join(scratch, "trailer.mp4"), filepath.Join(scratch, "trailer.avif")
	if err := export.Film(ctx, c, film, export.FilmOptions{Trailer: seconds, FPS: 24, Width: 640, Height: 360, Warn: printWarning}); err != nil {
		return err
	}
	encode := exec.CommandContext(ctx, "ffmpeg", "-v", "error", "-i", film, "-c:v", "libsvtav1", "-preset", "6", "-crf", quality, small)
	if said, err := encode.CombinedOutput(); err != nil {
		return fmt.Errorf("ffmpeg: %w: %s", err, said)
	}
	data, err := os.ReadFile(small)
	if err != nil {
		return err
	}
	path := filepath.Join(docs, "images", "trailer.avif")
	fmt.Println(path)
	return safefile.Write(path, data)
}
