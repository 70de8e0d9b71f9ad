// Package ease holds the smoothstep curve, by which land and camera moves start and end without a kink.
package ease

// InOut rises from 0 to 1 as t does, and is level at both ends and beyond them.
func InOut(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

// Between is InOut as x goes from one value to another.
func Between(x, from, to float64) float64 { return InOut((x - from) / (to - from)) }
