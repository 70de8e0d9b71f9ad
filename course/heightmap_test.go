package course

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Each file is padded past the limit on bytes, so a read of the whole would give another error.
func TestAnOversizedPictureIsRefusedByItsHeader(t *testing.T) {
	wide := image.NewGray(image.Rect(0, 0, dimension.MaxRasterSide+1, 2))
	var asPNG, asTIFF bytes.Buffer
	if png.Encode(&asPNG, wide) != nil || tiff.Encode(&asTIFF, wide, nil) != nil {
		t.Fatal("the pictures can't be encoded")
	}
	for name, data := range map[string][]byte{"wide.png": asPNG.Bytes(), "wide.TIFF": asTIFF.Bytes()} {
		path := filepath.Join(t.TempDir(), name)
		if os.WriteFile(path, data, 0o666) != nil || os.Truncate(path, dimension.MaxRasterBytes+1) != nil {
			t.Fatal("the picture can't be written")
		}
		r := Recipe{Terrain: TerrainRecipe{Heightmap: path, Extent: []float64{0, 0, 60, 60}, HeightRange: []float64{0, 1}}}
		if _, err := Generate(t.Context(), r, Options{}); err == nil || !strings.Contains(err.Error(), "8194 × 2 pixels") {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}
