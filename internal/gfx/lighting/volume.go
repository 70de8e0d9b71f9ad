package lighting

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// VolumeWhite is the light that a byte of 255 stands for in a [Volume]. A byte holds the square root of its share.
const VolumeWhite = 2

// A Volume is the indirect light all through a scene (Greger and others, "The irradiance volume", 1998).
// Its images have four bytes a cell, and are read between cells. Its outer cells are those of the open plain.
type Volume struct {
	Grid
	// Ambient holds the light that comes up from the ground, and in its alpha the share of the sky that is open.
	Ambient []byte `json:"ambient"`
	// Glow is nil, or holds the light that glowing surfaces spill and that lamplight scatters.
	Glow []byte `json:"glow,omitempty"`
}

// A Survey is what each mesh of a scene adds to the cells of its volume, kept for the next scene. It never changes.
type Survey struct {
	Grid
	towards  geom.Vec3
	dark     float32
	deposits map[placedMesh]*deposit
}

type placedMesh struct {
	mesh  *mesh.Mesh
	world pose.Matrix
}

// Volume returns the indirect light among those of some nodes that keep still, or nil if none does.
func (d *Daylight) Volume(ctx context.Context, nodes []*mesh.Node) (*Volume, error) {
	volume, _, err := d.VolumeAfter(ctx, nodes, nil)
	return volume, err
}

// VolumeAfter is [Daylight.Volume] for a scene that shares meshes with the one that was last surveyed, if any was.
// Only those that are new or have moved are surveyed again, and the result is the same.
func (d *Daylight) VolumeAfter(ctx context.Context, nodes []*mesh.Node, last *Survey) (*Volume, *Survey, error) {
	grid, some := gridRound(nodes)
	if !some {
		return nil, nil, nil
	}
	survey := &Survey{grid, d.Towards, d.Dark, map[placedMesh]*deposit{}}
	if last == nil || last.Grid != grid || last.towards != d.Towards || last.dark != d.Dark {
		last = &Survey{}
	}
	v := &voxels{Grid: grid, light: d, all: make([]voxel, grid.cells())}
	one := &surveyor{Grid: grid, light: d, slots: make([]int32, grid.cells()), finishes: map[*mesh.Material]finish{}}
	EachMesh(nodes, 0, func(m *mesh.Mesh, world pose.Matrix, moves bool) {
		if moves || ctx.Err() != nil {
			return
		}
		key := placedMesh{m, world}
		if survey.deposits[key] = last.deposits[key]; survey.deposits[key] == nil {
			survey.deposits[key] = one.depositOf(m, world)
		}
		v.add(survey.deposits[key])
	})
	through := make(field, len(v.all))
	for i := range through {
		through[i] = max(1-v.all[i].blocking, 0)
	}
	open := v.openSky(through)
	bounce, err := v.bounce(ctx, through, open)
	if err != nil {
		return nil, nil, err
	}
	volume := &Volume{Grid: grid, Ambient: v.encode(bounce, d.Bounce)}
	for i, share := range open {
		if !v.outermost(i) {
			volume.Ambient[4*i+3] = uint8(math.MaxUint8*min(share, 1) + 0.5)
		}
	}
	if d.Dark > 0 {
		lamps, _ := d.Lamps(nodes, 0)
		volume.Glow = v.glow(lamps)
	}
	return volume, survey, nil
}

// A field has a number for each cell of a grid.
type field []float32

// A beam is a direction of light, as the cells that it moves along X and Z for each layer that it crosses.
type beam struct{ x, z float64 }

// fan returns some beams all round that have one slope.
func fan(count int, run, turn float64) (beams []beam) {
	for i := range count {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(count))
		beams = append(beams, beam{run * cos, run * sin})
	}
	return beams
}

// sweep carries light through the layers, upwards if step is 1 and downwards if it is -1, and adds a share
// of what arrives at each cell to total. A cell passes on what comes through it, and what it sends out itself.
// Reading between cells spreads the beam a little at each layer, so a few beams stand for all directions.
func (g *Grid) sweep(total field, share float32, b beam, step int, outside float32, through, sent field) {
	width, depth, layers := g.Size[0], g.Size[2], g.Size[1]
	wholeX, wholeZ := int(math.Floor(-b.x)), int(math.Floor(-b.z))
	fx, fz := float32(-b.x-float64(wholeX)), float32(-b.z-float64(wholeZ))
	// The layer that was left has a margin that holds the light from outside.
	margin := max(wholeX, -wholeX, wholeZ, -wholeZ) + 1
	stride := width + 2*margin
	left, next := make(field, stride*(depth+2*margin)), make(field, stride*(depth+2*margin))
	for i := range left {
		left[i], next[i] = outside, outside
	}
	for n := range layers {
		layer := n
		if step < 0 {
			layer = layers - 1 - n
		}
		for z := range depth {
			row, at := (layer*depth+z)*width, (z+margin)*stride+margin
			near, far := left[at+wholeZ*stride+wholeX:][:width+1], left[at+(wholeZ+1)*stride+wholeX:][:width+1]
			out := next[at:][:width]
			for x := range out {
				a, b := near[x]+(near[x+1]-near[x])*fx, far[x]+(far[x+1]-far[x])*fx
				light := a + (b-a)*fz
				total[row+x] += light * share
				if out[x] = light * through[row+x]; sent != nil {
					out[x] += sent[row+x]
				}
			}
		}
		left, next = next, left
	}
}

// openSky returns the share of the sky that each cell sees, weighted as a level surface weighs it.
func (v *voxels) openSky(through field) field {
	open, beams := make(field, len(through)), append(fan(3, 0.5, 0.4), fan(5, 1.45, 0.1)...)
	for _, b := range beams {
		v.sweep(open, 1/float32(len(beams)), b, -1, 1, through, nil)
	}
	return open
}

// bounce returns the light that comes up to each cell from the surfaces that the sun and the sky light.
func (v *voxels) bounce(ctx context.Context, through, open field) (bounce [3]field, err error) {
	const lowestSun = 0.15 // the sine of its height, which bounds a beam's run
	d, sunlit := v.light, make(field, len(through))
	rise := max(d.Towards.Y, lowestSun)
	v.sweep(sunlit, 1, beam{-d.Towards.X / rise, -d.Towards.Z / rise}, -1, 1, through, nil)
	sky := d.Skylight.At(0, 1)
	var sent [3]field
	for c := range sent {
		sent[c], bounce[c] = make(field, len(through)), make(field, len(through))
	}
	for i := range v.all {
		if cell := &v.all[i]; cell.area > 0 {
			light := sum(sky.Scale(float64(open[i])), d.Sun.Scale(float64(sunlit[i]*cell.sunward/cell.area)))
			light = warmed(cell.colour).Mul(light).Scale(float64((1 - through[i]) / cell.area))
			sent[0][i], sent[1][i], sent[2][i] = light[0], light[1], light[2]
		}
	}
	beams := fan(4, 1.1, 0.6)
	return bounce, parallel.For(ctx, len(bounce), func(c int) {
		for _, b := range beams {
			v.sweep(bounce[c], 1/float32(len(beams)), b, 1, d.Bounce[c], through, sent[c])
		}
	})
}

// glow spreads the light of glowing surfaces, and a share of the lamps', to the cells round them.
func (v *voxels) glow(lamps []mesh.Light) []byte {
	// Spill is light that stays near, and scatter is what a lamp's pool throws back, more widely.
	const spill, scatter = 1.6, 0.14 // of what is emitted; of a lamp's strength
	const lampAhead = 1.5            // m from a spot to the middle of what it lights
	glow := [3]field{make(field, len(v.all)), make(field, len(v.all)), make(field, len(v.all))}
	gather := func(share float64) {
		for i, light := range v.emitted {
			light = light.Scale(share * float64(v.light.Dark))
			glow[0][i], glow[1][i], glow[2][i] = glow[0][i]+light[0], glow[1][i]+light[1], glow[2][i]+light[2]
		}
	}
	if v.emitted == nil && len(lamps) == 0 {
		return nil
	}
	surfaces := v.emitted
	v.emitted = nil
	for _, l := range lamps {
		share := 1.0
		if l.Direction != (geom.Vec3{}) {
			share = (1 - math.Cos(l.OuterCone)) / 2
		}
		v.emit(l.Position.Add(l.Direction.Scale(lampAhead)), texture.RGB(l.Colour).Scale(share*l.Strength/(v.Cell*v.Cell)), v.addGlow)
	}
	gather(scatter)
	v.blur(glow, 3)
	v.emitted = surfaces
	gather(spill)
	v.blur(glow, 1)
	return v.encode(glow, texture.RGB{})
}

// blur averages each cell with its neighbours along each axis, some times over.
func (g *Grid) blur(fields [3]field, times int) {
	spare := make(field, g.cells())
	for _, f := range fields {
		for range times {
			// The margin is empty, so light that steps off the end of a row does no harm.
			for _, step := range [...]int{1, g.Size[0], g.Size[0] * g.Size[2]} {
				copy(spare, f)
				for i := step; i < len(f)-step; i++ {
					f[i] = 0.3*(spare[i-step]+spare[i+step]) + 0.4*spare[i]
				}
			}
		}
	}
}

// outermost reports whether a cell is on one of the grid's four sides.
func (g *Grid) outermost(i int) bool {
	x, z := i%g.Size[0], i/g.Size[0]%g.Size[2]
	return x == 0 || z == 0 || x == g.Size[0]-1 || z == g.Size[2]-1
}

// encode returns an opaque image of some light, with that of the plain round its sides.
func (g *Grid) encode(light [3]field, plain texture.RGB) []byte {
	pix := make([]byte, 4*g.cells())
	for i := range g.cells() {
		colour := plain
		if !g.outermost(i) {
			colour = texture.RGB{light[0][i], light[1][i], light[2][i]}
		}
		for c, value := range colour {
			pix[4*i+c] = uint8(math.MaxUint8*math.Sqrt(texture.Clamp(float64(value)/VolumeWhite)) + 0.5)
		}
		pix[4*i+3] = math.MaxUint8
	}
	return pix
}
