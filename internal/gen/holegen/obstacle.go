package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/theme"
)

type colour = [3]float64

func colourOf(c theme.Colour) (rgb colour) {
	for i := range rgb {
		rgb[i] = math.Round(float64(c>>(16-8*i)&0xff)/255*100) / 100
	}
	return rgb
}

func cream() colour { return colour{0.95, 0.91, 0.8} }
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
	ring := func(size, height float64) (points []geom.Vec3) {
		for _, p := range base {
			points = append(points, centre.Lerp(p, size).At(y+height))
		}
		return points
	}
	o, below := hole.Object{Outline: ring(1, 0)}, ring(1, 0)
	for _, c := range bands {
		above := ring(c.size, c.top)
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

func prism(base geom.Polygon, y, height float64, c colour) hole.Object {
	return solid(base, y, band{1, height, c})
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
	return solid(base.Moved(geom.Motion{Turn: d.between(0, 2*math.Pi), Shift: at.Plan()}), at.Y,
		band{0.95, 0.4 * height, dark}, band{0.7, 0.8 * height, light}, band{0.35, height, light})
}

// lighthouse returns a striped tower with a lantern.
func lighthouse(at geom.Vec3, stripe colour) hole.Object {
	lamp := colour{1, 0.88, 0.45}
	return solid(tiling.Regular(10, 0.16).Moved(geom.Motion{Shift: at.Plan()}), at.Y,
		band{0.9, 0.16, stripe}, band{0.8, 0.32, cream()}, band{0.7, 0.48, stripe}, band{0.6, 0.64, cream()},
		band{0.85, 0.67, slate()}, band{0.85, 0.69, slate()}, band{0.45, 0.69, slate()}, band{0.45, 0.8, lamp},
		band{0.65, 0.8, stripe}, band{0, 0.92, stripe})
}

// gatehouse stands a windmill or a castle gate in the middle of a lane, with a way through it and one
// on each side.
func (d *design) gatehouse(frame geom.Motion, y, width float64, windmill bool) {
	const depth, headroom = 0.36, 0.16
	way, pier := d.graded(0.3, 0.2), min(0.17, width/7)
	at := func(p geom.Polygon, left float64) geom.Polygon {
		return p.Moved(geom.Motion{Shift: geom.Vec2{Z: -left}}).Moved(frame)
	}
	paint := d.paint()
	var piers [2]hole.Object
	if windmill {
		for i := range piers {
			piers[i] = prism(at(tiling.Box(depth, pier), float64(2*i-1)*(way+pier)/2), y, headroom, cream())
		}
		body := solid(at(tiling.Box(depth, way+2*pier), 0), y+headroom,
			band{0.6, 0.48, cream()}, band{0.74, 0.48, paint}, band{0.5, 0.6, paint}, band{0, 0.7, paint})
		piers[0].Faces = slices.Concat(piers[0].Faces, overhead(body), sails(frame, geom.Vec3{X: -depth/2 - 0.02, Y: y + 0.62}, paint))
	} else {
		stone := colourOf(d.theme.Built.Masonry.Light)
		for i := range piers {
			piers[i] = solid(at(tiling.Regular(8, 0.75*pier), float64(2*i-1)*(way/2+0.75*pier)), y,
				band{0.92, 0.42, stone}, band{1.15, 0.46, stone}, band{1.15, 0.53, stone}, band{1.3, 0.53, paint}, band{0, 0.8, paint})
		}
		lintel := prism(at(tiling.Box(pier, way+pier), 0), y+headroom+0.04, 0.16, stone)
		piers[0].Faces = append(piers[0].Faces, overhead(lintel)...)
	}
	d.sketch.Place(piers[0])
	d.sketch.Place(piers[1])
	d.busy++
}

// sails returns the four sails of a windmill, which face the tee from a hub given in the frame.
func sails(frame geom.Motion, hub geom.Vec3, paint colour) (faces []hole.Face) {
	const length, breadth, thickness = 0.42, 0.11, 0.012
	for i := range 4 {
		// Each is made lying down, and then stood up about the hub.
		turn := geom.Motion{Turn: (35 + 90*float64(i)) * degree}
		arm := tiling.Box(length, 0.02).Moved(geom.Motion{Shift: geom.Vec2{X: length / 2}}).Moved(turn)
		cloth := tiling.Box(0.72*length, breadth).Moved(geom.Motion{Shift: geom.Vec2{X: 0.64 * length, Z: 0.01 + breadth/2}}).Moved(turn)
		faces = slices.Concat(faces, overhead(prism(arm, 0, thickness, slate())), overhead(prism(cloth, 0, thickness, paint)))
	}
	axle := tiling.Regular(6, 0.03)
	faces = append(faces, prism(axle, -0.1, 0.1+2*thickness, slate()).Faces...)
	for _, f := range faces {
		for i, p := range f.Vertices {
			f.Vertices[i] = frame.Apply(geom.Vec2{X: hub.X - p.Y, Z: p.Z}).At(hub.Y + p.X)
		}
	}
	return faces
}
