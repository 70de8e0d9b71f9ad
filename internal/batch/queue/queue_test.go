package queue

import (
	"context"
	"errors"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/batch/queue/queuetest"
)

type maker = func(*batch.Order, context.Context, batch.Job) (batch.Result, error)

// A farm is a server, and what its batches and workers have done and said.
type farm struct {
	*queuetest.Server
	t     *testing.T
	route string // the URL that batches and workers dial

	mutex     sync.Mutex
	started   map[int64]int
	delivered int
	stored    map[int64][]batch.Record
	notes     strings.Builder
}

func newFarm(t *testing.T) *farm {
	t.Parallel()
	return farmOn(t, queuetest.Start(t, nil))
}

func farmOn(t *testing.T, server *queuetest.Server) *farm {
	return &farm{Server: server, t: t, route: server.URL, started: map[int64]int{}, stored: map[int64][]batch.Record{}}
}

func (f *farm) locked(do func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	do()
}

func (f *farm) dial() *Link {
	link, err := Dial(Server{URL: f.route}, func(note string) { f.locked(func() { f.notes.WriteString(note + "\n") }) })
	if err != nil {
		f.t.Fatal(err)
	}
	link.firstBackoff = 10 * time.Millisecond
	f.t.Cleanup(link.Close)
	return link
}

// background runs work until the test ends, and returns what waits for its error.
func (f *farm) background(work func() error) (wait func() error) {
	result := make(chan error, 1)
	go func() { result <- work() }()
	wait = sync.OnceValue(func() error { return <-result })
	f.t.Cleanup(func() { _ = wait() })
	return wait
}

func (f *farm) work(ctx context.Context, link *Link, build string, do maker) (wait func() error) {
	return f.background(func() error {
		return link.Work(ctx, Worker{Build: build, Jobs: 1, Finished: func(batch.Record) { f.locked(func() { f.delivered++ }) },
			Make: func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
				f.locked(func() { f.started[job.Seed]++ })
				return do(o, ctx, job)
			}})
	})
}

func (f *farm) dispatch(ctx context.Context, dir string, plan batch.Plan) (wait func() error) {
	plan.Progress = func(r batch.Record, _ batch.Tally) {
		f.locked(func() { f.stored[r.Seed] = append(f.stored[r.Seed], r) })
	}
	_, run, err := batchtest.Begin(ctx, dir, plan)
	if err != nil {
		f.t.Fatal(err)
	}
	link := f.dial()
	return f.background(func() error {
		ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
		defer cancel()
		return link.Dispatch(ctx, run)
	})
}

func (f *farm) await(what string, so func() bool) {
	queuetest.Await(f.t, what, func() (yes bool) {
		f.locked(func() { yes = so() })
		return yes
	})
}

// check compares a finished batch with a local one, and returns how often each seed was started.
func (f *farm) check(err error, dir string, plan batch.Plan) (started map[int64]int) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
	local := f.t.TempDir()
	if _, _, err := batchtest.Fill(f.t.Context(), local, plan); err != nil {
		f.t.Fatal(err)
	}
	batchtest.Same(f.t, local, dir)
	f.CheckCleared()
	f.locked(func() {
		for seed := range plan.Seeds.In(batch.Shard{}) {
			if len(f.stored[seed]) != 1 {
				f.t.Errorf("seed %d arrived %d times", seed, len(f.stored[seed]))
			}
		}
		started = maps.Clone(f.started)
	})
	return started
}

func TestShardsOfOneRecipeShareAQueue(t *testing.T) {
	f, dir, plan := newFarm(t), t.TempDir(), batchtest.Plan("-3-60")
	plan.Shard = batch.Shard{Number: 1, Count: 2}
	first := f.dispatch(t.Context(), dir, plan)
	plan.Shard.Number = 2
	second := f.dispatch(t.Context(), dir, plan)
	for range 3 {
		f.work(t.Context(), f.dial(), "test", batchtest.Make)
	}
	plan.Shard = batch.Shard{}
	for seed, times := range f.check(errors.Join(first(), second()), dir, plan) {
		if times != 1 {
			t.Errorf("seed %d was started %d times", seed, times)
		}
	}
}

func TestALongJobIsNotTakenForDead(t *testing.T) {
	const short = 3 * heartbeat
	f, dir, plan := newFarm(t), t.TempDir(), batchtest.Plan("1")
	for range 2 {
		f.work(t.Context(), f.dial(), "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
			time.Sleep(5 * short / 2)
			return batchtest.Make(o, ctx, job)
		})
	}
	f.SetLease(short)
	if started := f.check(f.dispatch(t.Context(), dir, plan)(), dir, plan); started[1] != 1 {
		t.Errorf("it was started %d times", started[1])
	}
}

func TestAJobThatKillsItsWorkersIsGivenUpUntilTheNextRun(t *testing.T) {
	f, dir, plan := newFarm(t), t.TempDir(), batchtest.Plan("1-4")
	var cured atomic.Bool
	for range maxTries + 1 {
		link := f.dial()
		f.work(t.Context(), link, "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
			if job.Seed == 2 && !cured.Load() {
				link.Close()
			}
			return batchtest.Make(o, ctx, job)
		})
	}
	f.SetLease(2 * heartbeat)
	if err := f.dispatch(t.Context(), dir, plan)(); err != nil {
		t.Fatal(err)
	}
	f.locked(func() {
		if f.started[2] != maxTries || f.stored[2][0].Status != batch.GivenUp {
			t.Errorf("after %d tries: %+v", f.started[2], f.stored[2])
		}
		delete(f.stored, 2)
	})
	cured.Store(true)
	f.check(f.dispatch(t.Context(), dir, plan)(), dir, plan)
}

func TestAResultThatNamesAnotherPathIsRefused(t *testing.T) {
	f := newFarm(t)
	f.work(t.Context(), f.dial(), "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
		result, err := batchtest.Make(o, ctx, job)
		result.Files["../index.html"] = []byte("mine")
		return result, err
	})
	if err := f.dispatch(t.Context(), t.TempDir(), batchtest.Plan("1"))(); err != nil {
		t.Fatal(err)
	}
	if r := f.stored[1][0]; r.Status != batch.GivenUp || !strings.Contains(r.Reason, "../index.html") {
		t.Errorf("%+v", r)
	}
}

func TestAWorkerThatWouldGiveOtherBytesIsTurnedAway(t *testing.T) {
	for build, advice := range map[string]string{
		"v1.0.0 math-1111": "run the same puttscape on both",
		"v1.0.0 amd64":     "run the same puttscape on both",
		"v2.0.0 math-2222": "Run the program from a release archive on both",
	} {
		t.Run(build, func(t *testing.T) {
			f, dir, plan := newFarm(t), t.TempDir(), batchtest.Plan("1-3")
			plan.Order.Build = "v2.0.0 math-1111"
			explains := func(message string) bool {
				return strings.Contains(message, "turned away") && strings.Contains(message, build) &&
					strings.Contains(message, plan.Order.Build) && strings.Contains(message, advice)
			}
			finished := f.dispatch(t.Context(), dir, plan)
			if err := f.work(t.Context(), f.dial(), build, batchtest.Make)(); err == nil || !explains(err.Error()) || len(f.started) > 0 {
				t.Errorf("%v, after %d jobs", err, len(f.started))
			}
			f.await("the batch to say so", func() bool { return explains(f.notes.String()) })
			f.work(t.Context(), f.dial(), plan.Order.Build, batchtest.Make)
			f.check(finished(), dir, plan)
		})
	}
}

func TestAWorkersOwnReasonIsRecorded(t *testing.T) {
	f := newFarm(t)
	f.work(t.Context(), f.dial(), "test", func(*batch.Order, context.Context, batch.Job) (batch.Result, error) {
		return batch.Result{}, errors.New("out of felt")
	})
	if err := f.dispatch(t.Context(), t.TempDir(), batchtest.Plan("1"))(); err != nil {
		t.Fatal(err)
	}
	if r := f.stored[1][0]; r.Status != batch.GivenUp || !strings.Contains(r.Reason, "out of felt") || strings.Contains(r.Reason, "died") {
		t.Errorf("%+v", r)
	}
}

func TestARecipeThatNoSeedCanBuildLeavesNothingOnTheServer(t *testing.T) {
	f := newFarm(t)
	f.work(t.Context(), f.dial(), "test", func(_ *batch.Order, _ context.Context, job batch.Job) (batch.Result, error) {
		result := batch.Failure(job.Seed, batch.Failed, "the site is too small")
		result.Record.ForAnySeed = true
		return result, nil
	})
	if err := f.dispatch(t.Context(), t.TempDir(), batchtest.Plan("1-5"))(); !errors.Is(err, batch.RefusalError("the site is too small")) {
		t.Error(err)
	}
	f.CheckCleared()
}

func TestABatchOutlivesItsServer(t *testing.T) {
	for name, keepDisk := range map[string]bool{"with its disk": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			f, dir, plan, restarted := newFarm(t), t.TempDir(), batchtest.Plan("1-30"), make(chan struct{})
			for range 2 {
				f.work(t.Context(), f.dial(), "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
					if job.Seed == 9 {
						<-restarted
					}
					return batchtest.Make(o, ctx, job)
				})
			}
			f.SetLease(3 * heartbeat)
			finished := f.dispatch(t.Context(), dir, plan)
			f.await("a job in hand", func() bool { return f.started[9] > 0 })
			f.Restart(keepDisk)
			close(restarted)
			f.check(finished(), dir, plan)
		})
	}
}

func TestAnInterruptedBatchFindsItsResultsWaiting(t *testing.T) {
	f, dir, plan, stopped := newFarm(t), t.TempDir(), batchtest.Plan("1-6"), make(chan struct{})
	f.work(t.Context(), f.dial(), "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
		if job.Seed == 3 {
			<-stopped
		}
		return batchtest.Make(o, ctx, job)
	})
	ctx, interrupt := context.WithCancel(t.Context())
	first := f.dispatch(ctx, dir, plan)
	f.await("a job in hand", func() bool { return f.started[3] > 0 })
	if interrupt(); !errors.Is(first(), context.Canceled) {
		t.Errorf("interrupted: %v", first())
	}
	close(stopped)
	f.await("its result", func() bool { return f.delivered == 3 })
	for seed, times := range f.check(f.dispatch(t.Context(), dir, plan)(), dir, plan) {
		if times != 1 {
			t.Errorf("seed %d was started %d times", seed, times)
		}
	}
}

func TestStoppingWorkersUsesUpNoTries(t *testing.T) {
	f, dir, plan := newFarm(t), t.TempDir(), batchtest.Plan("1")
	finished := f.dispatch(t.Context(), dir, plan)
	for range maxTries + 1 {
		ctx, interrupt := context.WithCancel(t.Context())
		stopped := f.work(ctx, f.dial(), "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
			interrupt()
			return batchtest.Make(o, ctx, job)
		})
		if !errors.Is(stopped(), context.Canceled) {
			t.Fatal(stopped())
		}
	}
	f.work(t.Context(), f.dial(), "test", batchtest.Make)
	f.check(finished(), dir, plan)
}
