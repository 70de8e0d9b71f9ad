package queue

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The codes of JetStream's errors that the client library has no names for.
const (
	codeAccountFull        jetstream.ErrorCode = 10002
	codeNoPeers            jetstream.ErrorCode = 10005
	codeClusterUnavailable jetstream.ErrorCode = 10008
	codeServerFull         jetstream.ErrorCode = 10023
	codeCannotReserve      jetstream.ErrorCode = 10047
	codeNotClustered       jetstream.ErrorCode = 10074
	codeStoreFailed        jetstream.ErrorCode = 10077 // as when a stream reaches its max_bytes
	codeMaxBytesRequired   jetstream.ErrorCode = 10113
	codeStreamOffline      jetstream.ErrorCode = 10118
	codeNoTier             jetstream.ErrorCode = 10120 // the account may not have this many replicas
	codeMaxAckPendingLimit jetstream.ErrorCode = 10121
	codeMaxBytesLimit      jetstream.ErrorCode = 10122
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	e, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, e.ErrorCode)
}

// isFull reports whether the server refused something for want of storage.
func isFull(err error) bool {
	return hasCode(err, codeAccountFull, codeServerFull, codeCannotReserve, codeStoreFailed, codeMaxBytesLimit)
}

// isInterruption reports whether a request got no real answer, as when the connection breaks or a
// cluster is electing a leader.
func isInterruption(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) ||
		errors.Is(err, nats.ErrReconnectBufExceeded) || hasCode(err, codeClusterUnavailable)
}

const storageAdvice = "raise the server's max_file_store or the account's limits, or remove streams that you don't need"

// explain words an error of the server's for a user.
func (l *Link) explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("%s: no NATS server answers there; start one with nats-server -js", l.server)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, nats.ErrNoResponders):
		return fmt.Errorf("%s: JetStream doesn't answer; start the server with nats-server -js", l.server)
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%s: the server refuses these credentials; give them in the URL, or with --creds or --nkey", l.server)
	case errors.As(err, new(*url.Error)): // whose text would quote the password
		return fmt.Errorf("%s: this is not a URL such as nats://host:4222; escape any odd character in a password", l.server)
	case errors.Is(err, nats.ErrMaxPayload):
		return fmt.Errorf("%s: the server's max_payload of %d bytes is too small; raise it to 4096 or more", l.server, l.conn.MaxPayload())
	case isFull(err):
		return fmt.Errorf("%s: the server's store is full (%w); %s", l.server, err, storageAdvice)
	case hasCode(err, codeClusterUnavailable, codeStreamOffline):
		return fmt.Errorf("%s: too few of the cluster's servers are running (%w); start those that have stopped", l.server, err)
	}
	return fmt.Errorf("%s: %w", l.server, err)
}
