package video

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// maxGIFRate is the most frames a second in a GIF. Browsers slow a faster one right down.
const maxGIFRate = 50

// From the GIF89a specification.
const (
	extension      = 0x21
	graphicControl = 0xf9
	imageSeparator = 0x2c
	trailer        = 0x3b
	indexBits      = 8   // of a pixel
	maxBlockSize   = 255 // bytes
)

// A gif writes GIF89a itself, because the standard encoder needs every frame in memory at once.
type gif struct {
	sink
	palette *palette
	fps     float64
	added   int
	shown   []byte // the colour that each pixel has on the screen
	indices []byte
}

// A sink takes a film's bytes, and is told when they are whole.
type sink interface {
	io.Writer
	Commit() error
	Discard()
}

// A stream is a sink that has nothing to finish or to undo.
type stream struct{ io.Writer }

func (stream) Commit() error { return nil }
func (stream) Discard()      {}

// GIF starts a film that loops. It has one palette, so that colours don't flicker, which is fitted to
// some pictures from all through the film.
func GIF(path string, size image.Point, fps float64, samples func() ([]*image.RGBA, error)) (Writer, error) {
	if fps > maxGIFRate {
		return nil, fmt.Errorf("a GIF can show at most %d frames a second, not %g", maxGIFRate, fps)
	}
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	return newGIF(file, size, fps, samples)
}

// GIFTo is GIF for a writer, at no more than maxGIFRate.
func GIFTo(w io.Writer, size image.Point, fps float64, samples func() ([]*image.RGBA, error)) (Writer, error) {
	return newGIF(stream{w}, size, fps, samples)
}

func newGIF(to sink, size image.Point, fps float64, samples func() ([]*image.RGBA, error)) (Writer, error) {
	g := &gif{sink: to, fps: fps, shown: make([]byte, size.X*size.Y), indices: make([]byte, size.X*size.Y)}
	pictures, err := samples()
	if err == nil {
		g.palette = newPalette(pictures)
		_, err = g.Write(g.header(size))
	}
	if err != nil {
		g.Discard()
		return nil, err
	}
	return g, nil
}

func word(n int) []byte { return binary.LittleEndian.AppendUint16(nil, uint16(n)) }

func (g *gif) header(size image.Point) []byte {
	const table256 = 0xf7 // there is a global table of 256 colours
	out := slices.Concat([]byte("GIF89a"), word(size.X), word(size.Y), []byte{table256, 0, 0})
	for _, c := range g.palette.colours {
		out = append(out, byte(c[0]), byte(c[1]), byte(c[2]))
	}
	const loopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	return append(append(out, 0, 0, 0), loopForEver...) // the black is for the transparent index
}

func (g *gif) Add(frame *image.RGBA) error {
	g.quantise(frame)
	var packed bytes.Buffer
	codes := lzw.NewWriter(&packed, lzw.LSB, indexBits)
	if _, err := codes.Write(g.indices); err != nil {
		return err
	}
	if err := codes.Close(); err != nil {
		return err
	}
	// Delays are whole hundredths of a second, rounded so that their errors don't add up.
	hundredths := func(frames int) int { return int(math.Round(100 * float64(frames) / g.fps)) }
	delay := hundredths(g.added+1) - hundredths(g.added)
	const keepAndOverlay = 1<<2 | 1
	control := slices.Concat([]byte{extension, graphicControl, 4, keepAndOverlay}, word(delay), []byte{transparent, 0})
	descriptor := slices.Concat([]byte{imageSeparator}, word(0), word(0), word(frame.Rect.Dx()), word(frame.Rect.Dy()), []byte{0})
	out := slices.Concat(control, descriptor, []byte{indexBits})
	for block := range slices.Chunk(packed.Bytes(), maxBlockSize) {
		out = append(append(out, byte(len(block))), block...)
	}
	g.added++
	_, err := g.Write(append(out, 0))
	return err
}

// quantise picks each pixel's colour. An ordered dither hides banding without flicker, and a pixel
// that already shows a good enough colour is left transparent, which makes the file smaller.
func (g *gif) quantise(frame *image.RGBA) {
	dither := [4][4]int32{{-3, 0, -2, 1}, {2, -1, 3, -1}, {-2, 1, -3, 0}, {3, 0, 2, -1}}
	const goodEnough = 9 * 3 * 3 // more than the best colour's distance: about three levels in each channel
	width := frame.Rect.Dx()
	for i := range g.indices {
		p, d := frame.Pix[4*i:], dither[i/width&3][i%width&3]
		c := colour{int32(p[0]) + d, int32(p[1]) + d, int32(p[2]) + d}
		best := g.palette.lookUp(c)
		if g.added > 0 && c.distance(g.palette.colours[g.shown[i]]) <= c.distance(g.palette.colours[best])+goodEnough {
			g.indices[i] = transparent
		} else {
			g.indices[i], g.shown[i] = best, best
		}
	}
}

func (g *gif) Commit() error {
	if _, err := g.Write([]byte{trailer}); err != nil {
		return err
	}
	return g.sink.Commit()
}
