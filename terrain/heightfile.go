package terrain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/tiff"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// DecodeHeightmap reads a grey PNG or TIFF of 8 or 16 bits, up to 8,193 pixels a side. It smooths
// away the terraces of 8 bits, moving no pixel by more than half a shade.
func DecodeHeightmap(data []byte) (*Heightmap, error) {
	format, config, decode := "PNG", png.DecodeConfig, png.Decode
	switch {
	case bytes.HasPrefix(data, []byte(pngMagic)):
	case bytes.HasPrefix(data, []byte("II*\x00")), bytes.HasPrefix(data, []byte("MM\x00*")):
		format, config, decode = "TIFF", tiff.DecodeConfig, tiff.Decode
		if err := checkTIFF(data); err != nil {
			return nil, err
		}
	default:
		return nil, errors.New("not a PNG or a classic TIFF: save it as a 16-bit grey PNG")
	}
	unreadable := func(err error) error {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("the %s is cut short: copy or save it again", format)
		}
		return fmt.Errorf("can't read this %s (%w): save it as a 16-bit grey PNG", format, err)
	}
	size, err := config(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(err)
	}
	if min(size.Width, size.Height) < 2 || max(size.Width, size.Height) > maxSide {
		return nil, fmt.Errorf("it is %d × %d pixels, and a heightmap has from 2 to %d a side: crop or resize it",
			size.Width, size.Height, maxSide)
	}
	picture, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(err)
	}
	shades, err := shadesOf(picture)
	if err != nil {
		return nil, err
	}
	return newHeightmap(shades, size.Width), nil
}

// checkTIFF refuses what the decoder would misread, or would refuse without saying what to do.
func checkTIFF(data []byte) error {
	const orientation, sampleFormat, entryBytes = 274, 339, 12
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 'M' {
		order = binary.BigEndian
	}
	if len(data) < 8 || int64(order.Uint32(data[4:]))+2 > int64(len(data)) {
		return nil // the decoder reports it
	}
	directory := data[order.Uint32(data[4:]):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entryBytes) {
		tag, count, value := order.Uint16(entries), order.Uint32(entries[4:]), order.Uint16(entries[8:])
		switch {
		case count != 1 || value <= 1:
		case tag == orientation:
			return errors.New("the TIFF is stored turned or mirrored: save it again with its first row at the top")
		case tag == sampleFormat:
			return errors.New("the TIFF holds signed or floating-point numbers: " +
				"scale them to unsigned 16 bits, as `gdal_translate -ot UInt16 -scale LOW HIGH 0 65535` does")
		}
		entries = entries[entryBytes:]
	}
	return nil
}

func shadesOf(picture image.Image) ([]float32, error) {
	const tint = 3 * 257 // what a colour profile or dithering may leave in a grey picture
	pixels, ok := picture.(image.RGBA64Image)
	if !ok {
		return nil, errors.New("its kind of pixel is unknown: save it as a 16-bit grey PNG")
	}
	box := picture.Bounds()
	shades := make([]float32, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := pixels.RGBA64At(x, y)
			if c.A != white {
				return nil, fmt.Errorf("the pixel at %d, %d is transparent, so it has no height: fill it in, or crop the picture", x, y)
			}
			if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > tint {
				return nil, fmt.Errorf("the pixel at %d, %d is coloured: a heightmap must be grey, with black low and white high", x, y)
			}
			shades = append(shades, float32(c.G))
		}
	}
	return shades, nil
}

// DecodeRawHeightmap reads an .r16 file: unsigned 16-bit heights, low byte first, row by row from
// the top. The file doesn't say how long its rows are, so it must be square, or have the given
// ratio of width to depth.
func DecodeRawHeightmap(data []byte, aspect float64) (*Heightmap, error) {
	if bytes.HasPrefix(data, []byte(pngMagic)) {
		return DecodeHeightmap(data)
	}
	count := len(data) / 2
	if count > maxSide*maxSide {
		return nil, fmt.Errorf("it holds %d heights, and a heightmap has at most %d a side: crop or resize it", count, maxSide)
	}
	// Where several shapes are possible, the right one is that in which each row is most like the next.
	cols, least := 0, math.Inf(1)
	for width := 2; width <= min(maxSide, count/2) && len(data)%2 == 0; width++ {
		depth := count / width
		fits := math.Abs(float64(width)-aspect*float64(depth)) <= 1+aspect
		if count%width != 0 || depth > maxSide || width != depth && !fits {
			continue
		}
		if r := roughness(data, width, binary.LittleEndian); r < least {
			cols, least = width, r
		}
	}
	if cols == 0 {
		return nil, fmt.Errorf("%d bytes are not 16-bit heights in a square, or in a grid %.3g times as wide as deep, of 2 to %d a side: "+
			"check the extent, or save it as a 16-bit grey PNG", len(data), aspect, maxSide)
	}
	const static, smoother = white / 16, 8
	if swapped := roughness(data, cols, binary.BigEndian); least > static && swapped*smoother < least && !lowBytesZero(data) {
		return nil, errors.New("its heights have their high byte first: save it with the low byte first (little-endian, Windows or PC order)")
	}
	shades := make([]float32, count)
	for i := range shades {
		shades[i] = float32(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return newHeightmap(shades, cols), nil
}

// roughness returns the mean difference between a height and the one in the row before.
func roughness(data []byte, cols int, order binary.ByteOrder) float64 {
	sum := 0.0
	for i := 2 * cols; i < len(data); i += 2 {
		sum += math.Abs(float64(order.Uint16(data[i:])) - float64(order.Uint16(data[i-2*cols:])))
	}
	return sum / float64(len(data)/2-cols)
}

// lowBytesZero is true of 8-bit heights that were shifted up, which look smoother with their bytes swapped.
func lowBytesZero(data []byte) bool {
	for i := 0; i < len(data); i += 2 {
		if data[i] != 0 {
			return false
		}
	}
	return true
}
