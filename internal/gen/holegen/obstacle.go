package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

type colour = [3]float64

func colourOf(c theme.Colour) (rgb colour) {
	for i := range rgb {
		rgb[i] = math.Round(float64(c>>(16-8*i)&0xff)/255*100) / 100
	}
	return rgb
}

func cream() colour { return obstacle.Cloth() }
func slate() colour { return colour{0.25, 0.29, 0.35} }

// paint picks a colour for what is built on a hole.
func (d *design) paint() colour {
	accent := colourOf(d.theme.Built.Accent)
	paints := [...]colour{accent, accent, {0.2, 0.42, 0.62}, {0.92, 0.68, 0.18}}
	return paints[d.random.IntN(len(paints))]
}

// A band is one layer of a solid: its size at the top as a share of the base's, and how high it reaches.
type band struct {
	size, top float64
	colour    colour
}

// solid returns an obstacle that rises from a convex base in bands. A size of 0 ends it in a point.
func solid(base geom.Polygon, y float64, bands ...band) hole.Object {
	var centre geom.Vec2
	for _, p := range base {
		centre = centre.Add(p.Scale(1 / float64(len(base))))
	}
	o, below := hole.Object{Kind: obstacle.Ornament, Outline: ring(base, y)}, ring(base, y)
	for _, c := range bands {
		above := ring(shrunk(base, centre, c.size), y+c.top)
		for i := range base {
			j := (i + 1) % len(base)
			o.Faces = append(o.Faces, hole.Face{Vertices: slices.Compact([]geom.Vec3{below[i], below[j], above[j], above[i]}), Colour: c.colour})
		}
		below = above
	}
	if last := bands[len(bands)-1]; last.size > 0 {
		o.Faces = append(o.Faces, hole.Face{Vertices: below, Colour: last.colour})
	}
	return o
}

// prism returns a block of timber under a painted coping.
func prism(base geom.Polygon, y, height float64, c colour) hole.Object {
	const coping = 0.025 // m
	return solid(base, y, band{1, height - coping, obstacle.Timber()}, band{1, height, c})
}

// overhead returns the faces of a solid that hangs clear of the ball, with its underside.
func overhead(o hole.Object) []hole.Face {
	slices.Reverse(o.Outline)
	return append(o.Faces, hole.Face{Vertices: o.Outline, Colour: o.Faces[0].Colour})
}

// rock returns a boulder of the theme's stone.
func (d *design) rock(at geom.Vec3, radius float64) hole.Object {
	base, squash := tiling.Regular(7, radius*0.9), d.between(0.7, 1)
	for i, p := range base {
		base[i] = geom.Vec2{X: p.X, Z: p.Z * squash}.Rotate(d.between(-0.2, 0.2))
	}
	dark, light := colourOf(d.theme.Rocks.Dark), colourOf(d.theme.Rocks.Light)
	height := radius * d.between(1, 1.4)
	o := solid(base.Moved(geom.Motion{Turn: d.between(0, 2*math.Pi), Shift: at.Plan()}), at.Y,
		band{0.97, 0.5 * height, dark}, band{0.65, height, light})
	o.Kind = obstacle.Boulder
	return o
}

// post returns a banded bumper with a brass cap.
func post(at geom.Vec3, radius float64, paint colour) hole.Object {
	return solid(tiling.Regular(10, radius).Moved(geom.Motion{Shift: at.Plan()}), at.Y,
		band{1, 0.05, obstacle.Iron()}, band{0.78, 0.055, obstacle.Iron()}, band{0.78, 0.11, cream()}, band{1.05, 0.125, paint},
		band{1.05, 0.155, paint}, band{0.8, 0.185, paint}, band{0.35, 0.2, paint}, band{0, 0.225, obstacle.Brass()})
}
