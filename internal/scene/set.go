package scene

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Groups returns the names of a scene's roots, in order.
func Groups() []string {
	return []string{"terrain", "holes", "walkways", "structures", "water", "plants", "props"}
}

// PropKinds returns the kinds of prop that are modelled.
func PropKinds() []string {
	return prop.Names()
}

// A Detail is how many triangles the plants and the terrain may spend.
type Detail int

// The levels of detail. Medium is that of the course's own GLB and pictures.
const (
	Low Detail = iota - 1
	Medium
	High
)

func (d Detail) pick(low, medium, high float64) float64 {
	return [...]float64{low, medium, high}[d-Low]
}

// Options vary a scene that is to be exported.
type Options struct {
	Detail Detail
	// Hole, if not 0, is the number of the one hole to build, on a patch of its land.
	Hole int
	// Apart, if set, picks species whose plants each have a node, though they would be merged.
	Apart func(theme.Species) bool
}

// A Set is a scene, with what an exporter needs to know of the things in it.
type Set struct {
	*mesh.Scene
	Course        *course.Course // as much of it as was built
	Plants, Props []Placed
	stage         *stage
}

// A Placed is a plant or a prop where it stands in a scene.
type Placed struct {
	Name, Kind              string
	Species                 theme.Species // of a plant
	Variant                 int
	Foot                    geom.Vec3 // on the meshed terrain
	Heading, Height, Radius float64
	Mesh                    *mesh.Mesh
	Scale                   geom.Vec3  // of a plant's mesh
	Node                    *mesh.Node // nil for a plant that is merged into a patch
}

func placedProp(p course.Prop, n *mesh.Node) Placed {
	return Placed{Name: n.Name, Kind: p.Kind, Variant: p.Variant, Foot: n.Position, Heading: p.Heading, Height: p.Height, Radius: p.Radius, Mesh: n.Mesh, Node: n}
}

// holeAlone returns a course of one hole, its sign, and the land and planting round it, all where they
// stand in the whole.
func holeAlone(c *course.Course, number int) (*course.Course, error) {
	const margin = 3.0 // m
	index := slices.IndexFunc(c.Holes, func(h course.Hole) bool { return h.Number == number })
	if index < 0 {
		return nil, fmt.Errorf("there is no hole %d; the course has holes 1 to %d", number, len(c.Holes))
	}
	alone := *c
	alone.Holes, alone.Gate, alone.Walkways, alone.Bypasses = c.Holes[index:index+1], course.Gate{}, nil, nil
	area := geom.Bounds(slices.Concat(footprints(&alone)...)...).Grow(margin)
	for _, p := range c.Props {
		if p.Kind == prop.Sign && p.Hole == number {
			area = area.Union(geom.Bounds(p.Position.Plan()).Grow(1))
		}
	}
	alone.Ground = c.Ground.Crop(area)
	outside := func(p geom.Vec3) bool { return !area.Contains(p.Plan()) }
	alone.Bypasses = without(c.Bypasses, func(w course.Walkway) bool { return w.From != number })
	alone.Walls = without(c.Walls, func(w course.Wall) bool { return slices.ContainsFunc(w.Top, outside) })
	alone.Plants = without(c.Plants, func(p course.Plant) bool { return outside(p.Position) })
	alone.Props = without(c.Props, func(p course.Prop) bool { return outside(p.Position) || p.Kind == prop.Sign && p.Hole != number })
	return &alone, nil
}

func without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
