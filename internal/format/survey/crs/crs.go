// Package crs knows some coordinate reference systems by their EPSG codes, and converts places between them.
package crs

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/wroge/wgs84"
)

// WGS84 is the code of longitude and latitude as GPS, GeoJSON and KML give them.
const WGS84 = 4326

// MaxCode is the greatest code that a GeoTIFF can state.
const MaxCode = 32766

// A system has degrees for its coordinates, or metres if it has a projection.
type system struct {
	name       string
	datum      wgs84.Datum
	projection projection
}

var codeInName = regexp.MustCompile(`(?i)^(?:epsg[: ]*|urn:(?:x-)?ogc:def:crs:epsg:[\d.]*:|https?://www\.opengis\.net/def/crs/epsg/[\d.]+/)?(\d{4,5})$`)

// Parse returns the code in a name such as "EPSG:32632", or in the URN or the URL that stands for it.
func Parse(name string) (code int, ok bool) {
	if name = strings.TrimSpace(name); strings.HasSuffix(strings.ToUpper(name), "CRS84") {
		return WGS84, true
	}
	match := codeInName.FindStringSubmatch(name)
	if match == nil {
		return 0, false
	}
	code, _ = strconv.Atoi(match[1]) // it is a few digits
	return code, code > 0 && code <= MaxCode
}

// Name returns a system's name and code, or its code alone if it is not known here.
func Name(code int) string {
	if s, known := find(code); known {
		return fmt.Sprintf("%s (EPSG:%d)", s.name, code)
	}
	return fmt.Sprintf("EPSG:%d", code)
}

// InDegrees reports whether a system is known here, and is one of longitude and latitude.
func InDegrees(code int) bool {
	s, known := find(code)
	return known && s.projection == nil
}

// InMetres reports whether a system is known here, and is a projection. All those are in metres.
func InMetres(code int) bool {
	s, known := find(code)
	return known && s.projection != nil
}

// TrueToScale reports whether a length in a system is a length on the ground, as far as is known here.
func TrueToScale(code int) bool { return code != webMercatorCode && !InDegrees(code) }

// ZoneOf returns the zone of UTM that holds a place in a known system.
func ZoneOf(code int, x, y float64) int {
	if s, _ := find(code); s.projection != nil {
		x, y = unproject(s.projection, x, y)
	}
	if math.IsNaN(x) { // it is in no zone, as converting it will show
		return UTM(0, 0)
	}
	return UTM(math.Remainder(x, 360), y)
}

// UTM returns the code of the zone that holds a place, on WGS 84.
func UTM(lon, lat float64) int {
	zone := min(max(int(math.Floor((lon+180)/6))+1, 1), 60)
	if lat < 0 {
		return 32700 + zone
	}
	return 32600 + zone
}

// A Conversion returns a place in another system. Degrees are longitude and then latitude, and metres
// are east and then north. It returns false for a place too far from either system's own ground.
type Conversion func(x, y float64) (toX, toY float64, ok bool)

// Between returns the conversion from one system to another. Its error names the one that is not known.
func Between(from, to int) (Conversion, error) {
	if from == to {
		return func(x, y float64) (float64, float64, bool) { return x, y, true }, nil
	}
	var ends [2]system
	for i, code := range []int{from, to} {
		var known bool
		if ends[i], known = find(code); !known {
			return nil, fmt.Errorf("%s is not among the systems that can be converted", Name(code))
		}
	}
	a, b := ends[0], ends[1]
	shift := a.datum.LonLat().To(b.datum.LonLat())
	return func(x, y float64) (float64, float64, bool) {
		if a.projection != nil {
			x, y = unproject(a.projection, x, y)
		}
		if !a.reaches(x, y) {
			return 0, 0, false
		}
		if x, y, _ = shift(x, y, 0); !b.reaches(x, y) {
			return 0, 0, false
		}
		if b.projection != nil {
			x, y = b.projection.project(x, y)
		}
		return x, y, true
	}, nil
}

// reaches reports whether a system can hold a place in degrees.
func (s system) reaches(lon, lat float64) bool {
	return math.Abs(lon) <= 360 && math.Abs(lat) < 89 && (s.projection == nil || s.projection.reaches(lon, lat))
}
