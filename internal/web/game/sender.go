package game

import "slices"

// maxSenders bounds the memory of pages. It is several times as many as can be connected at once.
const maxSenders = 256

// A sender is one load of a page, across all the sockets that it opens. It numbers its commands and
// sends each again after a reconnection until it is acknowledged, so the hub must drop duplicates.
type sender struct {
	who  visitor
	id   string
	last int // the sequence number of the latest command handled
}

// senderFor returns the sender with an ID, or a new one. The least recently connected is forgotten first.
func (h *hub) senderFor(who visitor, id string) *sender {
	s := &sender{who: who, id: id}
	if id == "" {
		return s
	}
	if i := slices.IndexFunc(h.senders, func(other *sender) bool { return other.who == who && other.id == id }); i >= 0 {
		s = h.senders[i]
		h.senders = slices.Delete(h.senders, i, i+1)
	} else if len(h.senders) == maxSenders {
		h.senders = slices.Delete(h.senders, 0, 1)
	}
	h.senders = append(h.senders, s)
	return s
}

// accept records a sequence number, and reports whether it is new. A command without one always is.
func (s *sender) accept(seq int) bool {
	isNew := seq == 0 || seq > s.last
	s.last = max(s.last, seq)
	return isNew
}
