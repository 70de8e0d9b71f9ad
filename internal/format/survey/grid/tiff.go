package grid

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// The tags of TIFF 6.0, of GeoTIFF 1.1 (OGC 19-008r4), and of GDAL.
const (
	tagSubfileType     = 254
	tagWidth           = 256
	tagHeight          = 257
	tagBits            = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagSamples         = 277
	tagRowsPerStrip    = 278
	tagStripByteCounts = 279
	tagPlanar          = 284
	tagPredictor       = 317
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileByteCounts  = 325
	tagExtraSamples    = 338
	tagSampleFormat    = 339
	tagPixelScale      = 33550
	tagTiePoints       = 33922
	tagTransformation  = 34264
	tagGeoKeys         = 34735
	tagGeoDoubles      = 34736
	tagGeoText         = 34737
	tagMetadata        = 42112
	tagNoData          = 42113
)

// The types of a field that we read.
const (
	typeByte   = 1
	typeText   = 2
	typeShort  = 3
	typeLong   = 4
	typeFloat  = 11
	typeDouble = 12
	typeLong8  = 16
)

var typeBytes = map[uint16]int{typeByte: 1, typeText: 1, typeShort: 2, typeLong: 4, typeFloat: 4, typeDouble: 8, typeLong8: 8}

const (
	mostDirectories = 64      // that are looked at: an image, its mask, and the overviews of both
	mostFields      = 4096    // of a directory
	mostFieldBytes  = 1 << 20 // of a field that is read whole
)

var errDamaged = errors.New("the TIFF is damaged: copy or save it again")

// isTIFF reports whether a file starts as a TIFF or a BigTIFF does.
func isTIFF(head []byte) bool {
	for _, magic := range []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return true
		}
	}
	return false
}

// A tiff is the container. It keeps the first error of any read, and gives zeros after that.
type tiff struct {
	content *io.SectionReader
	order   binary.ByteOrder
	word    int // bytes in an offset: 4, or in a BigTIFF 8
	err     error
}

// A directory is the fields of one image.
type directory struct {
	*tiff
	fields map[uint16]field
}

// A field says where the values of a tag are.
type field struct {
	kind      uint16
	count, at uint64
}

// readDirectories returns the images of a TIFF.
func readDirectories(content *io.SectionReader, head []byte) ([]directory, error) {
	t := &tiff{content: content, order: binary.LittleEndian, word: 4}
	if head[0] == 'M' {
		t.order = binary.BigEndian
	}
	if bytes.IndexByte(head[:4], '+') >= 0 {
		t.word = 8
	}
	var all []directory
	for at := t.unsigned(t.bytesAt(uint64(t.word), t.word)); at != 0 && len(all) < mostDirectories && t.err == nil; {
		var d directory
		d, at = t.directory(at)
		all = append(all, d)
	}
	if t.err == nil && len(all) == 0 {
		return nil, errDamaged
	}
	return all, t.err
}

// directory reads the one at an offset, and returns the offset of the next.
func (t *tiff) directory(at uint64) (d directory, next uint64) {
	countBytes, entryBytes := 2, 4+2*t.word
	if t.word == 8 {
		countBytes = 8
	}
	d = directory{t, map[uint16]field{}}
	count := t.unsigned(t.bytesAt(at, countBytes))
	if count > mostFields {
		t.fail(errDamaged)
		return d, 0
	}
	at += uint64(countBytes)
	entries := t.bytesAt(at, int(count)*entryBytes+t.word)
	for range count {
		f := field{kind: t.order.Uint16(entries[2:]), count: t.unsigned(entries[4:][:t.word]), at: at + 4 + uint64(t.word)}
		if size := typeBytes[f.kind]; size > 0 && f.count > 0 {
			if f.count > uint64(t.word/size) {
				f.at = t.unsigned(entries[4+t.word:][:t.word])
			}
			d.fields[t.order.Uint16(entries)] = f
		}
		entries, at = entries[entryBytes:], at+uint64(entryBytes)
	}
	return d, t.unsigned(entries)
}

func (t *tiff) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *tiff) bytesAt(at uint64, n int) []byte {
	data := make([]byte, n)
	if size := uint64(t.content.Size()); at > size || uint64(n) > size-at {
		t.fail(errCutShort)
	} else if got, err := t.content.ReadAt(data, int64(at)); got < n {
		t.fail(err)
	}
	return data
}

// unsigned decodes a number of 1, 2, 4 or 8 bytes.
func (t *tiff) unsigned(data []byte) uint64 { return unsigned(t.order, data) }

func unsigned(order binary.ByteOrder, data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(order.Uint16(data))
	case 4:
		return uint64(order.Uint32(data))
	}
	return order.Uint64(data)
}

func (d directory) has(tag uint16) bool { return d.fields[tag].count > 0 }

// number returns the first whole number of a field, or if there is no such field, the usual value.
func (d directory) number(tag uint16, usual uint64) uint64 {
	if !d.has(tag) {
		return usual
	}
	return d.nth(tag, 0)
}

// nth reads one number of a field, so that a long list of blocks need not be loaded.
func (d directory) nth(tag uint16, i uint64) uint64 {
	f := d.fields[tag]
	if i >= f.count {
		d.fail(errDamaged)
		return 0
	}
	size := typeBytes[f.kind]
	return d.unsigned(d.bytesAt(f.at+i*uint64(size), size))
}

func (d directory) whole(tag uint16) []byte {
	f := d.fields[tag]
	if f.count > mostFieldBytes {
		d.fail(fmt.Errorf("its tag %d has %d values, past the limit of %d", tag, f.count, mostFieldBytes))
		return nil
	}
	return d.bytesAt(f.at, int(f.count)*typeBytes[f.kind])
}

func (d directory) text(tag uint16) string { return strings.TrimRight(string(d.whole(tag)), "\x00") }

// numbers returns all the values of a field.
func (d directory) numbers(tag uint16) (all []float64) {
	kind := d.fields[tag].kind
	for data, size := d.whole(tag), typeBytes[kind]; len(data) > 0; data = data[size:] {
		switch n := d.unsigned(data[:size]); kind {
		case typeDouble:
			all = append(all, math.Float64frombits(n))
		case typeFloat:
			all = append(all, float64(math.Float32frombits(uint32(n))))
		default:
			all = append(all, float64(n))
		}
	}
	return all
}
