// Package webtest drives the browser pages in headless Chromium, for tests.
package webtest

import (
	"context"
	"os"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// A Chromium is a browser that lasts as long as a test.
type Chromium struct {
	t   testing.TB
	ctx context.Context
}

// Browser starts Chromium, or the browser that $CHROMIUM names. WebGL runs in software.
func Browser(t testing.TB) *Chromium {
	t.Helper()
	// The library turns the sandbox off for root alone, for whom Chromium won't start with it.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	// The test's own context ends before its clean-ups run, which would leave no time to close in order.
	allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // if it won't close, it is ended below
		cancel()
		release()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("Chromium didn't start: %v", err)
	}
	return &Chromium{t, ctx}
}

func program(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "chromium is not installed")
	return ""
}

// Course makes a small course from the first few holes of the sample. It is thinly planted, since plants
// are most of the triangles, and those are most of the time that a software GPU takes.
func Course(t testing.TB, holes int) *course.Course {
	t.Helper()
	recipe := course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}, Count: holes}}
	plants := &recipe.Plants
	plants.Trees.Density, plants.Shrubs.Density, plants.Flowers.Density = new(0.15), new(0.0), new(0.0)
	c, err := course.Generate(t.Context(), recipe, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}
