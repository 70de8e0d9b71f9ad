package course

import (
	"strings"
	"testing"
)

func TestAFaultyStreamIsNamedWithItsCause(t *testing.T) {
	const good = "[[stream]]\nline = [[0, 0], [0, 0], [9, 2]]\n"
	if faults := faultsOf(good); faults != "" {
		t.Error(faults)
	}
	for text, want := range map[string]string{
		"[[stream]]\nwidth = 1":                                "needs a line",
		"[[stream]]\nline = [[1, 2]]":                          "from 2 to 1000 points",
		"[[stream]]\nline = [[1, 2], [3]]":                     "point 2 must be two numbers",
		"[[stream]]\nline = [[1, 2], [1, 2]]":                  "is 0 m long",
		"[[stream]]\nline = [[0, 0], [1e7, 0]]":                "coordinates are in metres",
		"[[stream]]\nline = [[0, 0], [9, 0], [3, 0.1]]":        "doubles back at point 2",
		"[[stream]]\nline = [[0, 0], [9, 0], [9, 5], [4, -3]]": "crosses itself after points 1 and 3",
		good + "width = 0.1":                                   "from 0.5 to 8 m",
		"[terrain]\nstreams = -1":                              "from 0 to 20",
		strings.Repeat(good, 21):                               "limit of 20 streams",
	} {
		if got := faultsOf(text); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %q, want %q", text, got, want)
		}
	}
}
