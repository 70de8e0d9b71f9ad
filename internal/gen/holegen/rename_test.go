package holegen

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/site/landmark"
)

func TestOnlyAMadeUpNameGoesWithItsLandmark(t *testing.T) {
	mill, _ := landmark.Named("watermill")
	for was, want := range map[string]string{
		"Old Water Mill": "Old Lane", "Mad Hatter's Weir 2": "Mad Hatter's Lane", "Old Elbow": "Old Elbow", "Granny's Weir": "Granny's Weir", "Weir": "Weir",
	} {
		if got := NameWithout(mill, was, []string{"Old", "Mad Hatter's"}, []string{was, "old green"}); got != want {
			t.Errorf("%q becomes %q, want %q", was, got, want)
		}
	}
}

// The word before a noun is often a possessive, and a name should have only one.
func TestNoNounIsAPossessive(t *testing.T) {
	var nouns []string
	for _, k := range landmark.Kinds() {
		nouns = append(nouns, k.Nouns...)
	}
	for _, m := range movers() {
		nouns = append(nouns, m.names...)
	}
	for _, f := range families() {
		nouns = append(nouns, f.names...)
	}
	for _, noun := range nouns {
		if strings.ContainsAny(noun, "'’") {
			t.Errorf("%q has a possessive", noun)
		}
	}
}
