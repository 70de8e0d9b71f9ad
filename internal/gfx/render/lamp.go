package render

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	// lampWrap carries lamplight a little way round a form, as a light that is no mere point does.
	lampWrap = 0.12
	// lampKnee is the most lamplight that a surface takes. More is eased towards it, so that pools keep their colour.
	lampKnee = 3.2
	// unseenLight is too little to be worth a shadow's lookup.
	unseenLight = 0.002
	// mostShadowedLamps bounds the memory of a picture. Lamps that are farther from the eye cast no shadow.
	mostShadowedLamps = 160
)

// A lamp is a point or a spot of light.
type lamp struct {
	position, colour vec     // colour includes its strength
	reach, radius    float32 // m
	// A spot's strength eases from 0 to 1 as cone·direction + coneOffset does, for a direction from the lamp.
	cone       vec
	coneOffset float32
	shadows    *lampShadows // or nil
}

func newLamps(lights []mesh.Light) []lamp {
	lamps := make([]lamp, len(lights))
	for i, l := range lights {
		lamps[i] = lamp{
			position: narrow(l.Position), colour: vecOf(l.Colour).scale(float32(l.Strength)),
			reach: float32(l.Range), radius: float32(l.Radius), coneOffset: 1,
		}
		if l.Direction != (geom.Vec3{}) {
			const sharpest = 1e-3
			k := 1 / max(math.Cos(l.InnerCone)-math.Cos(l.OuterCone), sharpest)
			lamps[i].cone, lamps[i].coneOffset = narrow(l.Direction.Scale(k)), float32(-math.Cos(l.OuterCone)*k)
		}
	}
	return lamps
}

// touches reports whether any of a box is within the lamp's reach.
func (l *lamp) touches(b *box) bool {
	below, above := b.lo.sub(l.position), l.position.sub(b.hi)
	gap := vec{atLeast(atLeast(below.x, above.x), 0), atLeast(atLeast(below.y, above.y), 0), atLeast(atLeast(below.z, above.z), 0)}
	return gap.dot(gap) < l.reach*l.reach
}

// findLamps sets out the lamps of a picture, with their shadows.
func (m *moment) findLamps(time float64) {
	m.lamps = append(m.lamps, m.stillLamps...)
	if m.lampsMove {
		_, moving := m.light.Lamps(m.roots, time)
		m.lamps = append(m.lamps, newLamps(moving)...)
	}
	if m.shadows == nil {
		return
	}
	pages, within := newPageStore(), shadowedWithin(m.lamps, m.lodLens.eye)
	for i := range m.lamps {
		switch l := &m.lamps[i]; {
		case l.squaredDistance(m.lodLens.eye) >= within:
			l.shadows = nil
		case l.shadows == nil:
			l.shadows = newLampShadows(l, i, pages, nil, m.still, m.posed)
		default:
			if over := newLampShadows(l, i, pages, l.shadows, m.posed); len(over.casters()) > 0 {
				l.shadows = over
			}
		}
	}
}

func (l *lamp) squaredDistance(p vec) float32 { return p.sub(l.position).dot(p.sub(l.position)) }

// shadowedWithin returns the square of the distance from the eye within which lamps cast shadows.
func shadowedWithin(lamps []lamp, eye vec) float32 {
	if len(lamps) <= mostShadowedLamps {
		return math.MaxFloat32
	}
	distances := lists.Map(lamps, func(l lamp) float32 { return l.squaredDistance(eye) })
	slices.Sort(distances)
	return distances[mostShadowedLamps]
}

// placeLamps sets out the lamps that keep still, whose shadows are kept with the sun's.
func (r *Renderer) placeLamps() {
	still, moving := r.light.Lamps(r.roots, 0)
	r.stillLamps, r.lampsMove = newLamps(still), len(moving) > 0
	for i := range r.stillLamps {
		if l := &r.stillLamps[i]; r.stillShadows != nil {
			l.shadows = newLampShadows(l, i, r.stillShadows.pageStore, nil, r.still)
		}
	}
}

// A tileLamp is a lamp that may light a tile, and the pages of its shadows that the tile last read.
type tileLamp struct {
	*lamp
	pages [lampLevels]cachedLampPage
}

// chooseLamps lists the lamps whose reach shows in the tile.
func (w *worker) chooseLamps() {
	f := w.frame
	w.lamps = w.lamps[:0]
	for i := range f.lamps {
		if f.lampPixels[i].Overlaps(w.rect()) {
			w.lamps = append(w.lamps, tileLamp{lamp: &f.lamps[i]})
		}
	}
}

// coverLamps finds the pixels that each lamp may light.
func (f *frame) coverLamps() {
	for i := range f.lamps {
		l := &f.lamps[i]
		reach := box{l.position.sub(grey(l.reach)), l.position.add(grey(l.reach))}
		f.lampPixels = append(f.lampPixels, f.pixelsOf(cover(&f.lens.toScreen, &reach)))
	}
}

// lightByLamps finds the lamplight on each surface of a batch.
func (w *worker) lightByLamps(batch []surface) {
	bounds := emptyBox()
	for i := range batch {
		if s := &batch[i]; s.depth > 0 {
			bounds.include(s.position)
		}
	}
	for k := range w.lamps {
		if l := &w.lamps[k]; l.touches(&bounds) {
			for i := range batch {
				w.shine(l, &batch[i])
			}
		}
	}
	for i := range batch {
		s := &batch[i]
		most := atLeast(atLeast(s.lamplight.x, s.lamplight.y), s.lamplight.z)
		s.lamplight = s.lamplight.scale(1 / sqrt(1+most*most*(1/(lampKnee*lampKnee))))
	}
}

// shine adds one lamp's light to a surface.
func (w *worker) shine(l *tileLamp, s *surface) {
	to := l.position.sub(s.position)
	strength := lighting.Falloff(to.dot(to), l.reach*l.reach)
	if strength == 0 || s.depth == 0 {
		return
	}
	to = to.unit()
	strength *= smoothstep(l.coneOffset - l.cone.dot(to))
	cosine := s.normal.dot(to)
	facing := atLeast(lampWrap+(1-lampWrap)*cosine, 0)
	if s.material.thin() {
		facing = throughLeaf(cosine)
	}
	if strength*facing*l.colour.sum() < unseenLight {
		return
	}
	if l.shadows != nil {
		strength *= w.lamplit(l, s)
	}
	s.lamplight = s.lamplight.plus(l.colour, strength*facing)
	if cosine > 0 && strength > 0 && w.mirror == nil && s.gloss() > 0 {
		s.glint = s.glint.plus(s.highlight(s.ray.unit().scale(-1), to).mul(l.colour), strength)
	}
}
