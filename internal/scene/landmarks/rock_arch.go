package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/rock"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("rock_arch", drawRockArch) }

// drawRockArch draws a fin of rock that the wind has worn through: a stout leg, a slender one, the span
// between them, and a hoodoo that has been left standing beside it.
func drawRockArch(m *building) {
	c := newCrag(m)
	soffit := m.Height - c.between(0.95, 1.2)
	lean := c.between(-0.3, 0.15)
	c.archLeg(-1, c.side-0.25, soffit, lean, c.face-0.08)
	c.archLeg(1, 0.68*c.side, soffit, lean, 0.68*c.face)
	c.rock.Span(
		c.section(soffit-0.05, lean-1.25, lean+1.1, -0.45*c.face, 0.45*c.face),
		c.section(soffit+0.4, lean-1.55, lean+1.35, -0.62*c.face, 0.62*c.face),
		c.section(m.Height, lean-c.between(0.9, 1.3), lean+c.between(0.2, 0.8), -0.45*c.face, 0.45*c.face))
	c.knoll(c.between(1.2, 2.3), -c.side, -0.55*c.side, -0.3*c.face, c.face)
	c.knoll(c.between(0.6, 1.2), -0.85*c.side, -1, -c.face, 0)
	c.hoodoo(c.side-0.47, c.between(-0.35, 0.35)*c.face, c.between(0.5, 0.68)*m.Height)
	for _, z := range []float64{c.face - 0.25, 0.25 - c.face} {
		c.scatter(0.5, 0.16, 0.38, 0.2-c.side, z, -1.1, z, 1.15, z, 1.65, z, c.side-0.3, z)
	}
	if !m.Through {
		c.rock.Boulder(c.at(c.between(-0.4, 0), 1, 0.2), 0.55, 0.9)
		c.rock.Boulder(c.at(0.45, 1, -0.3), 0.32, 0.8)
	}
	c.overgrow(4, func(p geom.Vec3) bool { return p.Y > soffit/2 }, theme.Rosette, theme.Tuft)
	c.rock.Draw(&m.Builder)
}

// archLeg adds the leg on one side, which reaches some way out and some way to the front and back at its
// foot. Its inner face follows an ellipse up to the soffit.
func (c crag) archLeg(way, outer, soffit, lean, thick float64) {
	const inner, steps = 0.86, 8 // m at the foot, and a count
	var sections []rock.Section
	for i := range steps + 1 {
		t := float64(i) / steps
		// Blown sand cuts hardest near the ground, so the opening is widest a little way up.
		waist := math.Sin(math.Pi * min(1.25*t, 1))
		closing := math.Sqrt(1 - math.Max(2*t-1, 0)*math.Max(2*t-1, 0)*0.97)
		in := (inner+0.24*math.Sin(math.Pi*min(t, 0.5)))*closing - 0.1*t*t
		out := outer - (outer-1.3)*(0.3*t+0.35*t*t*t) - 0.05*waist
		half := thick*(1-0.25*waist) + (0.66*c.face-thick)*t
		shift := lean * t * t * t
		sections = append(sections, c.section(t*(soffit+0.15), shift+way*in, shift+way*out, -half, half))
	}
	c.rock.Rise(sections...)
}

// hoodoo adds a spire with a thin neck, under the hard cap that has sheltered it.
func (c crag) hoodoo(x, z, height float64) {
	round := func(y, radius float64) rock.Section {
		return c.section(y, x-radius, x+radius, z-1.15*radius, z+1.15*radius)
	}
	neck := height - 0.42
	c.rock.Rise(round(0, 0.46), round(0.4*neck, 0.27), round(0.65*neck, 0.3), round(neck+0.12, 0.14))
	c.rock.Span(round(neck, 0.4), round(height, 0.38))
}
