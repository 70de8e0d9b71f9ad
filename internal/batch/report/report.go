// Package report ranks the courses of a batch, and writes the results as a CSV, contact sheets and a gallery.
package report

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/score"
)

const (
	resultsName = "results.csv"
	galleryName = "index.html"

	maxLeaders = 5
	maxListed  = 1000 // of the failed seeds, and of the missing ones; the CSV has them all
)

// A Summary is what a report found.
type Summary struct {
	Kept, Pruned, Failed, Missing int

	Leaders      []batch.Record // the best few, in order
	Failures     []batch.Record // the first thousand
	MissingSeeds []int64        // the first thousand
	missingRuns  batch.Seeds    // the first thousand ranges

	// The paths of the report's files.
	Results, Gallery string
	Sheets           []string
	Warnings         []string
}

// Write reports on every seed of a folder, in memory that doesn't grow with their number. Of those
// that aren't there, it lists the expected as missing. Unless keep is zero, it first prunes all but
// that many of the best.
func Write(ctx context.Context, f *batch.Folder, expected batch.Seeds, by batch.Criterion, keep int) (*Summary, error) {
	space, err := f.Workspace(ctx, "report")
	if err != nil {
		return nil, err
	}
	defer space.Close()
	ranking, err := space.Rank(ctx, expected, by, keep)
	if err != nil {
		return nil, err
	}
	r := &reporter{ctx: ctx, folder: f, by: by, ranking: ranking, files: openFileSet(f, space)}
	if err := r.each(r.count); err != nil {
		return nil, err
	}
	if r.Results, err = r.files.put(resultsName, r.writeResults); err != nil {
		return nil, err
	}
	if err := r.writeSheets(); err != nil {
		return nil, err
	}
	if r.Gallery, err = r.files.put(galleryName, r.writeGallery); err != nil {
		return nil, err
	}
	err = r.files.close()
	r.Warnings = r.files.warnings
	for _, seed := range ranking.Changed {
		r.Warnings = append(r.Warnings, f.Path(seed.Folder())+" was edited or revised, so it is left alone; its score is that of the course that the batch made")
	}
	return &r.Summary, err
}

// A reporter writes one report.
type reporter struct {
	Summary
	ctx     context.Context
	folder  *batch.Folder
	by      batch.Criterion
	ranking *batch.Ranking
	files   *fileSet
}

// measures returns the figures that this batch's courses have.
func (r *reporter) measures() []score.Measure {
	if r.folder.Priced() {
		return append(score.MeasuresIn(r.unit()), score.Cost())
	}
	return score.MeasuresIn(r.unit())
}

// An entry is a record with its rank, from 1. A seed with no course has rank 0.
type entry struct {
	batch.Record
	rank int
}

func (r *reporter) each(visit func(entry) error) error {
	rank := 0
	return r.ranking.Each(r.ctx, func(record batch.Record) error {
		if !record.Scored() {
			return visit(entry{Record: record})
		}
		rank++
		return visit(entry{record, rank})
	})
}

// eachKept visits the best of the courses that have their files, up to a number.
func (r *reporter) eachKept(most int, visit func(entry) error) error {
	err := r.each(func(e entry) error {
		if e.Status != batch.Done {
			return nil
		}
		if most--; most < 0 {
			return io.EOF
		}
		return visit(e)
	})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (r *reporter) count(e entry) error {
	switch {
	case e.Status == batch.Done:
		if r.Kept++; r.Kept <= maxLeaders {
			r.Leaders = append(r.Leaders, e.Record)
		}
	case e.Scored():
		r.Pruned++
	case e.Status == batch.Missing:
		if r.Missing++; r.Missing <= maxListed {
			r.MissingSeeds = append(r.MissingSeeds, e.Seed)
		}
		if len(r.missingRuns) < maxListed {
			r.missingRuns = r.missingRuns.Append(e.Seed)
		}
	default:
		if r.Failed++; r.Failed <= maxListed {
			r.Failures = append(r.Failures, e.Record)
		}
	}
	return nil
}

// Counts formats the summary's counts, as "20 kept, 178 pruned, 2 failed".
func (s *Summary) Counts() string {
	text := fmt.Sprintf("%d done", s.Kept)
	if s.Pruned > 0 {
		text = fmt.Sprintf("%d kept, %d pruned", s.Kept, s.Pruned)
	}
	if s.Failed > 0 {
		text += fmt.Sprintf(", %d failed", s.Failed)
	}
	if s.Missing > 0 {
		text += fmt.Sprintf(", %d missing", s.Missing)
	}
	return text
}

// MissingList formats the missing seeds as ranges, cut short if there are very many.
func (s *Summary) MissingList() string {
	text := s.missingRuns.String()
	if more := s.Missing - s.missingRuns.Len(); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
