// Package assets puts an artist's models in the place of ours, in a scene that is otherwise finished.
//
// A model that the theme names keeps its size, which the course was planned round. One that is given by its
// path is scaled to the height of what it stands for. Obstacles are fitted to the solids that the ball meets.
package assets

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Options give the models that stand in for ours and for the theme's.
type Options struct {
	// Paths holds the file of a model, by its kind.
	Paths map[string]string
	// Warn, if set, is told what is amiss with those models, and with the theme's.
	Warn func(message string)
	// Opened, if set, is told of each file that is read, or that could not be.
	Opened func(path string)
}

// A Library holds the models of one scene.
type Library struct {
	Options
	theme  *theme.Theme
	given  map[string]theme.Model
	used   map[string]bool // kinds
	warned map[string]bool
	glows  map[glowKey]*mesh.Mesh
}

// A choice is the model of one thing.
type choice struct {
	theme.Model
	trueSize bool
}

// Open reads the models that are given by their paths.
func Open(t *theme.Theme, o Options) (*Library, error) {
	l := &Library{Options: o, theme: t, given: map[string]theme.Model{}, used: map[string]bool{}, warned: map[string]bool{}, glows: map[glowKey]*mesh.Mesh{}}
	byPath := map[string]theme.Model{}
	for _, kind := range slices.Sorted(maps.Keys(o.Paths)) {
		if kinds := t.ModelKinds(); !slices.Contains(kinds, kind) {
			return nil, fmt.Errorf("in the %s theme %w", t.Name, theme.UnknownKind(kind, kinds))
		}
		path := o.Paths[kind]
		if _, known := byPath[path]; !known {
			m, err := l.read(kind, path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			byPath[path] = theme.Measure(m, path, 1)
		}
		l.given[kind] = byPath[path]
		for _, warning := range byPath[path].WarningsAs(kind) {
			l.warn("%s", warning)
		}
	}
	for _, warning := range t.Warnings() {
		l.warn("%s", warning)
	}
	return l, nil
}

func (l *Library) read(kind, path string) (*model.Model, error) {
	if l.Opened == nil {
		return model.Open(kind+"_asset", path)
	}
	l.Opened(path)
	m, err := model.Open(kind+"_asset", path)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		l.Opened(filepath.Join(filepath.Dir(path), filepath.FromSlash(name)))
	}
	return m, nil
}

// warn says each thing once.
func (l *Library) warn(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); l.Warn != nil && !l.warned[message] {
		l.warned[message] = true
		l.Warn(message)
	}
}

// variants returns the models of the first of some kinds that has any. One that is given wins over the theme's.
func (l *Library) variants(kinds ...string) (all []choice) {
	for _, kind := range kinds {
		if m, ok := l.given[kind]; ok {
			return []choice{{Model: m}}
		}
	}
	for _, kind := range kinds {
		for _, m := range l.theme.Models(kind) {
			all = append(all, choice{m, true})
		}
		if all != nil {
			break
		}
	}
	return all
}

// pick returns one of the variants for a thing that is in the scene.
func (l *Library) pick(variant int, kinds ...string) (choice, bool) {
	for _, kind := range kinds {
		l.used[kind] = true
	}
	all := l.variants(kinds...)
	if len(all) == 0 {
		return choice{}, false
	}
	return all[max(variant, 0)%len(all)], true
}

// Any reports whether there is a model of anything.
func (l *Library) Any() bool { return len(l.given) > 0 || len(l.theme.AllModels()) > 0 }

// Has reports whether there is a model of a kind.
func (l *Library) Has(kind string) bool { return l.variants(kind) != nil }

// Covers reports whether a species has a model.
func (l *Library) Covers(s theme.Species) bool { return l.variants(s.Name, s.Layer) != nil }

// WarnOfUnused warns of each model that was given and stands for nothing.
func (l *Library) WarnOfUnused() {
	for _, kind := range slices.Sorted(maps.Keys(l.given)) {
		if !l.used[kind] {
			l.warn("nothing here is of the kind %s, so %s does not stand for any", kind, l.Paths[kind])
		}
	}
}

// afresh is how to get what a revision had no room for.
const afresh = "generate a new course in this theme, without --from"

// WarnOfUnseen warns of each of the theme's models that stands for nothing on a whole course. It says so only
// when the theme is new from its file.
func (l *Library) WarnOfUnseen(plants []kit.Placed) {
	t := l.theme
	for _, kind := range t.ModelKinds() {
		models := t.Models(kind)
		if len(models) == 0 || l.used[kind] || t.Restored() {
			continue
		}
		species, isSpecies := t.Find(kind)
		isLandmark, remedy := slices.Contains(t.LandmarkNames(), kind), "another seed, or more holes, may have one"
		switch {
		case isSpecies && slices.ContainsFunc(plants, func(p kit.Placed) bool { return p.Species.Layer == species.Layer }):
			remedy = "raise the species' abundance, or give it a smaller height"
		case isSpecies || slices.Contains(theme.Layers(), kind):
			remedy = "raise its layer's lushness or density; reeds also need water"
		case isLandmark && !t.Lists(kind):
			remedy = "name it in the theme's landmarks.own"
		case isLandmark:
			remedy = afresh + ", and with more --landmarks or a slot that names it"
		case slices.Contains(obstacle.ModelKinds(), kind):
			remedy = "no hole has that obstacle, and a slot of a new course's recipe can ask for one"
		}
		l.warn("the course has no %s, so %s is not seen; %s", kind, models[0].Path, remedy)
	}
}

// warnIfShrunk says so if a model of true size stands for something at a smaller scale.
func (l *Library) warnIfShrunk(c choice, scale float64, what string) (shrunk bool) {
	if shrunk = c.trueSize && scale < c.Scale; shrunk {
		l.warn("%s is scaled to %.0f%%, and is %.2g m tall, as the course's layout has no more room for %s; to have it whole, %s",
			c.Path, 100*scale/c.Scale, scale*c.Height, what, afresh)
	}
	return shrunk
}

// scale returns the factor for a model's mesh. One of true size shrinks only if it has less room than it needs, as a share
// of that, which happens where a course could not make room for a new theme. Any other takes a height.
func (c choice) scale(height, room float64) float64 {
	const rounding = 0.01
	switch {
	case !c.trueSize:
		return height / c.Height
	case room > 1-rounding:
		return c.Scale
	}
	return c.Scale * room
}

// grown is scale for a plant or a rock, which is as large as fits a height and a radius.
func (c choice) grown(height, radius float64) float64 {
	if !c.trueSize {
		return height / c.Height
	}
	return c.Scale * min(height/c.Top(), radius/c.Radius)
}

func even(scale float64) geom.Vec3 { return geom.Vec3{X: scale, Y: scale, Z: scale} }

// stand gives a thing's node a model. Our children go, as a sign's lettering would not fit another board, nor a
// mill's sails another tower.
func (c choice) stand(p *kit.Placed, scale float64) {
	p.Mesh, p.Scale = c.Mesh, even(scale)
	p.Node.Mesh, p.Node.Scale, p.Node.Children = p.Mesh, p.Scale, nil
}

// bed lowers a model of true size until no side of its foot is in the air.
func (c choice) bed(p *kit.Placed, terrain *kit.Terrain) {
	const deepest = 0.25 // a share of its height
	if c.trueSize {
		scale := p.Scale.Y / c.Scale
		lowest := terrain.LowestAround(p.Foot.Plan(), scale*c.Stance) - min(scale*c.Box.Min.Y, 0)
		p.Foot.Y = min(p.Foot.Y, max(lowest, p.Foot.Y-deepest*scale*c.Top()))
		p.Node.Position = p.Foot
	}
}
