package preset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// kinds returns what an asset can stand for: a species, a whole layer, or a kind of prop or landmark.
func kinds(t *theme.Theme) (all []string) {
	for _, s := range t.Species {
		all = append(all, s.Name)
	}
	return slices.Concat(all, []string{theme.Trees, theme.Shrubs, theme.Flowers, theme.Reeds}, scene.PropKinds(), landmark.Names())
}

func (j *job) readAssets(t *theme.Theme) error {
	j.models = map[string]*model.Model{}
	byPath := map[string]*model.Model{}
	for _, kind := range slices.Sorted(maps.Keys(j.Assets)) {
		if _, err := find("kind of plant, prop or landmark", kind, kinds(t)); err != nil {
			return fmt.Errorf("in the %s theme %w", t.Name, err)
		}
		path := j.Assets[kind]
		if byPath[path] == nil {
			var err error
			if byPath[path], err = model.Open(kind+"_asset", path); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			for _, warning := range byPath[path].Warnings {
				j.Warn(path + ": " + warning)
			}
		}
		j.models[kind] = byPath[path]
	}
	return nil
}

// standsApart reports whether each plant of a species needs a node, so as to be instanced or replaced.
func (j *job) standsApart(s theme.Species) bool {
	return j.Markers || j.engine.compact || j.models[s.Name] != nil || j.models[s.Layer] != nil
}

// placeAssets puts the user's models in the place of ours, and empties the plants that are to be markers.
func (j *job) placeAssets() {
	used := map[string]bool{}
	even := func(scale float64) geom.Vec3 { return geom.Vec3{X: scale, Y: scale, Z: scale} }
	for _, list := range [][]scene.Placed{j.set.Plants, j.set.Props, j.set.Landmarks} {
		for i := range list {
			p := &list[i]
			used[p.Kind], used[p.Species.Layer] = true, true
			if model := cmp.Or(j.models[p.Kind], j.models[p.Species.Layer]); model != nil && p.Height > 0 {
				p.Mesh, p.Scale = model.Mesh, even(p.Height/model.Height)
				// A sign's lettering would not fit another board, nor a mill's sails another tower.
				p.Node.Mesh, p.Node.Scale, p.Node.Children = p.Mesh, p.Scale, nil
			} else if j.Markers && p.Species.Layer != "" {
				p.Node.Mesh, p.Node.Scale = nil, even(p.Height)
				p.Node.Extras = map[string]any{"species": p.Kind, "variant": p.Variant + 1, "height": p.Height, "crown_radius": p.Radius}
			}
		}
	}
	for i, l := range j.set.Course.Landmarks {
		if j.models[l.Kind] != nil && l.Through && len(doorway().clip(elevation(j.set.Landmarks[i].Node))) > 0 {
			j.Warn(fmt.Sprintf("hole %d is played through %s, and %s blocks the way; at a height of %.4g m it needs a passage %g m wide and %g m high along Z",
				l.Hole, l.ID, j.Assets[l.Kind], l.Height, landmark.PassageWidth, landmark.PassageHeight))
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(j.models)) {
		if !used[kind] {
			j.Warn(fmt.Sprintf("nothing here is of the kind %s, so %s does not stand for any", kind, j.Assets[kind]))
		}
	}
}
