package packing

import "github.com/puttscape/puttscape/geom"

func lengthOf(line []geom.Vec2) (length float64) {
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	return length
}

// pointAlong is the point at a distance along a line, or its end.
func pointAlong(line []geom.Vec2, distance float64) geom.Vec2 {
	for i := 1; i < len(line); i++ {
		leg := line[i].Dist(line[i-1])
		if distance < leg {
			return line[i-1].Lerp(line[i], distance/leg)
		}
		distance -= leg
	}
	return line[len(line)-1]
}
