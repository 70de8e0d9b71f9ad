package site

import (
	"maps"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// MaxDensity is the most that a layer of the planting can have, against its usual amount.
const MaxDensity = 3

// A Ledger is what a course hands on to its revisions: what the designer settled by hand, and the ids that are spent.
type Ledger struct {
	Placed  []string  `json:"placed,omitempty"` // the ids of what the designer placed or shifted
	Removed []Removal `json:"removed,omitempty"`
	Beds    []Bed     `json:"beds,omitempty"`   // where they overlap, the later one holds
	Mounds  []Mound   `json:"mounds,omitempty"` // in the order that they were made
	Models  []Model   `json:"models,omitempty"`
	// Serials holds the highest number that an id of each stem has had, where no thing has that now.
	Serials map[string]int `json:"serials,omitempty"`
}

// A Removal is a spot from which the designer took something. Nothing like it is put there again.
type Removal struct {
	ID     string    `json:"id"`
	Kind   string    `json:"kind"` // the layer of a plant, or the kind of a prop or a landmark
	At     geom.Vec2 `json:"at"`
	Radius float64   `json:"radius"`
	Hole   int       `json:"hole,omitempty"` // that goes without the sign which this was
}

// A Bed is an area that the designer cleared, or had planted afresh.
type Bed struct {
	Outline geom.Polygon `json:"outline"`
	Layers  []string     `json:"layers,omitempty"`  // all
	Species []string     `json:"species,omitempty"` // the theme's
	Density float64      `json:"density"`           // 0 keeps it clear
	// Filled is set if plants are wanted all over it, and not only where they would grow by themselves.
	Filled bool `json:"filled,omitempty"`
}

// Has reports whether the bed is of a layer.
func (b Bed) Has(layer string) bool { return len(b.Layers) == 0 || slices.Contains(b.Layers, layer) }

// A Mound is an area that the designer raised, lowered or made level. The ground has it, and land that is made again needs it.
type Mound struct {
	Outline geom.Polygon `json:"outline"`
	Raise   float64      `json:"raise,omitempty"`
	Level   *float64     `json:"level,omitempty"` // in the designer's datum
}

// A Model is an artist's file that the designer placed. It is a kind of prop, which only its course has.
type Model struct {
	Kind  string   `json:"kind"`
	File  string   `json:"file"`            // in the course folder
	Sides []string `json:"sides,omitempty"` // the files there that it names
	// Shape is what the files hold, at their own scale.
	Shape theme.Model `json:"-"`
}

// IsPlaced reports whether the designer placed or shifted the thing of an id.
func (l Ledger) IsPlaced(id string) bool { return slices.Contains(l.Placed, id) }

// Unsigned reports whether the designer removed a hole's sign.
func (l Ledger) Unsigned(hole int) bool {
	return slices.ContainsFunc(l.Removed, func(r Removal) bool { return r.Kind == prop.Sign && r.Hole == hole })
}

// Model returns the placed model of a kind, if there is one.
func (l Ledger) Model(kind string) (Model, bool) {
	if i := slices.IndexFunc(l.Models, func(m Model) bool { return m.Kind == kind }); i >= 0 {
		return l.Models[i], true
	}
	return Model{}, false
}

// Shifted returns the ledger moved in plan. It shares no list with the original.
func (l Ledger) Shifted(by geom.Vec2) Ledger {
	l.Placed, l.Models, l.Serials = slices.Clone(l.Placed), slices.Clone(l.Models), maps.Clone(l.Serials)
	l.Removed = lists.Map(l.Removed, func(r Removal) Removal {
		r.At = Round2(r.At.Add(by))
		return r
	})
	l.Beds = lists.Map(l.Beds, func(b Bed) Bed {
		b.Outline = RoundOutline(b.Outline.Moved(geom.Motion{Shift: by}))
		return b
	})
	l.Mounds = lists.Map(l.Mounds, func(m Mound) Mound {
		m.Outline = RoundOutline(m.Outline.Moved(geom.Motion{Shift: by}))
		return m
	})
	return l
}

func (m *checker) ledger(l Ledger) {
	for i, r := range l.Removed {
		m.need(numberIn(r.Radius, 0, tallestThing), tomlbind.Item("ledger.removed", i)+".radius", "must be from 0 to %d m", tallestThing)
	}
	for i, b := range l.Beds {
		key := tomlbind.Item("ledger.beds", i)
		m.outline(key+".outline", b.Outline)
		m.need(numberIn(b.Density, 0, MaxDensity), key+".density", "must be from 0 to %d", MaxDensity)
		for _, layer := range b.Layers {
			m.need(slices.Contains(theme.Layers(), layer), key+".layers", "can't hold %.40q", layer)
		}
	}
	for i, mound := range l.Mounds {
		key := tomlbind.Item("ledger.mounds", i)
		m.outline(key+".outline", mound.Outline)
		m.need(numberIn(mound.Raise, -dimension.TallestMound, dimension.TallestMound), key+".raise", "must be within %g m of 0", dimension.TallestMound)
	}
	for i, model := range l.Models {
		m.need(plainName.MatchString(model.Kind) && !slices.Contains(prop.Names(), model.Kind), tomlbind.Item("ledger.models", i)+".kind", "can't be %.40q", model.Kind)
	}
	for _, stem := range slices.Sorted(maps.Keys(l.Serials)) {
		m.need(l.Serials[stem] >= 0 && l.Serials[stem] <= mostSerial, "ledger.serials", "must be from 0 to %d, for %.40q", mostSerial, stem)
	}
}
