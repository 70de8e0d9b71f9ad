package camera

import (
	"sort"

	"github.com/puttscape/puttscape/geom"
)

// A line is a line of play, measured along its length.
type line struct {
	points []geom.Vec3
	along  []float64 // m from the first point to each
}

func newLine(points []geom.Vec3) line {
	l := line{points, make([]float64, len(points))}
	for i := 1; i < len(points); i++ {
		l.along[i] = l.along[i-1] + points[i].Dist(points[i-1])
	}
	return l
}

func (l line) length() float64 { return l.along[len(l.along)-1] }

// at returns the point to look at, just over the line, a distance along it.
func (l line) at(distance float64) geom.Vec3 {
	i := min(sort.SearchFloat64s(l.along, distance), len(l.along)-1)
	p := l.points[i]
	if i > 0 && distance < l.along[i] {
		p = p.Lerp(l.points[i-1], (l.along[i]-distance)/(l.along[i]-l.along[i-1]))
	}
	return p.Add(geom.Vec3{Y: subjectHeight})
}

// mean returns the mean of the points of a stretch of the line.
func (l line) mean(from, to float64) (sum geom.Vec3) {
	const samples = 16
	to = min(to, l.length())
	for i := range samples {
		sum = sum.Add(l.at(from + (to-from)*(float64(i)+0.5)/samples).Scale(1.0 / samples))
	}
	return sum
}
