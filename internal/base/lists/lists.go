// Package lists adds to the standard package slices.
package lists

// Map returns what f makes of every item, and nil for none.
func Map[S ~[]T, T, U any](items S, f func(T) U) []U {
	if len(items) == 0 {
		return nil
	}
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
