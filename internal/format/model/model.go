// Package model reads an artist's glTF file as an ordinary mesh, with its materials, lights and levels of detail.
package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
)

// The limits of a model.
const (
	// MaxBytes is for the file and its side files together.
	MaxBytes       = 256 << 20
	maxTriangles   = 2_000_000
	maxPrimitives  = 20_000
	maxWarnings    = 40
	farthestVertex = 1e7 // m
)

// OffItsFoot is the warning of a model that had to be moved to stand on its origin.
const OffItsFoot = "its origin is not at its foot, so it is stood on its base"

var errTooLarge = fmt.Errorf("it is past the limit of %d triangles in %d parts; simplify it", maxTriangles, maxPrimitives)

// A Model is someone else's file, made into one mesh in metres, with its foot at the origin and facing along Z.
// Nothing changes it once it is read, so scenes may share it.
type Model struct {
	Mesh *mesh.Mesh
	// Height is from its foot to its top.
	Height float64
	// Min and Max are the corners of the box round its finest level. Roots may reach below 0.
	Min, Max geom.Vec3
	// Radius is how far it reaches from its foot, in plan.
	Radius float64
	// Triangles counts those of its finest level.
	Triangles int
	// Warnings say what was changed or left behind.
	Warnings []string
	// Files holds the file and each side file that it names, by their slashed paths from its folder.
	Files map[string][]byte
}

// A reader makes a model from its source.
type reader struct {
	*source
	name     string
	warnings []string

	places     map[int]placement // by node
	order      []int             // the nodes of the scene, each before its children
	materials  map[int]*material
	files      map[int]*mesh.ImageFile // by image; nil for one that is missing
	textures   map[int]*mesh.AuthoredTexture
	painted    map[paintKey]*mesh.Texture
	size       int // triangles, or a third of the vertices, so far
	primitives int
	imageBytes int
	pixels     int // decoded so far
}

// Open reads a model on disk. Its side files must lie in its own folder or below, and no link may lead out of that.
// The path itself is the user's choice, and may be a link.
func Open(name, path string) (*Model, error) {
	return inFolder(path, func(fsys fs.FS, file string) (*Model, error) { return Read(name, fsys, file) })
}

// inFolder reads a file through its folder, which nothing can lead out of.
func inFolder[T any](path string, read func(fsys fs.FS, file string) (*T, error)) (*T, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, cause(err)
	}
	root, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return nil, cause(err)
	}
	defer root.Close()
	return read(root.FS(), filepath.Base(target))
}

// Read reads a .gltf or GLB file, with side files from its own folder and below, and gives its mesh a name. An error
// says why it can't be used. Neither errors nor warnings name the file itself.
func Read(name string, fsys fs.FS, file string) (*Model, error) {
	s, err := readSource(fsys, file)
	if err == nil {
		err = s.checkExtensions()
	}
	if err != nil {
		return nil, err
	}
	r := &reader{
		source: s, name: name, places: map[int]placement{}, materials: map[int]*material{}, files: map[int]*mesh.ImageFile{},
		textures: map[int]*mesh.AuthoredTexture{}, painted: map[paintKey]*mesh.Texture{},
	}
	if err := r.readScene(); err != nil {
		return nil, err
	}
	m := &Model{Files: s.folder.files}
	if m.Mesh, err = r.readLevels(); err != nil {
		return nil, err
	}
	if m.Mesh.Lights, err = r.readLights(); err != nil {
		return nil, err
	}
	if err := r.stand(m); err != nil {
		return nil, err
	}
	for _, uri := range s.folder.strays {
		r.warn("it refers to %.120q, which is outside its own folder, so the file of that name beside it is used", uri)
	}
	m.Warnings = r.warnings
	return m, nil
}

func (r *reader) warn(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	switch {
	case len(r.warnings) > maxWarnings || slices.Contains(r.warnings, message):
	case len(r.warnings) == maxWarnings:
		r.warnings = append(r.warnings, "it has more warnings than are listed")
	default:
		r.warnings = append(r.warnings, message)
	}
}

// stand measures a model. Its origin is taken for its foot, unless that would leave it in
// the air, mostly underground, or off to one side.
func (r *reader) stand(m *Model) error {
	const roots, gap, flat, glass = 0.25, 0.01, 1e-3, 0.08 // shares of its size
	least, most := bounds(m.Mesh)
	size := most.Sub(least)
	if !(size.Y > flat*size.Len()) {
		return errors.New("it has no height to scale by; stand it upright, with +Y up")
	}
	var foot geom.Vec3
	if least.Y < -roots*size.Y || least.Y > gap*size.Y {
		foot.Y = least.Y
	}
	if plan := geom.Bounds(least.Plan(), most.Plan()); !plan.Grow(gap * size.Y).Contains(geom.Vec2{}) {
		foot = plan.Centre().At(foot.Y)
	}
	if foot != (geom.Vec3{}) {
		r.warn(OffItsFoot)
		shift(slices.Concat(m.Mesh.Levels()...), foot.Scale(-1))
	}
	m.Min, m.Max, m.Height = least.Sub(foot), most.Sub(foot), most.Y-foot.Y
	for i := range m.Mesh.Lights {
		l := &m.Mesh.Lights[i]
		l.Position, l.Radius = l.Position.Sub(foot), glass*m.Height
	}
	m.Triangles = measure.Count(m.Mesh.Parts)
	for _, part := range m.Mesh.Parts {
		for _, p := range part.Positions {
			m.Radius = max(m.Radius, mesh.Widen(p).Plan().Len())
		}
	}
	return nil
}

// bounds returns the corners of the box round a mesh that has triangles.
func bounds(m *mesh.Mesh) (least, most geom.Vec3) {
	var corners [][3]float32
	for _, part := range m.Parts {
		low, high := spec.Bounds(part.Positions)
		corners = append(corners, low, high)
	}
	low, high := spec.Bounds(corners)
	return mesh.Widen(low), mesh.Widen(high)
}

func shift(parts []*mesh.Part, by geom.Vec3) {
	for _, part := range parts {
		for i, p := range part.Positions {
			part.Positions[i] = mesh.Narrow(mesh.Widen(p).Add(by))
		}
	}
}
