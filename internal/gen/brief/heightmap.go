package brief

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/image/tiff"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/surveyed"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

const maxHeightmapSide = dimension.MaxRasterSide // pixels

// heightmap returns the land of a picture or a grid.
func (r Reader) heightmap() (landform.Land, error) {
	own := r.Recipe.Terrain
	data, err := r.readHeightmap()
	if err != nil {
		return landform.Land{}, err
	}
	if own.Raw() {
		return r.pictureLand(terrain.DecodeRawHeightmap(data, own.Bounds().Size().X/own.Bounds().Size().Z))
	}
	f, notGrid := grid.Open(bytes.NewReader(data), int64(len(data)))
	if own.Extent != nil && own.HeightRange != nil && (notGrid != nil || f.Shades != nil && !hasGaps(f)) {
		if picture, err := terrain.DecodeHeightmap(data); err == nil {
			return r.pictureLand(picture, nil)
		}
	}
	if notGrid != nil {
		return landform.Land{}, r.blameSurvey(notGrid)
	}
	return r.gridLand(f)
}

// readHeightmap makes the quick checks first.
func (r Reader) readHeightmap() ([]byte, error) {
	own := r.Recipe.Terrain
	if own.Extent != nil {
		if err := r.checkOnHeightmap(geom.Bounds(r.Recipe.Boundary()...)); err != nil {
			return nil, err
		}
		if size := pictureSize(r.Inputs.FS(), own.Heightmap); max(size.Width, size.Height) > maxHeightmapSide {
			return nil, r.Blame("terrain.heightmap", "%s: it is %d × %d pixels, and a heightmap has from 2 to %d a side: crop or resize it",
				own.Heightmap, size.Width, size.Height, maxHeightmapSide)
		}
	}
	maxBytes := int64(dimension.MaxRasterBytes)
	if own.Raw() {
		maxBytes = 2 * maxHeightmapSide * maxHeightmapSide
	}
	data, err := r.Inputs.Read(own.Heightmap, maxBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, fmt.Errorf("%w; with an extent or a height_range, a heightmap has at most %d pixels a side, so crop or resize it", err, maxHeightmapSide)
	}
	return data, err
}

// pictureLand returns the land of a picture that has no gaps, given what decoding it gave.
func (r Reader) pictureLand(picture *terrain.Heightmap, err error) (landform.Land, error) {
	if err != nil {
		return landform.Land{}, r.blameSurvey(err)
	}
	own := r.Recipe.Terrain
	r.warnOfStretch(picture.Size())
	return surveyed.Own(picture.Source(own.Bounds(), own.HeightRange[0], own.HeightRange[1]), surveyed.Throughout(own.Bounds())), nil
}

// pictureSize reads only the header of a PNG or a TIFF, so that one that is too large need not be loaded.
// It returns zero for any other file, and leaves every fault for the full read to report.
func pictureSize(files fs.FS, name string) image.Config {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() {
		return image.Config{}
	}
	header := png.DecodeConfig
	if strings.HasPrefix(strings.ToLower(filepath.Ext(name)), ".tif") {
		header = tiff.DecodeConfig
	}
	f, err := files.Open(name)
	if err != nil {
		return image.Config{}
	}
	defer f.Close()
	size, err := header(f)
	if err != nil {
		return image.Config{}
	}
	return size
}

// warnOfStretch warns of an extent whose proportions are not the picture's, as when its numbers are
// in another order.
func (r Reader) warnOfStretch(cols, rows int) {
	const mostStretch = 1.1
	size := r.Recipe.Terrain.Bounds().Size()
	// Designers measure a picture between the edges of its outer pixels, or between their middles.
	for _, less := range []int{0, 1} {
		if stretch := size.X / size.Z * float64(rows-less) / float64(cols-less); max(stretch, 1/stretch) <= mostStretch {
			return
		}
	}
	r.warn("terrain.extent", "is %#.10g by %.10g, and the heightmap %d by %d pixels, so the land is stretched; "+
		"an extent is least x, least y, greatest x, greatest y", frame.Length(site.Round(size.X)), frame.Length(site.Round(size.Z)), cols, rows)
}

// checkOnHeightmap reports a site, given in the layout frame, that runs off the heightmap.
func (r Reader) checkOnHeightmap(plot geom.Rect) error {
	const slack = 0.01 // m
	if extent := r.Recipe.Terrain.Bounds().Grow(slack); extent.Union(plot) == extent {
		return nil
	}
	return r.Blame("terrain.extent", "doesn't cover the site, which runs from (%#.10g, %#.10g) to (%#.10g, %#.10g): "+
		"widen the extent, or give a site.boundary inside it", frame.Length(site.Round(plot.Min.X)), frame.Length(site.Round(-plot.Max.Z)), frame.Length(site.Round(plot.Max.X)), frame.Length(site.Round(-plot.Min.Z)))
}
