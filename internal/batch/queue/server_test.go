package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/batch/queue/queuetest"
)

// filler returns bytes in which no two chunks are alike.
func filler(size int) []byte {
	var data []byte
	for i := 0; len(data) < size; i++ {
		data = fmt.Appendln(data, i)
	}
	return data[:size]
}

func withFile(data []byte) maker {
	return func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
		result, err := batchtest.Make(o, ctx, job)
		result.Files["data/ground.bin"] = data
		return result, err
	}
}

// sendOne has one result of some size cross the farm's route, from the worker and again to the batch.
func (f *farm) sendOne(plan batch.Plan, size int) {
	f.t.Helper()
	dir, data := f.t.TempDir(), filler(size)
	f.work(f.t.Context(), f.dial(), "test", withFile(data))
	if err := f.dispatch(f.t.Context(), dir, plan)(); err != nil {
		f.t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(dir, "seed-1", "data", "ground.bin")); err != nil || !bytes.Equal(got, data) {
		f.t.Errorf("%d of %d bytes arrived: %v, %+v", len(got), size, err, f.stored)
	}
}

// The server here drops a client that is 2.5 MB behind. That stands in for its write deadline, which
// would take a long test to reach, and a busy machine could reach by chance.
func TestALargeResultCrossesASlowLine(t *testing.T) {
	t.Parallel()
	f := farmOn(t, queuetest.Start(t, func(o *server.Options) { o.MaxPending = 2500_000 }))
	f.route = f.Behind(queuetest.Line{Rate: 6e6})
	f.sendOne(batchtest.Plan("1"), 12e6)
	f.locked(func() {
		if strings.Contains(f.notes.String(), "lost the connection") {
			t.Errorf("the server dropped a client:\n%s", &f.notes)
		}
	})
}

func TestTransfersResumeOnALineThatKeepsBreaking(t *testing.T) {
	f, plan := newFarm(t), batchtest.Plan("1")
	f.route, plan.Order.Recipe["inputs/land.png"] = f.Behind(queuetest.Line{BreakAfter: 600_000}), filler(500_000)
	f.sendOne(plan, 900_000)
}

func TestABatchOutlivesOneServerOfACluster(t *testing.T) {
	t.Parallel()
	cluster := queuetest.StartCluster(t, 3)
	f, dir, plan, lost := farmOn(t, cluster[0]), t.TempDir(), batchtest.Plan("1-12"), make(chan struct{})
	finished := f.dispatch(t.Context(), dir, plan)
	f.SetLease(3 * heartbeat)
	f.work(t.Context(), f.dial(), "test", func(o *batch.Order, ctx context.Context, job batch.Job) (batch.Result, error) {
		if job.Seed == 5 {
			<-lost
		}
		return batchtest.Make(o, ctx, job)
	})
	leader := -1
	f.await("a job in hand", func() bool {
		leader = slices.IndexFunc(cluster, func(s *queuetest.Server) bool { return s.Leads(streamName) })
		return f.started[5] > 0 && leader >= 0
	})
	for info := range f.JetStream().ListStreams(t.Context()).Info() {
		if info.Config.Replicas != 3 {
			t.Errorf("%s has %d replicas", info.Config.Name, info.Config.Replicas)
		}
	}
	cluster[leader].Stop()
	close(lost)
	f.Server = cluster[(leader+1)%len(cluster)]
	f.check(finished(), dir, plan)
}

func TestAClusterTooSmallForReplicasServesWithAWarning(t *testing.T) {
	t.Parallel()
	f := farmOn(t, queuetest.StartCluster(t, 2)[0])
	f.sendOne(batchtest.Plan("1"), 1000)
	f.await("a warning", func() bool { return strings.Contains(f.notes.String(), "nats stream edit PUTTSCAPE --replicas 3") })
}

type starter = func(*testing.T) *queuetest.Server

func withOptions(adjust func(*server.Options)) starter {
	return func(t *testing.T) *queuetest.Server { return queuetest.Start(t, adjust) }
}

func withLimits(limits string) starter {
	return func(t *testing.T) *queuetest.Server { return queuetest.StartWithLimits(t, limits) }
}

func TestABatchKeepsWithinAServersLimits(t *testing.T) {
	for name, c := range map[string]struct {
		start starter
		size  int
	}{
		"a small max_payload":          {withOptions(func(o *server.Options) { o.MaxPayload = 1024 }), 100_000},
		"max_bytes required":           {withLimits("max_bytes_required: true"), 100_000},
		"small streams only":           {withLimits("max_bytes_required: true, disk_max_stream_bytes: 300K"), 100_000},
		"a bucket that has to grow":    {withLimits("max_bytes_required: true, max_file: 2900K"), 1200_000},
		"a limit on unfinished jobs":   {withLimits("max_ack_pending: 10"), 100_000},
		"a limit of a single consumer": {withLimits("max_consumers: 1, max_streams: 2"), 100_000},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			farmOn(t, c.start(t)).sendOne(batchtest.Plan("1"), c.size)
		})
	}
}

func TestALimitThatIsTooSmallStopsTheBatchAndIsNamed(t *testing.T) {
	const result, inputs = "no room for the result of seed 1, of 3.0 MB", "no room for the recipe and its inputs, of 4.0 MB"
	for name, c := range map[string]struct {
		start starter
		input int
		want  string
	}{
		"the server's store":  {withOptions(func(o *server.Options) { o.JetStreamMaxStore = 2 << 20 }), 0, result},
		"the account's store": {withLimits("max_file: 2M"), 0, result},
		"a stream's size":     {withLimits("max_bytes_required: true, disk_max_stream_bytes: 2M"), 0, result},
		"for the inputs":      {withLimits("max_file: 2M"), 3e6, inputs},
		"max_payload":         {withOptions(func(o *server.Options) { o.MaxPayload = 128 }), 0, "max_payload of 128 bytes is too small"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, plan := farmOn(t, c.start(t)), batchtest.Plan("1-3")
			plan.Order.Recipe["inputs/land.png"] = filler(c.input)
			f.work(t.Context(), f.dial(), "test", withFile(filler(3e6)))
			if err := f.dispatch(t.Context(), t.TempDir(), plan)(); err == nil || !strings.Contains(err.Error(), c.want) || len(f.stored) > 0 {
				t.Errorf("%v, with the records %+v", err, f.stored)
			}
		})
	}
}

// The store holds two results, and the batch takes none until the worker has been refused.
func TestAWorkerWaitsWhileTheStoreIsFull(t *testing.T) {
	t.Parallel()
	f, dir, plan := farmOn(t, queuetest.StartWithLimits(t, "max_file: 800K")), t.TempDir(), batchtest.Plan("1-6")
	plan.Progress = func(r batch.Record, _ batch.Tally) {
		f.await("a refusal", func() bool { return strings.Contains(f.notes.String(), "waiting for room") })
		f.locked(func() { f.stored[r.Seed] = append(f.stored[r.Seed], r) })
	}
	_, run, err := batchtest.Begin(t.Context(), dir, plan)
	if err != nil {
		t.Fatal(err)
	}
	f.work(t.Context(), f.dial(), "test", batchtest.Make)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	plan.Progress = nil
	for seed, times := range f.check(f.dial().Dispatch(ctx, run), dir, plan) {
		if times != 1 {
			t.Errorf("seed %d was started %d times", seed, times)
		}
	}
}

func TestADamagedObjectIsNotTakenForWhole(t *testing.T) {
	f, ctx := newFarm(t), t.Context()
	b := must(f.dial().ensureBucket(ctx, "test", 1, 0))
	o := object{"1", "a"}
	if _, err := b.get(ctx, o); !errors.Is(err, errAbsent) {
		t.Errorf("before it was sent: %v", err)
	}
	if err := b.put(ctx, o, filler(3*maxChunkBytes)); err != nil {
		t.Fatal(err)
	}
	must(f.JetStream().Publish(ctx, b.chunkSubject(o, 1), filler(maxChunkBytes)))
	if _, err := b.get(ctx, o); !errors.Is(err, errDamaged) {
		t.Errorf("with a wrong chunk: %v", err)
	}
	if err := b.stream.Purge(ctx, jetstream.WithPurgeSubject(b.chunkSubject(o, 1))); err != nil {
		t.Fatal(err)
	}
	if _, err := b.get(ctx, o); !errors.Is(err, errDamaged) {
		t.Errorf("with a chunk missing: %v", err)
	}
}

func TestWorkersJoinWhileAnOperatorChangesTheLease(t *testing.T) {
	f := newFarm(t)
	links := []*Link{f.dial(), f.dial(), f.dial(), f.dial(), f.dial(), f.dial()}
	for round := range 60 {
		var joining sync.WaitGroup
		for i, link := range links {
			joining.Go(func() {
				time.Sleep(time.Duration(i*round) * 5 * time.Microsecond)
				stream, consumer, err := link.join(t.Context(), strconv.Itoa(round))
				if err == nil && i == 0 {
					config := consumer.CachedInfo().Config
					config.AckWait = 2 * lease
					_, err = stream.UpdateConsumer(t.Context(), config)
				}
				if err != nil {
					t.Errorf("round %d: %v", round, err)
				}
			})
		}
		joining.Wait()
	}
}
