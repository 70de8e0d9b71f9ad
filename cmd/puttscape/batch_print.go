package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/report"
	"github.com/puttscape/puttscape/internal/batch/score"
	"github.com/puttscape/puttscape/internal/site/bill"
)

const (
	seedsToEstimate = 4
	batchLogGap     = 30 * time.Second
	mostWarnings    = 20
	failuresShown   = 5
)

// A batchWatch tells the user how a batch is going.
type batchWatch struct {
	*console
	keep          int
	estimateAt    int // seeds made
	start, logged time.Time
	gap           time.Duration // from one estimate to the next
	warned        map[string]bool
}

func newBatchWatch(c *console, plan batch.Plan, atOnce int) *batchWatch {
	// Parallel seeds finish in bursts, so the rate is most accurate after a multiple of the number of jobs.
	rounds := (seedsToEstimate + atOnce - 1) / atOnce
	return &batchWatch{console: c, keep: plan.Keep, estimateAt: rounds * atOnce, gap: batchLogGap, warned: map[string]bool{}}
}

func (w *batchWatch) begin(t batch.Tally) {
	w.start, w.logged = time.Now(), time.Now()
	if t.Earlier > 0 && !w.quiet {
		w.notef("Resuming: %d of %s finished already.", t.Earlier, spelling.Counted(t.Seeds, "seed"))
	}
	w.progress(fmt.Sprintf("seed %d/%d", t.Earlier, t.Seeds), 0)
}

func (w *batchWatch) stored(r batch.Record, t batch.Tally) {
	if !r.Scored() {
		w.notef("%s", outcome(r))
	}
	for _, message := range r.Warnings {
		if !w.warned[message] && len(w.warned) < mostWarnings {
			w.warned[message] = true
			w.warn(fmt.Sprintf("seed %d: %s", r.Seed, message))
		}
	}
	w.progress(fmt.Sprintf("seed %d/%d", t.Earlier+t.Made, t.Seeds), float64(t.Made)/float64(max(t.Seeds-t.Earlier, 1)))
	due := t.Made == w.estimateAt || t.Made > w.estimateAt && time.Since(w.logged) >= w.gap
	if due && t.Left() > 0 && !w.quiet {
		w.logged = time.Now()
		w.notef("%s", estimate(t, w.keep, time.Since(w.start)))
		if w.terminal { // where the bar shows the time left
			w.gap *= 4
		}
	}
}

func outcome(r batch.Record) string {
	if r.Scored() {
		return fmt.Sprintf("seed %d scores %.2f", r.Seed, r.Score())
	}
	return fmt.Sprintf("seed %d %s: %s", r.Seed, r.Status, r.Reason)
}

// estimate says what the rest of a batch will take, going by the seeds made so far.
func estimate(t batch.Tally, keep int, spent time.Duration) string {
	left := spent / time.Duration(t.Made) * time.Duration(t.Left())
	if left = left.Round(time.Second); left > time.Hour {
		left = left.Round(time.Minute)
	}
	courses := t.Seeds - t.Failed
	if keep > 0 {
		courses = min(courses, keep)
	}
	disk := float64(t.Bytes) / float64(max(t.Drawn, 1)) * float64(courses)
	return fmt.Sprintf("%d of %d seeds finished. Estimate: %s more, and %s of disk in all.", t.Earlier+t.Made, t.Seeds, left, byteSize(disk))
}

func byteSize(n float64) string {
	for _, unit := range []string{"kB", "MB", "GB"} {
		if n /= 1000; n < 1000 {
			return fmt.Sprintf("%.1f %s", n, unit)
		}
	}
	return fmt.Sprintf("%.1f TB", n/1000)
}

// A batchResult is the result of batch. Its counts are of the whole folder, but for the first two.
type batchResult struct {
	Made         int            `json:"made"`
	Resumed      int            `json:"resumed"`
	Kept         int            `json:"kept"`
	Pruned       int            `json:"pruned"`
	Failed       int            `json:"failed"`
	Missing      int            `json:"missing"`
	Best         []batchLeader  `json:"best"`
	Failures     []batchFailure `json:"failures"`
	MissingSeeds []int64        `json:"missing_seeds"`
	Results      string         `json:"results"`
	Gallery      string         `json:"gallery"`
	Sheets       []string       `json:"sheets"`
}

type batchLeader struct {
	Seed   int64              `json:"seed"`
	Name   string             `json:"name"`
	Score  float64            `json:"score"`
	Points map[string]float64 `json:"points"`
	Folder string             `json:"folder"`

	*bill.Estimate // if the recipe has rates
}

type batchFailure struct {
	Seed   int64  `json:"seed"`
	Reason string `json:"reason"`
}

func (c *call) printBatch(f *batch.Folder, s *report.Summary, t batch.Tally) error {
	for _, message := range s.Warnings {
		c.warn(message)
	}
	r := batchResult{
		Made: t.Made, Resumed: t.Earlier, Kept: s.Kept, Pruned: s.Pruned, Failed: s.Failed, Missing: s.Missing,
		Best: []batchLeader{}, Failures: []batchFailure{}, MissingSeeds: append([]int64{}, s.MissingSeeds...),
		Results: s.Results, Gallery: s.Gallery, Sheets: append([]string{}, s.Sheets...),
	}
	for _, leader := range s.Leaders {
		points := map[string]float64{}
		for _, p := range score.Parts() {
			points[p.Key] = p.Earned(leader.Facts)
		}
		r.Best = append(r.Best, batchLeader{leader.Seed, leader.Name, leader.Score(), points, f.Path(leader.Folder()), leader.Facts.Estimate})
	}
	for _, failure := range s.Failures {
		r.Failures = append(r.Failures, batchFailure{failure.Seed, failure.Reason})
	}
	return c.result(r, func() {
		c.printf("%s: %s\n", spelling.Counted(s.Kept+s.Pruned+s.Failed+s.Missing, "seed"), s.Counts())
		c.printLeaders(s.Leaders)
		for _, failure := range s.Failures[:min(len(s.Failures), failuresShown)] {
			c.printf("Failed: seed %d: %s\n", failure.Seed, oneLine(failure.Reason))
		}
		if s.Failed > failuresShown {
			c.printf("Failed: %d more, listed in %s\n", s.Failed-failuresShown, filepath.Base(s.Results))
		}
		if s.Missing > 0 {
			c.printf("Missing: %s\n", s.MissingList())
		}
		c.printf("Wrote %s and %s. Open %s to choose.\n", oneLine(s.Results), spelling.Counted(len(s.Sheets), "contact sheet"), oneLine(s.Gallery))
	})
}

func (c *call) printLeaders(leaders []batch.Record) {
	if len(leaders) == 0 {
		return
	}
	for _, r := range leaders {
		cost := ""
		if r.Facts.Estimate != nil {
			cost = fmt.Sprintf("%14s  ", bill.Money(r.Facts.Cost()))
		}
		c.printf("  %6.2f  %s%-12s %s\n", r.Score(), cost, r.Folder(), oneLine(r.Name))
	}
	best := leaders[0]
	if best.Facts.Estimate != nil {
		c.printf("Seed %d costs %s\n", best.Seed, oneLine(best.Facts.Estimate.Summary()))
	}
	c.printf("Seed %d scores %.2f of %d:\n", best.Seed, best.Score(), score.Most)
	shown := score.PartsIn(best.Facts.Unit())
	for i, p := range score.Parts() {
		measured := strings.TrimSpace(fmt.Sprintf("%.1f %s", shown[i].Of(best.Facts), shown[i].Unit))
		c.printf("  %5.2f of %-2g  %s: %s\n", p.Earned(best.Facts), p.Points, p.Label, measured)
	}
}
