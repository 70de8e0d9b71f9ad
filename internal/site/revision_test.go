package site

import (
	"strings"
	"testing"
)

func TestTheNextLetterCountsOnAndIsNeverUsedTwice(t *testing.T) {
	for used, want := range map[string]string{
		"": "A", "A": "B", "Z": "AA", "AZ": "BA", "ZZ": "AAA", "P1": "P2", "P9": "P10", "C01": "C02", "C B": "D", "A ZZZZ": "B",
	} {
		var notes []RevisionNote
		for letter := range strings.FieldsSeq(used) {
			notes = append(notes, RevisionNote{Letter: letter})
		}
		if got := NextLetter(notes); got != want {
			t.Errorf("after %q comes %q, not %q", used, got, want)
		}
	}
}
