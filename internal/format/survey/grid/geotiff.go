package grid

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The bits of TIFF's subfile type, and its photometric interpretations.
const (
	overviewImage, maskImage = 1, 4
	whiteIsZero, blackIsZero = 0, 1
)

const warpHint = "as `gdalwarp -r cubic IN.tif OUT.tif` does"

// A geoTIFF is the full-size image of a TIFF, with all that turns its samples into heights.
type geoTIFF struct {
	levels        *band
	mask          *band // 0 where there is no data; it may be nil
	noData        float64
	scale, offset float64
	southUp       bool
	rows          int
}

func openTIFF(content *io.SectionReader, head []byte) (*File, error) {
	images, err := readDirectories(content, head)
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(images, func(d directory) bool { return d.number(tagSubfileType, 0)&(overviewImage|maskImage) == 0 })
	d := images[max(first, 0)]
	g := &geoTIFF{noData: math.NaN(), scale: 1}
	if err := g.findBands(d, images); err != nil {
		return nil, err
	}
	f := &File{Kind: Picture, scan: g.scan}
	f.Cols, f.Rows = int(d.number(tagWidth, 0)), int(d.number(tagHeight, 0))
	keys := d.geoKeys()
	f.System, err = keys.system()
	if err := cmp.Or(d.err, err, g.place(&f.Header, d, keys), g.readMetadata(&f.System, d), g.readNoData(d), d.err); err != nil {
		return nil, err
	}
	if f.Placed() {
		f.Kind = GeoTIFF
	}
	if b := g.levels; b.format == unsignedSamples && b.bits <= 16 {
		f.Shades = []float64{g.offset, g.offset + g.scale*b.value(math.MaxUint64)}
		if d.number(tagPhotometric, blackIsZero) == whiteIsZero {
			slices.Reverse(f.Shades)
		}
	}
	f.MarksGaps, g.rows = g.mask != nil || d.has(tagNoData), f.Rows
	return f, nil
}

// findBands finds the heights of an image, and its alpha or else its mask among the other images.
func (g *geoTIFF) findBands(d directory, images []directory) (err error) {
	samples, alpha := d.number(tagSamples, 1), d.number(tagExtraSamples, 0) != 0
	switch {
	case d.number(tagPhotometric, blackIsZero) > blackIsZero:
		return errors.New("it is a picture in colour, such as an aerial photograph or a shaded map, and has no heights: give the elevation model")
	case samples > 2 || samples == 2 && !alpha:
		return fmt.Errorf("it has %d bands: take out the one with the heights, as `gdal_translate -b 1 IN.tif OUT.tif` does", samples)
	case d.number(tagOrientation, 1) > 1:
		return errors.New("the TIFF is stored turned or mirrored: save it again with its first row at the top")
	case d.number(tagBits, 1) == 1 && d.has(tagWidth):
		return errors.New("its cells have 1 bit, so it is a mask or a drawing, and has no heights")
	}
	if g.levels, err = d.band(0); err != nil {
		return err
	}
	mask := slices.IndexFunc(images, func(m directory) bool {
		return m.number(tagSubfileType, 0) == maskImage && m.number(tagWidth, 0) == d.number(tagWidth, 0) && m.number(tagHeight, 0) == d.number(tagHeight, 0)
	})
	if samples == 2 {
		g.mask, err = d.band(1)
	} else if mask >= 0 {
		g.mask, err = images[mask].band(0)
	}
	return err
}

// place reads where the cells lie, if the file says.
func (g *geoTIFF) place(h *Header, d directory, keys geoKeys) error {
	var x, y, dx, dy float64 // of the image's first corner, and of a step along a row and down a column
	switch scale, tie, m := d.numbers(tagPixelScale), d.numbers(tagTiePoints), d.numbers(tagTransformation); {
	case len(scale) >= 2 && len(tie) >= 6 && scale[0] != 0 && scale[1] != 0:
		dx, dy = scale[0], -math.Abs(scale[1]) // GDAL too takes either sign for north up
		x, y = tie[3]-tie[0]*dx, tie[4]-tie[1]*dy
		if len(scale) > 2 && scale[2] != 0 && keys.numbers[keyVertical] != 0 {
			g.scale, g.offset = scale[2], tie[5]-tie[2]*scale[2]
		}
	case len(m) == 16:
		const slight = 1e-9 // of a cell
		if x, y, dx, dy = m[3], m[7], m[0], m[5]; math.Abs(m[1])+math.Abs(m[4]) > slight*math.Abs(dx) {
			return errors.New("its rows are rotated from the x axis: turn it north up, " + warpHint)
		}
	default:
		return nil
	}
	if !finite(x, y, dx, dy) || min(math.Abs(dx), math.Abs(dy)) < leastCell {
		return errDamaged
	} else if dx < 0 {
		return errors.New("its rows run from east to west: turn it north up, " + warpHint)
	}
	if keys.numbers[keyRasterType] == pixelIsPoint {
		x, y = x-dx/2, y-dy/2
	}
	if g.southUp = dy > 0; g.southUp {
		y += float64(h.Rows) * dy
	}
	h.West, h.North, h.CellX, h.CellY = x, y, dx, math.Abs(dy)
	return nil
}

// readMetadata reads the scale, the offset and the unit of the heights, as GDAL stores them.
func (g *geoTIFF) readMetadata(system *System, d directory) error {
	if !d.has(tagMetadata) {
		return nil
	}
	var metadata struct {
		Items []struct {
			Role   string `xml:"role,attr"`
			Sample string `xml:"sample,attr"`
			Value  string `xml:",chardata"`
		} `xml:"Item"`
	}
	if err := xml.Unmarshal([]byte(strings.ToValidUTF8(d.text(tagMetadata), "?")), &metadata); err != nil {
		return fmt.Errorf("its GDAL metadata, which may scale its heights, can't be read (%w): %s", err, convertHint)
	}
	for _, item := range metadata.Items {
		var err error
		switch value := strings.TrimSpace(item.Value); {
		case item.Sample != "0" || value == "":
		case item.Role == "scale":
			g.scale, err = strconv.ParseFloat(value, 64)
		case item.Role == "offset":
			g.offset, err = strconv.ParseFloat(value, 64)
		case item.Role == "unittype":
			system.LevelUnit = cmp.Or(unitNamed(value), system.LevelUnit)
		}
		if err != nil || !finite(g.scale, g.offset) || g.scale == 0 {
			return fmt.Errorf("the %s of its heights is %.40q, which is no use as one", item.Role, item.Value)
		}
	}
	return nil
}

func (g *geoTIFF) readNoData(d directory) (err error) {
	text := strings.TrimSpace(d.text(tagNoData))
	if text == "" {
		return nil
	}
	if g.noData, err = parseNumber(text); err != nil {
		return fmt.Errorf("its no-data value is %.40q, which is not a number", text)
	}
	if g.levels.format == floatSamples && g.levels.bits == 32 {
		g.noData = float64(float32(g.noData))
	}
	return nil
}

func (g *geoTIFF) scan(w Window, visit visitor) error {
	if !g.southUp {
		return g.scanStored(w, visit)
	}
	w.Row = g.rows - 1 - w.Row - (w.Rows-1)*w.Step
	return g.scanStored(w, func(col, row int, heights []float32) error { return visit(col, w.Rows-1-row, heights) })
}

// scanStored visits a window whose rows are counted as they are stored. With a mask it goes a slab of rows at a time,
// since the mask's blocks need not be the image's.
func (g *geoTIFF) scanStored(w Window, visit visitor) error {
	var heights []float32
	var shown []bool
	for first, rows := 0, w.Rows; first < w.Rows; first += rows {
		slab := Window{w.Col, w.Row + first*w.Step, w.Cols, rows, w.Step}
		if g.mask != nil {
			rows = min(max(MaxWindow/w.Cols, 1), w.Rows-first)
			slab.Rows = rows
			var err error
			if shown, err = g.shown(slab); err != nil {
				return err
			}
		}
		err := g.levels.scan(slab, func(col, row int, values []float64) error {
			heights = heights[:0]
			for i, v := range values {
				if v == g.noData || isVoidMark(v) || shown != nil && !shown[row*w.Cols+col+i] {
					heights = append(heights, NoData())
				} else {
					heights = append(heights, float32(float64(v*g.scale)+g.offset))
				}
			}
			return visit(col, first+row, heights)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// shown returns whether the mask leaves each cell of a window its data.
func (g *geoTIFF) shown(w Window) ([]bool, error) {
	shown := make([]bool, w.Cols*w.Rows)
	return shown, g.mask.scan(w, func(col, row int, values []float64) error {
		for i, v := range values {
			shown[row*w.Cols+col+i] = v != 0
		}
		return nil
	})
}
