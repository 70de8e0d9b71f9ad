package kit

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Placed is a plant or a prop where it stands in a scene.
type Placed struct {
	Name, Kind              string
	Species                 theme.Species // of a plant
	Variant                 int
	Foot                    geom.Vec3 // on the ground
	Heading, Height, Radius float64
	Mesh                    *mesh.Mesh
	Scale                   geom.Vec3  // of a plant's mesh
	Node                    *mesh.Node // nil for a plant that is merged into a patch
}
