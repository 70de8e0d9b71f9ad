package viewer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// The verbs of a gesture.
const (
	shiftVerb  = "shift"
	removeVerb = "remove"
	placeVerb  = "place"
	drawVerb   = "draw"
	swapVerb   = "swap"
	easierVerb = "easier"
	harderVerb = "harder"
	tuneVerb   = "tune" // comes from the Design tab, and not as a gesture's JSON
)

// A gesture is one edit by hand. Its places are in world space. It names no file, and a kind only from the palette.
type gesture struct {
	Verb   string      `json:"verb"`
	ID     string      `json:"id"`     // of the thing that it is done to
	Kind   string      `json:"kind"`   // of the thing to place
	By     geom.Vec2   `json:"by"`     // how far to shift
	At     geom.Vec2   `json:"at"`     // where to place
	Turn   float64     `json:"turn"`   // degrees clockwise; for what is placed, from the designer's y axis
	Radius float64     `json:"radius"` // of a new pond
	Line   []geom.Vec2 `json:"line"`   // of a new hole, from the tee to the cup
	Number int         `json:"number"` // that a new hole takes, or of the hole to swap with

	settings tweaks
}

// wellFormed refuses places that no course has, before any work is spent on them.
func (g gesture) wellFormed() error {
	const farthest, longestLine = 1e4, 100 // m
	length := 0.0
	for i := 1; i < len(g.Line); i++ {
		length += g.Line[i].Dist(g.Line[i-1])
	}
	switch {
	case slices.ContainsFunc(append([]geom.Vec2{g.By, g.At}, g.Line...), func(p geom.Vec2) bool { return !(p.Len() < farthest) }):
		return errors.New("it would be off the edge of the land")
	case g.Verb == drawVerb && len(g.Line) < 2:
		return errors.New("a hole needs a tee and a cup")
	case length > longestLine:
		return frame.Errorf("it would be %.0f long, and a hole that is drawn is at most %g", frame.Length(length), frame.AtMost(longestLine))
	}
	return nil
}

// describe returns the gesture in a few words, or an error if it makes no sense on a course.
func (g gesture) describe(c *catalogue, u frame.Unit) (string, error) {
	if err := g.wellFormed(); err != nil {
		return "", err
	}
	switch g.Verb {
	case tuneVerb:
		return g.settings.describe(u), nil
	case placeVerb:
		kind, known := c.kind(g.Kind)
		if !known {
			return "", fmt.Errorf("the palette has nothing called %.40q", g.Kind)
		}
		return "Add " + kind.Label, nil
	case drawVerb:
		return fmt.Sprint("Draw hole ", g.Number), nil
	}
	t, known := c.byID[g.ID]
	switch {
	case !slices.Contains([]string{shiftVerb, removeVerb, swapVerb, easierVerb, harderVerb}, g.Verb):
		return "", fmt.Errorf("there is no edit called %.40q", g.Verb)
	case !known:
		return "", fmt.Errorf("the course has nothing called %.40q", g.ID)
	case g.Verb == shiftVerb && g.By == geom.Vec2{}:
		return "Turn " + t.name(), nil
	case g.Verb == shiftVerb:
		return "Move " + t.name(), nil
	case g.Verb == removeVerb:
		return "Delete " + t.name(), nil
	case t.Group != holeGroup:
		return "", fmt.Errorf("%s is not a hole", t.name())
	case g.Verb == swapVerb:
		return fmt.Sprintf("Swap holes %d and %d", t.Number, g.Number), nil
	}
	return fmt.Sprintf("Make %s %s", t.name(), g.Verb), nil
}

// rounded returns the gesture to a hundredth of the designer's unit and a tenth of a degree, in their coordinates, as
// a person would write it in a recipe.
func (g gesture) rounded(plot site.Plot) gesture {
	f := plot.Frame()
	onGrid := func(p geom.Vec2) geom.Vec2 {
		xy := designers(plot, p)
		return f.ToWorld(xy[0], xy[1], 0).Plan()
	}
	length := func(metres float64) float64 { return f.Unit.ToMetres(written(plot, metres)) }
	g.By, g.At, g.Line = geom.Vec2{X: length(g.By.X), Z: length(g.By.Z)}, onGrid(g.At), lists.Map(g.Line, onGrid)
	g.Turn, g.Radius = math.Round(10*math.Remainder(g.Turn, 360))/10+0, length(g.Radius)
	return g
}

func hundredths(x float64) float64 { return math.Round(100*x)/100 + 0 } // adding 0 turns -0 into 0

// written returns a length as a recipe for the plot has it.
func written(plot site.Plot, metres float64) float64 {
	return hundredths(plot.Frame().Unit.FromMetres(metres))
}

func designers(plot site.Plot, p geom.Vec2) []float64 {
	x, y, _ := plot.Frame().ToDesigner(p.At(0))
	return []float64{hundredths(x), hundredths(y)}
}

// keys returns the gesture as the keys of a recipe that revises a course.
func (g gesture) keys(c *site.Course) (r course.Recipe) {
	plot := c.Site
	hole := slices.IndexFunc(c.Holes, func(h site.Hole) bool { return site.HoleID(h.Number) == g.ID }) + 1
	switch v := &r.Revise; {
	case g.Verb == shiftVerb:
		v.Shifts = []course.ShiftRecipe{{ID: g.ID, By: []float64{written(plot, g.By.X), written(plot, -g.By.Z)}, Turn: g.Turn}}
	case g.Verb == removeVerb && hole > 0:
		v.Drop = []int{hole}
	case g.Verb == removeVerb:
		v.Remove = []string{g.ID}
	case g.Verb == swapVerb:
		v.Swap = [][]int{{hole, g.Number}}
	case g.Verb == easierVerb:
		v.Easier = []int{hole}
	case g.Verb == harderVerb:
		v.Harder = []int{hole}
	case g.Verb == placeVerb && g.Kind != site.PondKind:
		r.Places = []course.PlaceRecipe{{Kind: g.Kind, At: designers(plot, g.At), Heading: g.Turn}}
		if m, placed := c.Ledger.Model(g.Kind); placed { // the course has its file
			r.Places[0].Kind, r.Places[0].Model, r.Places[0].Height = "", path.Join(baseFolder, m.File), frame.Metre.Convert(modelHeight(c, m), plot.Frame().Unit)
		}
	case g.Verb == drawVerb:
		line := lists.Map(g.Line, func(p geom.Vec2) []float64 { return designers(plot, p) })
		v.Add, r.Holes.Slots = []int{g.Number}, []course.SlotRecipe{{Hole: g.Number, Line: line}}
	}
	return r
}

// extend adds the rest of the gesture to a recipe that has been read. In a file, a list of ponds or pins would
// replace the one that is inherited.
func (g gesture) extend(r *course.Recipe, plot site.Plot) {
	switch {
	case g.Verb == placeVerb && g.Kind == site.PondKind:
		r.Ponds = append(r.Ponds, course.PondRecipe{Centre: designers(plot, g.At), Radius: written(plot, g.Radius)})
	case g.Verb == drawVerb:
		tee, cup := designers(plot, g.Line[0]), designers(plot, g.Line[len(g.Line)-1])
		heading := site.Round(math.Atan2(cup[0]-tee[0], cup[1]-tee[1]) * 180 / math.Pi)
		r.Pins = append(r.Pins, course.PinRecipe{Hole: g.Number, Tee: tee, Heading: heading})
	}
	g.settings.apply(r)
}

// A base is a course in memory that gestures revise.
type base struct {
	*course.Course
	model *site.Course
	held  *coursefile.Held
}

const baseFolder, gestureFile = "course", "edit.toml"

func newBase(c *course.Course) (base, error) {
	model, err := site.Of(c)
	if err != nil {
		return base{}, err
	}
	return base{c, model, coursefile.Hold(fstest.MapFS{}, baseFolder, model)}, nil
}

// recipe writes a gesture as a recipe file, and reads that as generate would. Nothing on disk is in its reach.
func (b base) recipe(g gesture, letter string) (course.Recipe, error) {
	keys := g.keys(b.model)
	keys.Seed, keys.Revise.From, keys.Revise.Letter = b.Seed, baseFolder, letter
	text, err := toml.Marshal(keys)
	if err != nil {
		return course.Recipe{}, err
	}
	recipe, err := course.ReadRecipeFS(b.held.Over(fstest.MapFS{gestureFile: {Data: text}}), gestureFile)
	g.extend(&recipe, b.model.Site)
	return recipe, err
}

// revise returns the course that a gesture makes of the base.
func (b base) revise(ctx context.Context, g gesture, letter string, options course.Options) (*course.Course, error) {
	recipe, err := b.recipe(g, letter)
	if err != nil {
		return nil, err
	}
	return course.Generate(ctx, recipe, options)
}

// reason returns an error's words without the places in a recipe that the user never saw, or advice on its keys.
func reason(err error) string {
	if cause, ok := refusal.Cause(err); ok {
		return cause
	}
	text := inputerr.Reword(err, func(e *inputerr.KeyError) { *e = inputerr.KeyError{Err: e.Err} }).Error()
	return strings.TrimSpace(text)
}
