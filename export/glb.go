package export

import (
	"cmp"
	"context"
	"io"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
)

// GLB writes a course as binary glTF 2.0, with its textures, a sun, and a camera that flies through it.
func GLB(ctx context.Context, w io.Writer, c *course.Course) error {
	if err := cmp.Or(checkWriter(w), checkLand(c)); err != nil {
		return err
	}
	s, err := buildScene(ctx, c, nil)
	if err != nil {
		return err
	}
	return writeGLB(ctx, w, c, s, nil)
}

func writeGLB(ctx context.Context, w io.Writer, c *course.Course, s *mesh.Scene, warn func(string)) error {
	return gltf.Encode(ctx, w, s, gltf.Options{
		Flight: c.Flight, Extras: map[string]any{"name": c.Name, "theme": c.Theme},
		MaxBytes: scene.MaxBytes(len(c.Holes), false), Warn: warn,
	})
}

func buildScene(ctx context.Context, c *course.Course, warn func(string)) (*mesh.Scene, error) {
	return buildWith(ctx, c, scene.Assets{Warn: warn}, false)
}
