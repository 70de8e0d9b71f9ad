package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/puttscape/puttscape/internal/batch"
)

// A Worker takes jobs from a queue. It works in memory, and opens no file.
type Worker struct {
	Build string
	Jobs  int // at once
	// Idle, unless it is zero, is how long it stays with no work.
	Idle time.Duration
	// Make does a job: (*batch.Order).Make.
	Make func(*batch.Order, context.Context, batch.Job) (batch.Result, error)
	// Finished is told of each result that is delivered, from any goroutine.
	Finished func(batch.Record)
}

// A shift is one worker's time on a queue.
type shift struct {
	*Link
	Worker

	mutex    sync.Mutex
	busy     int
	active   time.Time // when it last had a job
	welcome  time.Time // when it last heard a batch of its version, or a connection began
	rival    string    // the version of a batch that turned it away
	orderMu  sync.Mutex
	order    *batch.Order // the last that was fetched
	orderFor string
}

// errWithdrawn says that a job's batch is no longer on the server.
var errWithdrawn = errors.New("the batch is over")

// Work takes jobs until ctx ends, the worker has been idle too long, or it is turned away: the only
// batches running are of another version. It hands back the jobs that it hasn't finished.
func (l *Link) Work(ctx context.Context, w Worker) error {
	if _, _, err := l.join(ctx, w.Build); err != nil {
		return l.failed(err)
	}
	s := &shift{Link: l, Worker: w, active: time.Now(), welcome: time.Now()}
	calls, err := l.conn.Subscribe(callSubject, s.hear)
	if err != nil {
		return l.failed(err)
	}
	defer calls.Unsubscribe() //nolint:errcheck // it ends with the connection anyway
	l.note(fmt.Sprintf("taking jobs from %s, %d at a time, as version %s", l.server, w.Jobs, w.Build))
	hands, ctx := errgroup.WithContext(ctx)
	for range w.Jobs {
		hands.Go(func() error { return s.takeJobs(ctx) })
	}
	err = hands.Wait()
	_ = l.conn.FlushTimeout(beat) // or the leases run out
	if rival, _ := s.over(); err == nil && rival != "" {
		return fmt.Errorf("turned away: the batch on %s is of version %.100q, and this worker of %q. They could make different courses from one seed, so run the same puttscape on both",
			l.server, rival, w.Build)
	}
	return err
}

// hear takes in a batch's call.
func (s *shift) hear(m *nats.Msg) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if build := string(m.Data); build == s.Build {
		s.welcome = time.Now()
	} else if s.rival == "" && s.busy == 0 && min(time.Since(s.welcome), time.Since(s.active)) > 3*beat {
		s.rival = build
		_ = m.Respond([]byte(s.Build)) // only so that the batch can say so
	}
}

// over reports whether to take no more jobs, and if that is for being turned away, by which version.
func (s *shift) over() (rival string, over bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.rival, s.rival != "" || s.Idle > 0 && s.busy == 0 && time.Since(s.active) > s.Idle
}

func (s *shift) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

// takeJobs is one of a worker's hands. It asks for a job only when it can start on it.
func (s *shift) takeJobs(ctx context.Context) error {
	var consumer jetstream.Consumer
	for errs := (patience{link: s.Link}); ctx.Err() == nil; {
		if _, over := s.over(); over {
			return nil
		}
		var m jetstream.Msg
		var err error
		if consumer == nil {
			_, consumer, err = s.join(ctx, s.Build)
		}
		if err == nil {
			m, err = consumer.Next(jetstream.FetchMaxWait(beat))
		}
		switch {
		case err == nil:
			errs.reset()
			s.handle(ctx, m)
		case errors.Is(err, nats.ErrTimeout) && s.conn.IsConnected():
			errs.reset()
		default:
			consumer = nil
			s.update(func() { s.welcome = time.Now() }) // its own batch may take as long to return
			if err := errs.bear(ctx, err); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// handle does a job. If the last word on it is lost, the lease runs out and it is done again, so
// those errors are let pass.
func (s *shift) handle(ctx context.Context, m jetstream.Msg) {
	s.update(func() { s.busy++ })
	defer s.update(func() { s.busy, s.active = s.busy-1, time.Now() })
	var t ticket
	meta, err := m.Metadata()
	if err != nil || json.Unmarshal(m.Data(), &t) != nil {
		_ = m.Ack() // no one could do it
		return
	}
	release := hold(m)
	record, err := s.do(ctx, t, meta.NumDelivered)
	release()
	switch {
	case err == nil:
		_ = m.Ack()
		_ = s.conn.Publish(donePrefix+t.Batch, nil)
		s.Finished(record)
	case ctx.Err() != nil, errors.Is(err, errWithdrawn):
		_ = m.Ack() // with no result, so the batch sends it afresh, and this doesn't count as a try
	default:
		s.note(fmt.Sprintf("seed %d is handed back: %v", t.Seed, s.failed(err)))
		_ = m.NakWithDelay(beat)
	}
}

// hold tells the server that a job is in hand, until it is released.
func hold(m jetstream.Msg) (release func()) {
	released := make(chan struct{})
	go func() {
		for {
			select {
			case <-released:
				return
			case <-time.After(beat / 2):
				_ = m.InProgress() // there will be another
			}
		}
	}()
	return func() { close(released) }
}

func (s *shift) do(ctx context.Context, t ticket, try uint64) (batch.Record, error) {
	// The last try may have ended with its worker's death, so it falls to this one to say so.
	result := batch.Failure(t.Seed, batch.GivenUp, fmt.Sprintf("%d times its worker died, or couldn't deliver it", mostTries))
	if try <= mostTries {
		order, err := s.orderOf(ctx, t.Batch)
		if err != nil {
			return batch.Record{}, err
		}
		if result, err = s.Make(order, ctx, t.Job); err != nil {
			return batch.Record{}, err
		}
	}
	data, err := pack(result)
	if err != nil {
		return batch.Record{}, err
	}
	return result.Record, s.withBucket(ctx, t.Batch, func(bucket jetstream.ObjectStore) error {
		// A name of its own keeps it clear of another worker's result for the same seed.
		return s.upload(ctx, bucket, fmt.Sprintf("seed %d %s", t.Seed, rand.Text()), data)
	})
}

// orderOf returns a batch's order. A batch is named after its order, which so can't change.
func (s *shift) orderOf(ctx context.Context, id string) (*batch.Order, error) {
	s.orderMu.Lock()
	defer s.orderMu.Unlock()
	if s.order != nil && s.orderFor == id {
		return s.order, nil
	}
	order := new(batch.Order)
	err := s.withBucket(ctx, id, func(bucket jetstream.ObjectStore) error {
		brief, cancel := s.within(ctx, requestTimeout)
		defer cancel()
		info, err := bucket.GetInfo(brief, orderName)
		if errors.Is(err, jetstream.ErrObjectNotFound) {
			return errWithdrawn
		} else if err != nil {
			return err
		}
		data, err := s.download(ctx, bucket, info)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, order)
	})
	if err != nil {
		return nil, err
	}
	s.order, s.orderFor = order, id
	return order, nil
}

// withBucket calls use with a batch's bucket. It waits out a broken connection, so that a restart of
// the server wastes no work, and tries a few times in the face of other errors.
func (s *shift) withBucket(ctx context.Context, id string, use func(jetstream.ObjectStore) error) error {
	for errs, failures := (patience{link: s.Link}), 0; ; {
		brief, cancel := s.within(ctx, requestTimeout)
		bucket, err := s.js.ObjectStore(brief, bucketPrefix+id)
		cancel()
		if errors.Is(err, jetstream.ErrBucketNotFound) || errors.Is(err, jetstream.ErrInvalidStoreName) {
			return errWithdrawn
		} else if err == nil {
			err = use(bucket)
		}
		if s.conn.IsConnected() {
			failures++
		}
		if err == nil || errors.Is(err, errWithdrawn) || failures == mostTries {
			return err
		}
		if err := errs.bear(ctx, err); err != nil {
			return err
		}
	}
}
