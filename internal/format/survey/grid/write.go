package grid

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
)

// writtenNoData marks the cells with no data in a file of ours. More programs heed it than NaN.
const writtenNoData = -9999

// GeoTIFF returns the raster as a file of 32-bit floats, in deflated strips.
func (r *Raster) GeoTIFF() []byte {
	const stripCells = 1 << 16
	rowsPerStrip := min(max(stripCells/r.Cols, 1), r.Rows)
	file := bytes.NewBufferString("II*\x00....") // the directory's offset follows once it is known
	var offsets, byteCounts []uint32
	packer := zlib.NewWriter(file)
	for strip := range slices.Chunk(r.Heights, rowsPerStrip*r.Cols) {
		start := file.Len()
		packer.Reset(file)
		for row := range slices.Chunk(strip, r.Cols) {
			_, _ = packer.Write(predicted(row)) // a buffer can't fail
		}
		_ = packer.Close()
		offsets, byteCounts = append(offsets, uint32(start)), append(byteCounts, uint32(file.Len()-start))
	}
	fields := map[uint16]any{
		tagWidth: []uint32{uint32(r.Cols)}, tagHeight: []uint32{uint32(r.Rows)}, tagRowsPerStrip: []uint32{uint32(rowsPerStrip)},
		tagStripOffsets: offsets, tagStripByteCounts: byteCounts,
		tagSamples: []uint16{1}, tagBits: []uint16{32}, tagSampleFormat: []uint16{floatSamples}, tagPhotometric: []uint16{blackIsZero},
		tagCompression: []uint16{deflated}, tagPredictor: []uint16{floatDifferenced}, tagPlanar: []uint16{1},
		tagNoData: text(fmt.Sprint(writtenNoData)),
	}
	if r.Placed() {
		fields[tagPixelScale], fields[tagTiePoints] = []float64{r.CellX, r.CellY, 0}, []float64{0, 0, 0, r.West, r.North, 0}
	}
	r.System.addTo(fields)
	return withDirectory(file.Bytes(), fields)
}

// predicted returns a row as predictor 3 stores it.
func predicted(row []float32) []byte {
	const size = 4
	planes := make([]byte, size*len(row))
	for i, h := range row {
		if Missing(h) {
			h = writtenNoData
		}
		for k := range size {
			planes[k*len(row)+i] = byte(math.Float32bits(h) >> (8 * (size - 1 - k)))
		}
	}
	for i := len(planes) - 1; i > 0; i-- {
		planes[i] -= planes[i-1]
	}
	return planes
}

func text(s string) []byte { return []byte(s + "\x00") }

// addTo adds the fields that state a system.
func (s System) addTo(fields map[uint16]any) {
	if name := UnitName(s.LevelUnit); name != "" {
		fields[tagMetadata] = text(`<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">` + name + `</Item></GDALMetadata>`)
	}
	keys, citations := []uint16{1, 1, 0, 0}, "" // the version, and a count
	add := func(key, holder, count, value int) {
		keys = append(keys, uint16(key), uint16(holder), uint16(count), uint16(value))
		keys[3]++
	}
	cite := func(key int, citation string) {
		add(key, tagGeoText, len(citation)+1, len(citations))
		citations += citation + "|"
	}
	if s.Degrees {
		add(keyModelType, 0, 1, geographicModel)
	} else if s.EPSG != 0 {
		add(keyModelType, 0, 1, projectedModel)
	} else if s.WKT != "" {
		add(keyModelType, 0, 1, userDefined)
	}
	add(keyRasterType, 0, 1, pixelIsArea)
	if s.Name != "" {
		cite(keyCitation, s.Name)
	}
	if s.Degrees {
		add(keyGeographic, 0, 1, cmp.Or(s.EPSG, userDefined))
	} else if s.EPSG != 0 {
		add(keyProjected, 0, 1, s.EPSG)
	}
	if s.WKT != "" {
		cite(keyProjectedCitation, esriPrefix+s.WKT)
	}
	for code, metres := range unitCodes {
		if metres == s.Unit {
			add(keyUnit, 0, 1, code)
		}
	}
	if keys[3] > 1 { // with no more than the raster's type, readers would take it for a system in metres
		fields[tagGeoKeys] = keys
	}
	if citations != "" {
		fields[tagGeoText] = text(citations)
	}
}

// withDirectory ends a file with the values of some fields, and their directory.
func withDirectory(file []byte, fields map[uint16]any) []byte {
	const word = 4
	order := binary.LittleEndian
	aligned := func(data []byte) []byte { return append(data, make([]byte, -len(data)&(word-1))...) }
	entries := order.AppendUint16(nil, uint16(len(fields)))
	for _, tag := range slices.Sorted(maps.Keys(fields)) {
		kind := uint16(typeText)
		switch fields[tag].(type) {
		case []uint16:
			kind = typeShort
		case []uint32:
			kind = typeLong
		case []float64:
			kind = typeDouble
		}
		value, _ := binary.Append(nil, order, fields[tag]) // each is a list of numbers
		entries = order.AppendUint32(order.AppendUint16(order.AppendUint16(entries, tag), kind), uint32(len(value)/typeBytes[kind]))
		if len(value) > word {
			file = aligned(file)
			file, value = append(file, value...), order.AppendUint32(nil, uint32(len(file)))
		}
		entries = append(entries, aligned(value)...)
	}
	file = aligned(file)
	order.PutUint32(file[word:], uint32(len(file)))
	return order.AppendUint32(append(file, entries...), 0)
}
