package buildings

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const boundaryFooting = 0.15 // m that the site's edge runs into the ground

// A station is a place along a run.
type station struct {
	at    geom.Vec3 // on the ground
	left  geom.Vec2 // across the run; longer than 1 at a corner, to make a mitre
	along float64   // m from the run's start
	bend  float64   // radians that the run turns here
	kink  bool      // the ground bends here, so that a straight rail would meet it or leave it
}

// stations returns a run's corners, and places between them that are at most a spacing apart.
func (f *fence) stations(r site.Run, spacing float64) []station {
	const longestMitre = 1.5
	var all []station
	along := 0.0
	for i, corner := range r {
		behind, ahead := corner.Sub(r[max(i-1, 0)]).Unit(), r[min(i+1, len(r)-1)].Sub(corner)
		left := behind.Add(ahead.Unit()).Unit().Left()
		bend := math.Abs(math.Atan2(behind.Cross(ahead), behind.Dot(ahead)))
		if i == 0 || i == len(r)-1 {
			bend = 0
		}
		all = append(all, station{corner.At(f.Terrain.HeightAt(corner)), left.Scale(min(1/math.Cos(bend/2), longestMitre)), along, bend, f.kinks(r, i)})
		steps := math.Ceil(ahead.Len() / spacing)
		for k := 1.0; k < steps; k++ {
			p := corner.Add(ahead.Scale(k / steps))
			all = append(all, station{p.At(f.Terrain.HeightAt(p)), ahead.Unit().Left(), along + ahead.Len()*k/steps, 0, false})
		}
		along += ahead.Len()
	}
	return all
}

// kinks reports whether the gradient of a run changes sharply at one of its corners.
func (f *fence) kinks(r site.Run, i int) bool {
	const sharp, crowded = 0.2, 0.5 // a difference of gradients, and m
	if i == 0 || i == len(r)-1 || min(r[i].Dist(r[i-1]), r[i].Dist(r[i+1])) < crowded {
		return false
	}
	gradient := func(a, b geom.Vec2) float64 { return (f.Terrain.HeightAt(b) - f.Terrain.HeightAt(a)) / a.Dist(b) }
	return math.Abs(gradient(r[i-1], r[i])-gradient(r[i], r[i+1])) > sharp
}

// endPiers finishes each run with a capped pier where the land stops it. At the gate it needs none.
func (f *fence) endPiers(b *mesh.Builder, runs []site.Run) {
	const (
		height, width, capping, eaves = 1.08, 0.56, 0.07, 0.04 // m
		atGate                        = dimension.GateSetBack + 0.3
	)
	for _, r := range runs {
		last := len(r) - 1
		for _, end := range [][2]geom.Vec2{{r[0], r[1]}, {r[last], r[last-1]}} {
			at, along := end[0], end[1].Sub(end[0]).Unit()
			if at.Dist(r[0])+at.Dist(r[last]) < width || slices.ContainsFunc(f.Course.Gate.Outline(), func(o geom.Polygon) bool { return o.Dist(at) < atGate }) {
				continue
			}
			shaft, top := shape.Rectangle(at, along, width, width), f.Terrain.HeightAt(at)+height
			shape.Flat(shaft, top).DrawSkirt(b.With(f.Materials.Masonry()), f.Terrain.LowestAlong(shaft...)-2*boundaryFooting)
			rim, stone := shape.Flat(shape.Rectangle(at, along, width+eaves, width+eaves), top), b.With(f.Materials.Stone())
			stone.Loft(rim, rim.Raised(capping))
			stone.Loft(rim.Raised(capping), shape.Flat(shape.Rectangle(at, along, width/4, width/4), f.Terrain.HeightAt(at)+dimension.FenceHeight))
		}
	}
}

// A section is the outline of a hedge or wall, from its right foot over its top to its left foot.
// X is to the left of the run and Z is up.
type section []geom.Vec2

// A shaper gives the pen and the place for a vertex, from its height in the section and its normal.
type shaper func(p geom.Vec3, height float64, normal geom.Vec3) (mesh.Pen, geom.Vec3)

// sweep carries a section along some stations and closes its ends.
func (f *fence) sweep(stations []station, outline section, place shaper) {
	var last []uint32
	for i, st := range stations {
		ring, end := make([]uint32, len(outline)), make([]geom.Vec3, len(outline))
		over := 0.0
		for k, point := range outline {
			before, after := outline[max(k-1, 0)], outline[min(k+1, len(outline)-1)]
			slope := after.Sub(before)
			normal := st.left.Unit().Scale(-slope.Z).At(slope.X).Unit()
			p := st.at.Add(st.left.Scale(point.X).At(point.Z))
			over += point.Dist(before)
			v := -over
			if k == 0 || k == len(outline)-1 {
				sunk := p.Y - min(p.Y, f.Terrain.HeightAt(p.Plan())) + boundaryFooting
				p.Y -= sunk
				v += math.Copysign(sunk, 0.5-float64(k))
			}
			shaped, p := place(p, point.Z, normal)
			ring[k] = shaped.Vertex(p, normal, mesh.UV{U: st.along, V: v})
			end[k] = p
			if i > 0 && k > 0 {
				shaped.Quad(last[k-1], ring[k-1], ring[k], last[k])
			}
		}
		if i == len(stations)-1 {
			slices.Reverse(end)
		}
		if i == 0 || i == len(stations)-1 {
			shaped, _ := place(st.at, 0.5, geom.Vec3{})
			shaped.Polygon(end...)
		}
		last = ring
	}
}
