package tomlbind

import (
	"maps"
	"slices"
)

// Inherit puts the values of another file under this one's, before it is bound. Tables merge by key,
// and any other value replaces the inherited one. The exception is the top-level list of tables called
// list, whose items merge with those that have the same value of the key id, or else go at its end.
//
// A fault in an inherited value is reported at the nearest table that this file has, or on its first line.
func (f *File) Inherit(base map[string]any, list, id string) {
	own, isList := f.values[list].([]any)
	inherited, _ := base[list].([]any)
	f.values, f.root.key, f.root.value = merged(base, f.values), 0, 0
	if !isList {
		return
	}
	at := f.root.field(list)
	items, places := slices.Clone(inherited), slices.Repeat([]*position{nil}, len(inherited))
	for i, item := range own {
		table, _ := item.(map[string]any)
		name, _ := table[id].(string)
		same := slices.IndexFunc(inherited, func(other any) bool { return other.(map[string]any)[id] == name })
		if same >= 0 && places[same] == nil {
			items[same], places[same] = merged(inherited[same].(map[string]any), table), at.item(i)
		} else {
			items, places = append(items, item), append(places, at.item(i))
		}
	}
	for i, place := range places {
		if place == nil {
			places[i] = &position{}
		}
	}
	f.values[list], at.items = items, places
}

// merged returns one table laid over another, and changes neither.
func merged(under, over map[string]any) map[string]any {
	both := maps.Clone(under)
	for name, value := range over {
		lower, isTable := under[name].(map[string]any)
		if upper, ok := value.(map[string]any); ok && isTable {
			value = merged(lower, upper)
		}
		both[name] = value
	}
	return both
}
