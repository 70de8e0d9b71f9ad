// Package lights lights a course for the night: it stands path lights beside each hole, floodlights
// the landmarks, and puts a light in every lantern.
package lights

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// glassName is the material whose every piece is a lantern.
const glassName = "lamp_glass"

// A larger lantern is brighter, up to a limit.
const (
	strengthPerMetre = 27 // of its glass's diagonal
	strongest        = 16
	rangePerRoot     = 2.35 // m, for each unit of the root of its strength
	// frameShare takes the glass's diagonal to a radius that holds the lantern's frame and cap, which cast no shadow.
	frameShare = 0.7
)

// Kindle puts a light in each lantern of some nodes, in the colour in which its glass glows, unless it has that already.
// An artist's models are left as they are, since scenes share them.
func Kindle(nodes []*mesh.Node) {
	done := map[*mesh.Mesh]bool{nil: true}
	for n := range mesh.All(nodes) {
		if done[n.Mesh] {
			continue
		}
		done[n.Mesh] = true
		for _, part := range n.Mesh.Parts {
			if part.Material.Name != glassName || part.Material.Authored != nil {
				continue
			}
			for _, light := range lightsIn(part) {
				if !slices.Contains(n.Mesh.Lights, light) {
					n.Mesh.Lights = append(n.Mesh.Lights, light)
				}
			}
		}
	}
}

func lightsIn(glass *mesh.Part) (lights []mesh.Light) {
	for _, p := range pieces(glass) {
		var colour texture.RGB
		for c := range colour {
			colour[c] = glass.Material.Emissive[c] + glass.Material.NightGlow[c]
		}
		if glass.VertexColours != nil {
			colour = colour.Mul(glass.VertexColours[p.vertex])
		}
		greatest, diagonal := float64(slices.Max(colour[:])), p.lo.Dist(p.hi)
		if greatest <= 0 || diagonal == 0 {
			continue
		}
		strength := min(strengthPerMetre*diagonal, strongest)
		lights = append(lights, mesh.Light{
			Position: p.lo.Lerp(p.hi, 0.5), Colour: colour.Scale(1 / greatest), Strength: strength,
			Range: rangePerRoot * math.Sqrt(strength), Radius: frameShare * diagonal, AfterDark: true,
		})
	}
	return lights
}

// A piece is the bounds of the panes of one lantern, and one of their vertices.
type piece struct {
	box
	vertex uint32
}

// pieces groups a part's triangles with those that they nearly touch.
func pieces(part *mesh.Part) (all []piece) {
	const glazingBar = 0.08 // m; the widest gap between the panes of one lantern
	for corners := range slices.Chunk(part.Indices, 3) {
		at := func(k int) geom.Vec3 { return mesh.Widen(part.Positions[corners[k]]) }
		grown := piece{boxOf(at(0), at(1), at(2)), corners[0]}
		all = slices.DeleteFunc(all, func(p piece) bool {
			touches := p.overlaps(grown.grown(glazingBar))
			if touches {
				grown.box = boxOf(grown.lo, grown.hi, p.lo, p.hi)
			}
			return touches
		})
		all = append(all, grown)
	}
	return all
}
