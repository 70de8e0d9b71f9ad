package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A path is SVG path data.
type path []byte

func (d path) to(command byte, p point) path {
	return append(append(append(append(d, command), num(p.X)...), ' '), num(p.Z)...)
}

func (d path) line(points ...point) path {
	command := byte('M')
	for _, p := range points {
		d, command = d.to(command, p), 'L'
	}
	return d
}

func (d path) shape(corners ...point) path {
	if len(corners) == 0 {
		return d
	}
	return append(d.line(corners...), 'Z')
}

func (d path) rect(r geom.Rect) path { return d.shape(r.Polygon()...) }

func (d path) circle(centre point, radius float64) path {
	r, across := num(radius), num(2*radius)
	return append(d.to('M', centre.Sub(xy(radius, 0))), "a"+r+" "+r+" 0 1 0 "+across+" 0a"+r+" "+r+" 0 1 0 -"+across+" 0Z"...)
}

// dot is a point, which a stroke with round ends paints as a disc.
func (d path) dot(p point) path { return append(d.to('M', p), "h.01"...) }

// arrowhead adds a triangle with its tip at a point.
func (d path) arrowhead(tip, direction point, length float64) path {
	back := direction.Unit().Scale(-length)
	side := back.Left().Scale(0.36)
	return d.shape(tip, tip.Add(back).Add(side), tip.Add(back.Scale(0.8)), tip.Add(back).Sub(side))
}

// bumps adds a closed outline of outward arcs round a centre, as foliage is drawn.
func (d path) bumps(centre point, radius, turn float64, count int) path {
	inner := radius / (1 + 1.6/float64(count))
	arc := num(inner * math.Sin(math.Pi/float64(count)) * 1.25)
	d = d.to('M', centre.Add(xy(inner, 0).Rotate(turn)))
	for i := 1; i <= count; i++ {
		d = append(d, "A"+arc+" "+arc+" 0 0 0"...)
		d = d.to(' ', centre.Add(xy(inner, 0).Rotate(turn+2*math.Pi*float64(i)/float64(count))))
	}
	return append(d, 'Z')
}

// star adds a closed outline of spikes. notch is the share of the radius at which they meet.
func (d path) star(centre point, radius, turn float64, spikes int, notch float64) path {
	var corners []point
	for i := range 2 * spikes {
		r := radius
		if i%2 == 1 {
			r *= notch
		}
		corners = append(corners, centre.Add(xy(r, 0).Rotate(turn+math.Pi*float64(i)/float64(spikes))))
	}
	return d.shape(corners...)
}
