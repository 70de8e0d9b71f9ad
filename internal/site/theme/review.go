package theme

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// Warnings returns the keys that have no effect, and what was changed or left behind as the models were read.
// A theme that a course saved has none, since they were given when it was made.
func (t *Theme) Warnings() []string {
	if t.restored {
		return nil
	}
	all := slices.Clone(t.idle)
	for _, kind := range slices.Sorted(maps.Keys(t.models)) {
		for _, m := range t.models[kind] {
			for _, message := range m.WarningsAs(kind) {
				if !slices.Contains(all, message) {
					all = append(all, message)
				}
			}
		}
	}
	return all
}

// WarningsAs returns those of a model's warnings that matter to a kind of thing, each after its file's path.
func (m Model) WarningsAs(kind string) (all []string) {
	for _, warning := range m.Warnings {
		fitted := slices.Contains(obstacle.ModelKinds(), kind) // wherever its origin is
		if warning != model.OffItsFoot || !fitted {
			all = append(all, m.Path+": "+warning)
		}
	}
	return all
}

// Forecast returns what any course in the theme would warn of, besides its Warnings.
func (t *Theme) Forecast() (all []string) {
	for _, m := range t.models[GateModel] {
		if warning := m.GateWarning(m.Scale); warning != "" {
			all = append(all, warning)
		}
	}
	for _, kind := range landmark.Names() {
		if len(t.models[kind]) > 0 && !t.Lists(kind) {
			all = append(all, fmt.Sprintf("%s is not used on a new course unless its recipe asks for a %s; name %[2]s in landmarks.own", t.models[kind][0].Path, kind))
		}
	}
	return all
}

// Lists reports whether a kind of landmark is among those that the theme picks from.
func (t *Theme) Lists(kind string) bool {
	return slices.Contains(t.Landmarks.Own, kind) || slices.Contains(t.Landmarks.Shared, kind)
}

// GateWarning says that a visitor can't walk through the model at some scale. It is empty if one can.
func (m Model) GateWarning(scale float64) string {
	const sill = 0.15 // m
	way := measure.Opening{Width: dimension.WalkwayWidth, Sill: sill, Top: dimension.Headroom}
	if !measure.Blocks(m.Mesh, scale, way) {
		return ""
	}
	return fmt.Sprintf("%s blocks the way in; at a height of %.3g m, a gate needs an opening %g m wide and %g m high along Z", m.Path, scale*m.Height, way.Width, way.Top)
}

// idleKeys warns of the keys that a file gives to species whose models show those things themselves. It is
// for a file that extends another: a whole one has them from the built-in theme that it began as.
func (t *Theme) idleKeys(d *document, file *tomlbind.File) (warnings []string) {
	for i, s := range t.Species {
		key := tomlbind.Item("species", i)
		idle := slices.DeleteFunc(
			[]string{"form", "radius", "trunk", "stem", "variants", "leaf", "bark", "blooms", "foliage", "flower", "seasons", "autumn"},
			func(name string) bool { return !file.Has(tomlbind.Sub(key, name)) })
		if models := t.PlantModels(s); len(models) > 0 && len(idle) > 0 {
			warnings = append(warnings, file.Errorf(d, tomlbind.Sub(key, idle[0]),
				"%s keeps its own shape and colours, whatever is given for %s", models[0].Path, strings.Join(idle, ", ")).Error())
		}
	}
	return warnings
}
