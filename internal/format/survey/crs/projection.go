package crs

import (
	"math"

	"github.com/wroge/wgs84"

	"github.com/puttscape/puttscape/internal/base/portable"
)

// Package wgs84 shifts the datums, but its projections are not used. Its transverse Mercator is out by
// decimetres at the side of a zone, and its conic calls math.Pow, whose last bit depends on the processor.

const degree = math.Pi / 180

// A projection turns longitude and latitude into metres east and north.
type projection interface {
	project(lon, lat float64) (east, north float64)
	// reaches reports whether a place is near enough to the ground that it is meant for.
	reaches(lon, lat float64) bool
	// middle is a place on that ground.
	middle() (lon, lat float64)
}

// An origin is a place in degrees, and the coordinates that a projection gives it.
type origin struct{ lon, lat, east, north float64 }

func (o origin) middle() (lon, lat float64) { return o.lon, o.lat }

// eastOf returns the angle from the central meridian, in radians.
func (o origin) eastOf(lon float64) float64 { return math.Remainder(lon-o.lon, 360) * degree }

// mostAside is how far from its origin a projection is used, in degrees.
const mostAside = 20

func eccentricity(d wgs84.Datum) float64 { return math.Sqrt(2*d.Fi()-1) / d.Fi() }

// isometric returns the isometric latitude, on an ellipsoid of eccentricity e.
func isometric(lat, e float64) float64 {
	sin := math.Sin(lat * degree)
	return math.Atanh(sin) - e*math.Atanh(e*sin)
}

func sinhCosh(x float64) (sinh, cosh float64) {
	up := portable.Exp(x)
	return (up - 1/up) / 2, (up + 1/up) / 2
}

// transverseMercator is Krüger's series to the third order, which is good to a millimetre.
type transverseMercator struct {
	origin
	e, radius float64
	alpha     [3]float64
}

func transverse(name string, d wgs84.Datum, o origin, scale float64) system {
	n := 1 / (2*d.Fi() - 1)
	p := transverseMercator{
		origin: o, e: eccentricity(d), radius: scale * d.A() / (1 + n) * (1 + n*n/4 + n*n*n*n/64),
		alpha: [3]float64{n/2 - 2*n*n/3 + 5*n*n*n/16, 13*n*n/48 - 3*n*n*n/5, 61 * n * n * n / 240},
	}
	_, north := p.project(o.lon, o.lat)
	p.north -= north - o.north
	return system{name, d, p}
}

func (p transverseMercator) project(lon, lat float64) (east, north float64) {
	sinh, cosh := sinhCosh(isometric(lat, p.e))
	sin, cos := math.Sincos(p.eastOf(lon))
	xi, eta := math.Atan2(sinh, cos), math.Atanh(sin/cosh)
	east, north = eta, xi
	for i, alpha := range p.alpha {
		sin, cos := math.Sincos(float64(2*i+2) * xi)
		sinh, cosh := sinhCosh(float64(2*i+2) * eta)
		east, north = east+alpha*cos*sinh, north+alpha*sin*cosh
	}
	return p.east + p.radius*east, p.north + p.radius*north
}

func (p transverseMercator) reaches(lon, _ float64) bool {
	return math.Abs(p.eastOf(lon)) <= mostAside*degree
}

// lambertConic is Lambert's conformal conic, with two standard parallels.
type lambertConic struct {
	origin
	e, n, equator float64 // the cone's constant is n, and equator is that parallel's radius on the map
}

func conic(name string, d wgs84.Datum, o origin, lat1, lat2 float64) system {
	e := eccentricity(d)
	parallel := func(lat float64) float64 {
		sin, cos := math.Sincos(lat * degree)
		return d.A() * cos / math.Sqrt(1-e*e*sin*sin)
	}
	n := math.Log(parallel(lat1)/parallel(lat2)) / (isometric(lat2, e) - isometric(lat1, e))
	return system{name, d, lambertConic{o, e, n, parallel(lat1) / n * portable.Exp(n*isometric(lat1, e))}}
}

func (p lambertConic) project(lon, lat float64) (east, north float64) {
	radius := func(lat float64) float64 { return p.equator * portable.Exp(-p.n*isometric(lat, p.e)) }
	sin, cos := math.Sincos(p.n * p.eastOf(lon))
	return p.east + radius(lat)*sin, p.north + radius(p.lat) - radius(lat)*cos
}

func (p lambertConic) reaches(lon, lat float64) bool {
	return max(math.Abs(p.eastOf(lon))/degree, math.Abs(lat-p.lat)) <= mostAside
}

type webMercator struct{ origin }

func (webMercator) project(lon, lat float64) (east, north float64) {
	return wgs84.A * lon * degree, wgs84.A * isometric(lat, 0)
}

func (webMercator) reaches(lon, _ float64) bool { return math.Abs(lon) <= 180 }

// unproject inverts a projection by Newton's method. It returns NaN if that finds no place.
func unproject(p projection, east, north float64) (lon, lat float64) {
	const (
		mostSteps  = 60
		nudge      = 1e-6 // degrees
		mostStride = 5    // degrees, so that no step passes a pole
		near       = 1e-5 // m
	)
	lon, lat = p.middle()
	for range mostSteps {
		x, y := p.project(lon, lat)
		dx, dy := east-x, north-y
		if math.Abs(dx)+math.Abs(dy) < near {
			return lon, lat
		}
		xLon, yLon := p.project(lon+nudge, lat)
		xLat, yLat := p.project(lon, lat+nudge)
		xLon, yLon, xLat, yLat = xLon-x, yLon-y, xLat-x, yLat-y
		scale := nudge / (xLon*yLat - xLat*yLon)
		lon += min(max((dx*yLat-dy*xLat)*scale, -mostStride), mostStride)
		lat += min(max((dy*xLon-dx*yLon)*scale, -mostStride), mostStride)
	}
	return math.NaN(), math.NaN()
}
