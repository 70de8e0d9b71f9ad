package course

import (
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
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

const maxHeightmapSide = dimension.MaxRasterSide // pixels

// heightmap returns the designer's own land.
func (j *job) heightmap() (terrain.Source, error) {
	r := j.recipe.Terrain
	if err := j.checkOnHeightmap(geom.Bounds(j.recipe.boundary()...)); err != nil {
		return nil, err
	}
	maxBytes, decode := int64(maxInputBytes), terrain.DecodeHeightmap
	if kind := strings.ToLower(filepath.Ext(r.Heightmap)); kind == ".r16" || kind == ".raw" {
		maxBytes, decode = 2*maxHeightmapSide*maxHeightmapSide, func(data []byte) (*terrain.Heightmap, error) {
			return terrain.DecodeRawHeightmap(data, r.extent().Size().X/r.extent().Size().Z)
		}
	}
	if size := pictureSize(j.recipe.files(), r.Heightmap); max(size.Width, size.Height) > maxHeightmapSide {
		return nil, j.recipe.fault("terrain.heightmap", "%s: it is %d × %d pixels, and a heightmap has from 2 to %d a side: crop or resize it",
			r.Heightmap, size.Width, size.Height, maxHeightmapSide)
	}
	data, err := j.read(r.Heightmap, maxBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, fmt.Errorf("%w; a heightmap has at most %d pixels a side, so crop or resize it", err, maxHeightmapSide)
	} else if err != nil {
		return nil, err
	}
	picture, err := decode(data)
	if err != nil {
		return nil, j.recipe.fault("terrain.heightmap", "%s: %w", r.Heightmap, err)
	}
	j.warnOfStretch(picture)
	return picture.Source(r.extent(), r.HeightRange[0], r.HeightRange[1]), nil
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
func (j *job) warnOfStretch(picture *terrain.Heightmap) {
	const mostStretch = 1.1
	cols, rows := picture.Size()
	size := j.recipe.Terrain.extent().Size()
	// Designers measure a picture between the edges of its outer pixels, or between their middles.
	for _, less := range []int{0, 1} {
		if stretch := size.X / size.Z * float64(rows-less) / float64(cols-less); max(stretch, 1/stretch) <= mostStretch {
			return
		}
	}
	j.warnOfKey("terrain.extent", "is %.10g by %.10g m, and the heightmap %d by %d pixels, so the land is stretched; "+
		"an extent is least x, least y, greatest x, greatest y", tidy(size.X), tidy(size.Z), cols, rows)
}

// checkOnHeightmap reports a site, given in the layout frame, that runs off the heightmap.
func (j *job) checkOnHeightmap(site geom.Rect) error {
	const slack = 0.01 // m
	if extent := j.recipe.Terrain.extent().Grow(slack); extent.Union(site) == extent {
		return nil
	}
	return j.recipe.fault("terrain.extent", "doesn't cover the site, which runs from (%.10g, %.10g) to (%.10g, %.10g): "+
		"widen the extent, or give a site.boundary inside it", tidy(site.Min.X), tidy(-site.Max.Z), tidy(site.Max.X), tidy(-site.Min.Z))
}
