package terrain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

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
