package dxf

import (
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// The handles of the records that others refer to.
const (
	noOwner handle = iota
	modelSpace
	paperSpace
	modelLayout
	paperLayout
	rootDictionary
	groupDictionary
	layoutDictionary
	plotStyleDictionary
	plotStyle
	firstFreeHandle
)

// A space is a block that every file has, and the tab that shows it.
type space struct {
	block, tab     string
	record, layout handle
}

var spaces = []space{{"*Model_Space", "Model", modelSpace, modelLayout}, {"*Paper_Space", "Layout1", paperSpace, paperLayout}}

const (
	solidLine, dashedLine = "Continuous", "DASHED"
	dash, dashGap         = 1.6, 0.8 // mm on the paper
	pointSize             = 0.1      // m
)

func (e *encoder) header() {
	const crosses, decimal = 3, 2 // how points and lengths are shown
	unit, metric := map[frame.Unit]int{frame.Metre: 6, frame.Foot: 2, frame.SurveyFoot: 21}[e.Frame.Unit], 0
	if e.Frame.Unit == frame.Metre {
		metric = 1
	}
	e.tags(9, "$ACADVER", 1, "AC1021", 9, "$DWGCODEPAGE", 3, "ANSI_1252", 9, "$HANDSEED", 5, e.handle)
	e.tags(9, "$INSBASE", 10, point{}, 9, "$EXTMIN", 10, e.low, 9, "$EXTMAX", 10, e.high, 9, "$LIMMIN", 10, flat(e.low[:2]), 9, "$LIMMAX", 10, flat(e.high[:2]))
	e.tags(9, "$INSUNITS", 70, unit, 9, "$MEASUREMENT", 70, metric, 9, "$LUNITS", 70, decimal, 9, "$LUPREC", 70, 3)
	e.tags(9, "$PDMODE", 70, crosses, 9, "$PDSIZE", 40, e.Frame.Unit.FromMetres(pointSize), 9, "$LTSCALE", 40, 1.0)
}

// classes declares the kinds of object that are newer than the format's core.
func (e *encoder) classes() {
	for _, class := range [][2]string{{"ACDBDICTIONARYWDFLT", "AcDbDictionaryWithDefault"}, {"ACDBPLACEHOLDER", "AcDbPlaceHolder"}, {"LAYOUT", "AcDbLayout"}} {
		e.tags(0, "CLASS", 1, class[0], 2, class[1], 3, "ObjectDBX Classes", 90, 0, 91, 0, 280, 0, 281, 0)
	}
}

// A record is an entry of a table.
type record struct {
	name   string
	tags   []any
	handle handle // if others refer to it
}

// tables writes all nine, since AutoCAD opens no file that lacks one.
func (e *encoder) tables() {
	const aligned = 'A'
	solid := func(name string) record { return record{name: name, tags: []any{3, "", 72, aligned, 73, 0, 40, 0.0}} }
	dashes := []any{3, "Dashed", 72, aligned, 73, 2, 40, e.onGround(dash + dashGap), 49, e.onGround(dash), 74, 0, 49, -e.onGround(dashGap), 74, 0}
	layers := []record{layerRecord("0", Layer{Colour: Ink})}
	for _, l := range e.Layers {
		layers = append(layers, layerRecord(l.Name, l))
	}
	var blocks []record
	for _, s := range spaces {
		blocks = append(blocks, record{s.block, []any{340, s.layout, 280, 1, 281, 0}, s.record})
	}
	e.table("VPORT", "Viewport", e.viewport())
	e.table("LTYPE", "Linetype", solid("ByBlock"), solid("ByLayer"), solid(solidLine), record{name: dashedLine, tags: dashes})
	e.table("LAYER", "Layer", layers...)
	e.table("STYLE", "TextStyle", record{name: "Standard", tags: []any{40, 0.0, 41, 1.0, 50, 0.0, 71, 0, 42, e.onGround(2), 3, "arial.ttf", 4, ""}})
	e.table("VIEW", "View")
	e.table("UCS", "UCS")
	e.table("APPID", "RegApp", record{name: "ACAD"})
	e.table("DIMSTYLE", "DimStyle", record{name: "Standard"})
	e.table("BLOCK_RECORD", "Block", blocks...)
}

func (e *encoder) table(kind, class string, records ...record) {
	table, handleCode := e.newHandle(), 5
	e.tags(0, "TABLE", 2, kind, 5, table, 330, noOwner, 100, "AcDbSymbolTable", 70, len(records))
	if kind == "DIMSTYLE" { // in whose records code 5 means something else
		handleCode = 105
		e.tags(100, "AcDbDimStyleTable")
	}
	for _, r := range records {
		if r.handle == 0 {
			r.handle = e.newHandle()
		}
		e.tags(0, kind, handleCode, r.handle, 330, table, 100, "AcDbSymbolTableRecord", 100, "AcDb"+class+"TableRecord", 2, r.name, 70, 0)
		e.tags(r.tags...)
	}
	e.tags(0, "ENDTAB")
}

func layerRecord(name string, l Layer) record {
	const defaultWeight = -3
	line := solidLine
	if l.Dashed {
		line = dashedLine
	}
	if l.Off {
		l.Colour = -l.Colour
	}
	return record{name: name, tags: []any{62, l.Colour, 6, line, 370, defaultWeight, 390, plotStyle}}
}

// viewport returns the view from above that the file opens on.
func (e *encoder) viewport() record {
	const lens = 50.0 // mm
	centre, size := e.converted(e.View.Centre.At(0)), e.View.Area.Size()
	return record{name: "*Active", tags: []any{
		10, flat{}, 11, flat{1, 1}, 12, flat(centre[:2]), 13, flat{}, 14, flat{1, 1}, 15, flat{1, 1}, 16, point{0, 0, 1}, 17, point{},
		40, e.onGround(size.Z), 41, size.X / size.Z, 42, lens, 43, 0.0, 44, 0.0, 50, 0.0, 51, 0.0, 71, 0, 72, 1000, 73, 1, 74, 3, 75, 0, 76, 0, 77, 0, 78, 0,
	}}
}

func (e *encoder) blocks() {
	for _, s := range spaces {
		e.entity("BLOCK", "0", s.record)
		e.tags(100, "AcDbBlockBegin", 2, s.block, 70, 0, 10, point{}, 3, s.block, 1, "")
		e.entity("ENDBLK", "0", s.record)
		e.tags(100, "AcDbBlockEnd")
	}
}

func (e *encoder) objects() {
	dictionary := func(kind string, h, owner handle, entries ...any) {
		e.tags(0, kind, 5, h, 330, owner, 100, "AcDbDictionary", 281, 1)
		e.tags(entries...)
	}
	dictionary("DICTIONARY", rootDictionary, noOwner,
		3, "ACAD_GROUP", 350, groupDictionary, 3, "ACAD_LAYOUT", 350, layoutDictionary, 3, "ACAD_PLOTSTYLENAME", 350, plotStyleDictionary)
	dictionary("DICTIONARY", groupDictionary, rootDictionary)
	dictionary("DICTIONARY", layoutDictionary, rootDictionary, 3, spaces[0].tab, 350, modelLayout, 3, spaces[1].tab, 350, paperLayout)
	dictionary("ACDBDICTIONARYWDFLT", plotStyleDictionary, rootDictionary, 3, "Normal", 350, plotStyle, 100, "AcDbDictionaryWithDefault", 340, plotStyle)
	e.tags(0, "ACDBPLACEHOLDER", 5, plotStyle, 330, plotStyleDictionary)
	for order, s := range spaces {
		const isModel, a3Width, a3Height, inMillimetres, plotsLayout = 1024, 420.0, 297.0, 1, 5
		e.tags(0, "LAYOUT", 5, s.layout, 330, layoutDictionary, 100, "AcDbPlotSettings", 1, "", 2, "none_device", 4, "", 6, "",
			44, a3Width, 45, a3Height, 142, 1.0, 143, 1.0, 70, isModel*(1-order), 72, inMillimetres, 73, 0, 74, plotsLayout, 7, "")
		e.tags(100, "AcDbLayout", 1, s.tab, 70, 1, 71, order, 10, flat{}, 11, flat{a3Width, a3Height}, 12, point{}, 14, e.low, 15, e.high,
			146, 0.0, 13, point{}, 16, point{1, 0, 0}, 17, point{0, 1, 0}, 76, 0, 330, s.record)
	}
}
