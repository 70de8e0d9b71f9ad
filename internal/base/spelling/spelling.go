// Package spelling helps to word messages: plurals, and the known word that a mistyped one was most
// likely meant to be.
package spelling

import "strings"

// longest is how many letters of a word are compared. No known word is longer.
const longest = 64

// Nearest returns the known word that is fewest slips from word, and whether it is near enough to be
// a likely slip. Case, and the difference between - and _, count for nothing. The first wins a tie.
func Nearest(word string, known []string) (nearest string, likely bool) {
	w, least := fold(word), 0
	for i, candidate := range known {
		k := fold(candidate)
		d := slips(w, k)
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

// slips counts the letters added, dropped, changed or swapped with a neighbour to turn a into b.
func slips(a, b []rune) int {
	var d [longest + 1][longest + 1]uint8
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			if i == 0 || j == 0 {
				d[i][j] = uint8(i + j)
				continue
			}
			changed := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				changed++
			}
			d[i][j] = min(changed, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return int(d[len(a)][len(b)])
}
