package theme

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

const (
	// FileName is the name of the theme's own file among its Files.
	FileName = "theme" + extension
	// MaxBytes is the limit of a theme file.
	MaxBytes = 1 << 20

	extension = ".toml"
)

// IsFile reports whether what a user gave for a theme is a file's path, and not a built-in theme's name.
func IsFile(given string) bool {
	return strings.EqualFold(path.Ext(strings.TrimSpace(given)), extension) || strings.ContainsAny(given, `/\`)
}

// Read reads an artist's theme file, with the themes that it extends and the textures and models that they
// name. The error lists every mistake of one file, a line each, with its place.
func Read(files fs.FS, name string) (*Theme, error) {
	data, err := readFile(files, name, MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t, err := (&reader{files: files}).parse(name, data)
	if err != nil {
		return nil, &MistakesError{err}
	}
	return t, nil
}

// A MistakesError is about what a theme file says, where other errors are about finding it.
type MistakesError struct{ Err error }

func (e *MistakesError) Error() string { return e.Err.Error() }
func (e *MistakesError) Unwrap() error { return e.Err }

// Parse is Read for the text of a theme that names no files.
func Parse(name string, data []byte) (*Theme, error) {
	for _, b := range builtins() {
		if b.source == string(data) {
			return b.load(), nil
		}
	}
	return new(reader).parse(name, data)
}

// Restore returns the theme that gave some Files. fromFile is what its FromFile said.
func Restore(files map[string][]byte, fromFile bool) (*Theme, error) {
	if !fromFile {
		return Parse(FileName, files[FileName])
	}
	saved := fstest.MapFS{}
	for name, data := range files {
		saved[name] = &fstest.MapFile{Data: data}
	}
	t, err := Read(saved, FileName)
	if err != nil {
		return nil, err
	}
	t.restored = true
	for _, variants := range t.models {
		for i, m := range variants {
			_, variants[i].Path, _ = strings.Cut(m.Path, "/") // the artist never saw its folder's name
		}
	}
	return t, nil
}

// Restored reports whether an artist's theme came from a saved course, and not from the artist's own file.
func (t *Theme) Restored() bool { return t.restored }

// ErrNotRecipe is the cause of the error for a file that is read as a recipe, and [Resembles] a theme.
var ErrNotRecipe = errors.New("this looks like a theme, not a recipe")

// Resembles reports whether a TOML file is more likely a theme than a recipe.
func Resembles(file *tomlbind.File) bool {
	own := []string{"extends", "season", "hazards", "names", "land", "ground", "water", "light", "built", "rocks", "materials", "models", "species"}
	recipes := []string{"seed", "theme", "holes", "site", "terrain", "revise"}
	return slices.ContainsFunc(own, file.Has) && !slices.ContainsFunc(recipes, file.Has)
}

// FromFile reports whether the theme is an artist's, though it may have the name of a built-in one.
func (t *Theme) FromFile() bool { return t.fromFile }

// readFile returns a plain file of up to a size. Its errors leave out the name.
func readFile(files fs.FS, name string, maxBytes int64) ([]byte, error) {
	if err := checkPlain(files, name); err != nil {
		return nil, err
	}
	f, err := files.Open(name)
	if err != nil {
		return nil, safefile.Cause(err)
	}
	defer f.Close()
	data, err := textfile.ReadAll(f, maxBytes)
	if err != nil {
		return nil, safefile.Cause(err)
	}
	return data, nil
}

// checkPlain refuses what is not a file, before opening it could block.
func checkPlain(files fs.FS, name string) error {
	switch info, err := fs.Stat(files, name); {
	case err != nil:
		return safefile.Cause(err)
	case info.IsDir():
		return errors.New("this is a folder; name a file")
	case !info.Mode().IsRegular():
		return errors.New("this is a pipe or a device; name a file")
	}
	return nil
}

// A document is all that a theme file can say.
type document struct {
	Extends string   `toml:"extends,omitempty"`
	Drop    []string `toml:"drop_species,omitempty"`
	Theme
	Materials map[string]materialEntry `toml:"materials,omitempty"`
	Models    map[string][]modelEntry  `toml:"models,omitempty"`
	Species   []speciesEntry           `toml:"species"` // it hides the Theme's
}

// FileType returns the type whose toml tags are the keys of a theme file.
func FileType() reflect.Type { return reflect.TypeFor[document]() }

// A speciesEntry is a species as a file gives it.
type speciesEntry struct {
	Species
	Model []modelEntry `toml:"model,omitempty"`
}

func schema() tomlbind.Schema { return tomlbind.Schema{Noun: "theme", Required: true, Repeats: true} }

// A reader reads one theme, and those that it extends.
type reader struct {
	files fs.FS    // nil for a theme that may name none
	chain []string // the files that are being read, each of which extends the next
}

// parse reads the text of a theme. What it extends must be a whole theme by itself, so a mistake is
// always reported in the file that has it.
func (r *reader) parse(name string, data []byte) (*Theme, error) {
	file, err := schema().Parse(name, data)
	if err != nil {
		return nil, err
	}
	base, err := r.base(name, file)
	if err != nil {
		return nil, err
	}
	if base != nil {
		inherit(file, base)
	}
	waiveSpeciesKeys(file, base)
	readClock(file)
	d := &document{}
	c := file.Bind(d)
	d.checkInheritance(c, file, base)
	d.keepZeros(file)

	t := new(d.Theme)
	t.Name, t.fromFile = cmp.Or(t.Name, nameFor(name)), r.files != nil
	t.Species = lists.Map(d.Species, func(s speciesEntry) Species { return s.Species })
	shelf := newShelf(r.files, name, file, c, base)
	t.materials = d.readMaterials(shelf)
	d.readModels(t, shelf)
	t.check(c, file)
	if err := c.Err(); err != nil {
		return nil, err
	}
	if base != nil {
		t.idle = slices.Concat(base.idle, t.idleKeys(d, file))
	}
	t.assets, t.source = shelf.used, string(data)
	if base != nil || t.fromFile || !file.Has("name") {
		t.source = plainText(d.resolved(file, t.Name))
	}
	if len(t.source) > MaxBytes {
		return nil, fmt.Errorf("%s: with all that it inherits, it is past the limit of %d MB", name, MaxBytes>>20)
	}
	return t, nil
}

// readClock respells an hour that a file gives as on a clock, such as "18:30".
func readClock(file *tomlbind.File) {
	if clock, err := time.Parse("15:04", file.Text("light.hour")); err == nil {
		file.Value("light").(map[string]any)["hour"] = float64(clock.Hour()) + float64(clock.Minute())/60
	}
}

// keepZeros respells the values that a file can mean, but that in a Theme stand for the default.
func (d *document) keepZeros(file *tomlbind.File) {
	const midnight, nearBlack = 24, 0x000001
	if file.Value("light.hour") != nil {
		d.Light.Hour = cmp.Or(d.Light.Hour, midnight)
	}
	for key, colour := range map[string]*Colour{"light.lamps": &d.Light.Lamps, "light.night": &d.Light.Night} {
		if file.Value(key) != nil {
			*colour = cmp.Or(*colour, nearBlack)
		}
	}
}

var notInNames = regexp.MustCompile(`^[^a-z]+|[^a-z0-9_-]+`)

// nameFor makes a name for a theme from that of its file.
func nameFor(file string) string {
	const longest = 40
	name := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(stem(file)), "_"), "_")
	return cmp.Or(name[:min(len(name), longest)], "theme")
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
