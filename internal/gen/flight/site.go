package flight

import (
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// cameraSite describes the course as lines of play among bounding shapes.
func cameraSite(c site.Course) *camera.Site {
	s := &camera.Site{Ground: c.Ground.At, Front: c.Gate.Inward}
	if sea := c.Sea; sea != nil {
		s.Ground = func(p geom.Vec2) float64 { return max(c.Ground.At(p), sea.Level) }
	}
	for _, p := range slices.Concat(c.Gate.Outline()...) {
		s.Landmarks = append(s.Landmarks, p.At(c.Gate.Position.Y), p.At(c.Gate.Position.Y+c.Theme.HeightOf(theme.GateModel, dimension.ArchHeight)))
	}
	if depth, open := c.Gateway(); open {
		s.Gate = &camera.Passage{From: c.Gate.Position, To: c.Gate.Outside(-depth).At(c.Gate.Position.Y)}
	}
	for _, l := range c.Landmarks {
		s.Landmarks = append(s.Landmarks, l.Position, l.Position.Add(geom.Vec3{Y: l.Height / 2}), l.Position.Add(geom.Vec3{Y: l.Height}))
		radius := max(l.Size[0], l.Size[1])/2 + l.Entry().Overhang
		s.Sights = append(s.Sights, camera.Sight{Foot: l.Position, Height: l.Height, Radius: radius, Hole: l.Hole})
		if l.Through && !l.HasSails() {
			front := geom.Vec2{Z: l.Size[1] / 2}.Rotate(l.Heading).At(0)
			s.Passages = append(s.Passages, camera.Passage{From: l.Position.Add(front), To: l.Position.Sub(front), Hole: l.Hole})
		}
	}
	for _, h := range c.Holes {
		s.Lines = append(s.Lines, h.Line)
	}
	features, bridges := c.Features(), map[string]bool{}
	for id, w := range c.NamedWays() {
		if !slices.ContainsFunc(w.Spans, func(s site.Span) bool { return s.Support == site.OnBridge }) {
			continue
		}
		if u, ok := underpassOf(w, features, c.Ground.At); ok {
			s.Passages, s.Obstacles, bridges[id] = append(s.Passages, u.Passage), append(s.Obstacles, u.pieces...), true
		}
	}
	for f := range features.All(site.Tangible) {
		o := camera.Obstacle{Top: f.Roof(), Radius: f.Margin + f.Clearance.Camera, Depth: f.Depth}
		switch {
		case f.Kind == site.PavingKind && bridges[f.ID]:
			continue
		case f.Kind == site.GuardKind || f.Kind == site.HandrailKind:
			// The feature is the top rail alone, and bars stand under that.
			o.Depth, o.Sheer = dimension.HandrailHeight, true
		case f.Swept || f.Kind == site.FlagKind:
			o.Sheer = true
		}
		s.Obstacles = append(s.Obstacles, o)
	}
	return s
}
