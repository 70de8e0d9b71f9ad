package theme

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// The kinds of thing that a model can stand for, besides plants, props, obstacles and landmarks.
const (
	FlagModel  = "flag"
	FenceModel = "fence"
	KioskModel = "kiosk"
	GateModel  = "gate"
	// BollardModel is the kind of the small lights beside the holes.
	BollardModel = "bollard"
)

// mostVariants is how many models one kind may have.
const mostVariants = 16

// A ModelFile is a file that a theme names for a kind of thing, once it is read.
type ModelFile struct {
	Key, Path string // in the theme file, and as it is typed there
	Model     *model.Model
	// Height or Scale, if one is not 0, gives the model another size than its own.
	Height, Scale float64
	NoLettering   bool
}

// A Model is an artist's model, measured at the size that it has on the course. Lengths are in metres.
type Model struct {
	*model.Model
	Path        string  // for messages
	NoLettering bool    // no number or name is written on it
	Scale       float64 // from its mesh
	Box         measure.Box
	// Radius is how far it reaches in plan from its foot, and Stance how far it does where it meets the ground.
	Radius, Stance float64

	// A tree is clear of branches up to trunk, and under that reaches no farther than stem.
	trunk, stem float64
	low         measure.Box // of what is under a visitor's headroom
	passable    bool        // a hole could be played through it
}

// Measure returns a model at some scale.
func Measure(m *model.Model, path string, scale float64) Model {
	const ankle = 0.04 // a share of its height
	return Model{
		Model: m, Path: path, Scale: scale, Box: measure.Bounds(m.Mesh).Scaled(scale),
		Radius: scale * measure.Reach(m.Mesh, math.Inf(1)), Stance: scale * measure.Reach(m.Mesh, ankle*m.Height),
	}
}

// Top returns the model's height on the course.
func (m Model) Top() float64 { return m.Box.Max.Y }

// Models returns the artist's models of a kind of thing, a variant each, or none if it is modelled in code.
func (t *Theme) Models(kind string) []Model { return t.models[kind] }

// AllModels returns the models of every kind.
func (t *Theme) AllModels() (all []*model.Model) {
	for _, kind := range slices.Sorted(maps.Keys(t.models)) {
		for _, m := range t.models[kind] {
			all = append(all, m.Model)
		}
	}
	return all
}

// ModelKinds returns every kind of thing that a model can stand for.
func (t *Theme) ModelKinds() (kinds []string) {
	for _, s := range t.Species {
		kinds = append(kinds, s.Name)
	}
	return slices.Concat(kinds, Layers(), prop.Names(), []string{FlagModel, FenceModel, KioskModel, GateModel, BollardModel}, obstacle.ModelKinds(), t.LandmarkNames())
}

// WithModels returns a copy of the theme that has some models for a kind, at their own size, which is not checked.
func (t *Theme) WithModels(kind string, variants ...*model.Model) *Theme {
	changed := tomlbind.Clone(t)
	changed.models = map[string][]Model{}
	maps.Copy(changed.models, t.models)
	changed.models[kind] = nil
	for _, m := range variants {
		changed.models[kind] = append(changed.models[kind], changed.measured(kind, ModelFile{Path: m.Mesh.Name, Model: m}))
	}
	changed.takeSizes(func(string) bool { return false })
	return changed
}

// setModels checks and measures the files of each kind, and gives the species and the rocks their sizes. given
// reports whether the theme's files set a key, which then stays as it is.
func (t *Theme) setModels(c *tomlbind.Check, files map[string][]ModelFile, given func(key string) bool) {
	t.models = map[string][]Model{}
	for kind := range files {
		t.models[kind] = nil // a new kind of landmark is known by being here
	}
	for _, kind := range slices.Sorted(maps.Keys(files)) {
		if !t.checkModelKind(c, kind) {
			continue
		}
		if len(files[kind]) > mostVariants {
			c.Fault(files[kind][0].Key, "has %d models, past the limit of %d", len(files[kind]), mostVariants)
			continue
		}
		for _, f := range files[kind] {
			if f.Height != 0 && f.Scale != 0 || !(f.Height >= 0 && f.Scale >= 0) || math.IsInf(f.Height+f.Scale, 1) {
				c.Fault(f.Key, "give %s a height or a scale that is over 0, and not both", f.Path)
				continue
			}
			m := t.measured(kind, f)
			if err := t.limitsOf(kind, given).check(m); err != nil {
				c.Fault(f.Key, "%w", err)
			}
			t.models[kind] = append(t.models[kind], m)
		}
	}
	t.takeSizes(given)
}

func (t *Theme) checkModelKind(c *tomlbind.Check, kind string) bool {
	key, kinds := "models."+kind, t.ModelKinds()
	switch {
	case slices.Contains(kinds, kind):
		return true
	case t.Lists(kind):
		c.Fault(key, "a new kind of landmark is named in up to 40 small letters, digits and _, and not after another sort of thing, such as hole or pond")
	default:
		c.Fault(key, "%w (for a new kind of landmark, name it in landmarks.own too)", UnknownKind(kind, kinds))
	}
	return false
}

// measured takes as many of a model's measurements as its kind needs.
func (t *Theme) measured(kind string, f ModelFile) Model {
	m := Measure(f.Model, f.Path, cmp.Or(f.Scale, f.Height/f.Model.Height, 1))
	m.NoLettering = f.NoLettering
	if t.layerOf(kind) == Trees {
		m.measureTrunk()
	}
	if slices.Contains(t.LandmarkNames(), kind) {
		m.low = measure.BoxOf(measure.Below(m.Mesh, (dimension.Headroom+dimension.BedDepth)/m.Scale)).Scaled(m.Scale)
		m.passable = !measure.Blocks(m.Mesh, m.Scale, Passage())
	}
	return m
}

// layerOf returns the layer of a kind that is a species or a layer, and otherwise "".
func (t *Theme) layerOf(kind string) string {
	if slices.Contains(Layers(), kind) {
		return kind
	}
	species, _ := t.Find(kind)
	return species.Layer
}

// modelLimits are the sizes that make sense for a kind of thing, in metres. A limit of 0 is none.
type modelLimits struct {
	what         string
	height       Range
	radius       float64
	width, depth float64 // along X and Z
	leastWidth   float64
}

func (t *Theme) limitsOf(kind string, given func(key string) bool) modelLimits {
	if layer := t.layerOf(kind); layer != "" {
		if i := slices.IndexFunc(t.Species, func(s Species) bool { return s.Name == kind }); i >= 0 && given(heightKey(i)) {
			return modelLimits{}
		}
		kind = layer
	}
	if slices.Contains(t.LandmarkNames(), kind) {
		return modelLimits{what: "a landmark", height: Range{1, 30}, width: 16, depth: 16}
	}
	return map[string]modelLimits{
		Trees:        {what: "a tree", height: Range{1, 30}, radius: 15},
		Shrubs:       {what: "a shrub", height: Range{0.1, 6}, radius: 4},
		Flowers:      {what: "a flower", height: Range{0.03, 3}, radius: 2},
		Reeds:        {what: "a reed", height: Range{0.1, 5}, radius: 2},
		prop.Sign:    {what: "a sign", height: Range{0.2, 3}, radius: 1},
		prop.Bench:   {what: "a bench", height: Range{0.2, 3}, radius: 1.6},
		prop.Lamp:    {what: "a lamp", height: Range{0.2, 7}, radius: 1.2},
		prop.Bin:     {what: "a bin", height: Range{0.2, 2}, radius: 0.8},
		prop.Rock:    {what: "a rock", height: Range{0.05, 6}, radius: 3},
		BollardModel: {what: "a bollard", height: Range{0.1, 1.5}, radius: 0.3},
		FlagModel:    {what: "a flag", height: Range{0.3, 2.5}, radius: 1},
		FenceModel:   {what: "a length of fence", height: Range{0.2, 3}, width: 8, depth: 0.6, leastWidth: 0.3},
		KioskModel:   {what: "a kiosk", height: Range{1, 8}, width: 6, depth: 6},
		GateModel:    {what: "a gate", height: Range{0.8, 10}, width: 8, depth: 4},
	}[kind]
}

func (l modelLimits) check(m Model) error {
	size := m.Box.Size()
	switch {
	case l.height.Max > 0 && (m.Top() < l.height.Min || m.Top() > l.height.Max):
		return fmt.Errorf("%s is %.3g m tall, and %s is from %g to %g m; %s", m.Path, m.Top(), l.what, l.height.Min, l.height.Max, l.remedy(m))
	case size.X < l.leastWidth || l.leastWidth > 0 && size.X < size.Z:
		return fmt.Errorf("%s is %.3g m along X and %.3g m along Z, and %s runs along X for %g m or more", m.Path, size.X, size.Z, l.what, l.leastWidth)
	case l.radius > 0 && m.Radius > l.radius:
		return fmt.Errorf("%s reaches %.3g m from its origin, past the limit of %g m for %s; centre it, or give it a smaller scale", m.Path, m.Radius, l.radius, l.what)
	case l.width > 0 && (size.X > l.width || size.Z > l.depth):
		return fmt.Errorf("%s is %.3g m along X and %.3g m along Z, past the limit of %g by %g m for %s; give it a smaller scale",
			m.Path, size.X, size.Z, l.width, l.depth, l.what)
	}
	return nil
}

// remedy says how to mend a model's height, and names the unit that would explain it.
func (l modelLimits) remedy(m Model) string {
	for _, unit := range []struct {
		cause string
		scale float64
	}{{"is in centimetres", 0.01}, {"is in millimetres", 0.001}, {"was made a hundred times too small", 100}} {
		if height := m.Height * unit.scale; m.Scale == 1 && height >= l.height.Min && height <= l.height.Max {
			return fmt.Sprintf("if it %s, write { file = %q, scale = %g }, or else give it a height", unit.cause, m.Path, unit.scale)
		}
	}
	return fmt.Sprintf("give it a height, as in { file = %q, height = %.2g }", m.Path, math.Sqrt(l.height.Min*l.height.Max))
}
