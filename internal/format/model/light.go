package model

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	maxLights      = 64
	strongestLight = 100 // in the units of mesh.Light
	lumensPerWatt  = 683
)

var blenderVersion = regexp.MustCompile(`Blender I/O v(\d+)\.(\d+)`)

// lightScale returns what takes the file's intensities to candela as web viewers show them, beside a sun of 3 lux.
// Files state no unit. Blender wrote watts before 3.4, and has since multiplied by 683 unless it is told not to.
func (r *reader) lightScale() float64 {
	// A brighter light than these would be blinding in a web viewer, so its file must be photometric.
	const brightest, brightestFromBlender = 500.0, 50.0 // cd
	limit := brightest
	if match := blenderVersion.FindStringSubmatch(r.Asset.Generator); match != nil {
		major, _ := strconv.Atoi(match[1]) // too many digits give the greatest int
		minor, _ := strconv.Atoi(match[2])
		if major < 3 || major == 3 && minor < 4 {
			return 1 / (4 * math.Pi)
		}
		limit = brightestFromBlender
	}
	for _, l := range r.Extensions.Punctual.Lights {
		if l.Type != "directional" && valueOr(l.Intensity, 1) > limit {
			return 1.0 / lumensPerWatt
		}
	}
	return 1
}

func valueOr[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}

func (r *reader) readLights() (lights []mesh.Light, err error) {
	scale := r.lightScale() / spec.Daylight
	for _, index := range r.order {
		which, place := r.Nodes[index].Extensions.Punctual.Light, r.places[index]
		if which == nil || !place.levels.has(0) {
			continue
		}
		l, err := item(r.Extensions.Punctual.Lights, *which, "light")
		switch {
		case err != nil:
			return nil, err
		case l.Type == "directional":
			r.warn("its sun is left behind")
		case l.Type != "point" && l.Type != "spot":
			return nil, damaged("there is no type of light %.40q", l.Type)
		case !(place.matrix.Origin.Len() < farthestVertex):
			return nil, damaged("a light lies %g m away", place.matrix.Origin.Len())
		case len(lights) == maxLights:
			r.warn("only its first %d lights are used", maxLights)
		default:
			if light := placedLight(l, place.matrix, scale); light.Strength > 0 {
				lights = append(lights, light)
			}
		}
	}
	return lights, nil
}

func placedLight(l spec.Light, place pose.Matrix, scale float64) mesh.Light {
	colour := valueOr(l.Colour, [3]float32{1, 1, 1})
	peak := slices.Max(colour[:])
	if peak <= 0 {
		return mesh.Light{}
	}
	out := mesh.Light{Position: place.Origin, Strength: min(valueOr(l.Intensity, 1)*scale*float64(peak), strongestLight), Range: max(l.Range, 0)}
	for k, x := range colour {
		out.Colour[k] = spec.Unit(x / peak)
	}
	if l.Type == "spot" {
		cone := valueOr(l.Spot, spec.Spot{})
		out.Direction = mesh.Widen(direction(place.Direction(geom.Vec3{Z: -1})))
		out.OuterCone = min(cmp.Or(max(cone.Outer, 0), math.Pi/4), math.Pi/2)
		out.InnerCone = min(max(cone.Inner, 0), out.OuterCone)
	}
	return out
}
