package render

import (
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A backdrop is what shows where there is no triangle: a plain and the sky.
type backdrop struct {
	level    float32
	ground   material
	bounds   box     // of the scene; the plain's markings fade in beyond it
	span     float32 // m; half the scene's diagonal, by which haze and markings are scaled
	noise    *texture
	thickest float32 // the haze at the horizon
}

const leastSpan = 60 // m, so that a small scene is no hazier than a course

func newBackdrop(h mesh.Horizon, bounds box) backdrop {
	size := bounds.hi.sub(bounds.lo)
	b := backdrop{
		level: float32(h.Level), ground: material{colour: vecOf(h.Ground), roughness: 1},
		bounds: bounds, span: atLeast(sqrt(size.x*size.x+size.z*size.z)/2, leastSpan),
		thickest: thickestHaze * (1 - saturate(h.Clearness)),
	}
	b.noise = newTexture(&mesh.Texture{Image: lighting.Noise()}, nil)
	return b
}

// haze returns how much of a surface's light the air replaces. It counts distance in plan, so that a
// view from high above stays clear.
func (b *backdrop) haze(s *surface, eye vec, mist float32) float32 {
	dx, dz := s.position.x-eye.x, s.position.z-eye.z
	squared := dx*dx + dz*dz
	// Mist parts the middle distance from the foreground. It is thin, which keeps shadows deep.
	const clearWithin, thickestMist = 10, 0.22 // m; a share
	if squared < clearWithin*clearWithin {
		return 0
	}
	// It lies low, so a view from the air passes over most of it.
	const mistDepth = 7 // m
	drop := atLeast(eye.y-s.position.y, 0) * (1.0 / mistDepth)
	mist *= (sqrt(squared) - clearWithin) / (1 + drop*drop/(1+drop))
	mist *= thickestMist / (mist + thickestMist)
	squared = atLeast(squared-b.span*b.span, 0)
	const halfway = 22 // square spans, at which the haze is half its thickest
	// The air thins with height, so far peaks stand out of the haze that hides their feet.
	const hazeHeight, thinning = 170, 0.5 // m; the share that has gone by then
	thickest := b.thickest * (1 - thinning*smoothstep((s.position.y-b.level)*(1.0/hazeHeight)))
	far := squared / (squared + halfway*b.span*b.span)
	return thickest * (far + (1-far)*mist*(1/thickestHaze))
}

// thickestHaze leaves a trace of the plain's colour at the horizon.
const thickestHaze = 0.8

// locate fills in the point of the plain that a ray meets, or a depth of 0 for the sky.
func (b *backdrop) locate(s *surface, l *lens, ray vec) {
	up := vec{y: 1}
	s.material, s.ray, s.depth, s.albedo = &b.ground, ray, 0, b.ground.colour
	s.facing, s.smooth, s.normal = up, up, up
	if ray.y >= 0 {
		return
	}
	depth := atMost(atLeast(l.eye.y-b.level, 0.01)/-ray.y, farthest)
	s.depth, s.position = depth, l.eye.plus(ray, depth)
	p := s.position
	beyond := atLeast(atLeast(b.bounds.lo.x-p.x, p.x-b.bounds.hi.x), atLeast(b.bounds.lo.z-p.z, p.z-b.bounds.hi.z))
	if beyond > 0 {
		// Patches of lighter and darker land make the plain look far away.
		at := planeFootprint(l, ray, p, depth, 1/(5*b.span))
		patch := (float32(b.noise.isotropic(&at).red())*fromLane - 0.5) * smoothstep(beyond*3/b.span)
		const finer = 7.3
		at = footprint{at.v * finer, at.u * finer, at.vx * finer, at.ux * finer, at.vy * finer, at.uy * finer}
		patch = 0.6*patch + 0.55*(float32(b.noise.isotropic(&at).red())*fromLane-0.5)*smoothstep(beyond*8/b.span)
		s.albedo = s.albedo.mul(vec{1 + 0.9*patch, 1 + 0.65*patch, 1 + 0.4*patch})
	}
}

// planeFootprint returns a pixel's footprint on a level plane that its ray meets at p, scaled.
func planeFootprint(l *lens, ray, p vec, depth, scale float32) footprint {
	dx := l.perX.plus(ray, -l.perX.y/ray.y).scale(depth * scale)
	dy := l.perY.plus(ray, -l.perY.y/ray.y).scale(depth * scale)
	return footprint{p.x * scale, p.z * scale, dx.x, dx.z, dy.x, dy.z}
}
