package render

import (
	"encoding/binary"

	"github.com/puttscape/puttscape/internal/gfx/lighting"
)

const (
	// leastOpen is the share of the sky's light that reaches even a cave, for all the bounces that aren't followed.
	leastOpen = 0.38
	// wallBounce is how much of the hidden sky is made up for by light from what hides it.
	wallBounce = 0.45
	// ambientLift and glowLift are how far from a surface the volume is read, in cells. Ambient light is
	// read clear of the surface's own cell, and glow only far enough to favour the side that faces it.
	ambientLift, glowLift = 1.0, 0.35
)

// A volume is a [lighting.Volume] made ready to read.
type volume struct {
	*lighting.Volume
	origin, last vec // the first cell's middle in metres, and just short of the last one's in cells
	perMetre     float32
}

func newVolume(v *lighting.Volume) *volume {
	if v == nil {
		return nil
	}
	size := vec{float32(v.Size[0]), float32(v.Size[1]), float32(v.Size[2])}
	return &volume{v, narrow(v.Origin), size.sub(grey(1.01)), float32(1 / v.Cell)}
}

// read filters the eight cells of one of the volume's images round a point, which is in cells. It returns
// their light and their alpha.
func (v *volume) read(pix []byte, p vec) (light vec, alpha float32) {
	fixed := func(x, last float32) int { return int(256 * atMost(atLeast(x, 0), last)) }
	x, y, z := fixed(p.x, v.last.x), fixed(p.y, v.last.y), fixed(p.z, v.last.z)
	row, layer := 4*v.Size[0], 4*v.Size[0]*v.Size[2]
	fx, fy, fz := texel(x&255), texel(y&255), texel(z&255)
	both := fx * fz >> 8
	level := func(i int) texel {
		near, far := binary.LittleEndian.Uint64(pix[i:]), binary.LittleEndian.Uint64(pix[i+row:])
		spread := func(t uint32) texel { return (texel(t) | texel(t)<<24) & lowBytes }
		return spread(uint32(near))*(256-fx-fz+both) + spread(uint32(near>>32))*(fx-both) +
			spread(uint32(far))*(fz-both) + spread(uint32(far>>32))*both
	}
	first := y>>8*layer + z>>8*row + x>>8*4
	t := level(first).coarse()*(256-fy) + level(first+layer).coarse()*fy
	root := vec{float32(t.red()), float32(t.green()), float32(t.blue())}
	return root.mul(root).scale(lighting.VolumeWhite * fromLane * fromLane), float32(t.alpha()) * fromLane
}

// A probe is the last reading of the volume. Its light changes slowly, so it serves for points close by.
type probe struct {
	at           vec // in cells
	bounce, glow vec
	open         float32
}

// ambient returns the light on a surface from the sky, the ground and whatever glows nearby.
func (w *worker) ambient(s *surface) vec {
	day, v, p := &w.frame.light, w.frame.volume, &w.probe
	if v == nil {
		return day.ambient(s.normal)
	}
	const leastNearby, nearbyPixels = 0.08, 3 // cells, pixels
	nearby := atLeast(nearbyPixels*s.depth*v.perMetre/w.frame.lens.focal, leastNearby)
	cell := s.position.sub(v.origin).scale(v.perMetre)
	at := cell.plus(s.smooth, ambientLift)
	if s.material.mask != nil {
		// Foliage turns every way from one pixel to the next, and has no side that is in the open.
		at = cell.plus(vec{y: 1}, ambientLift)
	}
	// What faces down is read at its own level, or an underside near the ground would be read under it.
	at.y = atLeast(at.y, cell.y+glowLift)
	if moved := at.sub(p.at); moved.dot(moved) > nearby*nearby {
		p.at = at
		p.bounce, p.open = v.read(v.Ambient, at)
		if v.Glow != nil {
			p.glow, _ = v.read(v.Glow, cell.plus(s.smooth, glowLift))
		}
	}
	// A wall hides some sky from the point before it, which the harmonics have already allowed for.
	up := (1 + s.normal.y) / 2
	open := leastOpen + (1-leastOpen)*atMost(p.open*(1.6-0.6*up), 1)
	return p.glow.plus(day.fromSky(s.normal), open).plus(p.bounce.lerp(day.bounce, leastOpen), 1-up+wallBounce*up*(1-open))
}
