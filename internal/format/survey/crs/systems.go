package crs

import (
	"fmt"

	"github.com/wroge/wgs84"
)

const webMercatorCode = 3857

// The modern datums are taken to be the same, as GIS programs take them. They differ by a metre or two.
var (
	world  = wgs84.WGS84()
	modern = wgs84.Datum{Spheroid: wgs84.GRS80{}}
)

var inDegrees = map[int]string{
	WGS84: "WGS 84", 4979: "WGS 84", 4258: "ETRS89", 4269: "NAD83", 6318: "NAD83(2011)", 4617: "NAD83(CSRS)",
	4283: "GDA94", 7844: "GDA2020", 4167: "NZGD2000", 4171: "RGF93", 4674: "SIRGAS 2000",
}

// utmZones lists the runs of codes that are zones of UTM.
var utmZones = []struct {
	firstCode, firstZone, lastZone int
	south                          bool
	datum                          wgs84.Datum
	name                           string
}{
	{32601, 1, 60, false, world, "WGS 84 / UTM zone %dN"},
	{32701, 1, 60, true, world, "WGS 84 / UTM zone %dS"},
	{25828, 28, 37, false, modern, "ETRS89 / UTM zone %dN"},
	{26901, 1, 23, false, modern, "NAD83 / UTM zone %dN"},
	{6330, 1, 19, false, modern, "NAD83(2011) / UTM zone %dN"},
	{28348, 48, 58, true, modern, "GDA94 / MGA zone %d"},
	{7846, 46, 59, true, modern, "GDA2020 / MGA zone %d"},
	{31971, 17, 22, false, modern, "SIRGAS 2000 / UTM zone %dN"},
	{31977, 17, 25, true, modern, "SIRGAS 2000 / UTM zone %dS"},
}

// find returns the system that has a code.
func find(code int) (s system, known bool) {
	if name, ok := inDegrees[code]; ok {
		return system{name: name + ", in degrees", datum: world}, true
	}
	for _, run := range utmZones {
		if zone := run.firstZone + code - run.firstCode; zone >= run.firstZone && zone <= run.lastZone {
			o := origin{lon: float64(6*zone - 183), east: 500000}
			if run.south {
				o.north = 10000000
			}
			return transverse(fmt.Sprintf(run.name, zone), run.datum, o, 0.9996), true
		}
	}
	s = nationalGrid(code)
	return s, s.name != ""
}

// nationalGrid returns the zero system for a code that it doesn't know.
func nationalGrid(code int) system {
	switch code {
	case webMercatorCode:
		return system{"WGS 84 / Pseudo-Mercator", world, webMercator{}}
	case 27700:
		return transverse("OSGB36 / British National Grid", wgs84.OSGB36(), origin{-2, 49, 400000, -100000}, 0.9996012717)
	case 2157:
		return transverse("IRENET95 / Irish Transverse Mercator", modern, origin{-8, 53.5, 600000, 750000}, 0.99982)
	case 2193:
		return transverse("NZGD2000 / New Zealand Transverse Mercator 2000", modern, origin{173, 0, 1600000, 10000000}, 0.9996)
	case 3006:
		return transverse("SWEREF99 TM", modern, origin{15, 0, 500000, 0}, 0.9996)
	case 3067:
		return transverse("ETRS89 / TM35FIN", modern, origin{27, 0, 500000, 0}, 0.9996)
	case 2180:
		return transverse("ETRF2000-PL / CS92", modern, origin{19, 0, 500000, -5300000}, 0.9993)
	case 3763:
		return transverse("ETRS89 / Portugal TM06", modern, origin{-8.13310833333333, 39.6682583333333, 0, 0}, 1)
	case 31466, 31467, 31468, 31469:
		zone := float64(code - 31464)
		return transverse(fmt.Sprintf("DHDN / 3-degree Gauss-Kruger zone %g", zone), wgs84.DHDN2001(), origin{3 * zone, 0, zone*1e6 + 500000, 0}, 1)
	case 31254, 31255, 31256:
		i := code - 31254
		return transverse("MGI / Austria GK "+[]string{"West", "Central", "East"}[i], wgs84.MGI(), origin{float64(31+9*i) / 3, 0, 0, -5000000}, 1)
	case 31287:
		return conic("MGI / Austria Lambert", wgs84.MGI(), origin{40.0 / 3, 47.5, 400000, 400000}, 46, 49)
	case 3416:
		return conic("ETRS89 / Austria Lambert", modern, origin{40.0 / 3, 47.5, 400000, 400000}, 46, 49)
	case 3812:
		return conic("ETRS89 / Belgian Lambert 2008", modern, origin{4.35921583333333, 50.797815, 649328, 665262}, 49+5.0/6, 51+1.0/6)
	case 2154:
		return conic("RGF93 / Lambert-93", modern, origin{3, 46.5, 700000, 6600000}, 44, 49)
	case 3942, 3943, 3944, 3945, 3946, 3947, 3948, 3949, 3950:
		lat := float64(code - 3900)
		return conic(fmt.Sprintf("RGF93 / CC%g", lat), modern, origin{3, lat, 1700000, (lat-41)*1e6 + 200000}, lat-0.75, lat+0.75)
	}
	return system{}
}
