package terrain

import "github.com/puttscape/puttscape/geom"

// Contours returns the lines along which the field is at a level, by marching squares. Each has the
// higher ground on its left. A closed line ends with its first point, and any other runs from edge
// to edge of the field.
func (f *Field) Contours(level float64) [][]geom.Vec2 {
	if !f.whole() {
		return nil
	}
	// A crossing is a side of a cell: 2i for the side from sample i along X, and 2i+1 along Z.
	next, entered := map[int]int{}, map[int]bool{}
	var starts []int
	for row := range f.Rows - 1 {
		top, bottom := f.Heights[row*f.Cols:][:f.Cols], f.Heights[(row+1)*f.Cols:][:f.Cols]
		for col := range f.Cols - 1 {
			// The corners run counter-clockwise, and side k follows corner k.
			h := [4]float64{float64(top[col]), float64(bottom[col]), float64(bottom[col+1]), float64(top[col+1])}
			high := [4]bool{h[0] > level, h[1] > level, h[2] > level, h[3] > level}
			if high[0] == high[1] && high[1] == high[2] && high[2] == high[3] {
				continue
			}
			i := row*f.Cols + col
			sides := [4]int{2*i + 1, 2 * (i + f.Cols), 2*(i+1) + 1, 2 * i}
			// At a saddle, the height of the middle says which corners are joined.
			way := 3
			if h[0]+h[1]+h[2]+h[3] > 4*level {
				way = 1
			}
			for k := range sides {
				if !high[k] || high[(k+1)%4] {
					continue
				}
				out := (k + way) % 4
				for high[out] || !high[(out+1)%4] {
					out = (out + way) % 4
				}
				next[sides[k]], entered[sides[out]] = sides[out], true
				starts = append(starts, sides[k])
			}
		}
	}
	var lines [][]geom.Vec2
	for _, closed := range []bool{false, true} {
		for _, start := range starts {
			if _, unused := next[start]; unused && entered[start] == closed {
				lines = append(lines, f.follow(start, next, level))
			}
		}
	}
	return lines
}

// follow returns the line that starts at a crossing, and takes its links out of next.
func (f *Field) follow(side int, next map[int]int, level float64) (line []geom.Vec2) {
	for {
		from, to := side/2, side/2+1
		if side%2 == 1 {
			to = from + f.Cols
		}
		a, b := float64(f.Heights[from]), float64(f.Heights[to])
		line = append(line, f.point(from).Lerp(f.point(to), (level-a)/(b-a)))
		after, more := next[side]
		if !more {
			return line
		}
		delete(next, side)
		side = after
	}
}
