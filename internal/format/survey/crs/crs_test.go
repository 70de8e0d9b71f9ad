package crs

import (
	"encoding/json"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// askGDAL prints each system's name, and three places across its ground in degrees and in its own coordinates.
// A modern datum is not shifted, and an old one is by the seven parameters that GDAL has for it.
const askGDAL = `
import json, sys
from osgeo import osr
osr.UseExceptions()
def system(text):
    s = osr.SpatialReference()
    s.SetFromUserInput(text)
    s.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return s
degrees, answers = system("+proj=longlat +datum=WGS84"), []
for code in sys.argv[1:]:
    s = system("EPSG:" + code)
    a, text = s.GetAreaOfUse(), s.ExportToProj4()
    if code == "27700":
        text += " +towgs84=446.448,-125.157,542.06,0.15,0.247,0.842,-20.489"
    convert = osr.CoordinateTransformation(degrees, system(text.replace("+datum=NAD83", "+ellps=GRS80")))
    width = (a.east_lon_degree - a.west_lon_degree) % 360
    places = [(a.west_lon_degree + width*t, a.south_lat_degree + (a.north_lat_degree - a.south_lat_degree)*t) for t in (0.02, 0.4, 0.98)]
    answers.append({"Code": int(code), "Name": s.GetName(), "Places": [[*p, *convert.TransformPoint(*p)[:2]] for p in places]})
print(json.dumps(answers))
`

func TestEveryProjectionAgreesWithGDAL(t *testing.T) {
	python := testenv.Python(t, "osgeo")
	args := []string{"-c", askGDAL}
	for code := range MaxCode {
		// The zones between the ends of a run add little.
		if inRun := InMetres(code-1) && InMetres(code+1) && nationalGrid(code).name == ""; InMetres(code) && (!inRun || code%1000 == 976) {
			args = append(args, strconv.Itoa(code))
		}
	}
	out, err := exec.Command(python, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	var answers []struct {
		Code   int
		Name   string
		Places [][4]float64
	}
	if err := json.Unmarshal(out, &answers); err != nil || len(answers) != len(args)-2 {
		t.Fatalf("%d answers: %v", len(answers), err)
	}
	for _, a := range answers {
		if strings.Contains(a.Name, " zone ") && !strings.HasPrefix(Name(a.Code), a.Name+" (") {
			t.Errorf("%s is %q to GDAL", Name(a.Code), a.Name)
		}
		there, _ := Between(WGS84, a.Code)
		back, _ := Between(a.Code, WGS84)
		for _, p := range a.Places {
			// An old datum's shift is undone to the first order only.
			within := 0.001
			if s, _ := find(a.Code); s.datum.Transformation != nil {
				within = 0.03
			}
			if x, y, ok := there(p[0], p[1]); !ok || math.Hypot(x-p[2], y-p[3]) > within {
				t.Errorf("%s: %v is at %.4f, %.4f", Name(a.Code), p, x, y)
			}
			const metresInDegree = 111000
			if lon, lat, ok := back(p[2], p[3]); !ok || math.Hypot(math.Remainder(lon-p[0], 360), lat-p[1])*metresInDegree > 2*within {
				t.Errorf("%s: %v comes back as %.9f, %.9f", Name(a.Code), p, lon, lat)
			}
		}
	}
}

func TestAnUnknownSystemIsNamedAndAFarPlaceRefused(t *testing.T) {
	if _, err := Between(WGS84, 2264); err == nil || !strings.Contains(err.Error(), "EPSG:2264") {
		t.Errorf("got %v", err)
	}
	toZone32, _ := Between(WGS84, UTM(9.5, 47.2))
	if x, _, ok := toZone32(9, 47); !ok || math.Abs(x-500000) > 1e-6 {
		t.Errorf("the central meridian is at %v", x)
	}
	if _, _, ok := toZone32(47.2, 9.5); ok {
		t.Error("a place 38° from the zone was projected")
	}
	toDegrees, _ := Between(32632, WGS84)
	if _, _, ok := toDegrees(4e7, 1e9); ok {
		t.Error("a place off the earth was converted")
	}
}

func TestParse(t *testing.T) {
	for name, want := range map[string]int{
		"EPSG:32632": 32632, " epsg 2264": 2264, "27700": 27700, "urn:ogc:def:crs:EPSG::25832": 25832,
		"urn:ogc:def:crs:OGC:1.3:CRS84": WGS84, "http://www.opengis.net/def/crs/EPSG/0/2154": 2154,
		"UTM 32N": 0, "ESRI:102719": 0, "EPSG:99999": 0, "": 0,
	} {
		if code, ok := Parse(name); ok != (want != 0) || ok && code != want {
			t.Errorf("Parse(%q) = %d, %v", name, code, ok)
		}
	}
}
