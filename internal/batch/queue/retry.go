package queue

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
)

// A retrier decides when errors have gone on too long. Time without a connection doesn't count.
type retrier struct {
	link  *Link
	since time.Time
}

// wait pauses after an error, and returns it only if there is no use in trying again.
func (r *retrier) wait(ctx context.Context, err error) error {
	const limit = 2 * time.Minute
	if r.link.conn.IsClosed() {
		return cmp.Or(r.link.conn.LastError(), err)
	}
	if r.since.IsZero() || !r.link.conn.IsConnected() {
		r.since = time.Now()
	} else if time.Since(r.since) > limit {
		if denied := r.link.conn.LastError(); errors.Is(denied, nats.ErrPermissionViolation) {
			return denied // a request that is denied only times out
		}
		return err
	}
	return sleep(ctx, heartbeat/2)
}

func (r *retrier) reset() { r.since = time.Time{} }

// persist calls do again for as long as it is interrupted, within a retrier's limit.
func (l *Link) persist(ctx context.Context, do func() error) error {
	for retry := (retrier{link: l}); ; {
		err := do()
		if err == nil || !isInterruption(err) && l.conn.IsConnected() {
			return err
		}
		if err := retry.wait(ctx, err); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
