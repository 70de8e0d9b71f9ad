package spelling

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	known := []string{"seed", "size", "spacing", "step_free", "feature_size", "theme", "centre"}
	for word, want := range map[string]string{
		"sede": "seed", "SIZE": "size", "spaceing": "spacing", "step-free": "step_free", "stepfree": "step_free",
		"szie": "size", "spcaimg": "spacing", "feature": "feature_size", "center": "centre", "them": "theme",
		"banana": "", "": "", "x": "", strings.Repeat("é", 1000): "",
	} {
		if got, likely := Nearest(word, known); likely != (want != "") || likely && got != want {
			t.Errorf("Nearest(%.20q) = %q, %v; want %q", word, got, likely, want)
		}
	}
}
