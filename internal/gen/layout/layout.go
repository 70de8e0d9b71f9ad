package layout

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// A Layout is a brief with a place for everything in it.
type Layout struct {
	*Brief
	Packed    *packing.Layout
	Gap       float64
	Planned   []float64 // for each link, a provisional rise from the level of one stop to that of the next
	kioskSide float64
}

// generousGap leaves room for a curve in each walkway, and for shrubs between the holes.
const generousGap = 2.4 // m

// ErrCrowded says that a site is too small to be worth a search.
var ErrCrowded = errors.New("the holes need more ground than the site has")

// Misfit reports whether an error of Pack says that the holes don't fit.
func Misfit(err error) bool {
	return errors.Is(err, ErrCrowded) || errors.As(err, new(*packing.FitError))
}

// Pack lays out the holes at the brief's spacing, or else at the widest that fits. Each attempt
// gives another layout. The way to a ticket office is given up if the holes fit only without it.
func Pack(ctx context.Context, b *Brief, attempt int) (*Layout, error) {
	l, err := packAsAsked(ctx, b, attempt)
	if !Misfit(err) || b.Yields || b.officeDoor == nil {
		return l, err
	}
	wayless := *b
	wayless.officeWay, wayless.officeDoor = nil, nil
	return packAsAsked(ctx, &wayless, attempt)
}

func packAsAsked(ctx context.Context, b *Brief, attempt int) (*Layout, error) {
	if b.Local && b.Settled() {
		return b.asItStands(), nil
	}
	if b.Base != nil && b.Gate != nil && !b.Settled() {
		return rearrange(ctx, b, attempt)
	}
	if b.Area > 0 && b.Area <= b.Need(len(b.Slots), b.LeastGap(), HopelessFit) {
		return nil, ErrCrowded
	}
	l, options, err := b.prepare(ctx, rng.Derive(b.Seed, "attempt", attempt))
	if err != nil {
		return nil, err
	}
	for _, l.Gap = range b.gaps() {
		var misfit *packing.FitError
		if err = l.pack(ctx, options); errors.As(err, &misfit) && misfit.Piece < 0 && misfit.Certain {
			l.kioskSide = -l.kioskSide // near a corner it may fit on the other side
			err = l.pack(ctx, options)
		}
		if !errors.As(err, &misfit) {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

// prepare returns a layout that has no places yet, and the options with which to find them.
func (b *Brief) prepare(ctx context.Context, seed uint64) (*Layout, packing.Options, error) {
	seats, err := b.seats(ctx)
	if err != nil {
		return nil, packing.Options{}, err
	}
	plan, err := b.planLevels(ctx, seats)
	if err != nil {
		return nil, packing.Options{}, err
	}
	l := &Layout{Brief: b, Planned: plan.rises, kioskSide: float64(seed%2)*2 - 1}
	return l, l.packingOptions(seed, seats, plan), nil
}

// gaps returns the spacings to try, the widest first.
func (b *Brief) gaps() []float64 {
	const step = 0.3 // m
	widest := generousGap
	switch {
	case b.Spacing != 0:
		return []float64{b.Spacing}
	case b.Base != nil && len(b.Slots) > 1:
		widest = min(widest, max(math.Floor(b.Base.Audit.LeastGap*10)/10, dimension.MinGap))
	case b.Yields && b.Area == 0:
		return []float64{widest} // the land will draw a larger site
	default:
		for b.Area > 0 && widest > dimension.MinGap && b.Area < b.Need(len(b.Slots), widest, EasyFit) {
			widest = max(site.Round(widest-step), dimension.MinGap)
		}
	}
	return slices.Compact([]float64{widest, dimension.MinGap})
}

func (l *Layout) pack(ctx context.Context, o packing.Options) (err error) {
	o.Gap = l.Gap
	var pin *geom.Motion
	if l.Gate != nil {
		pin = new(geom.Motion)
		*pin, l.kioskSide = l.Gate.Place()
	}
	pieces := []packing.Piece{l.gatePiece(l.kioskSide)}
	pieces[0].Pin = pin
	for _, s := range l.Slots {
		piece := s.Access.Piece
		piece.Waterside = s.Kept // an earlier revision may have brought a pond up to it
		if s.Landmark != nil {
			piece.Focus = new(s.Landmark.Position.Plan())
		}
		pieces = append(pieces, piece)
	}
	for i, way := range l.Ways {
		if way != nil && i == len(pieces) {
			o.WayBack = geom.Plan(way.Points)
		} else if way != nil {
			pieces[i].Onward = geom.Plan(way.Points)
		}
	}
	o.Gate = pieces[0]
	l.Packed, err = packing.Pack(ctx, pieces[1:], o)
	return err
}

// asItStands returns the layout of a revision that moves nothing.
func (b *Brief) asItStands() *Layout {
	packed := &packing.Layout{Boundary: b.Boundary, Places: make([]geom.Motion, len(b.Slots)), Links: make([]packing.Link, len(b.Ways))}
	return &Layout{Brief: b, Packed: packed, Gap: b.LeastGap(), Planned: make([]float64, len(b.Ways))}
}
