package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/puttscape/puttscape/internal/batch"
)

// A Worker takes jobs from a queue. It works in memory, and opens no file.
type Worker struct {
	Build string // as batch.Build gives it
	Jobs  int    // at once
	// Idle, unless it is zero, is how long it stays with no work.
	Idle time.Duration
	// Make does a job: (*batch.Order).Make.
	Make func(*batch.Order, context.Context, batch.Job) (batch.Result, error)
	// Finished is told of each result that is delivered, from any goroutine.
	Finished func(batch.Record)
}

// A workerState is what the goroutines of one call of Work share.
type workerState struct {
	*Link
	Worker

	mutex        sync.Mutex
	busy         int
	lastJob      time.Time
	lastOwnBuild time.Time // when a batch of its build last announced itself, or the connection failed
	rejectedBy   string    // the build of a batch that turned it away

	orderMutex sync.Mutex
	order      *batch.Order // the last that was fetched
	orderFor   string
}

// Work takes jobs until ctx ends, the worker has been idle too long, or it is turned away: the only
// batches running are of another build. It hands back the jobs that it hasn't finished.
func (l *Link) Work(ctx context.Context, w Worker) error {
	err := l.persist(ctx, func() error {
		_, _, err := l.join(ctx, w.Build)
		return err
	})
	if err != nil {
		return l.explain(err)
	}
	s := &workerState{Link: l, Worker: w, lastJob: time.Now(), lastOwnBuild: time.Now()}
	announcements, err := l.conn.Subscribe(announceSubject, s.onAnnouncement)
	if err != nil {
		return l.explain(err)
	}
	defer announcements.Unsubscribe() //nolint:errcheck // it ends with the connection anyway
	l.note(fmt.Sprintf("taking jobs from %s, %d at a time, as version %s", l.server, w.Jobs, w.Build))
	slots, ctx := errgroup.WithContext(ctx)
	for range w.Jobs {
		slots.Go(func() error { return s.takeJobs(ctx) })
	}
	err = slots.Wait()
	_ = l.conn.FlushTimeout(heartbeat) // if the last acknowledgements are lost, the leases run out
	if rejectedBy, _ := s.finished(); err == nil && rejectedBy != "" {
		return fmt.Errorf("turned away by the batch on %s: %s", l.server, mismatch(rejectedBy, w.Build))
	}
	return err
}

// finished reports whether to take no more jobs, and if that is for being turned away, by which build.
func (s *workerState) finished() (rejectedBy string, finished bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.rejectedBy, s.rejectedBy != "" || s.Idle > 0 && s.busy == 0 && time.Since(s.lastJob) > s.Idle
}

func (s *workerState) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

// takeJobs does one job after another. It asks for a job only when it can start on it.
func (s *workerState) takeJobs(ctx context.Context) error {
	var consumer jetstream.Consumer
	for retry := (retrier{link: s.Link}); ; {
		// A job that came behind a transfer could arrive after the request for it had timed out.
		if err := s.line.Acquire(ctx, 1); err != nil {
			return err
		}
		s.line.Release(1)
		if _, finished := s.finished(); finished {
			return nil
		}
		var m jetstream.Msg
		var err error
		if consumer == nil {
			_, consumer, err = s.join(ctx, s.Build)
		}
		if err == nil {
			m, err = consumer.Next(jetstream.FetchMaxWait(heartbeat))
		}
		switch {
		case err == nil:
			retry.reset()
			s.handle(ctx, m)
		case errors.Is(err, nats.ErrTimeout) && s.conn.IsConnected():
			retry.reset()
		default:
			consumer = nil
			s.update(func() { s.lastOwnBuild = time.Now() }) // its own batch may take as long to return
			if err := retry.wait(ctx, err); err != nil {
				return s.explain(err)
			}
		}
	}
}

// handle does a job. If an acknowledgement is lost, the lease runs out and the job is done again, so
// those errors are ignored. A job that is acknowledged with no result is sent afresh by its batch.
func (s *workerState) handle(ctx context.Context, m jetstream.Msg) {
	s.update(func() { s.busy++ })
	defer s.update(func() { s.busy, s.lastJob = s.busy-1, time.Now() })
	var job jobMessage
	meta, err := m.Metadata()
	if err != nil || json.Unmarshal(m.Data(), &job) != nil {
		_ = m.Ack() // no one could do it
		return
	}
	defer keepLease(m)()
	record, err := s.do(ctx, job, meta.NumDelivered)
	if err == nil {
		_ = m.Ack()
		_ = s.conn.Publish(donePrefix+job.Batch, nil)
		s.Finished(record)
		return
	}
	if ctx.Err() == nil && !errors.Is(err, errWithdrawn) {
		s.note(fmt.Sprintf("seed %d is handed back: %v", job.Seed, s.explain(err)))
		if !isFull(err) {
			s.report(ctx, job.Batch, failureReport{Seed: job.Seed, Cause: fmt.Sprintf("%.300s", s.explain(err))})
		}
	}
	_ = m.Ack()
}

// keepLease sends a job's heartbeats until it is released.
func keepLease(m jetstream.Msg) (release func()) {
	released := make(chan struct{})
	go func() {
		for {
			select {
			case <-released:
				return
			case <-time.After(heartbeat / 2):
				_ = m.InProgress() // there will be another
			}
		}
	}()
	return func() { close(released) }
}

func (s *workerState) do(ctx context.Context, job jobMessage, try uint64) (batch.Record, error) {
	// A job is delivered again only when its lease runs out, and a dead worker can't report that itself.
	result := batch.Failure(job.Seed, batch.GivenUp, fmt.Sprintf("%d times its worker died, or lost its connection", maxTries))
	if try <= maxTries {
		order, err := s.orderOf(ctx, job.Batch)
		if err != nil {
			return batch.Record{}, err
		}
		if result, err = s.Make(order, ctx, job.Job); err != nil {
			return batch.Record{}, err
		}
	}
	data, err := encodeResult(result)
	if err != nil {
		return batch.Record{}, err
	}
	return result.Record, s.deliver(ctx, job, data)
}

// deliver stores a result. If the store is full it waits for room, for as long as the batch is running
// and so may make some.
func (s *workerState) deliver(ctx context.Context, job jobMessage, data []byte) error {
	b, err := s.openBucket(ctx, job.Batch)
	if err != nil {
		return err
	}
	o := object{strconv.FormatInt(job.Seed, 10), rand.Text()}
	for refusals := 1; ; refusals++ {
		err := b.put(ctx, o, data)
		if !isFull(err) || !s.report(ctx, job.Batch, failureReport{job.Seed, err.Error(), int64(len(data))}) {
			return err
		}
		if refusals == 1 {
			s.note(fmt.Sprintf("seed %d is waiting for room: %v", job.Seed, s.explain(err)))
		}
		if err := sleep(ctx, s.backoff(refusals)); err != nil {
			return err
		}
	}
}

// orderOf returns a batch's order. The batch's id is a checksum that covers the order, so it can be cached.
func (s *workerState) orderOf(ctx context.Context, id string) (*batch.Order, error) {
	s.orderMutex.Lock()
	defer s.orderMutex.Unlock()
	if s.order != nil && s.orderFor == id {
		return s.order, nil
	}
	b, err := s.openBucket(ctx, id)
	if err != nil {
		return nil, err
	}
	data, err := b.get(ctx, orderObject)
	switch {
	case errors.Is(err, errAbsent):
		return nil, errWithdrawn
	case errors.Is(err, errDamaged):
		// The batch sends its order again when it finds it gone.
		return nil, errors.Join(fmt.Errorf("the batch's recipe: %w", err), b.remove(ctx, orderObject))
	case err != nil:
		return nil, err
	}
	order := new(batch.Order)
	if err := json.Unmarshal(data, order); err != nil {
		return nil, err
	}
	s.order, s.orderFor = order, id
	return order, nil
}
