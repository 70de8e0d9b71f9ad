package theme

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

const (
	maxChain   = 16    // files that extend each other
	allSpecies = "all" // in drop_species
)

// base returns the theme that a file extends, or nil.
func (r *reader) base(name string, file *tomlbind.File) (*Theme, error) {
	if file.Value("extends") == nil {
		return nil, checkWhole(name, file)
	}
	fault := func(err error) error { return file.Errorf(&document{}, "extends", "%w", err) }
	given := strings.TrimSpace(file.Text("extends"))
	if given == "" {
		return nil, fault(errors.New(`must name one theme or one file, as "tropical" or "cove.toml"`))
	}
	if !IsFile(given) {
		t, err := Named(strings.ToLower(given))
		if err != nil {
			return nil, fault(err)
		}
		return t, nil
	}
	other, err := locate(r.files, name, given)
	if err != nil {
		return nil, fault(err)
	}
	r.chain = append(r.chain, path.Clean(name))
	if at := slices.Index(r.chain, other); at >= 0 {
		return nil, fault(fmt.Errorf("a theme can't extend itself, and here %s extends %s", strings.Join(r.chain[at:], " extends "), other))
	}
	if len(r.chain) >= maxChain {
		return nil, fault(fmt.Errorf("the files that extend each other are past the limit of %d", maxChain))
	}
	data, err := readFile(r.files, other, MaxBytes)
	if err != nil {
		return nil, fault(fmt.Errorf("%s: %w", other, err))
	}
	return r.parse(other, data)
}

// checkWhole refuses a file that extends nothing and lacks several tables, with one message and not one for each key.
func checkWhole(name string, file *tomlbind.File) error {
	for _, key := range slices.Sorted(maps.Keys(file.Value("").(map[string]any))) {
		if _, likely := spelling.Nearest(key, []string{"extends"}); likely {
			return &inputerr.KeyError{File: name, Line: 1, Column: 1, Err: fmt.Errorf("unknown key %.60q; did you mean extends?", key)}
		}
	}
	var missing []string
	for _, f := range newWriter(nil).fieldsOf("") {
		if !tomlbind.IsOptional(f.Tag) && !file.Has(f.Key) {
			missing = append(missing, f.Key)
		}
	}
	if len(missing) < 2 {
		return nil
	}
	return &inputerr.KeyError{File: name, Line: 1, Column: 1, Err: fmt.Errorf(
		"this is not a whole theme, since it lacks %s; to take those from another, put a line such as extends = %q at the top, before any [table]",
		strings.Join(missing, ", "), Default)}
}

// inherit gives a file the values of the theme that it extends, but for the name and the species that it drops.
func inherit(file *tomlbind.File, base *Theme) {
	values := base.values()
	delete(values, "name")
	followGround(values["ground"].(map[string]any), base.Ground, file)
	models, _ := values["models"].(map[string]any)
	dropped, remodelled := words(file.Value("drop_species")), modelled(file)
	var kept []any
	for i, s := range base.Species {
		if slices.ContainsFunc(dropped, s.goesBy) {
			delete(models, s.Name)
			continue
		}
		table := values["species"].([]any)[i].(map[string]any)
		if remodelled[s.Name] {
			delete(table, "height") // a new model has its own size
		}
		kept = append(kept, table)
	}
	// A species' own model key takes the place of an inherited entry in [models].
	for i := range items(file.Value("species")) {
		if key := tomlbind.Item("species", i); file.Value(key+".model") != nil {
			delete(models, file.Text(key+".name"))
		}
	}
	values["species"] = kept
	file.Inherit(values, "species", "name")
}

// goesBy reports whether a word of drop_species means the species.
func (s Species) goesBy(word string) bool {
	return word == s.Name || word == s.Layer || word == allSpecies
}

// items returns the items of a list in a file. A single value counts as a list of one.
func items(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func words(value any) []string {
	return lists.Map(items(value), func(item any) string { return fmt.Sprint(item) })
}

// modelled returns the names for which a file gives a model, in [models] or in a species.
func modelled(file *tomlbind.File) map[string]bool {
	names := map[string]bool{}
	models, _ := file.Value("models").(map[string]any)
	for name, entries := range models {
		names[name] = len(items(entries)) > 0
	}
	for i := range items(file.Value("species")) {
		if key := tomlbind.Item("species", i); len(items(file.Value(key+".model"))) > 0 {
			names[file.Text(key+".name")] = true
		}
	}
	return names
}

// waiveSpeciesKeys lets a species with a model leave out what the model shows. It does the same for a
// stray one, which checkInheritance reports once.
func waiveSpeciesKeys(file *tomlbind.File, base *Theme) {
	hasModel := modelled(file)
	for i := range items(file.Value("species")) {
		key := tomlbind.Item("species", i)
		if isStray(file, key, base) {
			file.Waive(key + ".layer")
		} else if !hasModel[file.Text(key+".name")] {
			continue
		}
		for _, name := range []string{"form", "height", "radius", "variants", "abundance", "leaf"} {
			file.Waive(tomlbind.Sub(key, name))
		}
	}
}

// isStray reports whether a species seems meant to change an inherited one, but matches none.
func isStray(file *tomlbind.File, key string, base *Theme) bool {
	return base != nil && file.Text(key+".name") != "" && file.Value(key+".layer") == nil
}

// checkInheritance reports the names that match no inherited species.
func (d *document) checkInheritance(c *tomlbind.Check, file *tomlbind.File, base *Theme) {
	if base == nil {
		if d.Drop != nil {
			c.Fault("drop_species", "needs extends, the theme whose species are dropped")
		}
		return
	}
	names := lists.Map(base.Species, func(s Species) string { return s.Name })
	for i, word := range d.Drop {
		checkChoice(c, tomlbind.Item("drop_species", i), word, slices.Concat(names, Layers(), []string{allSpecies}))
	}
	for i, s := range d.Species {
		key := tomlbind.Item("species", i)
		if !isStray(file, key, base) {
			continue
		}
		switch nearest, likely := spelling.Nearest(s.Name, names); {
		case nearest == s.Name:
			c.Reject(key+".name", fmt.Sprintf("%s is dropped or given twice, so this is a new species, and needs a layer", s.Name))
		case likely:
			c.Reject(key+".name", fmt.Sprintf("%s has no %.60q; did you mean %q? A new species needs a layer", base.Name, s.Name, nearest))
		default:
			c.Reject(key+".name", fmt.Sprintf("%s has no %.60q, and a new species needs a layer: %s", base.Name, s.Name, strings.Join(Layers(), ", ")))
		}
		c.Skip(key)
	}
}
