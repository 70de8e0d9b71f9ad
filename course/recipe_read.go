package course

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const maxRecipeBytes = 16 << 20

// DefaultSeed is the seed of a recipe file that gives none.
const DefaultSeed = 1

// A recipeOrigin is the file that a recipe was read from.
type recipeOrigin struct {
	files fs.FS // where its inputs are
	name  string
	file  *tomlbind.File
	// hasUnit is set if the file says what its lengths are in, as one that was saved with a course does even by its silence.
	hasUnit bool
}

// file returns the recipe's file, or nil if it was not read from one.
func (r *Recipe) file() *tomlbind.File {
	if r.origin == nil {
		return nil
	}
	return r.origin.file
}

// ReadRecipe reads a TOML recipe, or given a course folder, the recipe that made that course. Paths
// in the file are relative to it, and are returned relative to the working folder.
//
// If the file has unknown keys or values of the wrong type, the error lists all its faults, a line
// each. Otherwise Generate checks the values, so that the caller can change some first, and its
// errors name their places in the file.
func ReadRecipe(name string) (Recipe, error) { return ReadRecipeFS(disk{}, filepath.ToSlash(name)) }

// ReadRecipeFS is ReadRecipe for a recipe that is not on disk. Generate will look for its inputs in
// the same file system, and nowhere else.
func ReadRecipeFS(files fs.FS, name string) (Recipe, error) { return readRecipe(files, name, "") }

// ReadRevision is ReadRecipe for a recipe that is to revise the saved course in dir, whatever its own
// revise.from says. That course supplies each key that the file does not set.
func ReadRevision(name, dir string) (Recipe, error) {
	r, err := readRecipe(disk{}, filepath.ToSlash(name), filepath.ToSlash(dir))
	if err != nil {
		return Recipe{}, err
	}
	r.Revise.From = filepath.ToSlash(dir)
	return r, nil
}

// readRecipe reads a recipe that revises the course in a folder, or if that is "", any that it names.
func readRecipe(files fs.FS, name, base string) (Recipe, error) {
	if files == nil {
		return Recipe{}, errNoFiles
	}
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		return savedRecipe(files, name)
	}
	data, err := readFile(files, name, maxRecipeBytes)
	if err != nil {
		return Recipe{}, err
	}
	return parseRecipe(files, name, data, true, base)
}

// Revision returns a recipe that starts from the saved course in dir, and as it stands changes
// nothing. It has that course's settings, but for those that chose and pinned the holes. A recipe file
// that revises a course takes from here each key that it does not set.
func Revision(dir string) (Recipe, error) {
	r, _, err := revision(disk{}, filepath.ToSlash(dir))
	return r, err
}

// revision also returns the slots that chose the course's holes.
func revision(files fs.FS, dir string) (Recipe, []SlotRecipe, error) {
	c, err := LoadFS(files, dir)
	if err != nil {
		return Recipe{}, nil, err
	}
	r := Recipe{Name: c.Name, Seed: c.Seed, Units: c.Site.Units, Theme: c.Theme}
	if c.source.Recipe != "" {
		if r, err = parseSaved(c.source, files, dir); err != nil {
			return Recipe{}, nil, err
		}
		made, err := c.toSite()
		if err != nil {
			return Recipe{}, nil, err
		}
		r.followWater(made)
	}
	if c.theme.FromFile() { // the course has its own copy
		r.Theme = ""
	}
	// The course records where its holes are. Only pins with a level are kept, since those levels must hold
	// even if the land changes.
	r.Pins = slices.DeleteFunc(r.Pins, func(pin PinRecipe) bool { return pin.Level == nil })
	r.Places = nil // the course has what was placed, as it has what was removed
	r.held = &heldPins{slices.Clone(r.Pins), len(c.Holes)}
	made := r.Holes
	r.Holes = HolesRecipe{Difficulty: made.Difficulty, Size: made.Size, Families: made.Families}
	r.Landmarks, r.Revise, r.origin = LandmarksRecipe{}, ReviseRecipe{From: dir}, nil
	return r, made.Slots, nil
}

// dropRepeated clears the families and difficulties of the slots that made a revision's holes already. A hole may
// have come out a little easier or harder than it was asked to, and an older course does not record its families.
func (r *Recipe) dropRepeated(made []SlotRecipe) {
	if v := r.Revise; len(v.Swap)+len(v.Drop)+len(v.Add) > 0 { // the same numbers mean other holes
		return
	}
	for i, s := range r.Holes.Slots {
		if i < len(made) && reflect.DeepEqual(s, made[i]) || s.Hole > 0 && slices.ContainsFunc(made, func(m SlotRecipe) bool { return reflect.DeepEqual(s, m) }) {
			r.Holes.Slots[i].Family, r.Holes.Slots[i].Difficulty = "", nil
		}
	}
}

// dropConflicting clears the inherited settings that can't be combined with those which a file sets.
func (r *Recipe) dropConflicting(file *tomlbind.File) {
	if file.Has("site.size") || file.Has("site.boundary") {
		r.Site.dropBoundary()
	} else if file.Has("site.boundary_file") {
		r.Site.Size, r.Site.Boundary = nil, nil
	}
	if file.Has("pin") {
		r.held = nil
	}
	t := &r.Terrain
	heightmap, points := file.Has("terrain.heightmap"), file.Has("terrain.points")
	madeUp := !heightmap && !points && (file.Has("terrain.landform") || file.Has("terrain.relief") || file.Has("terrain.feature_size"))
	if heightmap || points {
		t.Landform, t.Relief, t.FeatureSize, t.Erosion = "", nil, 0, nil
	}
	if madeUp || points {
		t.Heightmap, t.Extent, t.HeightRange = "", nil, nil
	}
	if madeUp || heightmap {
		t.Points, t.Columns = "", ""
	}
	if madeUp || heightmap || points {
		t.Units = ""
	}
}

// parseRecipe reads the text of a recipe. inherit is false for a saved one, which is complete. Any other
// inherits from the course in the folder base, or if that is "", from any that it names.
func parseRecipe(files fs.FS, name string, data []byte, inherit bool, base string) (Recipe, error) {
	file, err := tomlbind.Schema{
		Noun:    "recipe",
		NonZero: []string{"holes.count", "site.spacing", "terrain.feature_size", "camera.pace", "camera.lens"},
		Hints:   map[string]string{"seed=random": "a recipe always makes the same course, so use --seed random"},
	}.Parse(name, data)
	if err != nil {
		return Recipe{}, err
	}
	if theme.Resembles(file) {
		return Recipe{}, fmt.Errorf("%s: %w; give it with --theme, or name it in a recipe as theme = %q", name, theme.ErrNotRecipe, path.Base(name))
	}
	r := Recipe{Seed: DefaultSeed}
	if from := file.Text("revise.from"); from != "" && base == "" {
		base = besideRecipe(name, from)
	}
	var made []SlotRecipe
	if base != "" && inherit {
		// A folder that can't be read is reported by Generate, with its place in this file.
		if inherited, slots, err := revision(files, base); err == nil {
			r, made = inherited, slots
			if unit, known := frame.ParseUnit(file.Text("units")); known && file.Has("units") && unit != r.unit() {
				r = r.converted(unit)
			}
			r.dropConflicting(file)
		}
	}
	r.origin = &recipeOrigin{files, name, file, !inherit || file.Has("units") || bytes.HasPrefix(data, []byte(coursefile.RecipeHeading))}
	inheritedRates := r.Rates
	c := file.Bind(&r)
	r.inheritRates(inheritedRates)
	if r.Theme = strings.TrimSpace(r.Theme); !theme.IsFile(r.Theme) {
		r.Theme = strings.ToLower(r.Theme)
	}
	r.paths(func(f tomlbind.Field) {
		if file.Has(f.Key) {
			f.Value.SetString(besideRecipe(name, f.Value.String()))
		}
	})
	r.dropRepeated(made)
	file.Snapshot(&r)
	if c.Count() > 0 {
		r.check(c)
		return Recipe{}, c.Err()
	}
	return r, nil
}

// A path tag marks a field as naming an input: a "file", a theme file, a model, or the folder of a saved course.
const (
	coursePath = "course"
	themePath  = "theme"
	modelPath  = "model"
)

// walk calls visit with each value. The theme has a path tag if it is a file, and not a name.
func (r *Recipe) walk(visit func(tomlbind.Field)) {
	tomlbind.Walk(r, func(f tomlbind.Field) {
		if f.Key == "theme" && theme.IsFile(r.Theme) {
			f.Tag += ` path:"` + themePath + `"`
		}
		visit(f)
	})
}

// paths calls visit with each value that names an input.
func (r *Recipe) paths(visit func(tomlbind.Field)) {
	r.walk(func(f tomlbind.Field) {
		if f.Tag.Get("path") != "" && f.Value.Kind() == reflect.String && f.Value.String() != "" {
			visit(f)
		}
	})
}

// besideRecipe resolves a path relative to the recipe that holds it. Both / and \ are separators,
// since recipes travel between systems.
func besideRecipe(recipeFile, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	return joinPath(path.Dir(recipeFile), name)
}

// joinPath is path.Join, but keeps the two slashes that start the name of a Windows share.
func joinPath(dir, name string) string { return filepath.ToSlash(filepath.Join(dir, name)) }
