package game

import "testing"

func TestANameThatWouldNotShowCountsAsNone(t *testing.T) {
	for name, want := range map[string]string{"\u200b\u200d": "", " A\u200db ": "A\u200db", "?": "?"} {
		if got := cleanName(name); got != want {
			t.Errorf("cleanName(%+q) = %+q, want %+q", name, got, want)
		}
	}
}
