package main

import (
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/preset"
)

func exportCommand() command {
	return command{
		name: "export", args: "DIR", summary: "Write a saved course ready for an engine, Blender or a builder",
		about: "Writes the course in DIR for one tool: the scene with colliders and markers, a heightmap with masks,\n" +
			"a list of plants, and a README.md with the steps and the numbers to type in. Files that you have\n" +
			"changed, such as repainted textures, are left alone. For cad it writes a builder's files: a DXF, a PDF\n" +
			"set of drawings, points for setting out, a bill of quantities and the ground as a GeoTIFF.",
		examples: []example{
			{"export out --for godot -o game/course", "The whole course, with colliders"},
			{"export out --for cad -o builder", "Drawings, setting-out points and quantities"},
			{"export out --for blender --gltf -o paint", "With textures as files to repaint"},
			{"export out --for blender --hour 22 -o night", "By night, with the lights of its lamps"},
			{"export out --for unity --asset oak=my-oak.glb -o unity", "With an oak of your own"},
			{"export out --for unreal --without terrain --markers -o ue", "For a Landscape and your own foliage"},
			{"export out --for web --hole 7 --detail low -o seven", "One hole, small"},
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "for", Usage: "write for `TOOL`: " + strings.Join(preset.Targets(), ", ")},
			&cli.StringFlag{Name: "detail", Usage: "spend triangles and pixels at `LEVEL`: low, medium or high", Value: "medium"},
			&cli.IntFlag{Name: "hole", Usage: "write hole `N` alone, on a patch of its land"},
			&cli.StringSliceFlag{Name: "without", Usage: "leave out `GROUPS`, from " + strings.Join(preset.Groups(), ", ")},
			&cli.BoolFlag{Name: "gltf", Usage: "write course.gltf with loose textures, not course.glb"},
			assetFlag(), hourFlag(),
			shotsFlag("add the shots of `FILE.toml` as clips, each with its own camera"),
			&cli.BoolFlag{Name: "markers", Usage: "write plants as empty nodes"},
			outputFlag("write the files to `DIR`", ""),
		},
		choices: map[string][]string{"for": preset.Targets(), "detail": preset.Details(), "without": preset.Groups()},
		run:     runExport,
	}
}

// An exportResult is the result of export.
type exportResult struct {
	Folder    string   `json:"folder"`
	Engine    string   `json:"engine"`
	Files     []string `json:"files"`
	Triangles int      `json:"triangles"`
}

func runExport(c *call) error {
	dir, err := c.oneArg("a course folder")
	if err != nil {
		return err
	}
	options, err := c.engineOptions()
	if err != nil {
		return err
	}
	out := c.String("output")
	if out == "" {
		return usagef("give the folder to write with -o, as in -o %s", options.Engine)
	} else if extension := strings.ToLower(filepath.Ext(out)); extension == ".glb" || extension == ".gltf" {
		return usagef("-o: export writes a folder, not one file such as %q", out)
	}
	saved, err := course.Load(dir)
	if err != nil {
		return err
	}
	result, err := export.ForEngine(c.ctx, saved, out, options)
	if err != nil {
		return err
	}
	return c.result(exportResult{out, options.Engine, result.Files, result.Triangles}, func() {
		if options.Engine == preset.CAD {
			c.printf("Wrote to %s: %s\n", oneLine(out), strings.Join(lists.Map(result.Files, filepath.Base), ", "))
			return
		}
		c.printf("Wrote %d files for %s to %s, with %d triangles. The steps are in its README.md.\n", len(result.Files), options.Engine, oneLine(out), result.Triangles)
	})
}

func (c *call) engineOptions() (o export.EngineOptions, err error) {
	o = export.EngineOptions{Hole: c.Int("hole"), Loose: c.Bool("gltf"), Markers: c.Bool("markers"), Progress: c.progress, Warn: c.warn}
	if !c.IsSet("for") {
		return o, usagef("give the tool with --for: %s", strings.Join(preset.Targets(), ", "))
	} else if c.IsSet("hole") && o.Hole < 1 {
		return o, usagef("--hole: holes are numbered from 1, so there is no hole %d", o.Hole)
	}
	if o.Engine, err = c.choice("for", preset.Targets()...); err != nil {
		return o, err
	}
	for _, name := range []string{"detail", "hole", "without", "gltf", "asset", "hour", "shots", "markers"} {
		if o.Engine == preset.CAD && c.IsSet(name) {
			return o, usagef("%s shapes a scene, and --for cad writes none", dashed(name))
		}
	}
	if o.Detail, err = c.choice("detail", preset.Details()...); err != nil {
		return o, err
	}
	for _, given := range c.StringSlice("without") {
		group, err := oneOf("--without", strings.TrimSpace(given), preset.Groups())
		if err != nil {
			return o, err
		}
		o.Without = append(o.Without, group)
	}
	if o.Hour, err = c.hour(); err != nil {
		return o, err
	}
	if o.Shots, err = c.shots(); err != nil {
		return o, err
	}
	o.Assets, err = c.assets()
	return o, err
}
