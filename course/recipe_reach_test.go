package course

import (
	"strings"
	"testing"
)

func TestPlacesFarFromTheRestAreRefusedAtOnce(t *testing.T) {
	const (
		site    = "site.size = [30, 30]\n"
		pin     = "[[pin]]\nhole = 1\ntee = [500000, 6000000]\n"
		surveys = "terrain = {heightmap = 'h.png', extent = [0, 0, 3000, 900], height_range = [0, 1]}\n"
	)
	for text, want := range map[string]string{
		pin + "[[pin]]\nhole = 2\ntee = [502000, 6000000]":                           "",
		pin + "[[pin]]\nhole = 2\ntee = [502001, 6000000]":                           "6:7: pin.tee: makes the site 2001 by 0 m, past the limit of 2000 m",
		pin + "[[pond]]\ncentre = [10, 10]\nradius = 2":                              "5:10: pond.centre: makes the site",
		"[[pond]]\ncentre = [1e308, 0]\nradius = 2":                                  "2:10: pond.centre: must be in metres",
		"[[pond]]\noutline = [[0, 0], [1e308, 0], [0, 1e308]]":                       "2:11: pond.outline: makes the site",
		site + "[[pond]]\ncentre = [9000, 9000]\nradius = 2":                         "3:10: pond.centre: reaches more than 2000 m from the site",
		site + "site.keep_clear = [[[25, 25], [2030, 25], [25, 30]]]":                "",
		site + "site.keep_clear = [[[25, 25], [2031, 25], [25, 30]]]":                "2:20: site.keep_clear: reaches more than 2000 m",
		"site.keep_clear = [[[0, 0], [9, 0], [0, 9]]]":                               "",
		"site.keep_clear = [[[0, 0], [9, 0], [0, 9]]]\n" + pin:                       "1:20: site.keep_clear: reaches",
		"site.keep_clear = [[[5e5, 0], [500009, 0], [5e5, 9]]]\nrevise.from = 'out'": "",
		surveys:        "1:42: terrain.extent: is the site, and 3000 by 900 m is past the limit of 2000 m",
		surveys + site: "",
	} {
		if got := faultsOf(text); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}
