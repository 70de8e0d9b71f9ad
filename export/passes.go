package export

import (
	"context"
	"errors"
	"hash/fnv"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// Passes say what is at the middle of each pixel of a picture, with no antialiasing and no depth of field.
// They see through the holes of a cut-out, and through what is translucent unless it is water or at least
// half opaque.
type Passes struct {
	// Depth is along the camera's axis, in steps of DepthUnit metres, which is the finest that reaches all
	// of the course that shows. The sky, and scenery too far for the scale, have 65535.
	Depth     *image.Gray16
	DepthUnit float64
	// Normal holds the X, Y and Z of the normal in world space, each from 0 for -1 to 65535 for 1. The sky has a zero vector.
	Normal *image.RGBA64
	// ID has a colour for each node of the course's GLB, which follows from its name. Legend gives the colours
	// of those that show. The sky is "(sky)", in black, and the scenery round the course is "(horizon)".
	ID     *image.RGBA
	Legend map[string]color.RGBA
	// Eye, Target and FieldOfView are the camera's, as a free view takes them.
	Eye, Target geom.Vec3
	FieldOfView float64
}

// The names in a legend that are no node's. A node's name has no brackets.
const skyName, horizonName = "(sky)", "(horizon)"

// PictureWithPasses is Picture, with passes for a compositor that line up with it. A sheet has none.
func PictureWithPasses(ctx context.Context, c *course.Course, options PictureOptions) (*image.RGBA, *Passes, error) {
	if options.View == "holes" {
		return nil, nil, errors.New("a sheet of holes has no passes, since it has many cameras; draw each with the view hole:N")
	}
	s, shot, err := options.prepare(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	picture, err := s.still(ctx, shot, options.Fine)
	if err != nil {
		return nil, nil, err
	}
	passes, err := s.passes(ctx, shot, options.Fine)
	if err != nil {
		return nil, nil, err
	}
	return picture, passes, nil
}

func (s *studio) passes(ctx context.Context, shot render.Shot, fine bool) (*Passes, error) {
	whole := image.Rect(0, 0, shot.Width, shot.Height)
	p := &Passes{
		Depth: image.NewGray16(whole), Normal: image.NewRGBA64(whole), ID: image.NewRGBA(whole),
		Eye: shot.Eye, Target: shot.Target, FieldOfView: shot.FOV,
	}
	colours := idColours(s.roots)
	depths, exported := make([]float32, shot.Width*shot.Height), map[*mesh.Node]color.RGBA{}
	for node := range mesh.All(s.roots) {
		exported[node] = colours[node.Name]
	}
	channel := func(x float64) uint16 { return uint16(min(math.Round((x+1)/2*math.MaxUint16), math.MaxUint16)) }
	err := s.renderer.Passes(ctx, shot, s.drawsFine(shot, fine), func(x, y int, hit render.Hit) {
		depths[y*shot.Width+x] = float32(hit.Depth)
		p.Normal.SetRGBA64(x, y, color.RGBA64{channel(hit.Normal.X), channel(hit.Normal.Y), channel(hit.Normal.Z), math.MaxUint16})
		id, known := exported[hit.Node]
		if hit.Depth == 0 {
			id = colours[skyName]
		} else if !known {
			id = colours[horizonName]
		}
		p.ID.SetRGBA(x, y, id)
	})
	if err != nil {
		return nil, err
	}
	p.finish(depths, colours)
	return p, nil
}

// finish scales the depths, and lists the colours that show.
func (p *Passes) finish(depths []float32, colours map[string]color.RGBA) {
	width, horizon := p.ID.Rect.Dx(), colours[horizonName]
	shown, farthest := map[color.RGBA]bool{}, float32(0)
	for i, depth := range depths {
		id := p.ID.RGBAAt(i%width, i/width)
		shown[id] = true
		if id != horizon {
			farthest = max(farthest, depth)
		}
	}
	p.Legend = maps.Clone(colours)
	maps.DeleteFunc(p.Legend, func(_ string, id color.RGBA) bool { return !shown[id] })
	p.DepthUnit = depthUnit(float64(farthest))
	for i, depth := range depths {
		steps := uint16(math.MaxUint16)
		if depth > 0 {
			steps = uint16(min(math.Round(float64(depth)/p.DepthUnit), math.MaxUint16))
		}
		p.Depth.SetGray16(i%width, i/width, color.Gray16{steps})
	}
}

// depthUnit returns the least of 1, 2, 5, 10… mm in which a depth fits 16 bits, in metres.
func depthUnit(farthest float64) float64 {
	for decade := 1.0; ; decade *= 10 {
		for _, digit := range []float64{1, 2, 5} {
			if unit := digit * decade / 1000; farthest/unit < math.MaxUint16-1 {
				return unit
			}
		}
	}
}

// idColours gives each name a colour of its own, which is its hash unless an earlier name has that.
func idColours(roots []*mesh.Node) map[string]color.RGBA {
	colours := map[string]color.RGBA{skyName: {A: 255}, horizonName: {64, 64, 64, 255}}
	taken := map[color.RGBA]bool{colours[skyName]: true, colours[horizonName]: true}
	var names []string
	for node := range mesh.All(roots) {
		names = append(names, node.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		hash := fnv.New64a()
		for id := colours[skyName]; taken[id]; colours[name] = id {
			hash.Write([]byte(name + "\n"))
			// The product spreads the hash over the top bytes, so that names in a series differ plainly.
			const fibonacci = 0x9e3779b97f4a7c15
			n := hash.Sum64() * fibonacci
			id = color.RGBA{uint8(n >> 56), uint8(n >> 48), uint8(n >> 40), 255}
		}
		taken[colours[name]] = true
	}
	return colours
}
