package site

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// A RevisionNote is an entry in a course's list of revisions.
type RevisionNote struct {
	Letter  string         `json:"letter"`
	Summary []string       `json:"summary"`
	Changes []string       `json:"changes"`
	Clouds  []geom.Polygon `json:"clouds,omitempty"`
}

// MaxLetterLength is the limit of a revision's letter, in characters.
const MaxLetterLength = 4

var revisionLetter = regexp.MustCompile(`^[A-Z0-9]+$`)

// IsRevisionLetter reports whether some text can mark a revision.
func IsRevisionLetter(text string) bool {
	return len(text) <= MaxLetterLength && revisionLetter.MatchString(text)
}

// NextLetter returns the letter that follows the last of some revisions, and that none of them has.
func NextLetter(notes []RevisionNote) (letter string) {
	if len(notes) > 0 {
		letter = notes[len(notes)-1].Letter
	}
	for {
		if letter = letterAfter(letter); !IsRevisionLetter(letter) {
			letter = "A"
		}
		if !slices.ContainsFunc(notes, func(n RevisionNote) bool { return n.Letter == letter }) {
			return letter
		}
	}
}

// letterAfter counts as a spreadsheet's columns do, or counts on a number at the end: Z, AA; P9, P10.
func letterAfter(letter string) string {
	stem := strings.TrimRight(letter, "0123456789")
	if number, err := strconv.Atoi(letter[len(stem):]); err == nil {
		next := strconv.Itoa(number + 1)
		return stem + strings.Repeat("0", max(len(letter)-len(stem)-len(next), 0)) + next
	}
	if letter == "" {
		return "A"
	}
	if rest, carries := strings.CutSuffix(letter, "Z"); carries {
		return letterAfter(rest) + "A"
	}
	return letter[:len(letter)-1] + string(letter[len(letter)-1]+1)
}

func (m *checker) revisions(notes []RevisionNote) {
	const mostNotes, mostClouds = 10000, 10000
	m.need(len(notes) <= mostNotes, "revisions", "must number at most %d, not %d", mostNotes, len(notes))
	for i, n := range notes {
		key := tomlbind.Item("revisions", i)
		m.need(IsRevisionLetter(n.Letter), key+".letter", "must be up to %d capital letters and digits", MaxLetterLength)
		m.need(len(n.Clouds) <= mostClouds && !slices.ContainsFunc(n.Clouds, func(p geom.Polygon) bool { return len(p) < 3 }),
			key+".clouds", "must be up to %d outlines, of three corners or more", mostClouds)
	}
}
