package viewer

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/web"
)

// An edition is a course as it is shown. It never changes once it is published.
type edition struct {
	base
	number   int
	settings tweaks // that it was made with
	warnings []string
	scene    *web.Scene
	rules    *rules
	plan     func() ([]byte, error)
	// These are worked out when a page first edits. earlier is that of the edition before, if there was one.
	catalogue, earlier func() *catalogue
}

// newEdition builds a course's scene, from those parts of the one that is shown which still serve.
func (v *Viewer) newEdition(ctx context.Context, c *course.Course, warnings []string, report func(stage string, done float64)) (*edition, error) {
	report("scene", generatingShare)
	b, err := newBase(c)
	if err != nil {
		return nil, err
	}
	e := &edition{
		base: b, number: 1, warnings: warnings,
		catalogue: sync.OnceValue(func() *catalogue { return newCatalogue(b.model) }),
		rules:     newRules(b),
		plan: sync.OnceValues(func() ([]byte, error) {
			var svg bytes.Buffer
			err := export.Plan(&svg, c)
			return svg.Bytes(), err
		}),
	}
	var last *web.Scene
	if shown := v.edition(); shown != nil {
		e.number, e.earlier, last = shown.number+1, shown.catalogue, shown.scene
	}
	e.scene, err = last.Next(ctx, c, scene.Assets{
		Paths: v.options.Assets, Opened: v.followAsset,
		Warn: func(message string) { e.warnings = append(slices.Clip(e.warnings), message) },
	})
	return e, err
}

// publish shows an edition. The caller must have the turn, and hold the mutex.
func (v *Viewer) publish(e *edition) {
	v.shown, v.editWork = e, nil
	e.settings = v.settings()
}
