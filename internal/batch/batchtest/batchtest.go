// Package batchtest makes up courses for tests of batches, which then need not wait for real ones.
package batchtest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/score"
)

// Plan returns the plan for some seeds of a made-up order.
func Plan(seeds string) batch.Plan {
	list, err := batch.ParseSeeds(seeds)
	if err != nil {
		panic(err)
	}
	return batch.Plan{Seeds: list, Order: &batch.Order{
		Settings: batch.Settings{Build: "test", Outputs: []string{batch.OutputCourse, batch.OutputPreview}},
		Recipe:   map[string][]byte{"recipe.toml": []byte("seed = 1\ntheme = 'alpine'\n")},
	}}
}

// Record returns a seed's record. Every thirteenth seed fails.
func Record(seed int64) batch.Record {
	if seed%13 == 0 {
		return batch.Failure(seed, batch.Failed, "unlucky").Record
	}
	random := rng.New(uint64(seed), "facts")
	return batch.Record{Seed: seed, Status: batch.Done, Name: fmt.Sprint("Course ", seed), Facts: score.Facts{
		Holes: 18, Par: 40 + random.IntN(12), Size: [2]float64{48, 36}, Plants: random.IntN(4000),
		Audit: course.Audit{
			MeanLink: 3 + 2*random.Float64(), LongestLink: 5 + 3*random.Float64(), Risers: random.IntN(60), LeastGap: 2.4,
			Cut: 400 * random.Float64(), SiteArea: 48 * 36, WaterArea: 90 * random.Float64(),
		},
	}}
}

// Make stands in for (*batch.Order).Make.
func Make(_ *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) { //nolint:revive // it has a method's shape
	r := batch.Result{Record: Record(job.Seed)}
	if r.Record.Status == batch.Done && job.Hopeless(r.Record) {
		r.Record.Status = batch.Pruned
	}
	if r.Record.Status != batch.Done {
		return r, ctx.Err()
	}
	picture := image.NewRGBA(image.Rect(0, 0, 32, 18))
	draw.Draw(picture, picture.Rect, image.NewUniform(Colour(job.Seed)), image.Point{}, draw.Src)
	var thumbnail bytes.Buffer
	if err := jpeg.Encode(&thumbnail, picture, nil); err != nil {
		return r, err
	}
	r.Thumbnail, r.Files = thumbnail.Bytes(), map[string][]byte{
		"course.json":     fmt.Appendf(nil, `{"generator": "puttscape", "seed": %d}`, job.Seed),
		"preview.png":     thumbnail.Bytes(),
		"data/ground.bin": bytes.Repeat(fmt.Appendf(nil, "%8d", job.Seed), 40_000),
	}
	return r, ctx.Err()
}

// Colour is the colour of a seed's thumbnail.
func Colour(seed int64) color.RGBA {
	return color.RGBA{uint8(seed * 37), uint8(seed * 91), uint8(seed * 53), 0xff}
}

// Begin starts or resumes a plan in a folder.
func Begin(ctx context.Context, dir string, plan batch.Plan) (*batch.Folder, *batch.Run, error) {
	f, err := batch.Create(ctx, dir, plan.Order, plan.Seeds)
	if err != nil {
		return nil, nil, err
	}
	run, err := f.Begin(ctx, plan)
	return f, run, err
}

// Fill does a plan's jobs in a folder, one by one.
func Fill(ctx context.Context, dir string, plan batch.Plan) (*batch.Folder, batch.Tally, error) {
	f, run, err := Begin(ctx, dir, plan)
	if err != nil {
		return nil, batch.Tally{}, err
	}
	for job, err := range run.Jobs() {
		var result batch.Result
		if err == nil {
			result, err = Make(plan.Order, ctx, job)
		}
		if err == nil {
			err = run.Accept(ctx, result)
		}
		if err != nil {
			return nil, run.Tally(), err
		}
	}
	return f, run.Tally(), nil
}

// Same fails a test unless two folders have the same folders and files, byte for byte, but for locks.
func Same(t testing.TB, want, got string) {
	t.Helper()
	sums := func(dir string) map[string]string {
		files, sums := os.DirFS(dir), map[string]string{}
		if err := fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
			var data []byte
			if err == nil && !d.IsDir() {
				data, err = fs.ReadFile(files, name)
			}
			if !strings.HasSuffix(name, ".lock") {
				sums[name] = fmt.Sprintf("%.8x", sha256.Sum256(data))
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
		return sums
	}
	if diff := cmp.Diff(sums(want), sums(got)); diff != "" {
		t.Errorf("the folders differ (-want +got):\n%s", diff)
	}
}
