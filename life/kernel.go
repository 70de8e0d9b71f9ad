package life

import (
	"hash/maphash"
	"unsafe"
)

// Cells are packed 64 to a word, the leftmost in the lowest bit, and a turn is worked out for a whole
// word at once by adders built from bitwise operations. Each row is first summed horizontally; three such
// sums, one above another, then give the total of every cell's 3×3 square.

const (
	wordShift = 6
	wordBits  = 1 << wordShift
	wordMask  = wordBits - 1
)

// A rowSum holds 64 numbers from 0 to 3, as their low and high bits.
type rowSum struct{ ones, twos uint64 }

func add3(a, b, c uint64) rowSum {
	ab := a ^ b
	return rowSum{ab ^ c, a&b | ab&c}
}

// sumAcross counts each cell of a word together with the two beside it.
func sumAcross(west, word, east uint64) rowSum {
	return add3(word<<1|west>>wordMask, word, word>>1|east<<wordMask)
}

// plainSumInner sums the words of a row between its first and its last.
func plainSumInner(out []rowSum, row []uint64) {
	west, word := row[0], row[1]
	for i, east := range row[2:][:len(out)] {
		out[i] = sumAcross(west, word, east)
		west, word = word, east
	}
}

// step writes the next state of each word of cells to next, given the row sums of the words
// above it, of itself and of those below it.
func (r Rule) step(next, cells []uint64, above, middle, below []rowSum) {
	if r == (Rule{}) {
		stepConway(next, cells, above, middle, below)
	} else {
		r.stepAnyRule(next, cells, above, middle, below)
	}
}

// plainStepConway is stepAnyRule for B3/S23: a cell lives if its square totals 3, or 4 with itself among them.
func plainStepConway(next, cells []uint64, above, middle, below []rowSum) {
	cells, above, middle, below = cells[:len(next)], above[:len(next)], middle[:len(next)], below[:len(next)]
	for i := range next {
		low := add3(above[i].ones, middle[i].ones, below[i].ones)
		high := add3(above[i].twos, middle[i].twos, below[i].twos)
		twos, fours := low.twos^high.ones, low.twos&high.ones^high.twos
		next[i] = (twos ^ fours) & (low.ones ^ fours) & (low.ones | cells[i])
	}
}

// stepAnyRule picks each cell's next state from a table, by the bits of its square's total.
func (r Rule) stepAnyRule(next, cells []uint64, above, middle, below []rowSum) {
	// For each total: all ones if an empty cell is born, and all ones if a live cell's next state differs from that.
	var born, differs [10]uint64
	for total := range born {
		born[total] = -uint64(r.birth() >> total & 1)
		differs[total] = born[total] ^ -uint64(r.survival()<<1>>total&1)
	}
	pick := func(bit, ifClear, ifSet uint64) uint64 { return ifClear ^ bit&(ifClear^ifSet) }
	cells, above, middle, below = cells[:len(next)], above[:len(next)], middle[:len(next)], below[:len(next)]
	for i := range next {
		low := add3(above[i].ones, middle[i].ones, below[i].ones)
		high := add3(above[i].twos, middle[i].twos, below[i].twos)
		carry := low.twos & high.ones
		twos, fours, eights := low.twos^high.ones, carry^high.twos, carry&high.twos
		alive := cells[i]
		pair := func(total int) uint64 {
			return pick(low.ones, born[total]^alive&differs[total], born[total+1]^alive&differs[total+1])
		}
		next[i] = pick(eights, pick(fours, pick(twos, pair(0), pair(2)), pick(twos, pair(4), pair(6))), pair(8))
	}
}

// hashWords hashes words in place, since a copy would cost more than the hashing.
func hashWords(words []uint64) uint64 {
	return maphash.Bytes(hashSeed, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*wordBits/8))
}

// hashSeed keys the fingerprints of all worlds, so that the zero Grid and the zero Plane have one too.
var hashSeed = maphash.MakeSeed()
