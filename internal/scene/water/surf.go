package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/raster"
)

const (
	surfReach     = 4.2  // m from the shore at which waves start to break
	wavelength    = 2.6  // m
	wavePeriod    = 5.0  // s
	surfSpan      = 5.0  // m along the shore that one repeat of the foam covers
	surfTriangles = 6000 // about, at most
)

// surf adds a band of foam along the shore. Its V is the distance in from the sea, so that waves roll
// up to every beach, whichever way it faces.
func (s *seascape) surf(model *mesh.Builder, shore []geom.Segment) {
	offshore := s.offshore(shore)
	if offshore == nil {
		return
	}
	pen := model.Pen(kit.Shared(s.Builder, key{kind: "foam"}, func() *mesh.Material {
		return foamMaterial("surf", coverage("surf", pixels(s.Builder, 256), breaker), 1/wavePeriod)
	}))
	added := map[vertex]uint32{}
	for row := range offshore.Rows - 1 {
		for col := range offshore.Cols - 1 {
			a, b, c, d := s.surfAt(offshore, col, row), s.surfAt(offshore, col, row+1), s.surfAt(offshore, col+1, row+1), s.surfAt(offshore, col+1, row)
			if max(a.opacity, b.opacity, c.opacity, d.opacity) <= faintest || !s.bounds.Contains(c.position.Plan()) {
				continue
			}
			// U follows whichever axis is more nearly along the shore. The waves run unbroken over a change.
			along := geom.Vec3{X: 1 / surfSpan}
			if math.Abs(c.uv.V+d.uv.V-a.uv.V-b.uv.V) > math.Abs(b.uv.V+c.uv.V-a.uv.V-d.uv.V) {
				along = geom.Vec3{Z: 1 / surfSpan}
			}
			for _, v := range []*vertex{&a, &b, &c, &d} {
				v.uv.U = v.position.Dot(along)
			}
			drawQuad(pen, added, [4]vertex{a, b, c, d})
		}
	}
}

func (s *seascape) surfAt(offshore *raster.Field, col, row int) vertex {
	const noiseSpan = 200.0 // m
	p, out := offshore.Point(col, row), float64(offshore.Heights[row*offshore.Cols+col])
	v := vertex{position: p.At(s.level + foamLift), normal: geom.Vec3{Y: 1}, colour: texture.Grey(1)}
	if math.Abs(out) > surfReach+offshore.Cell*1.5 {
		return v
	}
	// Waves come in at a slant, and break sooner in some places than in others.
	late, rough := texture.Noise(61, p.X/noiseSpan, p.Z/noiseSpan, 17, 17), texture.Noise(62, p.X/noiseSpan, p.Z/noiseSpan, 29, 29)
	v.uv.V = 1.6*late - out/wavelength
	if out > -offshore.Cell {
		v.opacity = texture.Step(surfReach*(0.55+0.45*rough), 0.7, out)
	}
	return v
}

// shore returns the line along which the sea meets the meshed ground.
func (s *seascape) shore() (shore []geom.Segment) {
	m := s.Terrain.Mesh
	for t := range slices.Chunk(m.Indices, 3) {
		if a, b, c := m.Vertices[t[0]].Y, m.Vertices[t[1]].Y, m.Vertices[t[2]].Y; min(a, b, c) < s.level && max(a, b, c) >= s.level {
			_, ends := submerged(m, t, s.level)
			shore = append(shore, geom.Segment{A: ends[0], B: ends[1]})
		}
	}
	return shore
}

// offshore returns the distance from the shore, which is negative on land, or nil if there is no shore.
func (s *seascape) offshore(shore []geom.Segment) *raster.Field {
	length := 0.0
	for _, segment := range shore {
		length += segment.A.Dist(segment.B)
	}
	if len(shore) == 0 {
		return nil
	}
	const finest, mostCells = 0.6, 400 // m; along a side
	cell := max(finest, s.side/mostCells, math.Sqrt(2*length*(surfReach+1)/surfTriangles)) * s.Detail.Pick(1.5, 1, 1)
	reach := surfReach + 2*cell
	field := raster.New(s.bounds, cell, float32(reach))
	for _, segment := range shore {
		field.AddSegment(segment, reach)
	}
	field.Each(field.Bounds(), func(p geom.Vec2, value *float32) {
		if s.Course.Ground.At(p) > s.level {
			*value = -*value
		}
	})
	return field
}
