package layout

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A Stakeout is the site of a layout, in world space. Its gate has no level yet, unless a revision keeps it.
type Stakeout struct {
	Size     [2]float64
	Plot     site.Plot
	Retained site.Retained // with no levels yet, unless a revision keeps its ground
	Gate     site.Gate
	Ponds    []geom.Polygon // the outlines of those that are placed by hand
	Streams  []site.Stream
	Landform string
	Sea      *site.Sea
}

// StakeOut puts the world's origin in the middle of the layout's site.
func (l *Layout) StakeOut() (Stakeout, error) {
	if l.Local {
		s := Stakeout{Size: l.Base.Size, Plot: l.Base.Site, Retained: l.Base.Retained, Gate: l.Base.Gate, Landform: l.Base.Landform, Sea: l.Base.Sea}
		s.Plot.North, s.Plot.Units = l.North, l.Unit.Key()
		return l.withWater(s), nil
	}
	bounds := geom.Bounds(l.Packed.Boundary...)
	s := Stakeout{Size: [2]float64{site.Round(bounds.Size().X), site.Round(bounds.Size().Z)}}
	if max(s.Size[0], s.Size[1]) > dimension.MaxSiteSide {
		return s, l.Unit.Errorf("the holes need a site of %#.0fx%.0f, past the limit of %g a side", frame.Length(s.Size[0]), frame.Length(s.Size[1]), frame.AtMost(dimension.MaxSiteSide))
	}
	centre, level := site.Round2(bounds.Centre()), 0.0
	if l.Base != nil {
		// The saved boundary is rounded, so its middle may be a hair from the origin, which must not move.
		const hair = 0.001 // m
		if origin := l.Base.Site.Frame().OriginInLayout().Plan(); origin.Dist(centre) < hair {
			centre, s.Size = origin, l.Base.Size
		}
	}
	if l.Surveyed {
		level = math.Round(l.Land.Eval2(centre.X, centre.Z))
	}
	f := frame.Centred(centre, level, l.North)
	toWorld := f.LayoutToWorld()
	inWorld := func(area geom.Polygon) geom.Polygon { return site.RoundOutline(area.Moved(toWorld)) }
	s.Plot = site.Plot{Boundary: inWorld(l.Packed.Boundary), KeepClear: lists.Map(l.KeepClear, inWorld), Origin: f.Origin, North: f.North, Units: l.Unit.Key()}
	s.Retained = l.Retained.Shifted(toWorld.Shift)
	if s.Landform = l.Landform; l.Sea != nil {
		s.Sea = &site.Sea{Level: site.Round(l.Sea.Level - level)}
	}
	if l.Gate != nil {
		s.Gate = l.Gate.Shifted(toWorld.Shift)
		s.Gate.Position.Y = site.Round(s.Gate.Position.Y - level)
	} else {
		s.Gate = l.GatePlan().At(geom.Motion{Turn: l.Packed.Gate.Turn, Shift: toWorld.Apply(l.Packed.Gate.Shift)}, l.kioskSide)
	}
	return l.withWater(s), nil
}

func (l *Layout) withWater(s Stakeout) Stakeout {
	toWorld, level := s.Plot.Frame().LayoutToWorld(), s.Plot.Frame().OriginInLayout().Y
	s.Ponds = lists.Map(l.Ponds, func(shore geom.Polygon) geom.Polygon { return shore.Moved(toWorld) })
	s.Streams = lists.Map(l.Streams, func(stream site.Stream) site.Stream {
		stream.Points = lists.Map(stream.Points, func(p geom.Vec3) geom.Vec3 { return toWorld.Apply(p.Plan()).At(p.Y - level) })
		return stream
	})
	return s
}

// Bounds is the site's bounding box.
func (s Stakeout) Bounds() geom.Rect {
	half := geom.Vec2{X: s.Size[0] / 2, Z: s.Size[1] / 2}
	return geom.Rect{Min: half.Scale(-1), Max: half}
}
