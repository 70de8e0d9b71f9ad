package land

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

const (
	leastFace = 0.12 // m from the top of a steep triangle to its foot, under which no stretching shows
	bearings  = 6    // from which the texture is projected
	// Under this slope, the texture is projected from well above the horizontal.
	leaningSlope = 2.2
)

// steepFaces draws the triangles of the terrain that a texture, seen from above, would be stretched
// over. They take the rock's texture, projected from the side that they face, and the ground's colours at their
// corners, so that they blend into the ground round them.
type steepFaces struct {
	*surface
	materials [2]kit.Tintable
	placed    map[projected]uint32
}

// A projected is a vertex of the terrain, under one of the projections.
type projected struct {
	vertex            uint32
	material, bearing int
	leaning           bool
}

// add draws a triangle if it is steep, and reports whether it did.
func (s *steepFaces) add(triangle [3]uint32) bool {
	all := s.vertices
	corners := []geom.Vec3{all[triangle[0]].position, all[triangle[1]].position, all[triangle[2]].position}
	normal := mesh.Normal(corners)
	height := shape.Support(corners, geom.Vec3{Y: 1}) + shape.Support(corners, geom.Vec3{Y: -1})
	if normal.Plan().Len() <= kit.CliffSlope*normal.Y || height < leastFace || s.Terrain.Walled(shape.Mean(corners).Plan()) {
		return false
	}
	if s.placed == nil {
		s.materials, s.placed = kit.Shared(s.Builder, key{kind: "steep"}, s.steepMaterials), map[projected]uint32{}
	}
	view := projected{
		material: s.CragAt(corners[0].Plan()),
		bearing:  int(math.Round(normal.Plan().Angle()/(2*math.Pi)*bearings)+bearings) % bearings,
		leaning:  normal.Plan().Len() < leaningSlope*normal.Y,
	}
	pen := s.body.With(s.materials[view.material].TiledMaterial)
	var indices [3]uint32
	for i, v := range triangle {
		view.vertex = v
		index, known := s.placed[view]
		if !known {
			index = pen.Tinted(s.materials[view.material].Tint(s.ColourAt(corners[i].Plan()))).Vertex(corners[i], all[v].normal, view.uv(corners[i]))
			s.placed[view] = index
		}
		indices[i] = index
	}
	pen.Triangle(indices[0], indices[1], indices[2])
	return true
}

func (v projected) uv(p geom.Vec3) mesh.UV {
	out, rise := geom.Vec2{X: 1}.Rotate(2*math.Pi*float64(v.bearing)/bearings), 0.2
	if v.leaning {
		rise = 0.75
	}
	right := out.Left().At(0)
	return mesh.UV{U: p.Dot(right), V: p.Dot(right.Cross(out.At(rise).Unit()))}
}

// steepMaterials returns the rock's two materials, each as bright as the ground can be beside a face.
func (l *Land) steepMaterials() (materials [2]kit.Tintable) {
	brightest := brightestOf(l.brightest[coverCoat], l.brightest[earthCoat])
	if l.Course.Sea != nil {
		brightest = brightestOf(brightest, l.brightest[beachCoat])
	}
	if l.palette.snowfall > 0 || l.upland().snowy {
		brightest = brightestOf(brightest, l.brightest[snowCoat])
	}
	for i, m := range l.Materials.Crags("steep_ground") {
		materials[i] = kit.Brightened(m, brightest)
	}
	return materials
}

// BrightestTurf returns a colour that [Land.TurfAt] seldom passes.
func (l *Land) BrightestTurf() texture.RGB { return brightestOf(l.brightest[coverCoat], l.palette.dry) }
