package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"image"
	"image/png"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/life"
	"github.com/puttscape/puttscape/packing"
	"github.com/puttscape/puttscape/samples"
	"github.com/puttscape/puttscape/terrain"
)

var everyVariant = flag.Bool("every-variant", false, "let every wrong argument of a costly public function run, not a seeded few")

// publicCalls returns each public function and method by its name in api/library.txt, with sound
// arguments. The methods of a type come from one value of it. An argument that is left out is the
// value here of its type.
func publicCalls(t *testing.T) (calls map[string][]any, values []any) {
	var frames []course.GrowthFrame
	recipe := course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}, Count: 1}, Terrain: course.TerrainRecipe{Landform: "rolling"}}
	c := must(course.Generate(t.Context(), recipe, course.Options{Growth: func(f []course.GrowthFrame) { frames = f[:1] }}))
	must(c.Save(t.Context(), "saved"))
	c.Plants = c.Plants[:3] // they take most of the time to draw
	const glider = "x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!"
	var picture bytes.Buffer
	for _, err := range []error{
		png.Encode(&picture, image.NewGray16(image.Rect(0, 0, 4, 4))),
		os.WriteFile("glider.rle", []byte(glider), 0o666), os.WriteFile("holes.golf", samples.Course(), 0o666),
		os.WriteFile("shots.toml", []byte("[[shot]]\nto = 0.1"), 0o666),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	area, lane := geom.Rect{Max: geom.Vec2{X: 12, Z: 12}}, geom.Rect{Min: geom.Vec2{X: 4, Z: 4}, Max: geom.Vec2{X: 5, Z: 8}}
	landform := terrain.Landform{Relief: 2, FeatureSize: 20, Roughness: 0.4, Ridges: 0.2, Dunes: 0.2, Terraces: 0.2}
	field := must(terrain.Sample(t.Context(), landform.Source(1), area, 0.5))
	tolerance := func(geom.Vec2) float64 { return 0.1 }
	h := holetest.Block(holetest.Grid(1, nil, "T.C"), geom.Rect{Min: geom.Vec2{X: 1.4, Z: 0.4}, Max: geom.Vec2{X: 1.6, Z: 0.6}}.Polygon())
	piece := packing.Piece{Outline: []geom.Polygon{lane.Polygon()}, Entry: geom.Vec2{X: 4.5, Z: 4.4}, Exit: geom.Vec2{X: 4.5, Z: 7.6}}
	pattern := must(life.Parse("glider", []byte(glider)))
	site := &camera.Site{Lines: [][]geom.Vec3{{{}, {X: 4}}}, Obstacles: []camera.Obstacle{{Top: []geom.Vec3{{Y: 2, Z: 3}}, Radius: 1}}, Landmarks: []geom.Vec3{{Z: 5}}}
	line := []geom.Vec2{{X: 1, Z: 1}, {X: 10, Z: 2}}
	brook := must(field.Profile(must(terrain.NewStream(line, terrain.StreamShape{Width: 1})), terrain.StreamProfile{}))
	values = []any{
		2, uint64(1), 0.5, true, "out", []byte("[1, 2]"), tolerance, func(int) {}, func(string) {}, new(bytes.Buffer), os.DirFS("."),
		geom.Vec2{X: 1, Z: 2}, geom.Vec3{X: 1, Y: 2, Z: 3}, []geom.Vec2{{X: 1}}, []geom.Vec3{{X: 1}}, geom.Motion{Turn: 1},
		geom.Segment{B: geom.Vec2{X: 1}}, area, lane.Polygon(), []geom.Polygon{lane.Polygon()},
		h, h.Tiles[0], holetest.Sails().Objects[0], hole.File{Holes: []hole.Hole{h, holetest.Bar(), holetest.Jump(), holetest.Pipe()}}, hole.Fault{Line: 1}, hole.Faults{{Line: 1}},
		pattern, must(pattern.World()), life.NewPlane(life.Rule{}), &life.History{}, life.Rule{}, life.Fate{Period: 2}, life.Wrap,
		[]packing.Piece{piece, piece}, packing.Options{Boundary: area.Grow(4).Polygon()}, &packing.FitError{},
		field, landform, must(field.Mesh(t.Context(), tolerance)), must(terrain.DecodeHeightmap(picture.Bytes())),
		terrain.PondSearch{Count: 1, Area: 9, Within: area.Polygon(), Avoid: []geom.Polygon{{{X: 1}}}},
		terrain.Earthworks{
			Slope: 0.3, Within: []geom.Polygon{area.Polygon()}, KeepClear: []geom.Polygon{lane.Polygon().Moved(geom.Motion{Shift: geom.Vec2{X: -3}})},
			Pads:  []terrain.Pad{{Outline: lane.Polygon(), Margin: 0.1, Solid: true}},
			Ponds: []terrain.Pond{{Shore: lane.Grow(0.5).Polygon().Moved(geom.Motion{Shift: geom.Vec2{X: 5}})}},
		},
		brook, terrain.StreamShape{Width: 1, Meander: 0.3}, terrain.StreamProfile{Inlet: new(1.0), Outlet: new(-1.0), Waterfall: 0.5},
		terrain.StreamSearch{Count: 1, Length: 8, Within: area.Polygon(), Avoid: []geom.Polygon{lane.Polygon()}, Clearance: 1, PondRadius: 1, Sea: new(-1.0)},
		terrain.Waterworks{Streams: []terrain.Stream{brook}, Within: []geom.Polygon{area.Polygon()}, Pads: []terrain.Pad{{Outline: lane.Polygon()}}, Sea: new(-1.0)},
		terrain.Formation{Form: "canyon", Site: area.Polygon(), Relief: 4},
		site, camera.Options{}, c.Flight, c.Flight.Shots[0],
		c, c.Holes[0], recipe, course.Options{}, frames,
		export.FilmOptions{To: 0.01, Width: 16, Height: 16}, export.FolderOptions{}, export.EngineOptions{Engine: "web", Detail: "low"},
		export.PictureOptions{Width: 16, Height: 16, Draft: true},
	}
	return map[string][]any{
		"camera.Plan":                {camera.Plan},
		"camera.Revise":              {camera.Revise, camera.Base{Flight: must(camera.Plan(t.Context(), site, camera.Options{Directed: true})), Site: site, Holes: []int{0}}},
		"course.Generate":            {course.Generate},
		"course.Load":                {course.Load, "saved"},
		"course.LoadFS":              {course.LoadFS, "saved"},
		"course.ReadRecipe":          {course.ReadRecipe, "saved/recipe.toml"},
		"course.ReadRecipeFS":        {course.ReadRecipeFS, "saved/recipe.toml"},
		"course.ReadRevision":        {course.ReadRevision, "saved/recipe.toml"},
		"course.Revision":            {course.Revision, "saved"},
		"course/hole.Parse":          {hole.Parse, []byte("tile 1 4 0 0 2 1 0 2 1 0 0 0 0 0 0 0 0 0\ntee 1 0.5 0 1.6\ncup 1 0.5 0 0.4")},
		"course/hole.ReadFile":       {hole.ReadFile, "holes.golf"},
		"course/hole.Write":          {hole.Write},
		"export.CheckShots":          {export.CheckShots, "shots.toml"},
		"export.TrailerShots":        {export.TrailerShots, export.FilmOptions{Trailer: 2}},
		"export.Film":                {export.Film, "film.gif"},
		"export.Folder":              {export.Folder},
		"export.ForEngine":           {export.ForEngine, "engine"},
		"export.GLB":                 {export.GLB},
		"export.Growth":              {export.Growth},
		"export.Picture":             {export.Picture},
		"export.PictureWithPasses":   {export.PictureWithPasses},
		"export.Plan":                {export.Plan},
		"export.Scorecard":           {export.Scorecard},
		"geom.Bounds":                {geom.Bounds},
		"geom.Plan":                  {geom.Plan},
		"life.Advance":               {life.Advance},
		"life.NewGrid":               {life.NewGrid},
		"life.NewPlane":              {life.NewPlane},
		"life.Parse":                 {life.Parse, []byte(glider)},
		"life.ParseRule":             {life.ParseRule, "B3/S23"},
		"life.ReadFile":              {life.ReadFile, "glider.rle"},
		"life.WriteCells":            {life.WriteCells},
		"life.WriteRLE":              {life.WriteRLE},
		"packing.Pack":               {packing.Pack},
		"samples.Course":             {samples.Course},
		"samples.FS":                 {samples.FS},
		"terrain.DecodeHeightmap":    {terrain.DecodeHeightmap, picture.Bytes()},
		"terrain.DecodeRawHeightmap": {terrain.DecodeRawHeightmap, make([]byte, 32)},
		"terrain.NewStream":          {terrain.NewStream, line},
		"terrain.Sample":             {terrain.Sample},
	}, values
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// addMethods adds a call for each method of a value of a public type.
func addMethods(calls map[string][]any, value any) {
	v := reflect.ValueOf(value)
	named := reflect.Indirect(v).Type()
	pkg, ours := strings.CutPrefix(named.PkgPath(), module)
	for _, receiver := range []reflect.Value{v, copyOf(v).Addr()} {
		for m := range receiver.Type().Methods() {
			if name := pkg + "." + named.Name() + "." + m.Name; ours && calls[name] == nil {
				calls[name] = []any{m.Func.Interface(), receiver.Interface()}
			}
		}
	}
}

// TestNoPublicFunctionPanics calls each with sound arguments, and then with each variant of each
// argument. As in the standard library, a nil context and a method of a nil pointer are left out.
func TestNoPublicFunctionPanics(t *testing.T) {
	record := string(must(os.ReadFile(filepath.Join(moduleRoot, "api", "library.txt"))))
	t.Chdir(t.TempDir())
	calls, values := publicCalls(t)
	for _, value := range values {
		addMethods(calls, value)
	}
	for _, m := range regexp.MustCompile(`(?m)^(\S+): (?:func|type (\w+) (?:pointer )?method) (\w+)`).FindAllStringSubmatch(record, -1) {
		name := strings.Replace(m[1]+"."+m[2]+"."+m[3], "..", ".", 1)
		// Only the types that implement an interface have code to call.
		if calls[name] == nil && !strings.Contains(record, m[1]+": type "+m[2]+" sealed interface") {
			t.Errorf("%s is not called: add it, or a value of its type, to publicCalls", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		t.Run(name, func(t *testing.T) {
			f := reflect.ValueOf(calls[name][0])
			tryVariants(t, f, strings.Count(name, ".") == 2, argumentsFor(t, f.Type(), slices.Concat(calls[name][1:], values)))
		})
	}
}

// argumentsFor picks for each parameter the first value that suits it, but for a context.
func argumentsFor(t *testing.T, f reflect.Type, values []any) []reflect.Value {
	args := make([]reflect.Value, f.NumIn())
	for i := range args {
		args[i] = reflect.New(f.In(i)).Elem()
		switch k := slices.IndexFunc(values, func(v any) bool { return suits(reflect.TypeOf(v), f.In(i)) }); {
		case k >= 0:
			args[i].Set(reflect.ValueOf(values[k]))
		case f.In(i) != reflect.TypeFor[context.Context]():
			t.Fatalf("add a value of the type %v to publicCalls", f.In(i))
		}
	}
	return args
}

func suits(value, parameter reflect.Type) bool {
	return value == parameter || parameter.Kind() == reflect.Interface && value.Implements(parameter)
}

func tryVariants(t *testing.T, f reflect.Value, isMethod bool, args []reflect.Value) {
	type trial struct {
		variant
		argument int
	}
	var trials []trial
	for i, arg := range args {
		variants := variantsOf(arg)
		if i == 0 && isMethod && arg.Kind() == reflect.Pointer {
			variants = variants[1:] // all but nil
		}
		for _, v := range variants {
			trials = append(trials, trial{v, i})
		}
	}
	rng.New(1, t.Name()).Shuffle(len(trials), func(i, k int) { trials[i], trials[k] = trials[k], trials[i] })
	slow := slices.ContainsFunc(args, func(arg reflect.Value) bool { return arg.Type() == reflect.TypeFor[context.Context]() })
	if err := try(t.Context(), t, "sound arguments", f, args); err != nil && slow {
		t.Fatalf("the sound arguments are refused: %v", err)
	}
	// Once a few variants of a costly function have been accepted, the rest get a context that has ended,
	// and so try only what it does before its long work. The deadline just stops work with no end.
	allowance, deadline := 2, time.Second
	if *everyVariant {
		allowance, deadline = len(trials), 30*time.Second
	} else if !slices.ContainsFunc(args, isCostly) {
		allowance = len(trials)
	}
	for _, trial := range trials {
		wrong := slices.Clone(args)
		wrong[trial.argument] = trial.build()
		if allowance <= 0 && !refusedAtOnce(wrong) && slices.ContainsFunc(args, isCourse) {
			continue
		}
		ctx, cancel := context.WithTimeout(t.Context(), deadline)
		if allowance <= 0 {
			cancel()
		}
		if err := try(ctx, t, fmt.Sprintf("argument %d%s", trial.argument, trial.what), f, wrong); err == nil || ctx.Err() != nil {
			allowance--
		}
		cancel()
	}
}

// refusedAtOnce reports whether the arguments hold a course that is not valid.
func refusedAtOnce(args []reflect.Value) bool {
	return slices.ContainsFunc(args, func(arg reflect.Value) bool {
		c, ok := arg.Interface().(*course.Course)
		return ok && c.Validate() != nil
	})
}

func isCourse(arg reflect.Value) bool { return arg.Type() == reflect.TypeFor[*course.Course]() }

func isCostly(arg reflect.Value) bool {
	switch arg.Interface().(type) {
	case *course.Course, course.Recipe, packing.Options, camera.Options:
		return true
	}
	return false
}

// try calls a function, and uses what it returns if that is lazy. It returns the function's error.
func try(ctx context.Context, t *testing.T, what string, f reflect.Value, args []reflect.Value) (err error) {
	if *everyVariant {
		t.Log(what) // a panic on another goroutine can't be recovered
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s: %v\n%s", what, cause, debug.Stack())
		}
	}()
	args = slices.Clone(args)
	for i, arg := range args {
		if f.Type().In(i) == reflect.TypeFor[context.Context]() {
			args[i] = reflect.ValueOf(ctx)
		} else if field, ok := arg.Interface().(*terrain.Field); ok && field != nil {
			own := *field // some methods change the heights
			own.Heights = slices.Clone(own.Heights)
			args[i] = reflect.ValueOf(&own)
		}
	}
	call := f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	for _, result := range slices.Backward(call(args)) {
		switch r := result.Interface().(type) {
		case error:
			err, _ = r, r.Error()
		case terrain.Source:
			if err == nil {
				r.Eval2(1, 2)
			}
		case iter.Seq[image.Point]:
			_ = slices.Collect(r)
		}
	}
	return err
}
