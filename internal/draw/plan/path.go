package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// A path is a drawing's path on the paper. Its methods each add a figure.
type path drawing.Path

func (d path) figure(kind drawing.Kind, radius float64, points ...point) path {
	if len(points) == 0 {
		return d
	}
	return append(d, drawing.Figure{Kind: kind, Points: points, Radius: radius})
}

func (d path) line(points ...point) path { return d.figure(drawing.Line, 0, points...) }

func (d path) shape(corners ...point) path { return d.figure(drawing.Polygon, 0, corners...) }

func (d path) rect(r geom.Rect) path { return d.shape(r.Polygon()...) }

func (d path) circle(centre point, radius float64) path {
	return d.figure(drawing.Circle, radius, centre)
}

func (d path) dot(p point) path { return d.figure(drawing.Dot, 0, p) }

// arrowhead adds a triangle with its tip at a point.
func (d path) arrowhead(tip, direction point, length float64) path {
	back := direction.Unit().Scale(-length)
	side := back.Left().Scale(0.36)
	return d.shape(tip, tip.Add(back).Add(side), tip.Add(back.Scale(0.8)), tip.Add(back).Sub(side))
}

// scallops adds a closed outline of outward arcs round a centre, as foliage is drawn.
func (d path) scallops(centre point, radius, turn float64, count int) path {
	inner := radius / (1 + 1.6/float64(count))
	var corners []point
	for i := range count {
		corners = append(corners, centre.Add(xy(inner, 0).Rotate(turn+2*math.Pi*float64(i)/float64(count))))
	}
	return d.figure(drawing.Arcs, inner*math.Sin(math.Pi/float64(count))*1.25, corners...)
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

// cloud adds a closed outline of arcs of some radius, which bulge out from corners that run counter-clockwise.
func (d path) cloud(corners geom.Polygon, radius float64) path {
	return d.figure(drawing.Arcs, radius, corners...)
}
