package ways

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

const (
	longestTimber = 1.8   // m
	buttGap       = 0.007 // m between two lengths
	boltSetIn     = 0.07  // m from the end of a length
	darkestTimber = 0.58  // of the material's colour
)

// tone returns the share of its colour that one more piece of timber has kept.
func (w *walk) tone() float64 { return darkestTimber + (1-darkestTimber)*w.random.Float64() }

// sawn returns a pen for one more piece of timber, which has its own tone and its own part of the grain.
func (w *walk) sawn(pen mesh.Pen) mesh.Pen {
	return pen.Shaded(w.tone()).Shifted(mesh.UV{U: w.random.Float64(), V: w.random.Float64()})
}

// lengthsOf cuts a row of transects into equal lengths of timber, with a gap at each joint.
func lengthsOf(line []shape.Transect) (lengths [][]shape.Transect) {
	const crowded = 0.02 // m from a joint, within which a transect is dropped
	along := make([]float64, len(line))
	for i := 1; i < len(line); i++ {
		along[i] = along[i-1] + line[i].Middle().Dist(line[i-1].Middle())
	}
	total := along[len(line)-1]
	each := total / max(math.Ceil(total/longestTimber-1e-6), 1)
	current, joint := []shape.Transect{line[0]}, each
	for i := 1; i < len(line); i++ {
		at := func(distance float64) shape.Transect {
			return line[i-1].Lerp(line[i], (distance-along[i-1])/(along[i]-along[i-1]))
		}
		for ; joint < along[i] && joint < total-each/2; joint += each {
			lengths = append(lengths, append(current, at(joint-buttGap/2)))
			current = []shape.Transect{at(joint + buttGap/2)}
		}
		if i == len(line)-1 || min(joint-along[i], along[i]-joint+each) > crowded {
			current = append(current, line[i])
		}
	}
	return append(lengths, current)
}

// drawLengths sweeps a rectangle along a row of transects, as lengths of timber that butt together. Each is
// bolted at its ends, through its sides.
func (w *walk) drawLengths(pen mesh.Pen, line []shape.Transect, profile func(shape.Transect) shape.Facet) {
	for _, length := range lengthsOf(line) {
		shape.SweepAlong(w.sawn(pen), length, profile)
		inset := shape.Inset(length, boltSetIn)
		w.drawBolts(profile(inset[0]))
		w.drawBolts(profile(inset[len(inset)-1]))
	}
}

// drawBolts passes bolts through the upright rectangle that is a beam's section: two if it is deep enough.
func (w *walk) drawBolts(section shape.Facet) {
	const radius, proud, sides, deep = 0.012, 0.004, 5, 0.1 // m, m, a count, m
	if w.Draft || w.Compact {
		return
	}
	heights := []float64{0.5}
	if section[0].Dist(section[3]) > deep {
		heights = []float64{0.28, 0.72}
	}
	pen := w.structure.With(w.Materials.Metal())
	for _, share := range heights {
		a, b := section[0].Lerp(section[3], share), section[1].Lerp(section[2], share)
		out := b.Sub(a).Unit()
		drawHead(pen, a, out.Scale(-proud), radius, sides)
		drawHead(pen, b, out.Scale(proud), radius, sides)
	}
}

// drawHead draws the head of a bolt or a nail, as a low cone.
func drawHead(pen mesh.Pen, at, out geom.Vec3, radius float64, sides int) {
	axis := out.Unit()
	side := axis.Cross(geom.Vec3{X: 0.6, Y: 0.64, Z: 0.48}).Unit()
	tip := pen.Vertex(at.Add(out), axis, mesh.UV{})
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		spoke := side.Scale(cos).Add(axis.Cross(side).Scale(sin))
		pen.Vertex(at.Add(spoke.Scale(radius)), axis.Add(spoke), mesh.UV{U: radius * cos, V: radius * sin})
	}
	for i := range uint32(sides) {
		pen.Triangle(tip, tip+1+i, tip+1+(i+1)%uint32(sides))
	}
}

// drawNails nails a board down at each end. Its top runs from the first two corners to the last two.
func (w *walk) drawNails(top shape.Facet) {
	const radius, proud, sides, setIn = 0.01, 0.003, 3, 0.07 // m, m, a count, m
	if w.Draft || w.Compact {
		return
	}
	a, b := top[0].Lerp(top[1], 0.5), top[2].Lerp(top[3], 0.5)
	in := b.Sub(a).Unit().Scale(setIn)
	for _, at := range []geom.Vec3{a.Add(in), b.Sub(in)} {
		drawHead(w.structure.With(w.Materials.Metal()), at, geom.Vec3{Y: proud}, radius, sides)
	}
}
