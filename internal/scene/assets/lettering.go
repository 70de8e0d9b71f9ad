package assets

import (
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A notice is what is written on one kind of thing.
type notice struct {
	material string  // the name of its letters'
	what     string  // in a message
	letters  string  // every one that it may need
	pixels   int     // in the height of a letter
	aspect   float64 // the width of the face that suits it best, over its height
	least    float64 // m, the height of a face of that shape on which it can be read
	lowest   float64 // m over the foot
	shine    float64 // after dark
}

// A line is some text, and the share of a face's height that it takes.
type line struct {
	text  string
	share float64
}

type faceKey struct {
	mesh     *mesh.Mesh
	material string
}

type stencilKey struct {
	material string
	ink      theme.Colour
}

func (f *fitter) letterSign(c choice, node *mesh.Node, h site.Hole) {
	nameOf := func(h site.Hole) string { return typeface.Legible(h.Name, "Hole "+strconv.Itoa(h.Number)) }
	var letters strings.Builder
	for _, other := range f.scene.Course.Holes {
		letters.WriteString(nameOf(other))
	}
	n := notice{material: "sign_letters", what: "the hole's number", letters: letters.String() + "Par 0123456789", pixels: 64, aspect: 1.5, least: 0.07, lowest: 0.2}
	number, par := strconv.Itoa(h.Number), "Par "+strconv.Itoa(h.Par)
	f.letter(c, node, n, func(size geom.Vec2) []line {
		const roomy, wide = 0.2, 2.5 // m; a ratio
		switch {
		case size.Z >= roomy:
			return []line{{number, 0.45}, {nameOf(h), 0.35}, {par, 0.2}}
		case size.X >= wide*size.Z:
			return []line{{number + " " + nameOf(h), 1}}
		}
		return []line{{number, 1}}
	})
}

func (f *fitter) letterFlag(c choice, node *mesh.Node, number string) {
	n := notice{material: "flag_letters", what: "the hole's number", letters: "0123456789", pixels: 64, aspect: 1, least: 0.07, lowest: 0.2}
	f.letter(c, node, n, func(geom.Vec2) []line { return []line{{number, 1}} })
}

func (f *fitter) letterGate(c choice, node *mesh.Node) {
	name := typeface.Legible(f.scene.Course.Name, "Minigolf")
	n := notice{material: "gate_letters", what: "the course's name", letters: name, pixels: 128, aspect: 6, least: 0.15, lowest: dimension.Headroom, shine: 1.5}
	f.letter(c, node, n, func(geom.Vec2) []line { return []line{{name, 1}} })
}

// letter gives a node a child with writing on the front and the back of its model, wherever that is flat. layout is
// told the size of a face in metres.
func (f *fitter) letter(c choice, node *mesh.Node, n notice, layout func(size geom.Vec2) []line) {
	const proud, filled = 0.003, 0.88 // m; a share of the face
	if c.NoLettering {
		return
	}
	scale, key := node.Scale.Y, faceKey{c.Mesh, n.material}
	if _, known := f.faces[key]; !known {
		f.faces[key] = facesOf(c.Mesh, scale, n)
	}
	if len(f.faces[key]) == 0 {
		f.warn("%s has no upright, flat face towards Z that is large enough for %s; give one a material called %s", c.Path, n.what, labelMaterial)
		return
	}
	var text mesh.Builder
	for _, face := range f.faces[key] {
		letters, size := f.stencil(n, face), face.area.Size().Scale(filled)
		pen, top := text.With(letters.Material).Placed(geom.Vec3{}, face.heading), face.area.Centre().Z+size.Z/2
		for _, l := range layout(size.Scale(scale)) {
			height := l.share * size.Z
			letters.Write(pen, l.text, geom.Vec3{X: face.area.Centre().X, Y: top - height/2, Z: face.depth + proud/scale}, size.X, height)
			top -= height
		}
	}
	node.Children = kit.NodeOf(node.Name+"_text", &text)
}

// stencil returns letters that stand out from a face.
func (f *fitter) stencil(n notice, on face) *kit.Lettering {
	const pale, soot, chalk = 0.22, 0x201a16, 0xfff6e0 // a luminance; two colours
	key := stencilKey{n.material, chalk}
	if on.luminance > pale {
		key.ink = soot
	}
	if f.stencils[key] == nil {
		f.stencils[key] = kit.Stencil(n.material, n.letters, n.pixels, key.ink)
		m := f.stencils[key].Material.Material
		m.NightGlow, m.Roughness = texture.Linear(theme.Colour(chalk)).Scale(n.shine), 1
		if n.shine == 0 {
			// Small letters are blended, since a cut-out breaks up strokes that are thinner than a pixel.
			m.Cutoff, m.Blend = 0, true
		}
	}
	return f.stencils[key]
}
