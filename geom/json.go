package geom

import (
	"encoding/json"
	"fmt"

	"github.com/puttscape/puttscape/internal/base/inputerr"
)

// MarshalJSON writes [x, z].
func (a Vec2) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{a.X, a.Z}) }

// MarshalJSON writes [x, y, z].
func (a Vec3) MarshalJSON() ([]byte, error) { return json.Marshal([3]float64{a.X, a.Y, a.Z}) }

// UnmarshalJSON reads [x, z].
func (a *Vec2) UnmarshalJSON(data []byte) error { return readNumbers(data, &a.X, &a.Z) }

// UnmarshalJSON reads [x, y, z].
func (a *Vec3) UnmarshalJSON(data []byte) error { return readNumbers(data, &a.X, &a.Y, &a.Z) }

// readNumbers checks the length of the list, which decoding into an array would silently pad or cut.
func readNumbers(data []byte, into ...*float64) error {
	var numbers []*float64
	if err := json.Unmarshal(data, &numbers); err != nil || len(numbers) != len(into) {
		return &inputerr.LiteralError{Literal: string(data), Problem: fmt.Sprintf("is not a list of %d numbers", len(into))}
	}
	for i, n := range numbers {
		if n == nil {
			return &inputerr.LiteralError{Literal: string(data), Problem: "has a null where a number should be"}
		}
		*into[i] = *n
	}
	return nil
}
