package queue

import (
	"context"
	"errors"
	"slices"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/puttscape/puttscape/internal/base/folder"
)

// clusterReplicas is the fewest replicas that keep a quorum when one server is lost.
const clusterReplicas = 3

// The storage that is reserved, in bytes, where an account requires each stream to have a limit.
const (
	queueReserve  = 1 << 20 // some thousands of jobs
	bucketReserve = 256 << 20
	minReserve    = 64 << 10
)

// join returns the queue and a build's consumer. It makes them only if they are missing, so what an
// operator sets, such as replicas or a longer lease, stands.
func (l *Link) join(ctx context.Context, build string) (jetstream.Stream, jetstream.Consumer, error) {
	ctx, cancel := l.within(ctx, requestTimeout)
	defer cancel()
	stream, err := l.ensureStream(ctx, streamName, clusterReplicas, queueReserve, func(replicas int, maxBytes int64) error {
		_, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{jobsPrefix + ">"}, Retention: jetstream.WorkQueuePolicy, MaxAge: retention,
			Replicas: replicas, MaxBytes: maxBytes, Discard: jetstream.DiscardNew,
		})
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	name := "workers-" + folder.Tag([]byte(build))
	consumer, err := stream.Consumer(ctx, name)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		const maxWorkerCores = 1 << 16
		config := jetstream.ConsumerConfig{
			Durable: name, Description: "puttscape " + build, FilterSubject: buildSubject(build) + ".>",
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxAckPending: maxWorkerCores, MaxWaiting: maxWorkerCores,
			InactiveThreshold: retention,
		}
		if consumer, err = stream.CreateConsumer(ctx, config); hasCode(err, codeMaxAckPendingLimit) {
			config.MaxAckPending = 0 // the server then chooses, within the account's limit
			consumer, err = stream.CreateConsumer(ctx, config)
		}
	}
	if errors.Is(err, jetstream.ErrConsumerExists) { // another client made it meanwhile, and its settings differ
		consumer, err = stream.Consumer(ctx, name)
	}
	return stream, consumer, err
}

// ensureStream returns a stream, and calls create if it is missing. A client can't see a server's
// limits or count its peers, so it asks for what it wants and then for less: one replica, and where the
// account requires a limit, less than reserve.
func (l *Link) ensureStream(ctx context.Context, name string, replicas int, reserve int64, create func(replicas int, maxBytes int64) error) (jetstream.Stream, error) {
	stream, err := l.js.Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	tooMuch := func(err error) bool { return isFull(err) || hasCode(err, codeNoPeers) }
	for _, replicas := range slices.Compact([]int{replicas, 1}) {
		if err = create(replicas, 0); hasCode(err, codeMaxBytesRequired) {
			for size := reserve; size >= minReserve; size /= 2 {
				if err = create(replicas, size); !tooMuch(err) {
					break
				}
			}
		}
		if !tooMuch(err) && !hasCode(err, codeNotClustered, codeNoTier) {
			break
		}
	}
	// Another client may have made it meanwhile, and so be the reason for a refusal.
	stream, missing := l.js.Stream(ctx, name)
	if missing != nil && err != nil {
		return nil, err
	}
	return stream, missing
}
