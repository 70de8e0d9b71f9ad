package course

import (
	"io/fs"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

func init() {
	coursefile.ReadBase = func(files fs.FS, dir string) {
		r := &Recipe{Revise: ReviseRecipe{From: dir}, origin: &recipeOrigin{files: files}}
		_, _ = (&inputs{recipe: r}).Base()
	}
}

// settingsOf returns the settings that a course was made by, without those that only led to it.
func settingsOf(c *site.Course) Recipe {
	var r Recipe
	if c.Source.Recipe == "" || toml.Unmarshal([]byte(c.Source.Recipe), &r) != nil {
		return Recipe{Seed: c.Seed}
	}
	r.followWater(c)
	r.Theme, r.Holes.Files, r.Holes.Slots, r.Places, r.Revise = "", nil, nil, nil, ReviseRecipe{}
	return r
}

// baseSource returns what is kept of the source of a course that is revised: its settings, and no files.
func baseSource(c *site.Course) (site.Source, error) {
	text, err := toml.Marshal(settingsOf(c))
	return site.Source{Recipe: coursefile.RecipeHeading + string(text)}, err
}

// Settings returns those of the course that is revised, and the revision's own. Both are as a saved recipe has them,
// with each file named by its content, so that they can be compared.
func (in *inputs) Settings() (was, now *recipe.Recipe) {
	own := tomlbind.Clone(*in.recipe)
	own.Theme, own.Revise = "", ReviseRecipe{}
	own.paths(func(f tomlbind.Field) {
		name, _ := in.save(f, map[string][]byte{}) // a file that can't be read is reported by the stage that needs it
		f.Value.SetString(name)
	})
	text, _ := toml.Marshal(own) // a recipe has nothing that TOML can't hold
	before, after := settingsOf(in.baseCourse), settingsOf(&site.Course{Source: site.Source{Recipe: string(text)}})
	if before.unit() != after.unit() { // both are then rounded alike
		before, after = before.converted(frame.Metre), after.converted(frame.Metre)
	}
	return before.settings(), after.settings()
}
