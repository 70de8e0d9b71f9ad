package parts

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Head is the shape of the top of an opening.
type Head int

// The heads.
const (
	SquareHead Head = iota
	RoundHead
	PointedHead
	CorbelledHead // it narrows by steps
)

// An Opening is a door, a window or a passage in a face.
type Opening struct {
	U, Width float64 // of its middle; between its jambs
	Sill     float64 // the height of its bottom
	Spring   float64 // the height of the top of its jambs, where its head starts
	Head     Head
}

const (
	lip         = 0.012 // m by which a surround stands into its opening, clear of the reveal
	embed       = 0.01  // m that trim goes into its wall
	pointedness = 0.75  // the radius of a pointed arch, in widths
	corbels     = 4     // steps in a corbelled head
)

// Outline returns the edge of the opening, starting with its sill.
func (o Opening) Outline() Outline {
	return append(Outline{{o.U - o.Width/2, o.Sill}, {o.U + o.Width/2, o.Sill}}, o.head(0)...)
}

// Crown returns the height of the top of the opening.
func (o Opening) Crown() float64 {
	head := o.head(0)
	return head[len(head)/2].Y
}

// head returns the line from the top of the right jamb to that of the left, moved outwards by a margin.
func (o Opening) head(margin float64) (line Outline) {
	const wide = 0.9 // m, from which an arch needs more segments
	half, segments := o.Width/2+margin, 4
	if o.Width > wide {
		segments = 7
	}
	switch o.Head {
	case SquareHead:
		line = Outline{{half, margin}}
	case CorbelledHead:
		step := o.Width / 2 / (corbels + 1)
		for i := range corbels + 1 {
			line = append(line, Point{half - step*float64(i), step*float64(i) + margin})
			if i < corbels {
				line = append(line, Point{half - step*float64(i+1), step*float64(i) + margin})
			}
		}
	default:
		centre := 0.0
		if o.Head == PointedHead {
			centre = (pointedness - 0.5) * o.Width
		}
		sweep := math.Acos(centre / (half + centre))
		for i := range segments {
			sin, cos := math.Sincos(sweep * float64(i) / float64(segments))
			line = append(line, Point{(half+centre)*cos - centre, (half + centre) * sin})
		}
		crown := Point{0, (half + centre) * math.Sin(sweep)}
		return append(append(line, crown), line.Mirrored()...).Moved(o.U, o.Spring, 1)
	}
	return append(line, line.Mirrored()...).Moved(o.U, o.Spring, 1)
}

// Recess lines an opening in a face that has no thickness, and closes it some way in, as a pane does.
func (f Face) Recess(reveal, back mesh.Pen, o Opening, depth float64) {
	f.edges(reveal, o.Outline().reversed(), -depth, 0)
	f.Fill(back, o.Outline(), -depth)
}

// Tunnel lines an opening from a face through to the one opposite, whose middle is in line with its own.
// It has no floor.
func (f Face) Tunnel(pen mesh.Pen, opposite Face, o Opening) {
	edge := o.Outline()
	for i := 1; i < len(edge); i++ {
		a, b := edge[i], edge[(i+1)%len(edge)]
		along := opposite.At(-a.U, a.Y, 0).Sub(f.At(a.U, a.Y, 0))
		pen.Grained(along, f.At(a.U, a.Y, 0), f.At(b.U, b.Y, 0), opposite.At(-b.U, b.Y, 0), opposite.At(-a.U, a.Y, 0))
	}
}

// Surround draws a plain band of some width up the jambs of an opening and over its head.
func (f Face) Surround(pen mesh.Pen, o Opening, width, proud float64) {
	outer, inner := o.head(width), o.head(-lip)
	last := len(outer) - 1
	band := Outline{{inner[0].U, o.Sill}, {outer[0].U, o.Sill}}
	band = append(append(band, outer...), Point{outer[last].U, o.Sill}, Point{inner[last].U, o.Sill})
	f.Wall(pen, append(band, inner.reversed()...), -embed, proud)
}

// Voussoirs draws the stones of a round or pointed arch, and jambs of long and short stones under it.
// They are about a width across, and lie between two depths.
func (f Face) Voussoirs(pen mesh.Pen, o Opening, width, back, front float64) {
	const course, step = 0.34, 0.012 // m high; m by which every other stone stands back
	stone := func(i int, edge Outline) {
		shade := 1 - 0.1*float64(i*2%3)
		f.Wall(pen.Shaded(shade).Shifted(mesh.UV{U: 0.37 * float64(i)}), edge, back, front-step*float64(i%2))
	}
	inner, outer := o.head(-lip), o.head(width)
	for i := range len(inner) - 1 {
		stone(i, Outline{inner[i], outer[i], outer[i+1], inner[i+1]})
	}
	courses := max(int((o.Spring-o.Sill)/course), 1)
	height := (o.Spring - o.Sill) / float64(courses)
	for i := range courses {
		top, long := o.Spring-height*float64(i), width*(1.25-0.5*float64(i%2))
		stone(i+1, Rect(o.U+o.Width/2-lip, o.U+o.Width/2+long, top-height, top))
		stone(i, Rect(o.U-o.Width/2+lip, o.U-o.Width/2-long, top-height, top))
	}
}

// Sill draws the ledge under a window, which reaches a margin beyond each jamb.
func (f Face) Sill(pen mesh.Pen, o Opening, margin, proud float64) {
	const thickness = 0.06 // m
	f.Wall(pen, Rect(o.U-o.Width/2-margin, o.U+o.Width/2+margin, o.Sill-thickness, o.Sill+lip), -2*embed, proud)
}

// GlazingBars draws a mullion and some transoms on a pane that lies some way in.
func (f Face) GlazingBars(pen mesh.Pen, o Opening, depth float64, transoms int) {
	const half = 0.013 // m
	f.Relief(pen, Rect(o.U-half, o.U+half, o.Sill-embed, o.Crown()+embed), -depth, 0.026-depth)
	for i := range transoms {
		y := o.Sill + (o.Crown()-o.Sill)*float64(i+1)/float64(transoms+1)
		f.Relief(pen, Rect(o.U-o.Width/2-embed, o.U+o.Width/2+embed, y-half, y+half), -depth, 0.02-depth)
	}
}

// Shutters draws two ledged leaves that lie open against the wall, a margin from the jambs.
func (f Face) Shutters(pen mesh.Pen, o Opening, margin float64) {
	const thickness, ledge = 0.03, 0.05 // m
	boarded := f
	boarded.Upright = true
	for _, side := range []float64{-1, 1} {
		hinge, edge, top := o.U+side*(o.Width/2+margin), o.U+side*(o.Width+margin), o.Crown()
		boarded.Relief(pen, Rect(hinge, edge, o.Sill+2*lip, top), -embed, thickness)
		for _, share := range []float64{0.2, 0.8} {
			y := o.Sill + share*(top-o.Sill)
			f.Relief(pen.Shaded(0.75), Rect(hinge+side*lip, edge-side*lip, y-ledge/2, y+ledge/2), 0, thickness+lip)
		}
	}
}

// Door lines an opening and closes it some way in, with upright boards, strap hinges and a handle.
// One that is wide enough has two leaves.
func (f Face) Door(reveal, boards, iron mesh.Pen, o Opening, depth float64) {
	const widestLeaf, strap, handleHeight = 1.0, 0.025, 0.95 // m
	f.Upright = true
	f.Recess(reveal, boards, o, depth)
	leaf, sides := o.Width, []float64{-1}
	if o.Width > widestLeaf {
		leaf, sides = o.Width/2, []float64{-1, 1}
		f.Relief(boards.Shaded(0.7), Rect(o.U-strap, o.U+strap, o.Sill-embed, o.Crown()+embed), -depth, 0.025-depth)
	}
	for _, side := range sides {
		hinge := o.U + side*(o.Width/2+embed)
		tip := hinge - side*0.72*leaf
		for _, share := range []float64{0.2, 0.88} {
			y := o.Sill + share*(o.Spring-o.Sill)
			f.Relief(iron, Figure(hinge, y-strap, tip, y-strap, tip-side*3*strap, y, tip, y+strap, hinge, y+strap), -depth, lip-depth)
		}
		u, y := hinge-side*(leaf-0.13), o.Sill+min(handleHeight, (o.Spring-o.Sill)/2)
		f.Relief(iron, Figure(u, y-0.07, u+0.04, y, u, y+0.07, u-0.04, y), -depth, 0.04-depth)
	}
}
