// Package dxf writes the layers of a drawing for CAD programs, at full size in the designer's coordinates
// and unit. It follows Autodesk's DXF Reference for AutoCAD 2007, the first version whose text is UTF-8.
package dxf

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A Model is what stands in a file's model space.
type Model struct {
	Frame frame.Frame
	// View is what the file opens on. Its scale gives texts their size on the ground.
	View   drawing.Viewport
	Layers []Layer
}

// A Layer is a layer in world space, with its looks. If it has geometry, the shapes that stand for that are not written.
type Layer struct {
	drawing.Layer
	Colour Colour
	Dashed bool
	Off    bool // it is hidden when the file is opened
}

// A Colour is an index in AutoCAD's palette, from 1 to 255.
type Colour int

// Ink is white on a dark screen, and black on paper.
const Ink Colour = 7

// Encode returns a model as a DXF file.
func Encode(m Model) []byte {
	// The entities come first, since the header gives their extents and the next free handle.
	e := &encoder{Model: m, handle: firstFreeHandle, low: triple(math.Inf(1)), high: triple(math.Inf(-1))}
	entities := e.section("ENTITIES", func() {
		for _, l := range m.Layers {
			e.entities(l.Layer)
		}
	})
	if e.low[0] > e.high[0] { // there are none
		e.low, e.high = point{}, point{}
	}
	tables, blocks, objects := e.section("TABLES", e.tables), e.section("BLOCKS", e.blocks), e.section("OBJECTS", e.objects)
	header, classes := e.section("HEADER", e.header), e.section("CLASSES", e.classes)
	e.tags(0, "EOF")
	return bytes.Join([][]byte{header, classes, tables, blocks, entities, objects, e.out}, nil)
}

// A handle identifies a record in a file.
type handle int

// A point is in the designer's coordinates: x, y and level.
type point [3]float64

func triple(x float64) point { return point{x, x, x} }

// A flat is a point with no level.
type flat [2]float64

type encoder struct {
	Model
	out       []byte
	handle    handle // the next that is free
	low, high point  // the extents of the entities
}

func (e *encoder) section(name string, write func()) []byte {
	e.tags(0, "SECTION", 2, name)
	write()
	e.tags(0, "ENDSEC")
	written := e.out
	e.out = nil
	return written
}

// tags writes pairs of a group code and its value. A point takes the codes 10 and 20 after its own as well.
func (e *encoder) tags(pairs ...any) {
	const decimals = 1e5 // a hundredth of a millimetre, or less
	for i := 0; i < len(pairs); i += 2 {
		code := pairs[i].(int)
		switch value := pairs[i+1].(type) {
		case point:
			e.tags(code, value[0], code+10, value[1], code+20, value[2])
		case flat:
			e.tags(code, value[0], code+10, value[1])
		case float64:
			e.tags(code, strconv.FormatFloat(math.Round(value*decimals)/decimals+0, 'f', -1, 64))
		case handle:
			e.tags(code, fmt.Sprintf("%X", int(value)))
		default:
			e.out = fmt.Appendf(e.out, "%3d\n%v\n", code, value)
		}
	}
}

func (e *encoder) newHandle() handle {
	e.handle++
	return e.handle - 1
}

func (e *encoder) converted(p geom.Vec3) point {
	x, y, level := e.Frame.ToDesigner(p)
	return point{x, y, level}
}

// onGround returns the length in the designer's unit of some millimetres on the paper.
func (e *encoder) onGround(mm float64) float64 { return e.Frame.Unit.FromMetres(mm / e.View.Metre()) }
