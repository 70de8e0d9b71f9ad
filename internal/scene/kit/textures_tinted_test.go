package kit

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestAColourIsInItsMaterialAndNotInVertices(t *testing.T) {
	parkland, err := theme.Resolve("parkland", nil)
	if err != nil {
		t.Fatal(err)
	}
	m := Model{Materials: newMaterials(4, false, parkland)}
	for _, colour := range []theme.Colour{0x800000, 0x000080, 0x800000} {
		m.Coloured(m.Boards, colour).Box(geom.Vec3{}, geom.Vec3{X: 1, Y: 1, Z: 1})
	}
	parts := m.Mesh("boxes").Parts
	if len(parts) != 2 || parts[0].Material.Texture != parts[1].Material.Texture {
		t.Fatalf("there are %d parts, want two that share a texture", len(parts))
	}
	const halfRed = 0.2159 // 0x80 in linear light
	if c := parts[0].Material.Colour; math.Abs(float64(c[0])*neutralGrey-halfRed) > 1e-3 || c[2] != 0 || parts[0].VertexColours != nil {
		t.Errorf("the red box has the colour %v, and %d vertex colours", c, len(parts[0].VertexColours))
	}
}
