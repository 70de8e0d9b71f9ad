package access

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// MeasureKerb returns the height and the width of the kerb at which some paving ends on a hole, or 0 if there is none.
func MeasureKerb(h site.Hole, end geom.Vec3) (height, width float64, _ *Fault) {
	kerbs := h.LoweredRails()
	i := slices.IndexFunc(kerbs, func(k site.Kerb) bool { return k.Outline().Dist(end.Plan()) < dimension.RailWidth })
	if i < 0 {
		return 0, 0, &Fault{GreenRouteClause, end.Plan(), errors.New("the route meets a rail with no kerb")}
	}
	k := kerbs[i]
	height, width = max(k.Top()-end.Y, dimension.KerbHeight), k.Sill().A.Dist(k.Sill().B)
	switch {
	case height > KerbHeight+rounding:
		return height, width, &Fault{GreenRouteClause, end.Plan(), frame.Errorf("a kerb is %.3f high, past the limit of %.3f", frame.Length(height), frame.Length(KerbHeight))}
	case width < KerbWidth-rounding:
		return height, width, &Fault{GreenRouteClause, end.Plan(), frame.Errorf("a kerb is %.3f wide, and needs %.3f", frame.Length(width), frame.Length(KerbWidth))}
	}
	return height, width, nil
}

// ClearWidth returns the least width of a way of the floor, between its edges, its handrails and whatever stands on
// it.
func (s *Survey) ClearWidth(w site.Walkway) (least float64, _ *Fault) {
	const stride = 0.05 // m
	var at geom.Vec2
	least = math.Inf(1)
	for i := range len(w.Points) - 1 {
		var stops []geom.Segment
		bounds := geom.Bounds(w.Quad(i)...)
		for _, stop := range s.stops {
			if stop.beyond == impassable && stop.name != "" && stop.name != railName && bounds.Overlaps(geom.Bounds(stop.A, stop.B)) {
				stops = append(stops, stop.Segment)
			}
		}
		for k, n := 0.5, math.Ceil(w.Length(i, i+1)/stride); k < n; k++ {
			across := geom.Segment{A: w.Left[i].Lerp(w.Left[i+1], k/n), B: w.Right[i].Lerp(w.Right[i+1], k/n)}
			if width := widestGap(across, stops); width < least {
				least, at = width, across.A.Lerp(across.B, 0.5)
			}
		}
	}
	if least < RouteWidth-rounding {
		return least, &Fault{WidthClause, at, frame.Errorf("the route is %.3f wide, and needs %.3f", frame.Length(least), frame.Length(RouteWidth))}
	}
	return least, nil
}

// widestGap returns the longest part of a line that no stop crosses.
func widestGap(line geom.Segment, stops []geom.Segment) (widest float64) {
	cuts := []float64{0, 1}
	for _, s := range stops {
		if along := s.B.Sub(s.A); s.Crosses(line) {
			cuts = append(cuts, s.A.Sub(line.A).Cross(along)/line.B.Sub(line.A).Cross(along))
		}
	}
	slices.Sort(cuts)
	for i := 1; i < len(cuts); i++ {
		widest = max(widest, cuts[i]-cuts[i-1])
	}
	return widest * line.A.Dist(line.B)
}
