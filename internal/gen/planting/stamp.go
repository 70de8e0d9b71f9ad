package planting

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

// MaxStampCells is the most live cells in all the stamps of a course.
const MaxStampCells = 20_000

// A Stamp is a pattern laid on the land, with one plant to a live cell and nothing wild among them.
type Stamp struct {
	Species theme.Species
	Place   geom.Motion // from the pattern, with its middle at the origin and its rows along X
	Spacing float64     // m between cells
	Cells   []Cell
	Frame   image.Rectangle // holds the cells
}

// A Cell is a live cell of a stamp.
type Cell struct {
	image.Point
	Age int // in turns
}

// Load runs a pattern for some turns by its own rule, and takes the outcome as the stamp's cells. Those
// that have lived from the start count as fully grown.
func (s *Stamp) Load(ctx context.Context, pattern *life.Pattern, turns int) error {
	const fullyGrown = 100 // turns
	world, err := pattern.World()
	if err != nil {
		return err
	}
	ages := map[image.Point]int{}
	for turn := 0; ; turn++ {
		if n := world.Population(); n > MaxStampCells {
			return fmt.Errorf("at turn %d it has %d live cells, past the limit of %d", turn, n, MaxStampCells)
		}
		s.Cells, s.Frame = s.Cells[:0], image.Rectangle{}
		for c := range world.Cells() {
			age := ages[c] + 1
			if turn == 0 {
				age = fullyGrown
			}
			s.Cells = append(s.Cells, Cell{c, age})
			s.Frame = s.Frame.Union(image.Rectangle{c, c.Add(image.Pt(1, 1))})
		}
		clear(ages)
		for _, c := range s.Cells {
			ages[c.Point] = c.Age
		}
		if turn == turns {
			return nil
		}
		if err := cmp.Or(ctx.Err(), world.Step()); err != nil {
			return err
		}
	}
}

// UsualSpacing returns the distance between a stamp's cells at which plants of a species knit together.
func UsualSpacing(species theme.Species) float64 { return 1.1 * species.Radius * species.Height.Max }

// CommonestSpecies returns the species of a layer that a stamp takes if it names none: the most abundant
// of those in flower, or else of all.
func CommonestSpecies(t *theme.Theme, layer string) theme.Species {
	return slices.MaxFunc(t.Layer(layer), func(a, b theme.Species) int {
		return cmp.Or(cmp.Compare(min(len(a.Blooms), 1), min(len(b.Blooms), 1)), cmp.Compare(a.Abundance, b.Abundance))
	})
}

// point returns where a place in the pattern, given in cells, lies on the land.
func (s Stamp) point(x, y float64) geom.Vec2 {
	middle := s.Frame.Min.Add(s.Frame.Max)
	return s.Place.Apply(geom.Vec2{X: x - float64(middle.X)/2, Z: y - float64(middle.Y)/2}.Scale(s.Spacing))
}

// outline returns the ground that the stamp takes, with a margin of half a cell.
func (s Stamp) outline() geom.Polygon {
	left, top := float64(s.Frame.Min.X)-0.5, float64(s.Frame.Min.Y)-0.5
	right, bottom := float64(s.Frame.Max.X)+0.5, float64(s.Frame.Max.Y)+0.5
	return geom.Polygon{s.point(left, top), s.point(left, bottom), s.point(right, bottom), s.point(right, top)}
}

// plantStamp plants each cell of a stamp that has room and is allowed, and returns how many did.
func (g *garden) plantStamp(s Stamp, seed uint64, allows func(*sapling) bool) int {
	l := layerNamed(s.Species.Layer)
	l.wildness = 0
	before, most := len(g.crowd.plants), len(s.Cells)
	if l.nodes > 0 {
		most = maxNodes - g.nodes()
	}
	placed := newCrowd(g.Ground.Bounds())
	for _, p := range g.Placed {
		placed.add(measured(g.theme, p))
	}
	for i, c := range s.Cells {
		cell := seedling{s.point(float64(c.X)+0.5, float64(c.Y)+0.5), c.Age, rng.Derive(seed, "cell", i)}
		if p, ok := g.fit(l, &s.Species, cell, seed); ok && len(g.crowd.plants)-before < most && g.isFreeForStamp(&p, placed) && allows(&p) {
			if len(s.Species.Blooms) > 1 && g.theme.PlantModels(s.Species) == nil {
				p.Variant = 0 // the colour that the theme lists first
			}
			g.crowd.add(p)
		}
	}
	n := len(g.crowd.plants) - before
	g.keep(before, n)
	return n
}

// isFreeForStamp reports whether the designer has left a cell's place alone, given the plants that they placed.
func (g *garden) isFreeForStamp(s *sapling, placed *crowd) bool {
	const sameCell = 0.05 // m; its neighbours stay
	p := s.Position.Plan()
	return g.bedAt(s.Layer, p) == noBed && placed.admits(s, layerNamed(s.Layer).packing) &&
		!slices.ContainsFunc(g.Removed, func(r site.Removal) bool { return r.At.Dist(p) < sameCell })
}
