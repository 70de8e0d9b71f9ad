package course

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

const (
	maxRecipeBytes = 16 << 20
	backslashHint  = `write a path with / in place of \, or put it in 'single quotes'`
)

// DefaultSeed is the seed of a recipe file that gives none.
const DefaultSeed = 1

// A recipeOrigin is the file that a recipe was read from, kept so that a fault which shows only
// later can still name its line.
type recipeOrigin struct {
	files  fs.FS // where its inputs are
	name   string
	text   []byte
	places *textPlace
	asRead Recipe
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
func ReadRecipeFS(files fs.FS, name string) (Recipe, error) {
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		return savedRecipe(files, name)
	}
	data, err := readFile(files, name, maxRecipeBytes)
	if err != nil {
		return Recipe{}, err
	}
	return parseRecipe(files, name, data, true)
}

// Revision returns a recipe that starts from the saved course in dir, and as it stands changes
// nothing. It has that course's settings, but for those that chose and pinned the holes. A recipe file
// that revises a course takes from here each key that it does not set.
func Revision(dir string) (Recipe, error) { return revision(disk{}, filepath.ToSlash(dir)) }

func revision(files fs.FS, dir string) (Recipe, error) {
	c, err := LoadFS(files, dir)
	if err != nil {
		return Recipe{}, err
	}
	r := Recipe{Name: c.Name, Seed: c.Seed, Theme: c.Theme}
	if c.source.recipe != "" {
		if r, err = c.source.parse(files, dir); err != nil {
			return Recipe{}, err
		}
	}
	// The course itself says where its holes are, but not which levels must outlast a change of land.
	r.Pins = slices.DeleteFunc(r.Pins, func(pin PinRecipe) bool { return pin.Level == nil })
	r.Holes, r.Revise, r.origin = HolesRecipe{}, ReviseRecipe{From: dir}, nil
	return r, nil
}

// dropRivals clears the inherited settings that can't stand beside those which a file sets.
func (r *Recipe) dropRivals(file *textPlace) {
	if file.has("site.size") || file.has("site.boundary") {
		r.Site.Size, r.Site.Boundary = nil, nil
	}
	t := &r.Terrain
	if file.has("terrain.heightmap") {
		t.Relief, t.FeatureSize, t.Erosion = nil, 0, nil
	} else if file.has("terrain.relief") || file.has("terrain.feature_size") {
		t.Heightmap, t.Extent, t.HeightRange = "", nil, nil
	}
}

// parseRecipe reads the text of a recipe. inherit is false for a saved one, which is complete.
func parseRecipe(files fs.FS, name string, data []byte, inherit bool) (Recipe, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return Recipe{}, fmt.Errorf("%s: %w", name, err)
	}
	origin := &recipeOrigin{files: files, name: name, text: text}
	if origin.places, err = findPlaces(text); err != nil {
		return Recipe{}, fmt.Errorf("%s: %w", name, err)
	}
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		return Recipe{}, origin.syntaxError(err)
	}

	r := Recipe{Seed: DefaultSeed}
	revise, _ := document["revise"].(map[string]any)
	if from, ok := revise["from"].(string); ok && from != "" && inherit {
		// A folder that can't be read is reported by Generate, with its place in this file.
		if inherited, err := revision(files, besideRecipe(name, from)); err == nil {
			r = inherited
			r.dropRivals(origin.places)
		}
	}
	r.origin = origin
	c := &recipeCheck{recipe: &r}
	c.bindTable("", reflect.ValueOf(&r).Elem(), document, origin.places)
	r.paths(func(s setting) {
		if origin.places.has(s.key) {
			s.value.SetString(besideRecipe(name, s.value.String()))
		}
	})
	r.Theme = strings.ToLower(strings.TrimSpace(r.Theme))
	origin.asRead = r.clone()
	if len(c.faults) > 0 {
		r.check(c)
		return Recipe{}, c.err()
	}
	return r, nil
}

// besideRecipe returns where a path in a recipe leads. Either kind of slash divides it, since recipes
// travel between systems.
func besideRecipe(recipe, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	return joinPath(path.Dir(recipe), name)
}

// joinPath is path.Join, but keeps the two slashes that start the name of a Windows share.
func joinPath(dir, name string) string { return filepath.ToSlash(filepath.Join(dir, name)) }

// errorAt words an error about a key, at an offset in the file. The origin is nil, or the offset
// negative, for a value that is not from a file.
func (o *recipeOrigin) errorAt(offset int, key string, err error) error {
	e := &inputerr.KeyError{Key: withoutIndices(key), Err: err}
	for _, step := range keySteps(key) {
		if step.name == "" {
			e.Entries = append(e.Entries, step.index+1)
		}
	}
	if o != nil && offset >= 0 {
		e.File = o.name
		e.Line, e.Column = lineAndColumn(o.text, offset)
	}
	return e
}

func (o *recipeOrigin) syntaxError(err error) error {
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", o.name, err)
	}
	row, column := located.Position()
	start := 0
	for range row - 1 {
		start += bytes.IndexByte(o.text[start:], '\n') + 1
	}
	line, _, _ := bytes.Cut(o.text[start:], []byte("\n"))
	message := strings.TrimPrefix(located.Error(), "toml: ")
	// The library names only the first byte of a character, as if that were the whole.
	if r, size := utf8.DecodeRune(line[min(column-1, len(line)):]); size > 1 {
		message = regexp.MustCompile(`U\+00[C-F]\w '.'`).ReplaceAllLiteralString(message, fmt.Sprintf("%#U", r))
	}
	if hint := syntaxHint(line, message); hint != "" {
		message += "; " + hint
	}
	return o.errorAt(start+column-1, "", fmt.Errorf("this is not valid TOML: %s", message))
}

// syntaxHint recognises the slips that people make when they type TOML.
func syntaxHint(line []byte, message string) string {
	if strings.Contains(message, "already") {
		return "give each key, and each [table], only once"
	}
	line = line[:min(len(line), 500)]
	for _, slip := range [][2]string{
		{`^[^#"']*[“”‘’„«]|^[^#"]*"[^"]*[“”][^"]*$`, `use straight quotes, "like these"`},
		{`^[^#"']*[\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}]`, "the line holds a special space; type it again"},
		{`^[^#"']*[−–—]`, "use a plain - for a minus sign"},
		{`"[^"]*\\`, backslashHint},
		{"^\\s*```", "take away the lines of backquotes that came with the pasted text"},
		{`^\s*(//|;)`, "a comment starts with #"},
		{`^\s*(tile|course|begin_hole)\s+[^=\s]`, "this looks like a hole file, not a recipe"},
		{`^\s*[\w.]+\s*:`, "write key = value"},
		{`=\s*[-+]?\d+,\d`, "write a number with a decimal point, as 2.5, and a list in [brackets]"},
		{`[=,\[]\s*[-+]?\.\d|\d\.\s*($|[,\]#])`, "a decimal point needs a digit on each side"},
		{`=\s*[\d.]+\s*[x×]\s*\d`, "write a size as [30, 20]"},
		{`=\s*[-+]?[\d.]+\s*[a-zA-Z°%]`, "write the number alone: lengths are in metres and angles in degrees"},
		{`=\s*[-+]?0\d`, "a number can't start with 0"},
		{`=\s*(?i:true|false|yes|no)\s*($|#)`, "write true or false, in small letters"},
		{`=[\s\[]*[\pL./]`, `put text in "quotes"`},
	} {
		if regexp.MustCompile(slip[0]).Match(line) {
			return slip[1]
		}
	}
	return ""
}
