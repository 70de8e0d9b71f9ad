package life

import (
	"hash/maphash"
	"unsafe"
)

// Cells are packed 64 to a word, the leftmost in the lowest bit, and a turn is worked out for a whole
// word at once by adders built from bitwise operations. Each row is first summed sideways; three such
// sums, one over another, then give the total of every cell's 3×3 square.

const (
	wordShift = 6
	wordBits  = 1 << wordShift
	wordMask  = wordBits - 1
)

// A tally holds 64 numbers from 0 to 3, as their low and high bits.
type tally struct{ ones, twos uint64 }

func add3(a, b, c uint64) tally {
	ab := a ^ b
	return tally{ab ^ c, a&b | ab&c}
}

// sideways counts each cell of a word together with the two beside it.
func sideways(west, word, east uint64) tally {
	return add3(word<<1|west>>wordMask, word, word>>1|east<<wordMask)
}

// plainSidewaysInner tallies the words of a row between its first and its last.
func plainSidewaysInner(out []tally, row []uint64) {
	west, word := row[0], row[1]
	for i, east := range row[2:][:len(out)] {
		out[i] = sideways(west, word, east)
		west, word = word, east
	}
}

// turn writes the next state of each word of cells to next, given the sideways tallies of the words
// over it, of itself and of those under it.
func (r Rule) turn(next, cells []uint64, over, level, under []tally) {
	if r == (Rule{}) {
		conwayTurn(next, cells, over, level, under)
	} else {
		r.anyTurn(next, cells, over, level, under)
	}
}

// plainConwayTurn is anyTurn for B3/S23: a cell lives if its square totals 3, or 4 with itself among them.
func plainConwayTurn(next, cells []uint64, over, level, under []tally) {
	cells, over, level, under = cells[:len(next)], over[:len(next)], level[:len(next)], under[:len(next)]
	for i := range next {
		low := add3(over[i].ones, level[i].ones, under[i].ones)
		high := add3(over[i].twos, level[i].twos, under[i].twos)
		twos, fours := low.twos^high.ones, low.twos&high.ones^high.twos
		next[i] = (twos ^ fours) & (low.ones ^ fours) & (low.ones | cells[i])
	}
}

// anyTurn picks each cell's next state from a table, by the bits of its square's total.
func (r Rule) anyTurn(next, cells []uint64, over, level, under []tally) {
	// For each total: all ones if an empty cell is born, and all ones if a live cell fares otherwise.
	var born, differs [10]uint64
	for total := range born {
		born[total] = -uint64(r.birth() >> total & 1)
		differs[total] = born[total] ^ -uint64(r.survival()<<1>>total&1)
	}
	pick := func(bit, ifClear, ifSet uint64) uint64 { return ifClear ^ bit&(ifClear^ifSet) }
	cells, over, level, under = cells[:len(next)], over[:len(next)], level[:len(next)], under[:len(next)]
	for i := range next {
		low := add3(over[i].ones, level[i].ones, under[i].ones)
		high := add3(over[i].twos, level[i].twos, under[i].twos)
		carry := low.twos & high.ones
		twos, fours, eights := low.twos^high.ones, carry^high.twos, carry&high.twos
		alive := cells[i]
		pair := func(total int) uint64 {
			return pick(low.ones, born[total]^alive&differs[total], born[total+1]^alive&differs[total+1])
		}
		next[i] = pick(eights, pick(fours, pick(twos, pair(0), pair(2)), pick(twos, pair(4), pair(6))), pair(8))
	}
}

// hashWords hashes words where they lie, since a copy would cost more than the hashing.
func hashWords(seed maphash.Seed, words []uint64) uint64 {
	return maphash.Bytes(seed, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*wordBits/8))
}
