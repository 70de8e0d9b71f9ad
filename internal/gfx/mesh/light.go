package mesh

import "github.com/puttscape/puttscape/geom"

// A Light is a point or a spot of light, in the space of its mesh. A node's scale moves it, and changes
// neither its strength nor its range.
type Light struct {
	Position geom.Vec3
	Colour   [3]float32 // linear, with 1 as its greatest
	// Strength is how bright a white surface looks that faces it from 1 m, where sunlight is about 1.
	Strength float64
	Range    float64 // m, past which it gives no light; 0 for as far as it shows
	// Radius is that of its glowing glass, in metres. Nothing within it casts a shadow.
	Radius float64
	// Direction is zero for a point. A spot is at full strength within InnerCone of it, and dark past OuterCone.
	Direction            geom.Vec3
	InnerCone, OuterCone float64 // radians
	// AfterDark marks a lamp that is out by day.
	AfterDark bool
}

// AddLight adds a light to the mesh that is being built.
func (b *Builder) AddLight(l Light) { b.lights = append(b.lights, l) }
