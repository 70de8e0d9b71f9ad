package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/format/preset"
	"github.com/puttscape/puttscape/internal/site"
)

// EngineOptions say what ForEngine writes. Only Engine is needed.
type EngineOptions struct {
	Engine string // "blender", "godot", "unity", "unreal" or "web"; or "cad", which takes none of the other settings
	Detail string // "low", "medium" or "high"; "" is medium
	// Hole, if not 0, is the number of the one hole to write, on a patch of its land.
	Hole int
	// Without lists what to leave out: "terrain", "holes", "walkways", "structures", "water", "plants",
	// "props", "landmarks", "sun", "camera", "colliders" or "heightmap".
	Without []string
	// Loose writes course.gltf with its textures as files, in place of course.glb.
	Loose bool
	// Markers writes each plant that has no asset as an empty node.
	Markers bool
	// Assets gives the path of a GLB or .gltf file to stand for a kind of thing: a species, a layer such as "trees", a kind
	// of prop, obstacle or landmark, or "flag", "fence", "kiosk", "gate" or "bollard". It is scaled to the height of each.
	Assets map[string]string
	// Hour is the time of day by the sun, up to 24 for midnight. After dark the file has the lamps' lights.
	// Zero keeps the theme's own light.
	Hour float64
	// Shots, if set, is the path of a shots file. Each of its shots is then a clip, with a camera of its own.
	Shots string
	// Progress, if set, is told the name of each stage as it starts, and the share of the work that is done.
	Progress func(stage string, done float64)
	// Warn, if set, is told of what was left alone or left behind.
	Warn func(message string)
}

// An EngineResult says what ForEngine wrote.
type EngineResult struct {
	Files     []string // their paths, in order
	Triangles int      // that the scene draws, counting a shared mesh each time
}

// ForEngine writes a folder that is ready for an engine or a modelling tool: the scene with colliders and
// markers, a heightmap with masks, a list of plants, and a README.md of the steps to take.
//
// For "cad" it writes a builder's files instead, in the designer's coordinates and units: course.dxf,
// drawings.pdf, setting-out.csv, quantities.csv and the finished ground as ground.tif.
//
// If it fails or ctx ends, an earlier export in dir is left whole. Files that someone else has made or
// changed are left alone, so a repainted texture outlasts the next export.
func ForEngine(ctx context.Context, c *course.Course, dir string, options EngineOptions) (EngineResult, error) {
	// Replacing the folder's files would remove a saved course, as being left over from before.
	if _, err := os.Lstat(filepath.Join(dir, folder.Index)); err == nil {
		return EngineResult{}, fmt.Errorf("%s: it holds a saved course; export to a folder of its own, such as %s", dir, filepath.Join(dir, options.Engine))
	}
	if err := cmp.Or(checkHour(options.Hour), options.checkForCAD(), folder.Check(dir)); err != nil {
		return EngineResult{}, err
	}
	if _, err := c.Files(); err != nil { // it checks the course, which the rest takes on trust
		return EngineResult{}, err
	}
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	model, err := site.Of(c)
	if err != nil {
		return EngineResult{}, err
	}
	wanted := options.preset()
	if options.Shots != "" {
		if wanted.Shots, err = placeShots(ctx, c, options.Shots, options.Assets, options.Warn); err != nil {
			return EngineResult{}, err
		}
	}
	out, err := preset.Make(ctx, atHour(model, options.Hour), wanted)
	if err != nil {
		return EngineResult{}, err
	}
	kept, err := folder.KeepEdits(dir, out.Files)
	if err != nil {
		return EngineResult{}, err
	}
	written, err := folder.Replace(ctx, dir, out.Files)
	if err != nil {
		return EngineResult{}, err
	}
	for _, name := range kept {
		options.Warn(filepath.Join(dir, name) + " is yours or was edited, so it is kept; delete it and export again to get ours")
	}
	for _, warning := range written.Warnings {
		options.Warn(warning)
	}
	result := EngineResult{Triangles: out.Triangles}
	for _, name := range slices.Sorted(maps.Values(written.Names)) {
		result.Files = append(result.Files, filepath.Join(dir, name))
	}
	return result, nil
}

// checkForCAD refuses the settings of a scene where there is none to write.
func (o EngineOptions) checkForCAD() error {
	forScene := cmp.Or(o.Detail, "medium") != "medium" || o.Hole != 0 || len(o.Without) > 0 || o.Loose || o.Markers || len(o.Assets) > 0 || o.Hour != 0 || o.Shots != ""
	if o.Engine == preset.CAD && forScene {
		return errors.New("the files for cad are of the whole course and have no scene, so they take no detail, hole, groups, assets, hour or shots")
	}
	return nil
}

func (o EngineOptions) preset() preset.Options {
	return preset.Options{
		Engine: o.Engine, Detail: o.Detail, Hole: o.Hole, Without: o.Without, Loose: o.Loose, Markers: o.Markers,
		Assets: o.Assets, Progress: o.Progress, Warn: o.Warn,
	}
}

// atHour returns a course whose theme is shown at some hour, unless that is 0.
func atHour(c *site.Course, hour float64) *site.Course {
	timed := *c
	timed.Theme = new(*c.Theme)
	timed.Theme.Light.Hour = cmp.Or(hour, c.Theme.Light.Hour)
	return &timed
}
