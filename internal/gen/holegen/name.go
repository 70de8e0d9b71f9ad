package holegen

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// nouns returns what a hole could be called, in groups from the most fitting down: its landmark's
// nouns, its moving obstacle's, and its families'.
func (b brief) nouns(o Options) (groups [][]string) {
	if kind, err := o.Theme.Landmark(o.Slots[b.slot].Landmark); err == nil {
		groups = append(groups, kind.Nouns)
	}
	if m, ok := moverOf(b.obstacle); ok {
		groups = append(groups, m.names)
	}
	if groups = append(groups, b.main.names); b.partner != nil {
		groups = append(groups, b.partner.names)
	}
	return groups
}

// A namer hands out names that differ from each other, and from those that the course has already.
type namer struct {
	first []string // the words that go before a noun
	start int      // picks among the nouns of a group
	taken map[string]bool
	uses  map[string]int // of each noun
	given []string       // the names that the course has, in lower case and between spaces
}

// nameAll returns a name for each hole, and uses no word twice while there are others.
func nameAll(list []brief, o Options, random *rand.Rand) []string {
	n := namer{first: slices.Clone(o.Theme.Words.Hole), taken: map[string]bool{}, uses: map[string]int{}}
	random.Shuffle(len(n.first), func(i, j int) { n.first[i], n.first[j] = n.first[j], n.first[i] })
	n.start = random.IntN(len(n.first))
	for _, s := range o.Slots {
		n.reserve(s.Name)
	}
	// Landmarks have the first pick of the nouns.
	names := make([]string, len(list))
	for _, withLandmark := range [...]bool{true, false} {
		for i, b := range list {
			switch s := o.Slots[b.slot]; {
			case s.Name != "":
				names[i] = s.Name
			case (s.Landmark != "") == withLandmark:
				names[i] = n.name(i, n.noun(b.nouns(o)))
			}
		}
	}
	return names
}

// reserve keeps a name that the course has already from being handed out.
func (n *namer) reserve(name string) {
	if name = strings.ToLower(strings.Join(strings.Fields(name), " ")); name != "" {
		n.taken[name], n.given = true, append(n.given, " "+name+" ")
	}
}

// noun returns the first of the nouns that have been used least.
func (n *namer) noun(groups [][]string) (best string) {
	least := 0
	for _, nouns := range groups {
		for i := range nouns {
			noun := nouns[(n.start+i)%len(nouns)]
			uses := n.uses[noun]
			if word := " " + strings.ToLower(noun) + " "; slices.ContainsFunc(n.given, func(name string) bool { return strings.Contains(name, word) }) {
				uses++
			}
			if best == "" || uses < least {
				best, least = noun, uses
			}
		}
	}
	n.uses[best]++
	return best
}

// name puts a word before a noun, starting from word i, and a number after it if all the words are taken.
func (n *namer) name(i int, noun string) string {
	for k := 0; ; k++ {
		name := n.first[(i+k)%len(n.first)] + " " + noun
		if k >= len(n.first) {
			name += " " + strconv.Itoa(1+k/len(n.first))
		}
		if key := strings.ToLower(name); !n.taken[key] {
			n.taken[key] = true
			return name
		}
	}
}

// plainNouns are true of any hole.
func plainNouns() []string { return []string{"Green", "Lane", "Way", "Walk", "Putt"} }

// parted returns the index of the word that a made-up name starts with, and its noun. The index is -1 for any other name.
func parted(name string, words []string, known func(noun string) bool) (first int, noun string) {
	unnumbered := strings.TrimRight(name, " 0123456789")
	for i, word := range words {
		if noun, found := strings.CutPrefix(unnumbered, word+" "); found && known(noun) {
			return i, noun
		}
	}
	return -1, ""
}

// renamed returns a name that is none of those taken, with one of some nouns, and if it can, with word first.
func renamed(words []string, first int, nouns [][]string, taken []string) string {
	n := namer{first: words, taken: map[string]bool{}, uses: map[string]int{}}
	for _, other := range taken {
		n.reserve(other)
	}
	return n.name(first, n.noun(nouns))
}

// NameWithout returns the name of a hole that has lost its landmark. One that was made up of one of some words
// and a noun of that kind gets a noun that is true of any hole, and differs from those that are taken. Any other stays.
func NameWithout(kind landmark.Kind, name string, words, taken []string) string {
	first, _ := parted(name, words, func(noun string) bool { return slices.Contains(kind.Nouns, noun) })
	if first < 0 {
		return name
	}
	return renamed(words, first, [][]string{plainNouns()}, taken)
}

// FamilyByName returns the family that a hole's made-up name tells of, or "".
func FamilyByName(name string, words []string) string {
	for _, f := range families() {
		if first, _ := parted(name, words, func(noun string) bool { return slices.Contains(f.names, noun) }); first >= 0 {
			return f.name
		}
	}
	return ""
}

// trueNouns returns what a finished hole with some landmark could be called, in groups from the most fitting down.
func trueNouns(h site.Hole, l *site.Landmark) (groups [][]string) {
	if l != nil {
		groups = append(groups, l.Entry().Nouns)
	}
	for _, o := range h.Objects {
		if m, ok := moverOf(o.Kind); ok {
			groups = append(groups, m.names)
		}
	}
	surfaces := holeshape.Surfaces(h.Hole)
	for _, name := range h.Families {
		f, known := familyNamed(name)
		dry := (name == "bridge" || name == "island-green") && surfaces[hole.Water]+surfaces[hole.Pit] == 0
		if bare := name == "pinball" && len(h.Objects) == 0; known && !dry && !bare {
			groups = append(groups, f.names)
		}
	}
	return append(groups, plainNouns())
}

// TrueName returns the name of a hole that has changed, and has a landmark or nil. It keeps its own, unless that is made up
// of one of some words and a noun that is no longer true. A hole with none gets one. No new name is among those taken.
func TrueName(h site.Hole, l *site.Landmark, words, taken []string) string {
	var claims []string
	for _, f := range families() {
		claims = append(claims, f.names...)
	}
	for _, m := range movers() {
		claims = append(claims, m.names...)
	}
	for _, kind := range landmark.Kinds() {
		claims = append(claims, kind.Nouns...)
	}
	nouns := trueNouns(h, l)
	first, noun := parted(h.Name, words, func(noun string) bool { return slices.Contains(claims, noun) })
	if h.Name == "" {
		first = max(slices.IndexFunc(words, func(word string) bool {
			return !slices.ContainsFunc(taken, func(name string) bool { return strings.HasPrefix(name, word+" ") })
		}), 0)
	} else if first < 0 || slices.Contains(slices.Concat(nouns...), noun) {
		return h.Name
	}
	return renamed(words, first, nouns, taken)
}
