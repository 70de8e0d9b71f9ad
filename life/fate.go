package life

import (
	"fmt"
)

// longestPeriod bounds what a History remembers, in turns.
const longestPeriod = 1 << 16

// A Fate is what has become of a world. The zero Fate means that it has not yet repeated itself.
type Fate struct {
	Period  int  // turns between repeats: 1 for a still life or an extinct world, more for an oscillator
	Since   int  // the first generation that belongs to the cycle
	Extinct bool // nothing lives, and nothing will
}

// String describes the fate in a few words.
func (f Fate) String() string {
	switch {
	case f.Extinct:
		return fmt.Sprintf("extinct since turn %d", f.Since)
	case f.Period == 1:
		return fmt.Sprintf("a still life since turn %d", f.Since)
	case f.Period > 1:
		return fmt.Sprintf("oscillating with period %d since turn %d", f.Period, f.Since)
	}
	return "still changing"
}

// wholePeriods returns the most turns, up to a limit, after which the world is as it is now.
func (f Fate) wholePeriods(r Rule, limit int) int {
	if f.Period == 0 {
		return 0
	}
	period := f.Period
	if r.strobes() {
		period *= 2 // a B0 plane's background has period 2
	}
	return limit - limit%period
}

// A History detects extinction, still lifes, and oscillation with a period of up to 65,536 turns. It
// keeps a 64-bit hash of each turn in that span. The zero History is ready to use.
type History struct {
	seen  map[uint64]int // the generation of each hash
	order []uint64       // a ring of the same hashes, so that the oldest can be forgotten
	turns int
	fate  Fate
}

// Observe records the world's present turn, and returns its fate as far as it is known. Call it once
// on every turn, and start a new History after setting a cell.
func (h *History) Observe(w World) Fate {
	if h.fate.Period > 0 || absent(w) {
		return h.fate
	}
	hash, empty := w.fingerprint()
	if empty && !w.Rule().Next(false, 0) {
		h.fate = Fate{Period: 1, Since: w.Generation(), Extinct: true}
	} else if since, ok := h.seen[hash]; ok {
		period := w.Generation() - since
		h.fate = Fate{Period: period, Since: since, Extinct: empty && period == 1}
	} else {
		h.remember(hash, w.Generation())
	}
	return h.fate
}

func (h *History) remember(hash uint64, generation int) {
	if h.seen == nil {
		h.seen = map[uint64]int{}
	}
	if len(h.order) < longestPeriod {
		h.order = append(h.order, hash)
	} else {
		oldest := &h.order[h.turns%longestPeriod]
		delete(h.seen, *oldest)
		*oldest = hash
	}
	h.seen[hash] = generation
	h.turns++
}
