package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/image/draw"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/batch/score"
	"github.com/puttscape/puttscape/internal/draw/plan"
	"github.com/puttscape/puttscape/internal/draw/svg"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
)

// A thumbnail fits within this many pixels.
const (
	ThumbnailWidth  = 480
	ThumbnailHeight = 270
)

const (
	previewName      = "preview.png"
	thumbnailQuality = 80
)

// A Job asks for the course of one seed.
type Job struct {
	Seed   int64              `json:"seed"`
	Stages course.SeedsRecipe `json:"stages"`
	// Floor is the least score that has a chance of being kept. A course under it isn't drawn.
	Floor float64 `json:"floor,omitempty"`
	// Ceiling, unless it is zero, is the greatest cost that has one.
	Ceiling float64 `json:"ceiling,omitempty"`
}

// Hopeless reports whether a course has no chance of being kept.
func (j Job) Hopeless(r Record) bool {
	return r.Score() < j.Floor || j.Ceiling > 0 && r.Facts.Cost() > j.Ceiling
}

// A Result is what came of a job. Only a seed that is Done has files.
type Result struct {
	Record    Record
	Files     map[string][]byte // by their slash-separated names in the seed's folder
	Thumbnail []byte            // a JPEG
}

// Make does a job in memory, and touches no file. A course that can't be made is a result like any
// other, so the only error is that of ctx.
func (o *Order) Make(ctx context.Context, job Job) (result Result, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			cause, _, _ := strings.Cut(fmt.Sprint(fault), "\n") // a stack trace may follow, full of paths
			result = Failure(job.Seed, Failed, "a fault in puttscape itself: "+cause)
		}
	}()
	result, err = o.attempt(ctx, job)
	if err != nil {
		result = Failure(job.Seed, Failed, o.unplaced(err))
		result.Record.ForAnySeed = refusal.Certain(err)
	}
	return result, ctx.Err()
}

// Failure returns the result of a seed that has no course.
func Failure(seed int64, status Status, reason string) Result {
	return Result{Record: Record{Seed: seed, Status: status, Reason: reason}}
}

// unplaced words an error without the places in the order's files, which the user never saw.
func (o *Order) unplaced(err error) string {
	message := inputerr.Reword(err, func(e *inputerr.KeyError) { e.File = "" }).Error()
	for name := range o.Recipe {
		message = strings.ReplaceAll(message, name, path.Base(name))
	}
	return message
}

func (o *Order) attempt(ctx context.Context, job Job) (Result, error) {
	files := fstest.MapFS{}
	for name, data := range o.Recipe {
		files[name] = &fstest.MapFile{Data: data}
	}
	recipe, err := course.ReadRecipeFS(files, folder.Recipe)
	if err != nil {
		return Result{}, err
	}
	recipe.Seed, recipe.Seeds = job.Seed, job.Stages

	record := Record{Seed: job.Seed, Status: Done}
	var options course.Options
	var growth []course.GrowthFrame
	if o.Growth != "" {
		options.Growth = func(frames []course.GrowthFrame) { growth = frames }
	}
	c, err := course.Generate(ctx, recipe, options)
	if err != nil {
		return Result{}, err
	}
	model, err := site.Of(c)
	if err != nil {
		return Result{}, err
	}
	record.Warnings = c.Audit.Warnings
	record.Name, record.Facts = c.Name, score.FactsOf(model, c.Audit)
	// These views fail on some courses, and whether a seed fails must not depend on when it is made.
	mayFail := o.Picture.View == "flight" || o.Picture.View == "free"
	if job.Hopeless(record) && !mayFail {
		record.Status = Pruned
		return Result{Record: record}, nil
	}
	picture, err := export.Picture(ctx, c, o.Picture.options())
	if err != nil {
		return Result{}, err
	}
	result := Result{Record: record}
	if result.Files, err = o.files(ctx, c, picture, growth); err != nil {
		return Result{}, err
	}
	result.Thumbnail, err = thumbnail(picture)
	return result, err
}

func (o *Order) files(ctx context.Context, c *course.Course, picture image.Image, growth []course.GrowthFrame) (files map[string][]byte, err error) {
	wanted := func(output string) bool { return slices.Contains(o.Outputs, output) }
	if files = map[string][]byte{}; wanted(OutputCourse) {
		if files, err = c.Files(); err != nil {
			return nil, err
		}
	}
	add := func(want bool, name string, write func(io.Writer) error) {
		if want && err == nil {
			var content bytes.Buffer
			if err = write(&content); content.Len() > 0 {
				files[name] = content.Bytes()
			}
		}
	}
	add(true, previewName, func(w io.Writer) error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture) })
	add(wanted(OutputGLB), "course.glb", func(w io.Writer) error { return export.GLB(ctx, w, c) })
	add(wanted(OutputPlan), "plan.svg", func(w io.Writer) error { return export.Plan(w, c) })
	add(wanted(OutputPlan), "plan-scorecard.svg", func(w io.Writer) error {
		model, err := site.Of(c)
		if err != nil {
			return err
		}
		if sheet := plan.ScorecardSheet(model); sheet != nil {
			_, err = w.Write(svg.Encode(sheet))
		}
		return err
	})
	add(wanted(OutputScorecard), "scorecard.csv", func(w io.Writer) error { return export.Scorecard(w, c) })
	add(o.Growth != "", o.Growth, func(w io.Writer) error { return export.Growth(ctx, w, c, growth) })
	return files, err
}

// Check reports how a result that comes from elsewhere could not be this order's for a seed. One that
// passes names no file that a course folder wouldn't have.
func (o *Order) Check(result Result, seed int64) error {
	r := result.Record
	switch {
	case r.Seed != seed:
		return fmt.Errorf("it is of seed %d", r.Seed)
	case !slices.Contains([]Status{Done, Pruned, Failed, GivenUp}, r.Status):
		return fmt.Errorf("its status is %.20q", r.Status)
	case r.Status == Done && (len(result.Files[previewName]) == 0 || len(result.Thumbnail) == 0):
		return errors.New("it has no preview")
	}
	for name := range result.Files {
		if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.Contains(name, `\`) || !courseFile.MatchString(name) && name != o.Growth {
			return fmt.Errorf("it has a file named %.100q", name)
		}
	}
	return nil
}

var courseFile = regexp.MustCompile(`^(course\.(json|glb)|holes\.golf|recipe\.toml|preview\.png|plan(-scorecard)?\.svg|scorecard\.csv|(data|inputs)/.+)$`)

func thumbnail(picture image.Image) ([]byte, error) {
	size := picture.Bounds().Size()
	if scale := min(float64(ThumbnailWidth)/float64(size.X), float64(ThumbnailHeight)/float64(size.Y)); scale < 1 {
		small := image.NewRGBA(image.Rect(0, 0, max(int(scale*float64(size.X)+0.5), 1), max(int(scale*float64(size.Y)+0.5), 1)))
		draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = small
	}
	var data bytes.Buffer
	err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: thumbnailQuality})
	return data.Bytes(), err
}
