package grid

import (
	"bufio"
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"math"

	"golang.org/x/image/tiff/lzw"
)

// The values of TIFF's tags for compression, predictors and sample formats.
const (
	uncompressed, lzwCompressed, deflated, oldDeflated = 1, 5, 8, 32946
	noPredictor, differenced, floatDifferenced         = 1, 2, 3
	unsignedSamples, signedSamples, floatSamples       = 1, 2, 3
)

// mostBlockCells is the limit of a compressed strip or tile, all of which may have to be unpacked to reach one cell.
const mostBlockCells = 1 << 30

const convertHint = "convert it with `gdal_translate -ot Float32 -co COMPRESS=DEFLATE IN.tif OUT.tif`"

var unreadCompressions = map[uint64]string{
	2: "CCITT", 3: "CCITT", 4: "CCITT", 6: "JPEG", 7: "JPEG", 32773: "PackBits", 34712: "JPEG 2000", 34887: "LERC", 34925: "LZMA",
	50000: "Zstandard", 50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
}

// A band is one sample of each pixel of an image, stored in blocks: strips or tiles.
type band struct {
	directory
	blockCols, blockRows   int
	across                 int    // blocks in a row of them
	firstBlock             uint64 // of its plane
	offsets, byteCounts    uint16 // the tags that list the blocks
	stride, sample         int    // the samples that are stored together for a pixel, and which of them is this band's
	bits                   int
	format                 uint64
	compression, predictor uint64
}

// band returns the nth of an image.
func (d directory) band(n int) (*band, error) {
	cols, rows := d.number(tagWidth, 0), d.number(tagHeight, 0)
	blockCols, blockRows := cols, min(d.number(tagRowsPerStrip, rows), rows)
	b := &band{
		directory: d, offsets: tagStripOffsets, byteCounts: tagStripByteCounts, stride: int(min(d.number(tagSamples, 1), 2)), sample: n,
		bits: int(min(d.number(tagBits, 1), math.MaxUint16)), format: d.number(tagSampleFormat, unsignedSamples),
		compression: d.number(tagCompression, uncompressed), predictor: d.number(tagPredictor, noPredictor),
	}
	if d.has(tagTileWidth) {
		blockCols, blockRows = d.number(tagTileWidth, 0), d.number(tagTileHeight, 0)
		b.offsets, b.byteCounts = tagTileOffsets, tagTileByteCounts
	}
	if err := cmp.Or(d.err, checkSize(cols, rows), b.checkEncoding()); err != nil {
		return nil, err
	}
	if min(blockCols, blockRows) == 0 || max(blockCols, blockRows) > MaxSide || b.stride <= n {
		return nil, errDamaged
	}
	if b.compression == uncompressed {
		b.predictor = noPredictor // as libtiff has it
	} else if blockCols*blockRows > mostBlockCells {
		return nil, fmt.Errorf("its blocks are %d × %d cells, past the limit of %d: save it in tiles", blockCols, blockRows, mostBlockCells)
	}
	across, down := (cols+blockCols-1)/blockCols, (rows+blockRows-1)/blockRows
	b.blockCols, b.blockRows, b.across = int(blockCols), int(blockRows), int(across)
	if d.number(tagPlanar, 1) == 2 {
		b.stride, b.sample, b.firstBlock = 1, 0, uint64(n)*across*down
	}
	for _, list := range []uint16{b.offsets, b.byteCounts} {
		d.nth(list, b.firstBlock+across*down-1) // the file must hold the whole of each list
	}
	return b, d.err
}

func (b *band) checkEncoding() error {
	switch b.compression {
	case uncompressed, lzwCompressed, deflated, oldDeflated:
	default:
		name := cmp.Or(unreadCompressions[b.compression], fmt.Sprint("method ", b.compression))
		return fmt.Errorf("it is compressed with %s, and only LZW and deflate are read: %s", name, convertHint)
	}
	whole := b.bits == 8 || b.bits == 16 || b.bits == 32 || b.bits == 64
	switch {
	case b.format != unsignedSamples && b.format != signedSamples && b.format != floatSamples:
		return fmt.Errorf("its cells are complex numbers, or of no stated type: %s", convertHint)
	case b.format == floatSamples && (!whole || b.bits < 32):
		return fmt.Errorf("its cells are floats of %d bits, and only 32 and 64 are read: %s", b.bits, convertHint)
	case !whole && (b.bits != 1 || b.predictor != noPredictor || b.stride != 1):
		return fmt.Errorf("its cells have %d bits, and only 8, 16, 32 and 64 are read: %s", b.bits, convertHint)
	case b.predictor < noPredictor || b.predictor > floatDifferenced || b.predictor == floatDifferenced && b.format != floatSamples:
		return fmt.Errorf("it has predictor %d, and only 2, and 3 for floats, are read: %s", b.predictor, convertHint)
	}
	return nil
}

// taken returns which cells of a window, from first up to end, lie in a block along one axis.
func taken(start, count, step, block, blockSize int) (first, end int) {
	from := func(cell int) int { return min((max(cell-start, 0)+step-1)/step, count) }
	return from(block * blockSize), from((block + 1) * blockSize)
}

// scan visits the values of a window. It reads only the blocks that hold some, and passes over any that the file leaves out.
func (b *band) scan(w Window, visit func(col, row int, values []float64) error) error {
	line := &blockLine{band: b, data: make([]byte, (b.blockCols*b.stride*b.bits+7)/8), packed: bufio.NewReader(nil)}
	for down := w.Row / b.blockRows; down <= (w.Row+(w.Rows-1)*w.Step)/b.blockRows; down++ {
		firstRow, endRow := taken(w.Row, w.Rows, w.Step, down, b.blockRows)
		for across := w.Col / b.blockCols; firstRow < endRow && across <= (w.Col+(w.Cols-1)*w.Step)/b.blockCols; across++ {
			firstCol, endCol := taken(w.Col, w.Cols, w.Step, across, b.blockCols)
			part := Window{
				Col: w.Col + firstCol*w.Step - across*b.blockCols, Row: w.Row + firstRow*w.Step - down*b.blockRows,
				Cols: endCol - firstCol, Rows: endRow - firstRow, Step: w.Step,
			}
			err := line.scanBlock(uint64(down)*uint64(b.across)+uint64(across), part, func(row int, values []float64) error {
				return visit(firstCol, firstRow+row, values)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// A blockLine holds one row of a block at a time, so that a strip of any height takes little memory.
type blockLine struct {
	*band
	data   []byte
	values []float64
	packed *bufio.Reader
}

func (l *blockLine) scanBlock(block uint64, w Window, visit func(row int, values []float64) error) error {
	at, size := l.nth(l.offsets, l.firstBlock+block), l.nth(l.byteCounts, l.firstBlock+block)
	if l.err != nil || size == 0 || w.Cols == 0 {
		return l.err
	} else if all := uint64(l.content.Size()); at > all || size > all-at {
		return errCutShort
	}
	in, err := l.unpack(io.NewSectionReader(l.content, int64(at), int64(size)))
	for row, skipped := 0, w.Row; row < w.Rows && err == nil; row, skipped = row+1, w.Step-1 {
		if err = skip(in, int64(skipped)*int64(len(l.data))); err == nil {
			_, err = io.ReadFull(in, l.data)
		}
		if err == nil {
			if err := visit(row, l.decode(w)); err != nil {
				return err
			}
		}
	}
	if err == nil && l.compression != uncompressed && l.compression != lzwCompressed {
		const worthChecking = 4 << 20 // bytes; deflate's checksum is at the end of the block
		if _, err = io.CopyN(io.Discard, in, worthChecking); errors.Is(err, io.EOF) {
			return nil
		}
	}
	if err != nil {
		return fmt.Errorf("the TIFF is damaged (block %d: %w): copy or save it again", block, err)
	}
	return nil
}

func (l *blockLine) unpack(stored *io.SectionReader) (io.Reader, error) {
	if l.compression == uncompressed {
		return stored, nil
	}
	if l.packed.Reset(stored); l.compression == lzwCompressed {
		return lzw.NewReader(l.packed, lzw.MSB, 8), nil
	}
	return zlib.NewReader(l.packed)
}

func skip(in io.Reader, bytes int64) (err error) {
	if seeker, ok := in.(io.Seeker); ok {
		_, err = seeker.Seek(bytes, io.SeekCurrent)
	} else if bytes > 0 {
		_, err = io.CopyN(io.Discard, in, bytes)
	}
	return err
}

// decode undoes the predictor, and returns the values in a window's columns.
func (l *blockLine) decode(w Window) []float64 {
	size, last := l.bits/8, (w.Col+(w.Cols-1)*w.Step)*l.stride+l.sample
	l.values = l.values[:0]
	sum, summed := uint64(0), l.sample
	if l.predictor == floatDifferenced {
		for i := l.stride; i < len(l.data); i++ {
			l.data[i] += l.data[i-l.stride]
		}
	}
	for i := w.Col*l.stride + l.sample; i <= last; i += w.Step * l.stride {
		var n uint64
		switch {
		case l.bits == 1:
			n = uint64(l.data[i/8] >> (7 - i%8) & 1)
		case l.predictor == floatDifferenced: // the row has the high bytes of all its samples, then the next, and so on
			for k, plane := i, len(l.data)/size; k < len(l.data); k += plane {
				n = n<<8 | uint64(l.data[k])
			}
		case l.predictor == differenced:
			for ; summed <= i; summed += l.stride {
				sum += unsigned(l.order, l.data[summed*size:][:size])
			}
			n = sum
		default:
			n = unsigned(l.order, l.data[i*size:][:size])
		}
		l.values = append(l.values, l.value(n))
	}
	return l.values
}

// value returns the number that a sample's bits stand for.
func (b *band) value(n uint64) float64 {
	spare := 64 - b.bits
	switch {
	case b.format == unsignedSamples:
		return float64(n << spare >> spare)
	case b.format == signedSamples:
		return float64(int64(n<<spare) >> spare)
	case b.bits == 32:
		return float64(math.Float32frombits(uint32(n)))
	}
	return math.Float64frombits(n)
}
