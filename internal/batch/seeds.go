package batch

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxSeeds is the limit of one batch.
const maxSeeds = 1_000_000

// ErrTooManySeeds is the error for a list that is well formed, but past maxSeeds.
var ErrTooManySeeds = errors.New("past the limit of 1,000,000 seeds in a batch")

// Seeds is a set of seeds, as spans in rising order that don't touch.
type Seeds []span

type span struct{ first, last int64 }

var (
	spanText   = regexp.MustCompile(`^(-?\d+)(?:-(-?\d+))?$`)
	spacedDash = regexp.MustCompile(`(\d)\s*(?:–|\.\.|-)\s*`)
	thousands  = regexp.MustCompile(`\d,0\d\d\b`)
)

// ParseSeeds reads a list of seeds and ranges, such as "1-200,512". A seed that comes twice counts once.
func ParseSeeds(text string) (Seeds, error) {
	if thousands.MatchString(text) {
		return nil, fmt.Errorf("commas divide the list, so write the numbers of %.40q with none inside them", text)
	}
	var seeds Seeds
	for _, item := range strings.FieldsFunc(spacedDash.ReplaceAllString(text, "$1-"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		s, err := parseSpan(item)
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, s)
	}
	if seeds = seeds.Union(nil); len(seeds) == 0 {
		return nil, errors.New("the list is empty")
	} else if seeds.Len() > maxSeeds {
		return nil, fmt.Errorf("%d seeds are %w", seeds.Len(), ErrTooManySeeds)
	}
	return seeds, nil
}

func parseSpan(item string) (span, error) {
	ends := spanText.FindStringSubmatch(item)
	if ends == nil {
		return span{}, fmt.Errorf("%.40q is neither a seed nor a range such as 1-200", item)
	}
	first, errFirst := strconv.ParseInt(ends[1], 10, 64)
	last, errLast := strconv.ParseInt(cmp.Or(ends[2], ends[1]), 10, 64)
	switch {
	case errFirst != nil || errLast != nil:
		return span{}, fmt.Errorf("%.60s is too large", item)
	case last < first:
		return span{}, fmt.Errorf("%s runs backwards; write %d-%d", item, last, first)
	case uint64(last-first) >= maxSeeds:
		return span{}, fmt.Errorf("%s is %w", item, ErrTooManySeeds)
	}
	return span{first, last}, nil
}

// Append adds a seed that is greater than all the rest. As with append, use only what it returns.
func (s Seeds) Append(seed int64) Seeds { return s.extended(span{seed, seed}) }

// Union returns the seeds that are in either set.
func (s Seeds) Union(other Seeds) (union Seeds) {
	all := slices.Concat(s, other)
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	for _, next := range all {
		union = union.extended(next)
	}
	return union
}

// extended appends a span that starts no earlier than the last one does.
func (s Seeds) extended(next span) Seeds {
	if n := len(s) - 1; n >= 0 && (next.first <= s[n].last || next.first-1 == s[n].last) {
		s[n].last = max(s[n].last, next.last)
		return s
	}
	return append(s, next)
}

// Len returns how many seeds there are.
func (s Seeds) Len() (n int) {
	for _, one := range s {
		n += int(one.last-one.first) + 1
	}
	return n
}

// String formats the set as ParseSeeds reads it.
func (s Seeds) String() string {
	items := make([]string, len(s))
	for i, one := range s {
		if items[i] = strconv.FormatInt(one.first, 10); one.last != one.first {
			items[i] += "-" + strconv.FormatInt(one.last, 10)
		}
	}
	return strings.Join(items, ",")
}

// index returns how many of the seeds are less than this one, or -1 if it isn't one of them.
func (s Seeds) index(seed int64) int {
	before := 0
	for _, one := range s {
		if one.first <= seed && seed <= one.last {
			return before + int(seed-one.first)
		}
		before += int(one.last-one.first) + 1
	}
	return -1
}

// In yields a shard's seeds in rising order.
func (s Seeds) In(shard Shard) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		i := 0
		for _, one := range s {
			for k := range one.last - one.first + 1 {
				if shard.holds(i) && !yield(one.first+k) {
					return
				}
				i++
			}
		}
	}
}

// A Shard is part Number, from 1, of Count parts. Seeds are assigned to them round-robin. The
// zero value is the whole.
type Shard struct{ Number, Count int }

// ParseShard reads a shard such as "2/8".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	number, errNumber := strconv.Atoi(strings.TrimSpace(before))
	count, errCount := strconv.Atoi(strings.TrimSpace(after))
	switch {
	case errNumber != nil || errCount != nil || count < 1:
		return Shard{}, fmt.Errorf("%.40q is not a shard such as 2/8, the second of eight", text)
	case number < 1 || number > count:
		return Shard{}, fmt.Errorf("there is no shard %d; they are numbered 1 to %d", number, count)
	}
	return Shard{number, count}, nil
}

func (s Shard) holds(index int) bool {
	return index >= 0 && (s.Count == 0 || index%s.Count == s.Number-1)
}
