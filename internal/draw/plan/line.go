package plan

func lengthOf(line []point) (length float64) {
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	return length
}

// along returns the point at a distance along a line, and the line's direction there.
func along(line []point, distance float64) (at, direction point) {
	at, direction = line[0], xy(1, 0)
	for _, next := range line[1:] {
		step := next.Dist(at)
		if step == 0 {
			continue
		}
		if direction = next.Sub(at).Unit(); distance <= step {
			return at.Add(direction.Scale(distance)), direction
		}
		at, distance = next, distance-step
	}
	return at, direction
}

// resampled returns points at even steps along a line.
func resampled(line []point, step float64) (points []point) {
	for _, distance := range multiples(step, 0, lengthOf(line)) {
		at, _ := along(line, distance)
		points = append(points, at)
	}
	return points
}
