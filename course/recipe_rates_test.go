package course

import (
	"strings"
	"testing"
)

func TestARateMustBeForSomethingThatACourseCanHave(t *testing.T) {
	for text, want := range map[string]string{
		"[rates]\nturf = 1\ntrees = 2.5\nsaguaro = 3\nwindmill = 0\nbench = 4":      "",
		"[rates]\nold_ship = 1\n[[place]]\nmodel = 'Old Ship.glb'\nat = [1.0, 2.0]": "",
		"[rates]\nturf = 1\nhandrial = 2":                                           `3:12: rates.handrial: there is no such item; did you mean "handrails"?`,
		"[rates]\nwall-faces = 2":                                                   `did you mean "wall_faces"?`,
		"[rates]\nsupervision = 2":                                                  "as in the column item of quantities.csv",
		"[rates]\ncut = -1":                                                         "rates.cut: must be from 0 to",
		"[rates]\ncut = nan":                                                        "rates.cut: must be a finite number",
		"[rates]\ncut = '£4'":                                                       "rates.cut: must be a number",
	} {
		if got := faultsOf(text); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
