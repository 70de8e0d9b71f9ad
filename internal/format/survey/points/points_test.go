package points

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

var three = [][3]float64{{1455644.371, 538542.5, 681.31}, {1455429.25, 538440, -3.5}, {1455383, 538641.125, 681}}

// forms has the same three points as they are saved, with the columns that each needs.
var forms = map[string]string{
	"1455644.371 538542.5 681.31\n  1455429.25   538440 -3.5\n1455383 538641.125 681":                                                                      "",
	"1455644,371\t538542,5\t681,31\r\n1455429,25\t538440\t-3,5\r\n\t\t\r\n1455383\t538641,125\t681\r\n":                                                    "",
	"1455644,371 538542,5 681,31\n1455429,25 538440 -3,5\n1455383 538641,125 681":                                                                          "",
	"1455644.371, 538542.5, 681.31,\n1.45542925e6, 538440, −3.5,\n1455383, 538641.125, +681,":                                                              "",
	"Survey of 12 03 2024\n\nPt,Northing,Easting,Elev,Code\n1,538542.5,1455644.371,681.31,\"12 OAK\n2,538440,1455429.25,-3.5\nA3,538641.125,1455383,681,7": "",
	"sep=;\nNr;Rechtswert;Hochwert;H\xf6he\n1;1.455.644,371;538.542,5;681,31\n2;1.455.429,25;538.440;-3,5\n;;;\n3;1.455.383;538.641,125;681":               "",
	"\"Z\",\"X\",\"Y\"\n\"681.31\",\"1,455,644.371\",\"538,542.5\"\n-3.5,\"1,455,429.25\",\"538,440\"\nZ,X,Y\n681,\"1,455,383\",\"538,641.125\"":           "",
	"x,y,z\n\"1455644,371\",\"538542,5\",\"681,31\"\n\"1 455 429,25\",538440,\"-3,5\"\n1'455'383,\"538641,125\",681":                                       "",
	"# Point No  Y (m)  X (m)  Level (m)\n1 538542.5 1455644.371 681.31\n# 9 1 2 3\n2 538440 1455429.25 -3.5\n3 538641.125 1455383 681 TOP OF WALL":        "",
	"3\n1,538542.5,1455644.371,681.31,I\n2,538440,1455429.25,-3.5,\"WALL, TOP\"\n3,538641.125,1455383,681,":                                                "pnezd",
	"1|a|1455644.371|538542.5|681.31\n2|b|1455429.25|538440|-3.5\n3|c|1455383|538641.125|681":                                                              "P,-,E,N,Z",
}

func places(s *Survey) (all [][3]float64) {
	for _, p := range s.Points {
		all = append(all, [3]float64{p.X, p.Y, p.Z})
	}
	return all
}

func TestFormsGiveTheSamePoints(t *testing.T) {
	for text, columns := range forms {
		s, err := Read([]byte(text), columns)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if !slices.Equal(places(s), three) || s.Warnings != nil || !Resembles([]byte(text)) {
			t.Errorf("%q: got %v, with the warnings %q", text, places(s), s.Warnings)
		}
	}
}

func TestReadsWhatGDALWrites(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"grid.asc":       "ncols 3\nnrows 2\nxllcorner 556440\nyllcorner 5394932\ncellsize 2\n1.5 2.5 3.5\n4.5 5.5 6.5\n",
		"points.geojson": `{"type": "FeatureCollection", "features": [` + strings.Repeat(`{"type": "Feature", "properties": {"code": "TOP, 7"}, "geometry": {"type": "Point", "coordinates": [556441, 5394935, 1.5]}},`, 3) + `{"type": "Feature", "properties": {}, "geometry": {"type": "Point", "coordinates": [556445, 5394933, 6.5]}}]}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range []string{
		"gdal_translate -q -of XYZ grid.asc /vsistdout/",
		"ogr2ogr -f CSV -lco GEOMETRY=AS_XYZ -lco SEPARATOR=SEMICOLON /vsistdout/ points.geojson",
	} {
		args := strings.Fields(command)
		cmd := exec.Command(testenv.Program(t, args[0]), args[1:]...)
		cmd.Dir = dir
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(command, err)
		}
		s, err := Read(out, "")
		if err != nil {
			t.Fatal(command, err)
		}
		if got := places(s); got[0] != [3]float64{556441, 5394935, 1.5} || got[len(got)-1] != [3]float64{556445, 5394933, 6.5} {
			t.Errorf("%s: got %v", command, got)
		}
	}
}

func TestColumnsThatCouldBeReadTwoWaysAreAskedFor(t *testing.T) {
	for text, want := range map[string][2]string{
		"1,10.5,20,3,A\n2,30,20,3,B\n7,10,40,3,C":   {"PNEZD", "PENZD"},
		"4 10.5 20 3\n9 30 20 3\n7 10 40 3":         {"PNEZ", "PENZ"},
		"A,10.5,20,3\nB,30,20,3\nC,10,40,3":         {"PNEZ", "PENZ"},
		"10.5;20;3;EP\n30;20;3;EP\n10;40;3;TOP":     {"NEZD", "ENZD"},
		"1,10.5,20\n2,30,20\n3,10,40":               {"NEZ", "XYZ"},
		"x,y,depth\n10.5,20,3\n30,20,3\n10,40,3.25": {"NEZ", "XYZ"},
	} {
		_, err := Read([]byte(text), "")
		if e, ok := errors.AsType[*OrderError](err); !ok || e.Choices != want {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

const corners = "0,0,1.5\n40,0,1.5\n0,40,1.5\n40,40,1.5\n"

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{corners + "20,2O,1", "", `line 5: the northing, in column 2, is "2O"`},
		{"2O,20,1\n" + corners, "", `line 1: the easting, in column 1, is "2O"`},
		{corners + "20,20,1,5", "", "line 5: it has 4 fields where the others have 3"},
		{corners + "20,20,Inf", "", `line 5: the level, in column 3, is "Inf"`},
		{corners + "1e9,0,0", "", "line 5: the point [1e+09, 0] is farther"},
		{"0;0;1.5\n1,040;0;1.5\n0;40;1.5", "", `line 2: "1,040" could have decimals or thousands`},
		{"9.5,47.1,450\n9.501,47.1,451\n9.5,47.101,452", "", "in degrees"},
		{"lat,lon,z\n" + corners, "", "in degrees"},
		{corners, "PNEZD", "read as PNEZ it has 0 points"},
		{corners, "PNED", "must have the level once"},
		{corners, "XYQ", `the letter 'Q'`},
		{"x,y\n1,2\n", "", "no line has three numbers"},
		{"PK\x03\x04", "", "workbook"},
		{strings.Repeat("1,", maxLine), "", "line 1 has more than"},
		{strings.Repeat("1\n", MaxPoints+100), "", "more than 2000000 points"},
		{"0,0,1\n5,5,1\n20,20,1\n", "", "lie in one line"},
		{"1,500,538000\n7,900,538100\n3,100,538900\n", "", "read as XYZ its levels are about 538100 m"},
	} {
		s, err := Read([]byte(c[0]), c[1])
		if err == nil {
			_, err = s.Triangulate(frame.Metre)
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.60q: want %q, got %v", c[0], c[2], err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text, columns := range forms {
		f.Add([]byte(text), columns)
	}
	f.Add([]byte(corners+"20,20,99\n20,20,1\n20,0,1\n"), "")
	f.Fuzz(func(t *testing.T, data []byte, columns string) {
		Resembles(data)
		s, err := Read(data, columns)
		if err != nil {
			return
		}
		surface, err := s.Triangulate(frame.Foot)
		if err != nil {
			return
		}
		for _, level := range surface.Sample(surface.Min[0], surface.Min[1], (surface.Max[0]-surface.Min[0])/8, 9, 9) {
			if level < surface.Low-1e-6 || level > surface.High+1e-6 {
				t.Fatalf("the level %g is outside %g to %g", level, surface.Low, surface.High)
			}
		}
	})
}
