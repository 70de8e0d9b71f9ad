package queue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

// A bucket holds one batch's order, and its results on their way back. It is made as an object store,
// so permissions for those apply, but it has a subject for each chunk:
//
//	$O.BUCKET.C.KEY.ID.N       chunk N of an object
//	$O.BUCKET.M.KEY.ID.info    its manifest, which is written last
//
// The library's own Put and Get send a whole object at once, which a slow line can't take, and its
// Delete writes to the store, which a full one refuses.
type bucket struct {
	link   *Link
	name   string
	stream jetstream.Stream
}

// An object names an order or a result. A result's key is its seed, and its id is random, so that two
// workers with the same job don't mix their chunks.
type object struct{ key, id string }

var orderObject = object{"order", "0"}

// errWithdrawn says that a job's batch is no longer on the server.
var errWithdrawn = errors.New("the batch is over")

func bucketStream(name string) string { return "OBJ_" + name }

// ensureBucket returns a batch's bucket, which it makes if it is missing.
func (l *Link) ensureBucket(ctx context.Context, batchID string, replicas int, reserve int64) (*bucket, error) {
	ctx, cancel := l.within(ctx, requestTimeout)
	defer cancel()
	name := bucketPrefix + batchID
	stream, err := l.ensureStream(ctx, bucketStream(name), replicas, reserve, func(replicas int, maxBytes int64) error {
		_, err := l.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: name, TTL: retention, Replicas: replicas, MaxBytes: maxBytes})
		return err
	})
	if err != nil {
		return nil, err
	}
	return &bucket{l, name, stream}, nil
}

// openBucket returns a batch's bucket, or errWithdrawn. It waits out a broken connection, so that a
// restart of the server wastes no work.
func (l *Link) openBucket(ctx context.Context, batchID string) (*bucket, error) {
	b := &bucket{link: l, name: bucketPrefix + batchID}
	return b, l.persist(ctx, func() (err error) {
		b.stream, err = b.lookUp(ctx)
		return err
	})
}

func (b *bucket) lookUp(ctx context.Context) (jetstream.Stream, error) {
	ctx, cancel := b.link.within(ctx, requestTimeout)
	defer cancel()
	stream, err := b.link.js.Stream(ctx, bucketStream(b.name))
	if errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrInvalidStreamName) {
		return nil, errWithdrawn
	}
	return stream, err
}

func (b *bucket) subject(kind string, o object, last any) string {
	return fmt.Sprintf("$O.%s.%s.%s.%s.%v", b.name, kind, o.key, o.id, last)
}

func (b *bucket) chunkSubject(o object, n int) string { return b.subject("C", o, n) }
func (b *bucket) manifestSubject(o object) string     { return b.subject("M", o, "info") }

// list returns the objects whose upload is complete.
func (b *bucket) list(ctx context.Context) (objects []object, err error) {
	ctx, cancel := b.link.within(ctx, requestTimeout)
	defer cancel()
	info, err := b.stream.Info(ctx, jetstream.WithSubjectFilter(b.manifestSubject(object{"*", "*"})))
	if err != nil {
		return nil, err
	}
	for _, subject := range slices.Sorted(maps.Keys(info.State.Subjects)) {
		tokens := strings.Split(subject, ".")
		objects = append(objects, object{tokens[3], tokens[4]})
	}
	return objects, nil
}

// remove deletes an object, whole or not. With the id "*" it deletes all that have the key.
func (b *bucket) remove(ctx context.Context, o object) error {
	ctx, cancel := b.link.within(ctx, requestTimeout)
	defer cancel()
	return b.stream.Purge(ctx, jetstream.WithPurgeSubject(b.subject("*", o, "*")))
}

// grow raises the bucket's own limit to size, and reports whether there was a lower one to raise.
func (b *bucket) grow(ctx context.Context, size int64) (bool, error) {
	ctx, cancel := b.link.within(ctx, requestTimeout)
	defer cancel()
	config := b.stream.CachedInfo().Config
	if config.MaxBytes <= 0 || config.MaxBytes >= size {
		return false, nil
	}
	config.MaxBytes = size
	stream, err := b.link.js.UpdateStream(ctx, config)
	if err != nil {
		return false, err
	}
	b.stream = stream
	return true, nil
}

func (b *bucket) delete(ctx context.Context) error {
	ctx, cancel := b.link.within(ctx, requestTimeout)
	defer cancel()
	return b.link.js.DeleteObjectStore(ctx, b.name)
}
