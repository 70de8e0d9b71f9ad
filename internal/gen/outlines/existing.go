package outlines

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// usualSpread is that of a tree which neither the drawing nor the recipe gives one, in metres.
const usualSpread = 6

// readExisting finds the trees and the buildings that the recipe's tables stand for.
func (r *Reader) readExisting() (errs []error) {
	r.Trees, r.Buildings = map[int][]recipe.Tree{}, map[int][]recipe.Building{}
	source := func(key, file, layer string) Source {
		return r.complete(Source{file, layer, key + ".file", key + ".layer"})
	}
	for i, t := range r.Recipe.Existing.Trees {
		if t.Drawn() {
			errs = append(errs, r.readTrees(source(recipe.TreeKey(i), t.File, t.Layer), i))
		}
	}
	for i, b := range r.Recipe.Existing.Buildings {
		if b.Drawn() {
			errs = append(errs, r.readBuildings(source(recipe.BuildingKey(i), b.File, b.Layer), i))
		}
	}
	return errs
}

func (r *Reader) readTrees(s Source, table int) error {
	marks, err := r.trunks(s)
	if err != nil {
		return err
	}
	own, unsized := r.Recipe.Existing.Trees[table], 0
	for _, m := range marks {
		spread := cmp.Or(own.Spread, 2*m.Radius)
		if own.Spread == 0 && (spread < site.LeastSpread || spread > site.WidestSpread) {
			spread, unsized = usualSpread, unsized+1
		}
		r.Trees[table] = append(r.Trees[table], recipe.Tree{At: []float64{m.At.X, m.At.Z}, Spread: spread})
	}
	if unsized > 0 {
		r.warn(s, "it shows no crown for %s, so a spread of %g is taken; the key spread can say otherwise", spelling.Counted(unsized, "tree"), frame.Length(usualSpread))
	}
	return nil
}

// trunks returns a mark for each tree that is on the site or near it. Of a point and the circles round it, the widest stays.
func (r *Reader) trunks(s Source) (trunks []vector.Mark, _ error) {
	const sameTrunk = 0.3 // m
	layer, err := r.layer(s)
	if err != nil {
		return nil, err
	}
	marks, plot := layer.Marks(), r.plot()
	if marks == nil {
		return nil, r.fault(s, "it has no points, circles or blocks")
	}
	for _, m := range marks {
		if plot != nil && plot.Dist(geom.Vec2{X: m.At.X, Z: -m.At.Z}) > recipe.ExistingReach {
			continue
		}
		if i := slices.IndexFunc(trunks, func(other vector.Mark) bool { return other.At.Dist(m.At) < sameTrunk }); i >= 0 {
			trunks[i].Radius = max(trunks[i].Radius, m.Radius)
		} else if trunks = append(trunks, m); len(trunks) > site.MostExistingTrees {
			return nil, r.fault(s, "it has more trees on the site than the limit of %d", site.MostExistingTrees)
		}
	}
	if trunks == nil {
		return nil, r.fault(s, "none of its trees is on the site: one is at [%#.1f, %#.1f]%s", frame.Length(marks[0].At.X), frame.Length(marks[0].At.Z), r.drawings[s.File].unitAdvice())
	}
	return trunks, nil
}

func (r *Reader) readBuildings(s Source, table int) error {
	outlines, err := r.outlines(s, "that is roofed over")
	if err != nil {
		return err
	}
	for _, outline := range outlines {
		if b := (recipe.Building{Outline: outline}); !b.TooNarrow() {
			r.Buildings[table] = append(r.Buildings[table], b)
		}
	}
	switch made := len(r.Buildings[table]); {
	case made == 0:
		return r.fault(s, "its outlines are under the %g that a building is wide", frame.AtLeast(recipe.NarrowestBuilding))
	case made > 1 && r.Recipe.Existing.Buildings[table].TicketOffice:
		return r.fault(s, "it has %d buildings on the site, and only one can be the ticket office: give that a layer of its own", made)
	case made < len(outlines):
		r.warn(s, "it has %s under %g wide, left out", spelling.Counted(len(outlines)-made, "outline"), frame.AtLeast(recipe.NarrowestBuilding))
	}
	return nil
}
