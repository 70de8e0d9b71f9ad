package scene

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A scene of medium detail stays under these for each 18 holes, unless its site is far larger than they need.
const (
	budgetHoles     = 18
	budgetTriangles = 700_000
	budgetBytes     = 25_000_000
	compactBytes    = 8_000_000
)

func budgetFor(holes, usual int) int { return usual*max(holes, budgetHoles)/budgetHoles - 1 }

// MaxBytes returns the budget of a GLB file of a course of some holes, at medium detail.
func MaxBytes(holes int, compact bool) int {
	if compact {
		return budgetFor(holes, compactBytes)
	}
	return budgetFor(holes, budgetBytes)
}

// roomForPlants returns the triangles that are left once all else is built.
func (s *Set) roomForPlants() int {
	if s.builder.Detail != Medium {
		return math.MaxInt
	}
	return budgetFor(len(s.Course.Holes), budgetTriangles) - mesh.Triangles(s.Roots)
}

// roomForModels returns the triangles that an artist's plants may draw before their coarser levels of detail are used.
func (s *Set) roomForModels() int {
	const usual = budgetTriangles / 2
	if s.builder.Draft {
		return 0
	}
	return int(float64(budgetFor(len(s.Course.Holes), usual)) * s.builder.Detail.Pick(0.1, 1, 40))
}
