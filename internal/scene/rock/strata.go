package rock

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	columnWidth = 5.0  // m between the master joints, which run through every bed
	jointPeriod = 1024 // cells, after which the pattern of joints repeats
)

// strata are the beds and joints that run through the whole site.
type strata struct {
	seed uint64
	// bedded is 1 for sedimentary rock, whose beds run unbroken. Towards 0 it is massive, like granite:
	// each column parts at heights of its own, and the joints lean.
	bedded            float64
	thickness, length float64   // m, of the mean block
	dip, lean         geom.Vec2 // the gradient of the beds, and the joints' drift for each metre of height
	dark, light       texture.RGB
	seams             []texture.RGB // the colours of the odd beds that band sedimentary rock
}

func newStrata(seed uint64, t *theme.Theme) strata {
	r := t.Rocks
	s := strata{seed: seed, bedded: min(1.1*(1-r.Angularity), 0.8), dark: texture.Linear(r.Dark), light: texture.Linear(r.Light)}
	if r.Strata {
		s.bedded = 1
		s.seams = []texture.RGB{texture.Linear(t.Ground.Earth[0]).Scale(0.8), texture.Linear(t.Ground.Earth[1]).Mix(texture.Linear(t.Ground.Dry), 0.6)}
	}
	random := rng.New(seed, "strata")
	s.thickness, s.length = 0.85-0.35*s.bedded, 1.15+0.65*s.bedded
	s.dip = geom.Vec2{X: 0.025 + 0.035*random.Float64()}.Rotate(2 * math.Pi * random.Float64())
	s.lean = geom.Vec2{X: 0.25 * (1 - s.bedded)}.Rotate(2 * math.Pi * random.Float64())
	return s
}

// level returns the height of a point in the pile of beds.
func (s strata) level(p geom.Vec3) float64 { return p.Y - s.dip.Dot(p.Plan()) }

// up returns the normal of the bedding planes.
func (s strata) up() geom.Vec3 { return s.dip.Scale(-1).At(1).Unit() }

// floor returns the level at which a bed starts.
func (s strata) floor(bed int) float64 {
	return (float64(bed) + 0.75*(rng.At(s.seed, bed, 0)-0.5)) * s.thickness
}

// bedAt returns the bed that holds a level.
func (s strata) bedAt(level float64) int {
	bed := int(math.Round(level / s.thickness))
	if level < s.floor(bed) {
		return bed - 1
	}
	return bed
}

// hardness says how well a bed stands up to the weather, from 0 to 1. The hardest are ledges.
func (s strata) hardness(bed int) float64 {
	h := rng.At(s.seed, bed, 1)
	return h * h
}

// colour returns that of a block that spans some beds. own runs from 0 to 1, and counts for more in massive rock.
func (s strata) colour(lowest, beds int, own float64) (mean texture.RGB) {
	for i := range beds {
		mean = mean.Mix(s.bedColour(lowest+i, own), 1/float64(i+1))
	}
	return mean
}

func (s strata) bedColour(bed int, own float64) texture.RGB {
	const seamEvery = 4 // beds
	share := 0.2 + 0.55*(1-s.bedded)
	tone := (1-share)*(0.4*rng.At(s.seed, bed, 2)+0.6*rng.At(s.seed, bed>>1, 3)) + share*own
	c := s.dark.Mix(s.light, 0.3+0.15*s.bedded+(1+0.4*s.bedded)*(tone-0.5))
	if group := bed >> 2; len(s.seams) > 0 && bed&(seamEvery-1) < 1+group&1 {
		return c.Mix(s.seams[group&1], 0.48)
	}
	return c
}

// joints returns which cell of a pattern of upright joints holds a point, as a number from 0 to 1, and
// about where its middle is.
func (s strata) joints(pattern int, p geom.Vec3, width float64) (id float64, middle geom.Vec2) {
	at := p.Plan().Add(s.lean.Scale(p.Y)).Scale(1 / (width * jointPeriod))
	cell := texture.Cells(s.seed+uint64(pattern), at.X, at.Z, jointPeriod, jointPeriod, 0.9)
	return cell.Value, p.Plan().Sub(geom.Vec2{X: cell.DX, Z: cell.DY}.Scale(width))
}
