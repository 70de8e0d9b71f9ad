package queue

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/batch"
)

const (
	streamName = "PUTTSCAPE"
	jobsPrefix = "puttscape.jobs." // then the version's tag, the batch and the seed
	donePrefix = "puttscape.done." // then the batch: a hint that a result is there
	// callSubject is where each running batch says its version, once a beat. Every version must read it.
	callSubject  = "puttscape.calls"
	bucketPrefix = "puttscape-" // then the batch
	orderName    = "order"

	beat = time.Second
	// lease is how long a job may go without word from its worker, who sends it every beat.
	lease     = 15 * time.Second
	mostTries = 4
	// shelfLife is how long the server keeps the jobs and results of a batch that never returns.
	shelfLife      = 7 * 24 * time.Hour
	requestTimeout = 15 * time.Second
	maxObjectBytes = 4 << 30
)

// A ticket is a job on the queue.
type ticket struct {
	Batch string `json:"batch"`
	batch.Job
}

func versionSubject(build string) string { return jobsPrefix + folder.Tag([]byte(build)) }

// join returns the queue and a version's consumer. It makes them only if they are missing, so what
// an operator sets, such as replicas or a longer lease, stands.
func (l *Link) join(ctx context.Context, build string) (jetstream.Stream, jetstream.Consumer, error) {
	ctx, cancel := l.within(ctx, requestTimeout)
	defer cancel()
	stream, err := l.js.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{jobsPrefix + ">"}, Retention: jetstream.WorkQueuePolicy, MaxAge: shelfLife,
		})
	}
	if err != nil {
		return nil, nil, err
	}
	name := "workers-" + folder.Tag([]byte(build))
	consumer, err := stream.Consumer(ctx, name)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		const mostWorkerCores = 1 << 16
		consumer, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: name, Description: "puttscape " + build, FilterSubject: versionSubject(build) + ".>",
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxAckPending: mostWorkerCores, MaxWaiting: mostWorkerCores,
			InactiveThreshold: shelfLife,
		})
	}
	return stream, consumer, err
}

// transferTime is ample for some bytes over a slow line.
func transferTime(size uint64) time.Duration {
	const slowest = 50_000 // bytes a second
	return requestTimeout + time.Duration(size/slowest)*time.Second
}

func (l *Link) upload(ctx context.Context, bucket jetstream.ObjectStore, name string, data []byte) error {
	ctx, cancel := l.within(ctx, transferTime(uint64(len(data))))
	defer cancel()
	_, err := bucket.PutBytes(ctx, name, data)
	return err
}

// download returns an object, whose checksum the client has checked.
func (l *Link) download(ctx context.Context, bucket jetstream.ObjectStore, info *jetstream.ObjectInfo) ([]byte, error) {
	if info.Size > maxObjectBytes {
		return nil, fmt.Errorf("%d bytes are past the limit of %d", info.Size, uint64(maxObjectBytes))
	}
	ctx, cancel := l.within(ctx, transferTime(info.Size))
	defer cancel()
	var data []byte
	finished := make(chan error, 1)
	go func() { // since the client's read heeds a deadline, but not a cancellation
		var err error
		data, err = bucket.GetBytes(ctx, info.Name)
		finished <- err
	}()
	select {
	case err := <-finished:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// A parcel is a result on its way. Its record is JSON, which unlike gob keeps the sign of a zero.
type parcel struct {
	Record, Thumbnail []byte
	Files             map[string][]byte
}

func pack(result batch.Result) ([]byte, error) {
	record, err := json.Marshal(result.Record)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = gob.NewEncoder(&data).Encode(parcel{record, result.Thumbnail, result.Files})
	return data.Bytes(), err
}

func unpack(data []byte) (result batch.Result, err error) {
	var p parcel
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&p); err != nil {
		return result, err
	}
	result.Files, result.Thumbnail = p.Files, p.Thumbnail
	err = json.Unmarshal(p.Record, &result.Record)
	return result, err
}
