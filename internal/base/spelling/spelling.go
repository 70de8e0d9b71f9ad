// Package spelling helps to word messages: plurals, and the known word that a mistyped one was most
// likely meant to be.
package spelling

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest is how many letters of a word are compared. No known word is longer.
const longest = 64

// Nearest returns the known word with the least edit distance from word, and whether it is near enough
// to be a likely typo. Case, and the difference between - and _, are ignored. The first wins a tie.
func Nearest(word string, known []string) (nearest string, likely bool) {
	w, least := fold(word), 0
	for i, candidate := range known {
		k := fold(candidate)
		d := distance(w, k)
		// A word that is cut short or runs on is near, however many letters differ.
		part := min(len(w), len(k)) >= 3 && (strings.Contains(string(k), string(w)) || strings.Contains(string(w), string(k)))
		if part {
			d = min(d, 2)
		}
		if i == 0 || d < least {
			nearest, least = candidate, d
			likely = part || d <= max(1, min(len(w), len(k))/3)
		}
	}
	return nearest, likely
}

func fold(word string) []rune {
	r := []rune(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(word)))
	return r[:min(len(r), longest)]
}

// distance is the Levenshtein distance, except that one transposition of adjacent letters, the
// commonest typo, counts as one edit and not two.
func distance(typed, known []rune) int {
	least := levenshtein.ComputeDistance(string(typed), string(known))
	for i := 1; i < len(typed); i++ {
		swapped := slices.Clone(typed)
		slices.Reverse(swapped[i-1 : i+1])
		least = min(least, 1+levenshtein.ComputeDistance(string(swapped), string(known)))
	}
	return least
}
