package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// Sails are a windmill's. They turn about Z at the origin, with their cloth towards +Z. Lengths are in metres.
type Sails struct {
	Stock, Lattice, Cloth, Hub mesh.Pen
	Count                      int
	Angle                      float64 // of the first stock, counter-clockwise from X
	// Each sail fills a box that reaches from Root to Radius along its stock, and is Thickness deep about
	// the plane z = 0. The hub stands out from that plane by 1.5 times Thickness.
	Root, Radius, Width, Thickness float64
	// Offset is how far the middle of a sail is counter-clockwise of its stock, as a share of Width under 0.4.
	Offset float64
	Reefed bool // every other sail has its cloth rolled up
}

// Draw draws the sails and their hub.
func (s Sails) Draw() {
	for i := range s.Count {
		s.drawSail(Spoke(s.Angle+2*math.Pi*float64(i)/float64(s.Count)), s.Reefed && i%2 == 1)
	}
	boss, t := 0.3*s.Width, s.Thickness
	s.Hub.Tube([]geom.Vec3{{Z: -0.7 * t}, {Z: 0.7 * t}}, 8, boss)
	s.Hub.Tube([]geom.Vec3{{Z: 0.6 * t}, {Z: 1.2 * t}, {Z: 1.5 * t}}, 8, 0.6*boss, 0.5*boss, 0.2*boss)
}

func (s Sails) drawSail(along geom.Vec3, reefed bool) {
	front := geom.Vec3{Z: 1}
	across, t, lath := front.Cross(along), s.Thickness, s.Width/16
	at := func(radius, aside, z float64) geom.Vec3 {
		return along.Scale(radius).Add(across.Scale(aside)).Add(front.Scale(z))
	}
	stock := s.Width / 5
	s.Stock.Loft(section(geom.Vec3{}, along, front, stock, t), section(at(s.Radius, 0, 0), along, front, 0.6*stock, 0.8*t))
	left, right := (s.Offset-0.5)*s.Width+lath/2, (s.Offset+0.5)*s.Width-lath/2
	for _, edge := range []float64{left, right} {
		Beam(s.Lattice, at(s.Root, edge, 0), at(s.Radius, edge, 0), front, lath, 0.6*t)
	}
	first, last := s.Root+lath, s.Radius-lath
	bays := min(max(int((last-first)/(0.42*s.Width)), 2), 12)
	for i := range bays + 1 {
		radius := first + (last-first)*float64(i)/float64(bays)
		Strut(s.Lattice, at(radius, left, 0), at(radius, right, 0), front, lath, 0.35*t)
	}
	// The cloth is spread on the broad side of the stock, and a wind board fills part of the other.
	broad, narrow := right, left
	if s.Offset < 0 {
		broad, narrow = left, right
	}
	Strut(s.Hub, at(first, narrow/2, 0), at(last, narrow/2, 0), front, math.Abs(narrow), 0.15*t)
	if reefed {
		s.Cloth.Tube([]geom.Vec3{at(first, broad/4, 0.25*t), at((first+last)/2, broad/3, 0.25*t), at(last, broad/4, 0.25*t)}, 5, 0.18*t, 0.25*t, 0.15*t)
		return
	}
	var rows [][]geom.Vec3
	for i := range bays + 1 {
		// It is laced to every other bar, and drawn in towards the hub.
		share, slack := float64(i)/float64(bays), float64(i%2)
		reach := broad * min(0.45+1.6*share, 0.94-0.08*slack)
		radius := first + (last-first)*share
		rows = append(rows, []geom.Vec3{at(radius, 0, 0.22*t), at(radius, reach/2, (0.34+0.1*slack)*t), at(radius, reach, 0.22*t)})
	}
	Cloth(s.Cloth, rows)
}
