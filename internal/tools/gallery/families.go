package main

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"path/filepath"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/draw/holeplan"
	"github.com/puttscape/puttscape/internal/format/video"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// families draws a hole of each family in plan, for docs/holes.md.
func families(ctx context.Context) error {
	const side = 300 // pixels
	var panels []holeplan.Panel
	for i, name := range holegen.Families() {
		// The first hole of a course is dealt no second family, and nothing that moves.
		slot := holegen.Slot{Family: name, Difficulty: new(recipe.DefaultDifficulty)}
		made, err := holegen.Generate(ctx, holegen.Options{Seed: uint64(i), Theme: theme.All()[0], Slots: []holegen.Slot{slot}})
		if err != nil {
			return err
		}
		panels = append(panels, holeplan.Panel{Hole: made[0].Hole, Title: name})
	}
	sheet, err := holeplan.Sheet(ctx, panels, side)
	if err != nil {
		return err
	}
	path := filepath.Join(docs, "images", "families.png")
	fmt.Println(path)
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	return safefile.WriteFunc(path, func(w io.Writer) error { return encoder.Encode(w, video.Paletted(sheet)) })
}
