package batch

import (
	"cmp"
	"context"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
)

// A Plan says which seeds of an order a run makes.
type Plan struct {
	Order *Order
	Seeds Seeds
	Shard Shard
	// Keep, unless it is zero, is how many of the best courses keep their files.
	Keep int
	// By says which are the best.
	By Criterion
	// Stages gives the seeds that a seed's stages have of their own. It may be nil.
	Stages func(seed int64) course.SeedsRecipe
	// Progress is told of each seed as it is stored, one call at a time. It may be nil.
	Progress func(Record, Tally)
}

// A Tally counts the seeds of one run.
type Tally struct {
	Seeds   int // in its shard
	Earlier int // finished before it began
	Made    int // finished by it, well or badly
	Failed  int // of the earlier and the made
	Drawn   int // of the made, those that had files
	Bytes   int64
}

// Left returns how many seeds are still to be made.
func (t Tally) Left() int { return t.Seeds - t.Earlier - t.Made }

// A Run hands out the jobs that a folder still needs, and stores their results. Several goroutines
// may use it at once.
type Run struct {
	Plan
	folder *Folder

	mutex sync.Mutex
	tally Tally
	best  []standing // the best first, and no more than Keep
}

// A standing is a seed with what it is ranked by. Of two that are level, the lower seed wins.
type standing struct {
	key         uint64
	seed        int64
	score, cost float64
}

func (a standing) compare(b standing) int {
	return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.seed, b.seed))
}

// Begin starts a run, and counts what earlier runs have finished.
func (f *Folder) Begin(ctx context.Context, plan Plan) (*Run, error) {
	r := &Run{Plan: plan, folder: f}
	for seed := range plan.Seeds.In(plan.Shard) {
		record, err := f.load(seed)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if r.tally.Seeds++; !record.finished() {
			continue
		}
		if r.tally.Earlier++; record.Status == Failed {
			r.tally.Failed++
		}
		if err := r.keepIfBest(ctx, record); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Tally returns the counts so far.
func (r *Run) Tally() Tally {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.tally
}

// Identity returns a tag that is the same whenever the same command is run, and differs for any other.
func (r *Run) Identity() string {
	host, _ := os.Hostname()
	dir, _ := filepath.Abs(r.folder.dir)
	return folder.Tag(jsonOf([]any{host, dir, r.folder.tag, r.Seeds.String(), r.Shard, r.Keep, r.By}))
}

// Jobs yields a job for each seed that isn't finished when its turn comes.
func (r *Run) Jobs() iter.Seq2[Job, error] {
	return func(yield func(Job, error) bool) {
		for seed := range r.Seeds.In(r.Shard) {
			if wanted, err := r.Wants(seed); (wanted || err != nil) && !yield(r.job(seed), err) {
				return
			}
		}
	}
}

// Wants reports whether a seed is one of the run's, and isn't finished.
func (r *Run) Wants(seed int64) (bool, error) {
	if !r.Shard.holds(r.Seeds.index(seed)) {
		return false, nil
	}
	record, err := r.folder.load(seed)
	return !record.finished(), err
}

func (r *Run) job(seed int64) Job {
	job := Job{Seed: seed}
	if r.Stages != nil {
		job.Stages = r.Stages(seed)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case r.Keep == 0 || len(r.best) < r.Keep:
	case r.By == ByCost:
		job.Ceiling = r.best[r.Keep-1].cost
	default:
		job.Floor = r.best[r.Keep-1].score
	}
	return job
}

// A RefusalError says why no seed can build an order's recipe.
type RefusalError string

func (e RefusalError) Error() string { return string(e) }

// Accept stores the result of a job. An error is a RefusalError or the folder's, as when the disk is
// full. Either ends the run, and leaves the seed for the next.
func (r *Run) Accept(ctx context.Context, result Result) error {
	if result.Record.ForAnySeed {
		return RefusalError(result.Record.Reason)
	}
	record, err := r.folder.store(ctx, result)
	if err != nil {
		return err
	}
	r.mutex.Lock()
	if r.tally.Made++; !record.Scored() {
		r.tally.Failed++
	} else if record.Status == Done {
		r.tally.Drawn++
	}
	for _, size := range record.Sizes {
		r.tally.Bytes += size
	}
	if r.Progress != nil {
		r.Progress(record, r.tally)
	}
	r.mutex.Unlock()
	return r.keepIfBest(ctx, record)
}

// keepIfBest adds a seed to the best, and prunes the one that it displaces. A seed that isn't among
// the best of one shard can't be among the best of all.
func (r *Run) keepIfBest(ctx context.Context, record Record) error {
	if r.Keep == 0 || record.Status != Done {
		return nil
	}
	entry := standing{r.By.key(record), record.Seed, record.Score(), record.Facts.Cost()}
	r.mutex.Lock()
	if at, there := slices.BinarySearchFunc(r.best, entry, standing.compare); !there {
		r.best = slices.Insert(r.best, at, entry)
	}
	last, over := r.best[len(r.best)-1], len(r.best) > r.Keep
	r.best = r.best[:min(len(r.best), r.Keep)]
	r.mutex.Unlock()
	if !over {
		return nil
	}
	_, err := r.folder.prune(ctx, last.seed)
	return err
}

// Local does the run's jobs in this process, some number at a time.
func (r *Run) Local(ctx context.Context, atOnce int) error {
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(atOnce)
	for job, err := range r.Jobs() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return cmp.Or(work.Wait(), err)
		}
		work.Go(func() error {
			result, err := r.Order.Make(ctx, job)
			if err != nil {
				return err
			}
			return r.Accept(ctx, result)
		})
	}
	return work.Wait()
}
