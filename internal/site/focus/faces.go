package focus

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// The slopes from which rock breaks through the ground, and, at about 40°, from which the ground is bare rock.
const (
	OutcropSlope = 0.45
	CliffSlope   = 0.84
)

// The bands of distance from play in which steep ground is measured.
const firstBand, bandGrowth, bands = 0.3, 1.25, 36 // m; how many times farther each ends than the last; a count

// Band returns the distance from play at which one of the bands of [site.Focus.Faces] ends.
func Band(i int) float64 {
	end := firstBand
	for range i {
		end *= bandGrowth
	}
	return end
}

func bandAt(distance float64) (i int) {
	for end := firstBand; distance > end && i < bands-1; end *= bandGrowth {
		i++
	}
	return i
}

// measureFaces sums the ground that is steep enough to show rock.
func (g *Gauge) measureFaces(c *site.Course) {
	const outcrops, deepest = 0.06, 1.2 // the share of a gentler slope that is rock; m under the sea that any is seen
	f := c.Ground
	var faces, brinks [bands]float64
	above := make([]bool, f.Cols)
	for row := 1; row < f.Rows-1; row++ {
		for col, left := 1, false; col < f.Cols-1; col++ {
			i, p := row*f.Cols+col, f.Point(col, row)
			rise := geom.Vec2{X: float64(f.Heights[i+1] - f.Heights[i-1]), Z: float64(f.Heights[i+f.Cols] - f.Heights[i-f.Cols])}.Scale(0.5 / f.Cell)
			squared := rise.Dot(rise)
			shows := squared > OutcropSlope*OutcropSlope && (c.Sea == nil || float64(f.Heights[i]) > c.Sea.Level-deepest)
			steep := shows && squared > CliffSlope*CliffSlope && !g.Walled(p)
			if shows || left || above[col] {
				band, area := bandAt(g.FromPlay.At(p)), f.Cell*f.Cell*math.Sqrt(1+squared)
				if steep {
					faces[band] += area
				} else if shows {
					faces[band] += outcrops * area
				}
				for _, other := range [2]bool{left, above[col]} {
					if other != steep {
						brinks[band] += f.Cell
					}
				}
			}
			left, above[col] = steep, steep
		}
	}
	g.Faces, g.Brinks = make([]int, bands), make([]int, bands)
	used := 0
	for i := range bands {
		if g.Faces[i], g.Brinks[i] = int(faces[i]+0.5), int(brinks[i]+0.5); g.Faces[i] > 0 {
			used = i + 1
		}
	}
	g.Faces, g.Brinks = g.Faces[:used], g.Brinks[:used]
}

// Walled reports whether a point is on the step in the ground that a retaining wall hides.
func (g *Gauge) Walled(p geom.Vec2) bool {
	const blur = 0.3 // m by which a step's slope spreads beyond the wall
	for f := range g.walls.Near(geom.Bounds(p).Grow(blur), site.Solid) {
		if f.Outline.Edge(0).Dist(p) < f.Margin+blur {
			return true
		}
	}
	return false
}

func wallsOf(features *site.Features) *site.Features {
	var walls []site.Feature
	for f := range features.All(site.Solid) {
		if f.Kind == site.WallKind {
			walls = append(walls, *f)
		}
	}
	return site.NewFeatures(walls...)
}
