package terrain

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// lopsided runs from 0 to 1 over the unit square, and is like no turn or mirror image of itself.
func lopsided(u, v float64) float64 { return 0.1 + 0.5*u + 0.2*v*v + 0.08*math.Sin(5*u+3*v) }

// painted fills a picture with a formula of the unit square, in so many shades.
func painted(picture draw.Image, shades float64, f formula) image.Image {
	last := picture.Bounds().Max.Sub(image.Pt(1, 1))
	for y := range last.Y + 1 {
		for x := range last.X + 1 {
			shade := math.Round(f(float64(x)/float64(last.X), float64(y)/float64(last.Y))*shades) / shades
			picture.Set(x, y, color.Gray16{Y: uint16(math.Round(shade * white))})
		}
	}
	return picture
}

func asPNG(t testing.TB, picture image.Image) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, picture); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func asTIFF(t testing.TB, picture image.Image, compression tiff.CompressionType) []byte {
	var b bytes.Buffer
	if err := tiff.Encode(&b, picture, &tiff.Options{Compression: compression}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func asRaw(cols, rows int, order binary.AppendByteOrder) (data []byte) {
	for i := range cols * rows {
		data = order.AppendUint16(data, uint16(white*lopsided(float64(i%cols)/float64(cols-1), float64(i/cols)/float64(rows-1))))
	}
	return data
}

var plot = geom.Rect{Min: geom.Vec2{X: 100, Z: -70}, Max: geom.Vec2{X: 180, Z: -50}}

func checkLopsided(t *testing.T, name string, h *Heightmap, err error, tolerance float64) {
	t.Helper()
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	land := h.Source(plot, 20, 30)
	for u := 0.0; u <= 1; u += 1.0 / 16 {
		for v := 0.0; v <= 1; v += 1.0 / 16 {
			if got, want := land.Eval2(100+80*u, -70+20*v), 20+10*lopsided(u, v); math.Abs(got-want) > tolerance {
				t.Errorf("%s: got %v at %v, %v; want %v", name, got, u, v, want)
				return
			}
		}
	}
}

func TestEveryFormatGivesTheSameLandTheRightWayUp(t *testing.T) {
	size := image.Rect(0, 0, 120, 45)
	var greys color.Palette
	for i := range 256 {
		greys = append(greys, color.Gray{Y: uint8(255 - i)})
	}
	const fine, coarse = 0.001, 0.04 // m; a shade of 8 bits is 0.039
	for _, c := range []struct {
		name      string
		data      []byte
		tolerance float64
	}{
		{"16-bit PNG", asPNG(t, painted(image.NewGray16(size), white, lopsided)), fine},
		{"16-bit RGB PNG", asPNG(t, painted(image.NewNRGBA64(size), white, lopsided)), fine},
		{"8-bit PNG", asPNG(t, painted(image.NewGray(size), 255, lopsided)), coarse},
		{"8-bit RGB PNG", asPNG(t, painted(image.NewNRGBA(size), 255, lopsided)), coarse},
		{"paletted PNG", asPNG(t, painted(image.NewPaletted(size, greys), 255, lopsided)), coarse},
		{"16-bit TIFF", asTIFF(t, painted(image.NewGray16(size), white, lopsided), tiff.Uncompressed), fine},
		{"8-bit deflated TIFF", asTIFF(t, painted(image.NewGray(size), 255, lopsided), tiff.Deflate), coarse},
	} {
		h, err := DecodeHeightmap(c.data)
		checkLopsided(t, c.name, h, err, c.tolerance)
	}
	// 200 × 50 holds as many heights as a square of 100, which must not be mistaken for it, nor it for that.
	for _, shape := range [][2]int{{65, 65}, {129, 33}, {200, 50}, {100, 100}} {
		h, err := DecodeRawHeightmap(asRaw(shape[0], shape[1], binary.LittleEndian), 4)
		checkLopsided(t, ".r16", h, err, fine)
	}
}

func TestEightBitsLeaveNoTerraces(t *testing.T) {
	const side, height = 400, 12.0 // pixels of 0.1 m; m from black to white
	for name, shape := range map[string]formula{
		"ramp":  func(u, v float64) float64 { return 0.3 + 0.05*u + 0.02*v },
		"hills": func(u, v float64) float64 { return 0.5 + 0.04*math.Sin(7*u)*math.Cos(5*v) },
		"both":  func(u, v float64) float64 { return 0.1 + 0.03*v + 0.6*ease.InOut(4*u-2.5) },
	} {
		for _, picture := range []draw.Image{image.NewGray(image.Rect(0, 0, side+1, side+1)), image.NewGray16(image.Rect(0, 0, side+1, side+1))} {
			h, err := DecodeHeightmap(asPNG(t, painted(picture, 255, shape)))
			if err != nil {
				t.Fatal(err)
			}
			land := h.Source(geom.Rect{Max: geom.Vec2{X: 1, Z: 1}}, 0, height)
			var off, tilt float64
			for i := range side * side {
				u, v := float64(i%side)/side, float64(i/side)/side
				miss := func(du, dv float64) float64 { return land.Eval2(u+du, v+dv) - height*shape(u+du, v+dv) }
				off = max(off, math.Abs(miss(0, 0)))
				if shape(u+0.02, v)-shape(u-0.02, v) < 4.0/255 { // terraces show only on gentle ground
					tilt = max(tilt, math.Hypot(miss(1.0/side, 0)-miss(0, 0), miss(0, 1.0/side)-miss(0, 0)))
				}
			}
			// As it was saved, the picture tilts by a whole shade from one pixel to the next.
			if shade := height / 255; off > shade || tilt > 0.4*shade {
				t.Errorf("%s: off by %.2f shades, and by %.2f from one pixel to the next", name, off/shade, tilt/shade)
			}
		}
	}
}

func TestLandCarriesOnGentlyBeyondAHeightmap(t *testing.T) {
	h, err := DecodeRawHeightmap(asRaw(129, 33, binary.LittleEndian), 4)
	if err != nil {
		t.Fatal(err)
	}
	land := h.Source(plot, 20, 30)
	f, err := Sample(t.Context(), land, plot.Grow(40), 0.5)
	if err != nil {
		t.Fatal(err)
	}
	inside, outside := 0.0, 0.0
	for i := range len(f.Heights) - f.Cols - 1 {
		if plot.Contains(f.point(i)) {
			inside = max(inside, f.cellSlope(i))
		} else if !f.onRim(i, 1) {
			outside = max(outside, f.cellSlope(i))
		}
	}
	if outside > 1.2*inside || math.Abs(land.Eval2(220, -60)-land.Eval2(2000, -60)) > 0.01 {
		t.Errorf("slopes of %v inside and %v outside, and heights of %v then %v", inside, outside, land.Eval2(220, -60), land.Eval2(2000, -60))
	}
}

// claiming returns a small PNG whose header gives another size.
func claiming(t testing.TB, width, height uint32) []byte {
	data := asPNG(t, image.NewGray(image.Rect(0, 0, 4, 4)))
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// tagged returns a TIFF directory with one entry.
func tagged(tag, value uint16) []byte {
	data := []byte("II*\x00\x08\x00\x00\x00")
	for _, word := range []uint16{1, tag, 3, 1, 0, value, 0} {
		data = binary.LittleEndian.AppendUint16(data, word)
	}
	return data
}

func TestBadHeightmapsAreRefusedWithTheCause(t *testing.T) {
	size := image.Rect(0, 0, 30, 30)
	coloured, whole := image.NewRGBA(size), asPNG(t, painted(image.NewGray16(size), white, lopsided))
	draw.Draw(coloured, size, image.NewUniform(color.RGBA{G: 90, A: 255}), image.Point{}, draw.Src)
	for want, data := range map[string][]byte{
		"not a PNG":       []byte("\xff\xd8\xff\xe0 JFIF"),
		"cut short":       whole[:20],
		"this PNG":        slices.Concat(whole[:60], []byte("damage"), whole[66:]),
		"8194 × 4 pixels": claiming(t, 8194, 4),
		"4 × 1 pixels":    claiming(t, 4, 1),
		"coloured":        asPNG(t, coloured),
		"transparent":     asPNG(t, image.NewNRGBA(size)),
		"floating-point":  tagged(339, 3),
		"mirrored":        tagged(274, 4),
	} {
		if _, err := DecodeHeightmap(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, data := range map[string][]byte{
		"0 bytes":         nil,
		"8451 bytes":      append(asRaw(65, 65, binary.LittleEndian), 0),
		"1400 bytes":      asRaw(70, 10, binary.LittleEndian),
		"high byte first": asRaw(65, 65, binary.BigEndian),
	} {
		if _, err := DecodeRawHeightmap(data, 1.5); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAHeightmapMayBeAsWideAsTheLimit(t *testing.T) {
	if _, err := DecodeHeightmap(asPNG(t, image.NewGray(image.Rect(0, 0, 8193, 2)))); err != nil {
		t.Error(err)
	}
}

func FuzzHeightmap(f *testing.F) {
	size := image.Rect(0, 0, 6, 4)
	f.Add(asPNG(f, painted(image.NewGray(size), 255, lopsided)))
	f.Add(asTIFF(f, painted(image.NewGray16(size), white, lopsided), tiff.Uncompressed))
	f.Add(asTIFF(f, painted(image.NewRGBA(size), 255, lopsided), tiff.Deflate))
	f.Add(asRaw(6, 4, binary.LittleEndian))
	f.Add(tagged(274, 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		picture, _ := DecodeHeightmap(data)
		raw, _ := DecodeRawHeightmap(data, 1.5)
		for _, h := range []*Heightmap{picture, raw} {
			if h == nil {
				continue
			}
			for _, p := range append(plot.Polygon(), plot.Centre(), geom.Vec2{}) {
				if got := h.Source(plot, 0, 1).Eval2(p.X, p.Z); !(got > -2 && got < 3) {
					t.Errorf("a height of %v at %v", got, p)
				}
			}
		}
	})
}
