package preset

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
)

// writeScene fits the scene to the engine, and writes it with its colliders.
func (j *job) writeScene(ctx context.Context) error {
	j.markPlants()
	j.markHoles()
	if !j.keeps("camera") && j.Shots == nil || !j.keeps("holes") {
		j.set.WithoutBalls()
	}
	j.set.Roots = slices.DeleteFunc(j.set.Roots, func(root *mesh.Node) bool { return !j.keeps(root.Name) })
	j.fitMaterials()
	j.count()
	for n := range mesh.All(j.set.Roots) {
		j.facts.Moves = j.facts.Moves || n.Track != nil && !n.Track.Once
	}
	if j.keeps("colliders") {
		if err := j.addColliders(ctx); err != nil {
			return err
		}
	}
	c := j.set.Course
	options := gltf.Options{
		Extras: map[string]any{"name": c.Name, "theme": c.ThemeName}, SunIntensity: j.engine.sun, NoSun: !j.keeps("sun"),
		Compact: j.engine.compact, Warn: j.Warn,
	}
	if j.detail == scene.Medium && !j.set.HasModels() {
		options.MaxBytes = scene.MaxBytes(len(c.Holes), j.engine.compact)
	}
	if j.keeps("camera") && c.Flight != nil {
		options.Flight, j.facts.Seconds = c.Flight, c.Flight.Duration()
		for _, shot := range c.Flight.Shots {
			if shot.Name() == site.HoleID(j.Hole) {
				options.Shot, j.facts.Seconds, j.facts.SceneTime = shot.Name(), shot.End-shot.Start, edit.Rounded(shot.Start)
			}
		}
	}
	options.Clips = j.clips()
	if !j.Loose {
		j.facts.Scene = "course.glb"
		return j.writeGLB(ctx, j.facts.Scene, j.set.Scene, options)
	}
	files, err := gltf.EncodeLoose(ctx, "course", j.set.Scene, options)
	maps.Copy(j.files, files)
	j.facts.Scene = "course.gltf"
	return err
}

func (j *job) writeGLB(ctx context.Context, name string, s *mesh.Scene, options gltf.Options) error {
	var file bytes.Buffer
	err := gltf.Encode(ctx, &file, s, options)
	j.files[name] = file.Bytes()
	return err
}

// count notes the triangles that are drawn, and warns of a scene that will be slow to import.
func (j *job) count() {
	const manyNodes = 10_000
	j.facts.Triangles = mesh.Triangles(j.set.Roots)
	nodes := len(slices.Collect(mesh.All(j.set.Roots)))
	if nodes > manyNodes && !j.engine.compact {
		j.Warn(fmt.Sprintf("the scene has %d nodes, so it will be slow to import; you could leave out the plants, and place them from %s", nodes, j.engine.plantList))
	}
}

// named returns the scene's nodes by name.
func (j *job) named() map[string]*mesh.Node {
	nodes := map[string]*mesh.Node{}
	for n := range mesh.All(j.set.Roots) {
		nodes[n.Name] = n
	}
	return nodes
}
