package course

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// A layout is a brief with a place for everything in it, in the layout frame.
type layout struct {
	*brief
	*packing.Layout
	gap       float64
	kioskSide float64
	planned   []float64 // see planLevels
}

// generousGap leaves room for a curve in each walkway, and for shrubs between the holes.
const generousGap = 2.4 // m

// How much ground a hole takes, over its area with half the gap round it.
const (
	easyFit     = 1.65 // at which packing seldom fails
	tightFit    = 1.2  // at which it often does
	hopelessFit = 1.02 // at which it always does
)

// need estimates the site in m² that the first holes of a brief take, at a given fit.
func (b *brief) need(holes int, gap, fit float64) (area float64) {
	const gateArea = 20 // m²
	for _, s := range b.slots[:holes] {
		area += fit * s.access.Area(gap/2)
	}
	return area + gateArea
}

// layOut packs the holes at the recipe's spacing, or else at the widest that fits.
func (j *job) layOut(b *brief, attempt int) (*layout, error) {
	gaps := []float64{generousGap, dimension.MinGap}
	if j.recipe.Site.Spacing != 0 {
		gaps = []float64{j.recipe.Site.Spacing}
	} else if b.base != nil && len(b.slots) > 1 {
		gaps[0] = min(gaps[0], max(math.Floor(b.base.Audit.LeastGap*10)/10, dimension.MinGap))
	} else {
		const step = 0.3 // m
		for area := j.siteArea(); area > 0 && gaps[0] > dimension.MinGap && area < b.need(len(b.slots), gaps[0], easyFit); {
			gaps[0] = max(tidy(gaps[0]-step), dimension.MinGap)
		}
	}
	planned, err := j.planLevels(b)
	if err != nil {
		return nil, err
	}
	seed := rng.Derive(j.seed("layout", j.recipe.Seeds.Layout), "attempt", attempt)
	l := &layout{brief: b, planned: planned, kioskSide: float64(seed%2)*2 - 1}
	options := j.packingOptions(l, seed)
	for _, l.gap = range slices.Compact(gaps) {
		var misfit *packing.FitError
		if err = j.pack(l, options); errors.As(err, &misfit) && misfit.Piece < 0 && misfit.Certain {
			l.kioskSide = -l.kioskSide // near a corner it may fit on the other side
			err = j.pack(l, options)
		}
		if !errors.As(err, &misfit) {
			break
		}
	}
	return l, err
}

func (j *job) pack(l *layout, o packing.Options) (err error) {
	o.Gap = l.gap
	var pin *geom.Motion
	if l.gate != nil {
		pin = new(geom.Motion)
		*pin, l.kioskSide = l.gate.place()
	}
	pieces := []packing.Piece{gatePiece(l.kioskSide)}
	pieces[0].Pin = pin
	for _, s := range l.slots {
		pieces = append(pieces, s.access.Piece)
	}
	for i, way := range l.ways {
		if way != nil {
			pieces[i].Onward = geom.Plan(way.Points)
		}
	}
	o.Gate = pieces[0]
	l.Layout, err = packing.Pack(j.ctx, pieces[1:], o)
	return err
}
