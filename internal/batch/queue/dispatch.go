package queue

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/puttscape/puttscape/internal/batch"
)

// backlog is how many jobs wait on the server, beyond twice those that workers have or are asking for.
// It bounds what the server must hold if the batch stops taking results.
const backlog = 16

// A dispatcher puts one batch's jobs on the queue and takes in their results.
type dispatcher struct {
	*Link
	run *batch.Run
	id  string

	stream   jetstream.Stream
	consumer jetstream.Consumer
	bucket   jetstream.ObjectStore // nil until the server is set up, and again after an error

	next      func() (batch.Job, error, bool)
	exhausted bool
	sent      map[int64]batch.Job // and not yet answered
	spoilt    map[int64]int       // how many of a seed's results were unusable
	attended  time.Time           // when a worker was last seen; zero once the user has been told of none
}

// A folderError is an error of the batch's own folder, which waiting for the server won't mend.
type folderError struct{ error }

// Dispatch has workers do a run's jobs. It returns when every result is stored, and the batch is
// cleared from the server. If it stops early it withdraws its jobs, and leaves results for the next run.
func (l *Link) Dispatch(ctx context.Context, run *batch.Run) error {
	d := &dispatcher{Link: l, run: run, id: run.Identity(), sent: map[int64]batch.Job{}, spoilt: map[int64]int{}, attended: time.Now()}
	next, stop := iter.Pull2(run.Jobs())
	defer stop()
	d.next = next
	if err := d.setUp(ctx); err != nil {
		return l.failed(err)
	}
	hints := make(chan struct{}, 1)
	listening, err := l.conn.Subscribe(donePrefix+d.id, func(*nats.Msg) {
		select {
		case hints <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return l.failed(err)
	}
	defer listening.Unsubscribe() //nolint:errcheck // it ends with the connection anyway
	calling, stopCalling := context.WithCancel(ctx)
	defer stopCalling()
	go d.call(calling)

	if err = d.serve(ctx, hints); err != nil {
		last, cancel := l.within(context.WithoutCancel(ctx), 2*beat)
		defer cancel()
		_ = d.withdraw(last, ">") // or workers finish them, for the next run
	}
	return err
}

func (d *dispatcher) serve(ctx context.Context, hints <-chan struct{}) error {
	for errs := (patience{link: d.Link}); ; {
		finished, err := d.turn(ctx)
		if own, ok := errors.AsType[folderError](err); ok {
			return own.error
		}
		if err != nil {
			d.bucket = nil
			if err := errs.bear(ctx, err); err != nil {
				return err
			}
			continue
		}
		if errs.reset(); finished {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-hints:
		case <-time.After(beat):
		}
	}
}

// call says the batch's version to all workers, so that those of another know why they have no work.
func (d *dispatcher) call(ctx context.Context) {
	const mostTold = 10
	inbox, told := d.conn.NewInbox(), map[string]bool{}
	answers, err := d.conn.Subscribe(inbox, func(m *nats.Msg) {
		if build := string(m.Data); build != "" && !told[build] && len(told) < mostTold {
			told[build] = true
			d.note(fmt.Sprintf("a worker of version %.100q was turned away; this batch is of %q", build, d.run.Order.Build))
		}
	})
	if err != nil {
		return
	}
	defer answers.Unsubscribe() //nolint:errcheck // it ends with the connection anyway
	for {
		_ = d.conn.PublishRequest(callSubject, inbox, []byte(d.run.Order.Build)) // there is another in a beat
		select {
		case <-ctx.Done():
			return
		case <-time.After(beat):
		}
	}
}

func (d *dispatcher) setUp(ctx context.Context) error {
	stream, consumer, err := d.join(ctx, d.run.Order.Build)
	if err != nil {
		return err
	}
	d.stream, d.consumer = stream, consumer
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	bucket, err := d.js.ObjectStore(ctx, bucketPrefix+d.id)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		bucket, err = d.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{
			Bucket: bucketPrefix + d.id, TTL: shelfLife, Replicas: stream.CachedInfo().Config.Replicas,
		})
	}
	if err == nil {
		d.bucket = bucket
	}
	return err
}

func (d *dispatcher) subject(seed any) string {
	return fmt.Sprintf("%s.%s.%v", versionSubject(d.run.Order.Build), d.id, seed)
}

func (d *dispatcher) withdraw(ctx context.Context, seed any) error {
	return d.stream.Purge(ctx, jetstream.WithPurgeSubject(d.subject(seed)))
}

// turn compares what is on the server with what should be, and mends the difference.
func (d *dispatcher) turn(ctx context.Context) (finished bool, err error) {
	if d.bucket == nil {
		if err := d.setUp(ctx); err != nil {
			return false, err
		}
	}
	queued, objects, err := d.survey(ctx)
	if err != nil {
		return false, err
	}
	ordered := false
	for _, object := range objects {
		if object.Name == orderName {
			ordered = true
		} else if err := d.collect(ctx, object); err != nil {
			return false, err
		}
	}
	if err := d.refill(ctx); err != nil {
		return false, err
	}
	if len(d.sent) == 0 {
		return true, d.clear(ctx)
	}
	if !ordered {
		order, err := json.Marshal(d.run.Order)
		if err = cmp.Or(err, d.upload(ctx, d.bucket, orderName, order)); err != nil {
			return false, err
		}
	}
	return false, d.publish(ctx, queued)
}

// survey returns the subjects of the batch's jobs on the queue, and what is in its bucket. It looks in
// that order, so that no job can leave the one for the other unseen.
func (d *dispatcher) survey(ctx context.Context) (queued map[string]uint64, objects []*jetstream.ObjectInfo, err error) {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	info, err := d.stream.Info(ctx, jetstream.WithSubjectFilter(d.subject(">")))
	if err != nil {
		return nil, nil, err
	}
	if objects, err = d.bucket.List(ctx); errors.Is(err, jetstream.ErrNoObjectsFound) {
		err = nil
	}
	return info.State.Subjects, objects, err
}

// refill takes on as many more jobs as the workers can use.
func (d *dispatcher) refill(ctx context.Context) error {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	info, err := d.consumer.Info(ctx)
	if err != nil {
		return err
	}
	hands := info.NumAckPending + info.NumWaiting
	if hands > 0 {
		d.attended = time.Now()
	} else if !d.attended.IsZero() && time.Since(d.attended) > 5*beat {
		d.attended = time.Time{}
		d.note(fmt.Sprintf("waiting for workers; start them with: puttscape worker --queue %s", d.server))
	}
	for !d.exhausted && len(d.sent) < backlog+2*hands {
		job, err, more := d.next()
		if err != nil {
			return folderError{err}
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
		data, err := json.Marshal(ticket{d.id, d.sent[seed]})
		if err == nil {
			ctx, cancel := d.within(ctx, requestTimeout)
			_, err = d.js.Publish(ctx, d.subject(seed), data)
			cancel()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// collect stores a result if it is still wanted, and only then removes it from the server.
func (d *dispatcher) collect(ctx context.Context, object *jetstream.ObjectInfo) error {
	var seed int64
	if n, _ := fmt.Sscanf(object.Name, "seed %d", &seed); n == 0 {
		return d.remove(ctx, object.Name)
	}
	wanted, err := d.run.Wants(seed)
	if err != nil {
		return folderError{err}
	}
	if wanted {
		result, usable, err := d.fetch(ctx, object, seed)
		if err != nil {
			return err
		} else if !usable {
			return d.remove(ctx, object.Name)
		}
		if err := d.run.Accept(ctx, result); err != nil {
			return folderError{err}
		}
	}
	delete(d.sent, seed)
	delete(d.spoilt, seed)
	brief, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	return cmp.Or(d.withdraw(brief, seed), d.remove(ctx, object.Name)) // the job may be out a second time
}

// fetch returns a result. One that is damaged isn't usable, and its job will be sent again, unless
// that keeps happening.
func (d *dispatcher) fetch(ctx context.Context, object *jetstream.ObjectInfo, seed int64) (result batch.Result, usable bool, err error) {
	reconnects := d.conn.Stats().Reconnects
	data, err := d.download(ctx, d.bucket, object)
	if err != nil && (ctx.Err() != nil || !d.conn.IsConnected() || d.conn.Stats().Reconnects != reconnects) {
		return result, false, err
	}
	if err == nil {
		result, err = unpack(data)
	}
	if err = cmp.Or(err, d.run.Order.Check(result, seed)); err == nil {
		return result, true, nil
	}
	d.spoilt[seed]++
	reason := fmt.Sprintf("its result was unusable %d times: %v", mostTries, err)
	return batch.Failure(seed, batch.GivenUp, reason), d.spoilt[seed] >= mostTries, nil
}

// remove deletes an object, and the marker that the store would keep in its place.
func (d *dispatcher) remove(ctx context.Context, name string) error {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	if err := d.bucket.Delete(ctx, name); err != nil && !errors.Is(err, jetstream.ErrObjectNotFound) {
		return err
	}
	stream, err := d.js.Stream(ctx, "OBJ_"+bucketPrefix+d.id)
	if err != nil {
		return err
	}
	marker := fmt.Sprintf("$O.%s.M.%s", bucketPrefix+d.id, base64.URLEncoding.EncodeToString([]byte(name)))
	return stream.Purge(ctx, jetstream.WithPurgeSubject(marker))
}

// clear removes all trace of the batch from the server.
func (d *dispatcher) clear(ctx context.Context) error {
	ctx, cancel := d.within(ctx, requestTimeout)
	defer cancel()
	if err := d.withdraw(ctx, ">"); err != nil {
		return err
	}
	return d.js.DeleteObjectStore(ctx, bucketPrefix+d.id)
}
