package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/puttscape/puttscape/internal/batch"
)

// backlog is how many jobs wait on the server, beyond twice those that workers have or are asking for.
// It bounds what the server must hold if the batch stops taking results.
const backlog = 16

// A dispatcher puts one batch's jobs on the queue and takes in their results.
type dispatcher struct {
	*Link
	run   *batch.Run
	id    string
	order []byte // as JSON

	stream   jetstream.Stream
	consumer jetstream.Consumer
	bucket   *bucket // nil until the server is set up, and again after an error

	wake    chan struct{}
	reports chan failureReport

	next       func() (batch.Job, error, bool)
	exhausted  bool
	sent       map[int64]batch.Job // and not yet answered
	failures   map[int64]int       // how often a seed's result was unusable, or wasn't delivered
	refusals   map[int64]int       // how often the store refused a seed's result since any result last arrived
	workerSeen time.Time           // zero once the user has been told that there is none
}

// A fatalError is one that waiting for the server won't mend, such as an error of the batch's own folder.
type fatalError struct{ error }

// Dispatch has workers do a run's jobs. It returns when every result is stored, and the batch is
// cleared from the server. If it stops early it withdraws its jobs, and leaves results for the next run.
func (l *Link) Dispatch(ctx context.Context, run *batch.Run) error {
	order, err := json.Marshal(run.Order)
	if err != nil {
		return err
	}
	const maxReports = 1024
	d := &dispatcher{
		Link: l, run: run, id: run.Identity(), order: order, wake: make(chan struct{}, 1), reports: make(chan failureReport, maxReports),
		sent: map[int64]batch.Job{}, failures: map[int64]int{}, refusals: map[int64]int{}, workerSeen: time.Now(),
	}
	next, stop := iter.Pull2(run.Jobs())
	defer stop()
	d.next = next
	if err := l.persist(ctx, func() error { return d.setUp(ctx) }); err != nil {
		return l.explain(err)
	}
	d.warnOfOneReplica()
	listening, err := l.conn.Subscribe(donePrefix+d.id, d.onDone)
	if err != nil {
		return l.explain(err)
	}
	defer listening.Unsubscribe() //nolint:errcheck // it ends with the connection anyway
	announcing, stopAnnouncing := context.WithCancel(ctx)
	defer stopAnnouncing()
	go d.announce(announcing)

	if err = d.serve(ctx); err != nil {
		last, cancel := l.within(context.WithoutCancel(ctx), 2*heartbeat)
		defer cancel()
		_ = d.withdraw(last, ">") // or workers finish them, for the next run
		if errors.As(err, new(batch.RefusalError)) {
			_ = d.bucket.delete(last) // no run will come back for it
		}
	}
	return err
}

func (d *dispatcher) serve(ctx context.Context) error {
	for retry := (retrier{link: d.Link}); ; {
		finished, err := d.reconcile(ctx)
		if fatal, ok := errors.AsType[fatalError](err); ok {
			return fatal.error
		}
		if err != nil {
			d.bucket = nil
			if err := retry.wait(ctx, err); err != nil {
				return d.explain(err)
			}
			continue
		}
		if retry.reset(); finished {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-d.wake:
		case <-time.After(heartbeat):
		}
	}
}

func (d *dispatcher) setUp(ctx context.Context) error {
	stream, consumer, err := d.join(ctx, d.run.Order.Build)
	if err != nil {
		return err
	}
	d.stream, d.consumer = stream, consumer
	d.bucket, err = d.ensureBucket(ctx, d.id, stream.CachedInfo().Config.Replicas, bucketReserve+int64(len(d.order)))
	return err
}

// warnOfOneReplica tells the user of a cluster that it won't save this batch from the loss of a server.
func (d *dispatcher) warnOfOneReplica() {
	for _, stream := range []jetstream.Stream{d.stream, d.bucket.stream} {
		if info := stream.CachedInfo(); info.Cluster != nil && info.Cluster.Name != "" && info.Config.Replicas < clusterReplicas {
			d.note(fmt.Sprintf("the stream %s has too few replicas to outlast the loss of a server; with %d servers running, raise them with: nats stream edit %[1]s --replicas %[2]d",
				info.Config.Name, clusterReplicas))
		}
	}
}

func (d *dispatcher) subject(seed any) string {
	return fmt.Sprintf("%s.%s.%v", buildSubject(d.run.Order.Build), d.id, seed)
}

func (d *dispatcher) withdraw(ctx context.Context, seed any) error {
	return d.stream.Purge(ctx, jetstream.WithPurgeSubject(d.subject(seed)))
}

// reconcile compares what is on the server with what should be, and mends the difference.
func (d *dispatcher) reconcile(ctx context.Context) (finished bool, err error) {
	if d.bucket == nil {
		if err := d.setUp(ctx); err != nil {
			return false, err
		}
	}
	// The queue is listed before the bucket, so that a job which finishes in between is seen in one of them.
	queued, err := d.queued(ctx)
	if err != nil {
		return false, err
	}
	objects, err := d.bucket.list(ctx)
	if err != nil {
		return false, err
	}
	hasOrder, progressed := false, false
	for _, o := range objects {
		if o == orderObject {
			hasOrder = true
			continue
		}
		if err := d.collect(ctx, o); err != nil {
			return false, err
		}
		progressed = true
	}
	if err := d.readReports(ctx, progressed); err != nil {
		return false, err
	}
	if err := d.refill(ctx); err != nil {
		return false, err
	}
	if len(d.sent) == 0 {
		return true, d.clear(ctx)
	}
	if !hasOrder {
		if err := d.bucket.put(ctx, orderObject, d.order); isFull(err) {
			return false, d.noRoom(ctx, "the recipe and its inputs", int64(len(d.order)), err.Error())
		} else if err != nil {
			return false, err
		}
	}
	return false, d.publish(ctx, queued)
}

// queued counts the batch's jobs on the queue, by subject.
func (d *dispatcher) queued(ctx context.Context) (map[string]uint64, error) {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	info, err := d.stream.Info(ctx, jetstream.WithSubjectFilter(d.subject(">")))
	if err != nil {
		return nil, err
	}
	return info.State.Subjects, nil
}

// refill takes on as many more jobs as the workers can use.
func (d *dispatcher) refill(ctx context.Context) error {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	info, err := d.consumer.Info(ctx)
	if err != nil {
		return err
	}
	slots := info.NumAckPending + info.NumWaiting
	if slots > 0 {
		d.workerSeen = time.Now()
	} else if !d.workerSeen.IsZero() && time.Since(d.workerSeen) > 5*heartbeat {
		d.workerSeen = time.Time{}
		d.note(fmt.Sprintf("waiting for workers; start them with: puttscape worker --queue %s", d.server))
	}
	for !d.exhausted && len(d.sent) < backlog+2*slots {
		job, err, more := d.next()
		if err != nil {
			return fatalError{err}
		}
		if d.exhausted = !more; more {
			d.sent[job.Seed] = job
		}
	}
	return nil
}

// publish puts on the queue each unanswered job that isn't there.
func (d *dispatcher) publish(ctx context.Context, queued map[string]uint64) error {
	for _, seed := range slices.Sorted(maps.Keys(d.sent)) {
		if queued[d.subject(seed)] > 0 {
			continue
		}
		data, err := json.Marshal(jobMessage{d.id, d.sent[seed]})
		if err == nil {
			ctx, cancel := d.within(ctx, requestTimeout)
			_, err = d.js.Publish(ctx, d.subject(seed), data)
			cancel()
		}
		if isFull(err) && len(queued) > 0 {
			return nil // the workers have jobs, and the rest can wait for room
		} else if err != nil {
			return err
		}
	}
	return nil
}

// collect stores a result if it is still wanted, and only then removes it from the server.
func (d *dispatcher) collect(ctx context.Context, o object) error {
	seed, _ := strconv.ParseInt(o.key, 10, 64)
	if o.key != strconv.FormatInt(seed, 10) {
		return d.bucket.remove(ctx, o)
	}
	if wanted, err := d.run.Wants(seed); err != nil {
		return fatalError{err}
	} else if !wanted {
		return d.forget(ctx, seed)
	}
	data, err := d.bucket.get(ctx, o)
	if err != nil && !errors.Is(err, errDamaged) {
		return err
	}
	var result batch.Result
	if err == nil {
		result, err = decodeResult(data)
	}
	if err == nil {
		err = d.run.Order.Check(result, seed)
	}
	if err != nil {
		return errors.Join(d.countFailure(ctx, seed, fmt.Sprint("its result was unusable: ", err)), d.bucket.remove(ctx, o))
	}
	if err := d.run.Accept(ctx, result); err != nil {
		return fatalError{err}
	}
	return d.forget(ctx, seed)
}

func (d *dispatcher) awaits(seed int64) bool {
	_, sent := d.sent[seed]
	return sent
}

// forget clears away a seed that is answered. Its job may be out a second time, and a worker that died
// may have left part of a result.
func (d *dispatcher) forget(ctx context.Context, seed int64) error {
	delete(d.sent, seed)
	delete(d.failures, seed)
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	if err := d.withdraw(ctx, seed); err != nil {
		return err
	}
	return d.bucket.remove(ctx, object{strconv.FormatInt(seed, 10), "*"})
}

// clear removes all trace of the batch from the server.
func (d *dispatcher) clear(ctx context.Context) error {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	if err := d.withdraw(ctx, ">"); err != nil {
		return err
	}
	return d.bucket.delete(ctx)
}
