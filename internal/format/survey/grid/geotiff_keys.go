package grid

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// The keys of GeoTIFF, and some of their values.
const (
	keyModelType          = 1024
	keyRasterType         = 1025
	keyCitation           = 1026
	keyGeographic         = 2048
	keyGeographicCitation = 2049
	keyProjected          = 3072
	keyProjectedCitation  = 3073
	keyUnit               = 3076
	keyUnitSize           = 3077
	keyVertical           = 4096
	keyVerticalCitation   = 4097
	keyVerticalUnit       = 4099

	projectedModel, geographicModel, geocentricModel = 1, 2, 3
	pixelIsArea, pixelIsPoint                        = 1, 2
	userDefined                                      = 32767
)

// esriPrefix starts a citation that holds a .prj's text.
const esriPrefix = "ESRI PE String = "

// unitCodes has the metres in the units that we know, by their EPSG codes.
var unitCodes = map[int]float64{9001: 1, 9002: foot, 9003: surveyFoot}

// verticalUnits has the units of the commonest vertical systems, for a file that gives only the code of one.
var verticalUnits = map[int]float64{5703: 1, 5701: 1, 3855: 1, 5773: 1, 8228: foot, 6360: surveyFoot, 5702: surveyFoot}

type geoKeys struct {
	numbers map[int]float64
	texts   map[int]string
}

func (d directory) geoKeys() geoKeys {
	const width = 4 // of an entry: the key, the tag that holds its value, a count, and the value or its index
	keys := geoKeys{map[int]float64{}, map[int]string{}}
	entries, doubles, text := d.numbers(tagGeoKeys), d.numbers(tagGeoDoubles), d.text(tagGeoText)
	for i := width; i+width <= len(entries); i += width {
		key, holder, count, at := int(uint16(entries[i])), entries[i+1], int(uint16(entries[i+2])), int(uint16(entries[i+3]))
		switch {
		case holder == 0:
			keys.numbers[key] = float64(at)
		case holder == tagGeoDoubles && at < len(doubles):
			keys.numbers[key] = doubles[at]
		case holder == tagGeoText && at < len(text):
			keys.texts[key] = strings.TrimRight(text[at:min(at+count, len(text))], "|")
		}
	}
	return keys
}

// code returns a key's EPSG code, or 0.
func (k geoKeys) code(key int) int {
	if n := k.numbers[key]; n > 0 && n < userDefined {
		return int(n)
	}
	return 0
}

func (k geoKeys) system() (s System, err error) {
	model := k.numbers[keyModelType]
	if model == geocentricModel {
		return s, errors.New("its coordinates are geocentric: project it onto a map first")
	}
	if wkt, found := strings.CutPrefix(k.texts[keyProjectedCitation], esriPrefix); found {
		if s, err = parsePRJ(wkt); err != nil {
			s = System{} // the keys may still tell all
		}
	}
	horizontal, vertical, _ := strings.Cut(cmp.Or(k.texts[keyCitation], k.texts[keyProjectedCitation]), " + ")
	if s.Degrees = s.Degrees || model == geographicModel; s.Degrees {
		s.EPSG, s.Name = cmp.Or(k.code(keyGeographic), s.EPSG), cmp.Or(s.Name, nameIn(k.texts[keyGeographicCitation]), nameIn(horizontal))
	} else {
		s.EPSG, s.Name = cmp.Or(k.code(keyProjected), s.EPSG), cmp.Or(s.Name, nameIn(horizontal))
		unit, err := k.unit(keyUnit, k.numbers[keyUnitSize])
		if err != nil {
			return s, err
		}
		// GeoTIFF 1.1 leaves out a unit that the code implies. EPSG's name for a system tells any but the metre.
		if s.Unit = cmp.Or(unit, s.Unit, unitInName(s.Name)); s.Unit == 0 && s.EPSG != 0 && strings.Contains(s.Name, " / ") {
			s.Unit = 1
		}
	}
	unit, err := k.unit(keyVerticalUnit, 0)
	vertical = cmp.Or(k.texts[keyVerticalCitation], vertical)
	if s.LevelUnit = cmp.Or(unit, s.LevelUnit, verticalUnits[k.code(keyVertical)], unitInName(vertical)); s.LevelUnit == 0 && k.code(keyVertical) != 0 && vertical != "" {
		s.LevelUnit = 1
	}
	return s, err
}

// unit returns the metres in the unit that a key names, or else in one of a given size. It is 0 if there is neither.
func (k geoKeys) unit(key int, size float64) (float64, error) {
	code := k.code(key)
	if metres, known := unitCodes[code]; known {
		return metres, nil
	} else if code != 0 {
		return 0, fmt.Errorf("its unit is EPSG:%d, and %s", code, knownUnits)
	} else if size != 0 {
		return unitSized(size)
	}
	return 0, nil
}

// nameIn returns the name in a citation, which may be a list such as "PCS Name = Local|Datum = ...".
func nameIn(citation string) string {
	name, _, _ := strings.Cut(citation, "|")
	if _, after, found := strings.Cut(name, "Name = "); found {
		name = after
	}
	if name == "unnamed" || name == "unknown" || strings.HasPrefix(name, esriPrefix) {
		return ""
	}
	return printable(name)
}
