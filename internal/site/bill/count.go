package bill

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A kind is a sort of thing that is counted.
type kind struct {
	section, name, label string
	layer                string // of a plant
}

// counted returns a line for each kind of obstacle, landmark, prop and plant. What stands beyond the boundary is scenery.
func (t *takeoff) counted() (items []Item) {
	counts := map[kind]float64{}
	for _, h := range t.Holes {
		for _, o := range h.Objects {
			if o.Kind != obstacle.StandIn || !t.PlayedThrough(h.Number) {
				counts[kind{section: obstacles, name: obstacleKind(o.Kind)}]++
			}
		}
	}
	for _, l := range t.Landmarks {
		counts[kind{section: landmarks, name: l.Kind, label: l.Entry().Label}]++
	}
	for _, p := range t.Props {
		section := furniture
		if p.Kind == prop.Rock {
			section = rocks
		}
		if t.Site.Boundary.Contains(p.Position.Plan()) {
			counts[kind{section: section, name: p.Kind}]++
		}
	}
	for _, p := range t.Plants {
		if t.Site.Boundary.Contains(p.Position.Plan()) {
			counts[kind{section: plants, name: p.Species, layer: p.Layer}]++
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(counts), kind.compare) {
		items = append(items, t.item(k.section, nameOf(k.name, k.section), k.description(), Count, counts[k], k.layer, k.section))
	}
	return items
}

func (a kind) compare(b kind) int {
	sections := []string{obstacles, landmarks, furniture, rocks, plants}
	return cmp.Or(slices.Index(sections, a.section)-slices.Index(sections, b.section),
		slices.Index(theme.Layers(), a.layer)-slices.Index(theme.Layers(), b.layer), cmp.Compare(a.name, b.name))
}

func (a kind) description() string {
	text := []rune(cmp.Or(a.label, strings.ReplaceAll(a.name, "_", " ")))
	if a.layer != "" {
		text = append(text, []rune(" ("+a.layer+")")...)
	}
	return strings.ToUpper(string(text[:1])) + string(text[1:])
}

// obstacleKind returns what an object is billed as. Its name is that of an artist's model of it, where there can be one.
func obstacleKind(objectKind string) string {
	switch {
	case objectKind == obstacle.Frame:
		return "obstacle_frame"
	case objectKind == obstacle.StandIn || !slices.Contains(obstacle.Kinds(), objectKind):
		return plainObstacle
	}
	return obstacle.ModelKind(objectKind)
}
