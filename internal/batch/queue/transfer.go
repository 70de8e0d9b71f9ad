package queue

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
)

const (
	maxChunkBytes  = 32 << 10
	maxWindow      = 64 // chunks in flight
	maxObjectBytes = 4 << 30
)

// A manifest describes an object.
type manifest struct {
	Size   int64  `json:"size"`
	Chunks int    `json:"chunks"`
	SHA256 []byte `json:"sha256"`
}

var (
	// errDamaged says that an object isn't what its manifest describes.
	errDamaged = errors.New("it is damaged")
	// errAbsent says that an object has no manifest: it is gone, or still being sent.
	errAbsent = errors.New("it is not on the server")
)

// put stores an object. If the store has no room, it takes back the part that it has sent.
func (b *bucket) put(ctx context.Context, o object, data []byte) error {
	// The server adds headers to a chunk when it passes it on, so half of max_payload is left for them.
	chunks := slices.Collect(slices.Chunk(data, int(max(1, min(maxChunkBytes, b.link.conn.MaxPayload()/2)))))
	sum := sha256.Sum256(data)
	description, err := json.Marshal(manifest{int64(len(data)), len(chunks), sum[:]})
	if err != nil {
		return err
	}
	if err := b.link.line.Acquire(ctx, 1); err != nil {
		return err
	}
	defer b.link.line.Release(1)
	err = b.transfer(ctx, len(chunks), func(ctx context.Context, n int) error {
		_, err := b.link.js.Publish(ctx, b.chunkSubject(o, n), chunks[n])
		return err
	})
	if err == nil {
		err = b.transfer(ctx, 1, func(ctx context.Context, _ int) error {
			_, err := b.link.js.Publish(ctx, b.manifestSubject(o), description)
			return err
		})
	}
	if isFull(err) {
		_ = b.remove(ctx, o) // or the batch does, once it has this seed
	}
	return err
}

// get returns an object, whose checksum it has checked.
func (b *bucket) get(ctx context.Context, o object) ([]byte, error) {
	if err := b.link.line.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer b.link.line.Release(1)
	var description []byte
	err := b.transfer(ctx, 1, func(ctx context.Context, _ int) (err error) {
		description, err = b.read(ctx, b.manifestSubject(o), errAbsent)
		return err
	})
	if err != nil {
		return nil, err
	}
	const maxChunks = 1 << 22
	var m manifest
	if json.Unmarshal(description, &m) != nil || m.Chunks < 0 || m.Chunks > maxChunks {
		return nil, fmt.Errorf("%w: its manifest can't be read", errDamaged)
	}
	chunks := make([][]byte, m.Chunks)
	var received atomic.Int64
	err = b.transfer(ctx, m.Chunks, func(ctx context.Context, n int) error {
		chunk, err := b.read(ctx, b.chunkSubject(o, n), errDamaged)
		if err != nil {
			return err
		}
		if max(m.Size, received.Add(int64(len(chunk)-len(chunks[n])))) > maxObjectBytes {
			return fmt.Errorf("%w, or past the limit of %d bytes", errDamaged, int64(maxObjectBytes))
		}
		chunks[n] = chunk
		return nil
	})
	if err != nil {
		return nil, err
	}
	data := bytes.Join(chunks, nil)
	if sum := sha256.Sum256(data); !bytes.Equal(sum[:], m.SHA256) {
		return nil, fmt.Errorf("%w: its checksum is wrong", errDamaged)
	}
	return data, nil
}

// read returns the message on a subject. Any replica may answer, and one may lag, so it asks a few
// times before it takes a message for missing.
func (b *bucket) read(ctx context.Context, subject string, ifMissing error) ([]byte, error) {
	for try := range maxTries {
		if err := sleep(ctx, time.Duration(try)*heartbeat/4); err != nil {
			return nil, err
		}
		if m, err := b.stream.GetLastMsgForSubject(ctx, subject); err == nil {
			return m.Data, nil
		} else if !errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil, err
		}
	}
	return nil, ifMissing
}

// transfer calls move for each of count chunks, a window of them at a time. The window grows only while
// that adds little delay, because a server drops a client that falls behind, and heartbeats wait behind
// the chunks. After an interruption it goes on from where it was. The caller holds the link's line.
func (b *bucket) transfer(ctx context.Context, count int, move func(ctx context.Context, n int) error) error {
	const targetDelay = heartbeat / 4
	retry, window, quickest := retrier{link: b.link}, 1, requestTimeout
	for first := 0; first < count; {
		end, start := min(first+window, count), time.Now()
		if err := b.moveAll(ctx, first, end, move); err != nil {
			if err := b.awaitRetry(ctx, &retry, err); err != nil {
				return err
			}
			window = 1
			continue
		}
		retry.reset()
		took := time.Since(start)
		if quickest = min(quickest, took); took-quickest < targetDelay {
			window = min(2*window, maxWindow)
		} else if took-quickest > 2*targetDelay {
			window = max(window/2, 1)
		}
		first = end
	}
	return nil
}

func (b *bucket) moveAll(ctx context.Context, first, end int, move func(ctx context.Context, n int) error) error {
	ctx, cancel := b.link.within(ctx, requestTimeout)
	defer cancel()
	var group errgroup.Group
	for n := first; n < end; n++ {
		group.Go(func() error { return move(ctx, n) })
	}
	return group.Wait()
}

// awaitRetry pauses after an error in a transfer, and returns an error only if the transfer must end.
func (b *bucket) awaitRetry(ctx context.Context, retry *retrier, err error) error {
	unanswered := errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrNoStreamResponse)
	if !unanswered && !isInterruption(err) && b.link.conn.IsConnected() {
		return err
	}
	if _, err := b.lookUp(ctx); errors.Is(err, errWithdrawn) {
		return err
	}
	return retry.wait(ctx, err)
}
