package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
)

// A stream's V is the time that its water has travelled, so one speed of scrolling makes falls fast and
// pools slow.
const (
	repeatTime  = 2.5  // s of travel that one repeat of the textures covers
	repeatWidth = 1.8  // m across the stream
	tuck        = 0.15 // m by which the ribbon runs on under each bank
	sameLevel   = 0.08 // m within which a stream is level with a pond or the sea
	mostRows    = 600  // of one stream, at the usual detail and leaving falls aside
)

// streamMaterials are shared by all the streams of a scene.
type streamMaterials struct {
	water             mesh.TiledMaterial
	foam, boil, spray *mesh.Material
}

// newStreamMaterials returns materials whose names have a prefix, and whose foam has some pixels a side.
func newStreamMaterials(b *kit.Builder, prefix string, side int) streamMaterials {
	foam := coverage(prefix+"stream_foam", pixels(b, side), streaks)
	// Spray has a face each way, both lit from above. The back of a double-sided one would be lit from below.
	spray := foamMaterial(prefix+"spray", coverage(prefix+"spray", pixels(b, side/2), droplets), 1/repeatTime)
	spray.DoubleSided = false
	water := &mesh.Material{
		Name: prefix + "stream_water", Colour: texture.Grey(1).Alpha(1), Roughness: 0.16, Blend: true, DoubleSided: true,
		NormalMap: ripples(prefix+"stream_ripples", pixels(b, side/2), 2), Flow: [2]float32{0, 1 / repeatTime},
	}
	// Its UVs are in repeats already.
	span := restyled(b, water, repeatWidth) / repeatWidth
	return streamMaterials{
		water: mesh.TiledMaterial{Material: water, Span: span},
		foam:  foamMaterial(prefix+"stream_foam", foam, 1/repeatTime),
		boil:  foamMaterial(prefix+"plunge_foam", coverage(prefix+"plunge_foam", pixels(b, side/2), churn), 1/repeatTime),
		spray: spray,
	}
}

// streams returns a node for each stream, as far as it lies on the scene's ground.
func streams(b *kit.Builder) (nodes []*mesh.Node) {
	if len(b.Course.Streams) == 0 {
		return nil
	}
	materials := kit.Shared(b, key{kind: "stream"}, func() streamMaterials { return newStreamMaterials(b, "", 256) })
	for _, s := range b.Course.Streams {
		nodes = append(nodes, kit.CopyOf(kit.Reuse(b, key{"stream", s.ID}, []any{s, b.Course.Ponds}, kit.Ground, func() ([]*mesh.Node, geom.Rect) {
			return stream(b, s, materials), geom.Bounds(geom.Plan(s.Points)...).Grow(slices.Max(append([]float64{0}, s.Widths...)) + 1)
		}))...)
	}
	return nodes
}

func stream(b *kit.Builder, s site.Stream, materials streamMaterials) []*mesh.Node {
	length := 0.0
	for i := 1; i < len(s.Points); i++ {
		length += s.Points[i].Dist(s.Points[i-1])
	}
	r := ribbon{Builder: b, stations: current(s, max(rowSpacing, length/mostRows)*b.Detail.Pick(1.6, 1, 1)), tint: streamTint(b)}
	var model mesh.Builder
	water, foam := r.sheets()
	drawSheet(model.With(materials.water), water)
	drawSheet(model.Pen(materials.foam), foam)
	for _, at := range r.stations {
		if at.plunge > 0 && b.Course.Ground.Bounds().Contains(at.centre.Plan()) {
			drawSheet(model.Pen(materials.boil), boil(at, r.stations))
			drawBothFaces(model.Pen(materials.spray), spray(at))
		}
	}
	return kit.NodeOf(s.ID, &model)
}

// A ribbon is the surface of one stream.
type ribbon struct {
	*kit.Builder
	stations []station
	tint     texture.RGB
}

// sheets returns the rows of the water, and of the foam on it.
func (r *ribbon) sheets() (water, foam [][]vertex) {
	for i := range r.stations {
		water, foam = append(water, nil), append(foam, nil)
		for _, across := range []float64{-1, -0.6, 0, 0.6, 1} {
			w, f := r.vertices(&r.stations[i], across, 0)
			water[i], foam[i] = append(water[i], w), append(foam[i], f)
		}
		left, _ := r.vertices(&r.stations[i], -1, -tuck)
		right, _ := r.vertices(&r.stations[i], 1, tuck)
		water[i] = slices.Concat([]vertex{left}, water[i], []vertex{right})
	}
	setNormals(water)
	// Light scatters through foam, so a fall is lit almost as if it were level, whichever way it faces.
	const scattering = 3
	for i, row := range foam {
		for k := range row {
			normal := water[i][k+1].normal
			row[k].position, row[k].normal = row[k].position.Add(normal.Scale(foamLift)), normal.Add(geom.Vec3{Y: scattering})
			water[i][k+1].normal = normal.Add(geom.Vec3{Y: scattering * r.stations[i].sheet})
		}
	}
	return water, foam
}

// vertices returns the water and the foam at a place across a station, from -1 to 1 and so many metres beyond.
func (r *ribbon) vertices(at *station, across, beyond float64) (water, foam vertex) {
	aside, middle := across*at.width/2+beyond, 1-across*across
	p := at.place(aside)
	// Runs are uneven, and their foam gathers in patches, as it does behind stones.
	const patchSpan = 40.0 // m
	patch := texture.Noise(51, p.X/patchSpan, p.Z/patchSpan, 44, 44)
	y := at.centre.Y + 0.05*at.foam*middle*patch
	shown := r.shown(at, p)
	water = vertex{
		position: p.At(y), uv: mesh.UV{U: aside / repeatWidth, V: at.travel / repeatTime},
		colour: r.tint.Mix(white(), 0.22*at.foam*at.foam+0.42*at.sheet),
	}
	calm := float64(r.Theme.Water.Opacity) * (0.7 + 0.3*middle)
	water.opacity = shown * (calm + (0.85-calm)*at.sheet*min(2*middle, 1))
	if beyond != 0 {
		// Where no bank covers its edge, the ribbon fades out.
		water.opacity *= texture.Step(-0.04, 0, r.Terrain.HeightAt(p)-y)
	}
	foam = water
	foam.colour = texture.Grey(1)
	foam.opacity = shown * max(at.foam*(0.35+1.1*patch), at.sheet) * (0.35 + 0.65*min(2*middle, 1))
	return water, foam
}

// shown is 0 where a stream has become a pond or the sea, or has left the ground, and 1 clear of those.
func (r *ribbon) shown(at *station, p geom.Vec2) float64 {
	if !r.Course.Ground.Bounds().Contains(p) {
		return 0
	}
	const welling = 1.2 // s from the spring
	share := texture.Step(0, welling, at.travel)
	for _, pond := range r.Course.Ponds {
		if level := texture.Step(sameLevel, sameLevel/2, math.Abs(at.centre.Y-pond.Level)); level > 0 {
			share *= 1 - level*pondShare(pond, p)
		}
	}
	if sea := r.Course.Sea; sea != nil {
		share *= 1 - texture.Step(sameLevel, 0, at.centre.Y-sea.Level)*texture.Step(0, 0.25, sea.Level-r.Terrain.HeightAt(p))
	}
	return share
}

// setNormals gives a sheet's vertices their normals, by central differences.
func setNormals(rows [][]vertex) {
	for i, row := range rows {
		for k := range row {
			across := row[min(k+1, len(row)-1)].position.Sub(row[max(k-1, 0)].position)
			along := rows[min(i+1, len(rows)-1)][k].position.Sub(rows[max(i-1, 0)][k].position)
			if row[k].normal = across.Cross(along).Unit(); row[k].normal.Y < 0 {
				row[k].normal = geom.Vec3{Y: 1} // the inside of a tight bend has folded over
			}
		}
	}
}
