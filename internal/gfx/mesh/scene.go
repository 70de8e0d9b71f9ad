// Package mesh is the form in which a scene is drawn and exported: nodes, triangles, materials and
// textures, as glTF 2.0 understands them.
package mesh

import (
	"image"

	"github.com/puttscape/puttscape/geom"
)

// A Scene is a forest of nodes, and the light that falls on it.
type Scene struct {
	Roots []*Node
	Sun   Sun
	// Horizon is the level ground that a renderer draws from the edge of the terrain out to the sky.
	Horizon Horizon
}

// A Sun is a directional light.
type Sun struct {
	Towards geom.Vec3  // a unit vector from the ground to the sun
	Colour  [3]float32 // linear
	// AtHour, unless it is zero, points to where the sun stands at the scene's own hour, which may be under
	// the horizon. Towards is then the sun of a fine day, by which views are chosen.
	AtHour geom.Vec3
}

// A Horizon is an endless plain round the scene, under a sky. Its colours are linear.
type Horizon struct {
	Level             float64
	Ground, Haze, Sky [3]float32
	// Clearness is the share of the usual haze that the air lacks, from 0 to 1.
	Clearness float32
	Overcast  float32    // how far cloud hides the sun and fills the sky, from 0 to 1
	Weather   uint64     // seeds the clouds
	Night     [3]float32 // the sky overhead after dark, or zero for a deep blue
	Woods     []*Node    // stand on the plain; like it, they are drawn but not exported
	// Skyline is the far hills and the open sea. They are not exported either, and cast no shadow.
	Skyline []*Node
}

// A Mesh is triangles in one or more materials.
type Mesh struct {
	Name  string
	Parts []*Part
	// LODs are its further levels of detail, from the finest. The mesh itself is level 0.
	LODs []LOD
	// Lights shine from every node that has the mesh.
	Lights []Light
}

// A Part is triangles in one material, counter-clockwise from the front.
type Part struct {
	Material      *Material
	Positions     [][3]float32
	Normals       [][3]float32 // of unit length
	UVs           [][2]float32 // nil if the material has no textures; (0, 0) is an image's top left
	VertexColours [][3]float32 // nil, or linear colours from 0 to 1 that multiply the material's
	// Opacities is nil, or the alphas that go with VertexColours. They fade out a translucent material.
	Opacities []float32
	Indices   []uint32
	// AuthoredUVs, by set, and AuthoredTangents are nil, or go with the material's Authored.
	AuthoredUVs      [][][2]float32
	AuthoredTangents [][4]float32
}

// A Material is a metallic-roughness material.
type Material struct {
	Name      string
	Colour    [4]float32 // linear, with alpha; it multiplies the texture
	Texture   *Texture   // sRGB, or nil
	NormalMap *Texture   // in tangent space with green up the image, or nil
	// Occlusion is nil, or a linear grey image the size of NormalMap that dims the sky's light.
	Occlusion *Texture
	// NormalRepeat scales the UVs at which NormalMap and Occlusion are read. Zero means 1.
	NormalRepeat float32
	Roughness    float32
	Metallic     float32
	// RoughnessMap is nil, or a linear image whose green multiplies Roughness and whose blue multiplies Metallic.
	RoughnessMap *Texture
	Emissive     [3]float32 // linear; it may pass 1
	EmissiveMap  *Texture   // sRGB, or nil; it multiplies Emissive and NightGlow
	NightGlow    [3]float32 // linear; it is added to Emissive as night falls
	Blend        bool       // translucent
	// Cutoff, if over 0, makes a cut-out: the surface is opaque where its alpha reaches this, and absent elsewhere.
	Cutoff      float32
	DoubleSided bool
	// Flow makes the material water. It is the velocity, in UV units a second, of the patterns in its
	// textures; one that is clamped stays where it is. Water with no normal map is foam, which is
	// drawn over all else that is translucent.
	Flow [2]float32
	// Authored is nil, unless the material came with an artist's model.
	Authored *AuthoredMaterial
}

// Solid reports whether a material is an artist's and no cut-out. Light does not come through it as it does
// through a leaf, even if it has two sides, since modelling programs give those even to walls.
func (m *Material) Solid() bool { return m.Authored != nil && m.Cutoff == 0 }

// A Texture is an image whose sides are powers of two.
type Texture struct {
	Name  string
	Image *image.NRGBA
	Clamp bool // it does not repeat
	Lossy bool // it may be stored as a JPEG
}

// Narrow returns a vector as a part stores it.
func Narrow(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Widen undoes Narrow.
func Widen(v [3]float32) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}
