package site

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

// StepsPerMetre is how finely coordinates are kept. A tenth of a millimetre keeps course.json short and readable.
const StepsPerMetre = 1e4

// Round rounds a length to be kept.
func Round(v float64) float64 { return math.Round(v*StepsPerMetre)/StepsPerMetre + 0 } // adding 0 turns -0 into 0

// Round2 rounds a point in plan.
func Round2(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: Round(p.X), Z: Round(p.Z)} }

// Round3 rounds a point.
func Round3(p geom.Vec3) geom.Vec3 { return Round2(p.Plan()).At(Round(p.Y)) }

// RoundOutline returns a rounded copy of an outline.
func RoundOutline(p geom.Polygon) geom.Polygon { return lists.Map(p, Round2) }

// RoundLine returns a rounded copy of some points.
func RoundLine(points []geom.Vec3) []geom.Vec3 { return lists.Map(points, Round3) }
