package ways

import (
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

// Guards models the railings that stand along drops, where no span has a handrail of its own.
func Guards(builder *kit.Builder) []*mesh.Node {
	var b mesh.Builder
	for _, g := range builder.Course.Guards() {
		drawGuard(builder, &b, g)
	}
	return kit.NodeOf("guards", &b)
}

func drawGuard(builder *kit.Builder, b *mesh.Builder, g site.Guard) {
	// A band this wide has its handrail on its middle line.
	line := shape.Mitred(g.Foot, 2*handrailSetIn)
	if len(line) < 2 {
		return
	}
	line = shape.Simplified(shape.Rounded(line, builder.ChordError()))
	foot := func(s shape.Transect) float64 {
		const socket = 0.03 // m into an edging or a kerb
		if g.Planted {
			return min(builder.Terrain.HeightAt(s.Middle().Plan())-s.Y, 0) - kit.Footing
		}
		return -socket
	}
	posts := shape.Resampled(line, balusterPitch, shape.Transect.Middle)
	drawIronRail(builder, b.With(builder.Materials.Metal()), line, posts, shape.Right, foot)
}
