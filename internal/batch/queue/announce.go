package queue

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/puttscape/puttscape/internal/batch"
)

// announce gives the batch's build to all workers, so that those of another know why they have no work.
func (d *dispatcher) announce(ctx context.Context) {
	const maxNotes = 10
	inbox, noted := d.conn.NewInbox(), map[string]bool{}
	answers, err := d.conn.Subscribe(inbox, func(m *nats.Msg) {
		if build := string(m.Data); build != "" && !noted[build] && len(noted) < maxNotes {
			noted[build] = true
			d.note("a worker was turned away: " + mismatch(d.run.Order.Build, build))
		}
	})
	if err != nil {
		return
	}
	defer answers.Unsubscribe() //nolint:errcheck // it ends with the connection anyway
	for ctx.Err() == nil {
		_ = d.conn.PublishRequest(announceSubject, inbox, []byte(d.run.Order.Build)) // another follows
		_ = sleep(ctx, heartbeat)
	}
}

// onAnnouncement turns the worker away if it is idle, and hears only from batches of another build.
func (s *workerState) onAnnouncement(m *nats.Msg) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if build := string(m.Data); build == s.Build {
		s.lastOwnBuild = time.Now()
	} else if s.rejectedBy == "" && s.busy == 0 && min(time.Since(s.lastOwnBuild), time.Since(s.lastJob)) > 3*heartbeat {
		s.rejectedBy = build
		_ = m.Respond([]byte(s.Build)) // only so that the batch can say so
	}
}

// mismatch says why a worker can't serve a batch, and what to do about it.
func mismatch(batchBuild, workerBuild string) string {
	both := fmt.Sprintf("the batch is of version %.100q, and the worker of %.100q", batchBuild, workerBuild)
	if batch.SameSource(batchBuild, workerBuild) {
		return both + ". They round differently, as a build that fuses multiply-adds does (plain arm64, or GOAMD64=v3), " +
			"so one seed would give two courses. Run the program from a release archive on both"
	}
	return both + ". They could make different courses from one seed, so run the same puttscape on both"
}
