package holetest

import (
	"bytes"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// Features returns a valid hole for each kind of moving obstacle, a drop, a jump and a pipe. Each lane is a
// metre wide and runs along X, with its middle at Z = 0.5, from a tee at X = 0.5 to a cup at X = 6.5.
func Features() []hole.Hole {
	return []hole.Hole{Sails(), Bar(), Gate(), Pendulum(), Wheel(), Drop(), Jump(), Pipe()}
}

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// Cuboid returns the faces of a box between its least and its greatest corner.
func Cuboid(lo, hi geom.Vec3) []hole.Face {
	colour := [3]float64{0.8, 0.3, 0.2}
	plan := geom.Rect{Min: lo.Plan(), Max: hi.Plan()}.Polygon()
	var faces []hole.Face
	var top, bottom []geom.Vec3
	for i, a := range plan {
		b := plan.Edge(i).B
		faces = append(faces, hole.Face{Vertices: []geom.Vec3{a.At(lo.Y), b.At(lo.Y), b.At(hi.Y), a.At(hi.Y)}, Colour: colour})
		top, bottom = append(top, a.At(hi.Y)), append(bottom, a.At(lo.Y))
	}
	slices.Reverse(bottom)
	return append(faces, hole.Face{Vertices: top, Colour: colour}, hole.Face{Vertices: bottom, Colour: colour})
}

// spokes returns copies of some faces, spread evenly round a movement's axis.
func spokes(faces []hole.Face, m hole.Movement, n int) (all []hole.Face) {
	for i := range n {
		turn := pose.AxisAngle(m.Axis, 2*math.Pi*float64(i)/float64(n))
		for _, f := range faces {
			f.Vertices = slices.Clone(f.Vertices)
			for k, v := range f.Vertices {
				f.Vertices[k] = m.Pivot.Add(turn.Rotate(v.Sub(m.Pivot)))
			}
			all = append(all, f)
		}
	}
	return all
}

// moving returns a level lane with a moving object on it.
func moving(name, kind string, m hole.Movement, faces []hole.Face) hole.Hole {
	var corners []geom.Vec3
	for _, f := range faces {
		corners = append(corners, f.Vertices...)
	}
	o := hole.Object{Kind: kind, Movement: &m, Faces: faces}
	for _, p := range geom.Bounds(geom.Plan(corners)...).Polygon() {
		o.Outline = append(o.Outline, p.At(0))
	}
	h := Grid(1, nil, "T.....C")
	h.Objects = []hole.Object{o}
	return named(name, h)
}

// named passes a hole through its format, whose reader finds the tiles of its objects. It panics at any fault.
func named(name string, h hole.Hole) hole.Hole {
	h.Name, h.Par = name, 2
	var text bytes.Buffer
	if err := hole.Write(&text, hole.File{Holes: []hole.Hole{h}}); err != nil {
		panic(err)
	}
	file, err := hole.Parse(name, text.Bytes())
	if err != nil {
		panic(err)
	}
	if len(file.Warnings) > 0 {
		panic(file.Warnings)
	}
	return file.Holes[0]
}

// Sails returns a hole with four sails that turn across the lane at X = 3.5, once in 8 s. One is down at time 0.
func Sails() hole.Hole {
	m := hole.Movement{Kind: hole.Turn, Period: 8, Pivot: at(3.5, 1.5, 0.5), Axis: at(1, 0, 0)}
	return moving("Sails", obstacle.Sails, m, spokes(Cuboid(at(3.48, 0.015, 0.35), at(3.52, 1.3, 0.65)), m, 4))
}

// Bar returns a hole with a bar 0.8 m long that turns about an upright at X = 3.5, once in 4 s. It lies
// across the lane at time 0.
func Bar() hole.Hole {
	m := hole.Movement{Kind: hole.Turn, Period: 4, Pivot: at(3.5, 0, 0.5), Axis: at(0, 1, 0)}
	return moving("Bar", obstacle.Bar, m, Cuboid(at(3.475, 0.005, 0.1), at(3.525, 0.08, 0.9)))
}

// Gate returns a hole with a gate 0.4 m wide that slides 0.2 m each way across the lane at X = 3.5, in 3 s.
func Gate() hole.Hole {
	m := hole.Movement{Kind: hole.Slide, Period: 3, Pivot: at(3.5, 0, 0.5), Axis: at(0, 0, 1), Amplitude: 0.2}
	return moving("Gate", obstacle.Gate, m, Cuboid(at(3.475, 0.005, 0.3), at(3.525, 0.3, 0.7)))
}

// Pendulum returns a hole with a bob on a rod that swings 15° each way across the lane at X = 3.5, in 2 s.
func Pendulum() hole.Hole {
	m := hole.Movement{Kind: hole.Swing, Period: 2, Pivot: at(3.5, 1, 0.5), Axis: at(1, 0, 0), Amplitude: 15}
	bob, rod := Cuboid(at(3.44, 0.01, 0.4), at(3.56, 0.2, 0.6)), Cuboid(at(3.49, 0.2, 0.49), at(3.51, 1, 0.51))
	return moving("Pendulum", obstacle.Pendulum, m, slices.Concat(bob, rod))
}

// Wheel returns a hole with six paddles that turn over the lane at X = 3.5, once in 6 s. The lowest moves
// towards the cup.
func Wheel() hole.Hole {
	m := hole.Movement{Kind: hole.Turn, Period: 6, Pivot: at(3.5, 0.6, 0.5), Axis: at(0, 0, 1)}
	return moving("Wheel", obstacle.Wheel, m, spokes(Cuboid(at(3.485, 0.01, 0.2), at(3.515, 0.5, 0.8)), m, 6))
}

// twoParts returns a hole of two lanes that no link joins. The tee's is raised by a height.
func twoParts(upper, lower string, height func(geom.Vec2) float64) hole.Hole {
	h, far := Grid(1, height, upper), Grid(1, nil, lower)
	h.Tiles, h.Cup, h.CupTile = append(h.Tiles, far.Tiles...), far.Cup, far.CupTile
	return h
}

// Drop returns a hole whose lane ends in a ledge at X = 3, which is 0.4 m over the lane that carries on.
func Drop() hole.Hole {
	const height = 0.4
	h := twoParts("T..", "   ...C", func(geom.Vec2) float64 { return height })
	h.Ledges = []hole.Ledge{{From: at(3, height, 0), To: at(3, height, 1)}}
	return named("Drop", h)
}

// Jump returns a hole whose lane climbs 0.2 m from X = 2 to a ledge at X = 3. After a gap of 0.4 m it carries
// on from a second ledge, at the tee's level.
func Jump() hole.Hole {
	const lip, landing = 0.2, 3.4
	h := twoParts("T..", "   ...C", func(p geom.Vec2) float64 { return lip * max(p.X-2, 0) })
	for i, v := range h.Tiles[3].Vertices {
		h.Tiles[3].Vertices[i].X = max(v.X, landing)
	}
	h.Ledges = []hole.Ledge{{From: at(3, lip, 0), To: at(3, lip, 1)}, {From: at(landing, 0, 0), To: at(landing, 0, 1)}}
	return named("Jump", h)
}

// Pipe returns a hole whose upper green, 0.6 m high, ends in a transporter from X = 2 to 3. Its pipe comes
// out over the lower green at X = 4.2, heading for the cup.
func Pipe() hole.Hole {
	const height = 0.6
	h := twoParts("T..", "    ..C", func(geom.Vec2) float64 { return height })
	mouth := &h.Tiles[2]
	mouth.Surface, mouth.Target = hole.Transporter, h.Tiles[3].ID
	mouth.Pipe = []geom.Vec3{at(2.5, height, 0.5), at(2.5, 0.4, 0.5), at(3.8, 0.15, 0.5), at(4.2, 0.05, 0.5)}
	return named("Pipe", h)
}
