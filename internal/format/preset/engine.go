package preset

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// An engine is all that differs from one preset to the next.
type engine struct {
	name string
	// axes takes a point of the world to where the engine's importer puts it, in metres.
	axes       func(geom.Vec3) geom.Vec3
	unit       float64 // of the engine's lengths, in a metre
	leftHanded bool
	sun        float64 // lux, or 0 for the usual
	compact    bool    // instanced and quantised
	// noTransforms is set where the importer can't repeat one of a material's textures more than another.
	noTransforms bool
	plantList    string // the file's path

	colliderSuffix string // on the names of meshes to collide with; with none, they are convex hulls
	collidersApart bool   // in a file of their own, since no importer would hide them

	heightmap string // the file's name, whose extension says its format
	grid      func(land geom.Rect, spacing float64, most int) grid
	splats    bool // the masks are also packed four to a picture
}

func engines() []engine {
	const blenderSun = 2050 // lux; its importer divides by 683
	same := func(p geom.Vec3) geom.Vec3 { return p }
	return []engine{{
		name: "blender", axes: func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: -p.Z, Z: p.Y} }, unit: 1, sun: blenderSun,
		plantList: "plants.csv", colliderSuffix: "_collider", collidersApart: true, heightmap: "heightmap.png", grid: binaryGrid,
	}, {
		// Godot would import a CSV file as translations, so it lies in a folder that Godot is told to ignore.
		name: "godot", axes: same, unit: 1, noTransforms: true,
		plantList: "lists/plants.csv", colliderSuffix: "_body-colonly", heightmap: "heightmap.r16", grid: regionGrid,
	}, {
		name: "unity", axes: func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: -p.X, Y: p.Y, Z: p.Z} }, unit: 1, leftHanded: true,
		plantList: "plants.csv", colliderSuffix: "_collider", heightmap: "heightmap.raw", grid: unityGrid, splats: true,
	}, {
		name: "unreal", axes: func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: p.Z, Z: p.Y} }, unit: 100, leftHanded: true,
		plantList: "plants.csv", heightmap: "heightmap.png", grid: landscapeGrid,
	}, {
		name: "web", axes: same, unit: 1, compact: true,
		plantList: "plants.csv", colliderSuffix: "_collider", collidersApart: true, heightmap: "heightmap.png", grid: binaryGrid,
	}}
}

// Engines returns the names of the presets.
func Engines() (names []string) {
	for _, e := range engines() {
		names = append(names, e.name)
	}
	return names
}

// point returns a point of the world in the engine's axes and units.
func (e engine) point(p geom.Vec3) [3]float64 {
	p = e.axes(p)
	return [3]float64{e.length(p.X), e.length(p.Y), e.length(p.Z)}
}

// length returns metres in the engine's units, to a tenth of a millimetre.
func (e engine) length(metres float64) float64 {
	const steps = 10_000                               // in a metre
	return math.Round(metres*steps)/(steps/e.unit) + 0 // adding 0 turns -0 to 0
}

// heading returns a turn about the upright axis as the engine measures it, in degrees from 0 to 360.
func (e engine) heading(radians float64) float64 {
	const steps = 100 // in a degree
	if e.leftHanded {
		radians = -radians
	}
	whole := int(math.Round(radians*180/math.Pi*steps)) % (360 * steps)
	return float64((whole+360*steps)%(360*steps)) / steps
}
