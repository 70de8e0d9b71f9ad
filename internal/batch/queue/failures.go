package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/puttscape/puttscape/internal/batch"
)

// maxRefusals is how often the store may refuse one result, while no other arrives, before the batch
// stops. Until then it may be full only of other workers' uploads.
const maxRefusals = 8

// backoff returns how long a worker waits after the store has refused a result some number of times.
// The jitter lets one of several workers get a whole result in.
func (l *Link) backoff(refusals int) time.Duration {
	const maxDoublings = 5
	longest := l.firstBackoff << min(refusals-1, maxDoublings)
	return longest/2 + rand.N(longest/2)
}

// report sends a failure to a batch, and says whether the batch is there to hear it.
func (l *Link) report(ctx context.Context, batchID string, failure failureReport) bool {
	data, err := json.Marshal(failure)
	if err == nil {
		ctx, cancel := l.within(ctx, requestTimeout)
		defer cancel()
		_, err = l.conn.RequestWithContext(ctx, donePrefix+batchID, data)
	}
	return err == nil
}

// onDone takes a worker's word that a job is over. It runs on the connection's goroutine.
func (d *dispatcher) onDone(m *nats.Msg) {
	var failure failureReport
	if json.Unmarshal(m.Data, &failure) == nil {
		select {
		case d.reports <- failure:
		default: // the worker, or the next one to have the job, will report again
		}
		_ = m.Respond(nil) // without which the worker gives the job back
	}
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// readReports acts on the failures that workers have reported since it was last called. progressed says
// whether a result has arrived in that time, and so made room.
func (d *dispatcher) readReports(ctx context.Context, progressed bool) error {
	if progressed {
		clear(d.refusals)
	}
	for range len(d.reports) {
		var err error
		switch failure := <-d.reports; {
		case !d.awaits(failure.Seed):
		case failure.Refused == 0:
			d.note(fmt.Sprintf("a worker couldn't deliver seed %d: %.300q", failure.Seed, failure.Cause))
			err = d.countFailure(ctx, failure.Seed, fmt.Sprintf("its worker couldn't deliver it: %.300q", failure.Cause))
		case !progressed:
			err = d.countRefusal(ctx, failure)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// countFailure gives a seed up if this keeps happening. Until then its job is sent again.
func (d *dispatcher) countFailure(ctx context.Context, seed int64, what string) error {
	if d.failures[seed]++; d.failures[seed] < maxTries {
		return nil
	}
	if err := d.run.Accept(ctx, batch.Failure(seed, batch.GivenUp, fmt.Sprintf("%d times %s", maxTries, what))); err != nil {
		return fatalError{err}
	}
	return d.forget(ctx, seed)
}

func (d *dispatcher) countRefusal(ctx context.Context, failure failureReport) error {
	if d.refusals[failure.Seed]++; d.refusals[failure.Seed] < maxRefusals {
		return nil
	}
	// The server's own records take up to a tenth more.
	grown, err := d.bucket.grow(ctx, (int64(len(d.order))+min(failure.Refused, maxObjectBytes))*11/10)
	if grown {
		clear(d.refusals)
		return nil
	} else if isInterruption(err) {
		return err
	}
	return d.noRoom(ctx, fmt.Sprintf("the result of seed %d", failure.Seed), failure.Refused, failure.Cause)
}

// noRoom returns the error that stops a batch whose store is too small. The bucket holds no result, and
// is deleted, so that the next run's is sized by the limits that hold then.
func (d *dispatcher) noRoom(ctx context.Context, what string, size int64, cause string) error {
	_ = d.bucket.delete(ctx) // or the next run uses it
	return fatalError{fmt.Errorf("%s: the server's store has no room for %s, of %.1f MB (%.200q); %s", d.server, what, float64(size)/1e6, cause, storageAdvice)}
}
