package model

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A textureUse is a material's reference to a texture.
type textureUse struct {
	Index           *int
	TexCoord        int
	Scale, Strength *float32 // of a normal map, and of occlusion
	Extensions      struct {
		Transform struct {
			Offset   [2]float64
			Rotation float64
			Scale    *[2]float64
			TexCoord *int
		} `json:"KHR_texture_transform"`
	}
}

func (u *textureUse) set() int { return valueOr(u.Extensions.Transform.TexCoord, u.TexCoord) }

// A mapping takes one of a primitive's UV sets to the UVs at which a drawn texture is read.
type mapping struct {
	set           int
	offset, scale [2]float64
	rotation      float64
	// mirrored, by axis, says that the drawn texture holds the image and then its reflection.
	mirrored [2]bool
}

// plainMapping changes nothing.
var plainMapping = mapping{scale: [2]float64{1, 1}}

func mappingOf(u *textureUse, t *mesh.AuthoredTexture) mapping {
	moved := u.Extensions.Transform
	return mapping{
		set: u.set(), offset: moved.Offset, scale: valueOr(moved.Scale, plainMapping.scale), rotation: moved.Rotation,
		mirrored: [2]bool{t.WrapS == spec.MirroredRepeat, t.WrapT == spec.MirroredRepeat},
	}
}

func (m mapping) apply(uv [2]float32) [2]float32 {
	at := geom.Vec2{X: float64(uv[0]) * m.scale[0], Z: float64(uv[1]) * m.scale[1]}.Rotate(m.rotation)
	out := [2]float32{float32(at.X + m.offset[0]), float32(at.Z + m.offset[1])}
	for k, mirrored := range m.mirrored {
		if mirrored {
			out[k] /= 2
		}
	}
	return out
}
