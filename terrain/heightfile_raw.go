package terrain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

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

// lowBytesZero detects 8-bit heights that were shifted into the high byte, which look smoother with their bytes swapped.
func lowBytesZero(data []byte) bool {
	for i := 0; i < len(data); i += 2 {
		if data[i] != 0 {
			return false
		}
	}
	return true
}
