package holegen

import (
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
