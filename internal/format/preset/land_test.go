package preset

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// toWorld undoes what each engine's importer does to glTF's axes and units.
func toWorld(engine string, p geom.Vec3) geom.Vec3 {
	switch engine {
	case "blender":
		return geom.Vec3{X: p.X, Y: p.Z, Z: -p.Y}
	case "unity":
		return geom.Vec3{X: -p.X, Y: p.Y, Z: p.Z}
	case "unreal":
		return geom.Vec3{X: p.X, Y: p.Z, Z: p.Y}.Scale(0.01)
	}
	return p
}

// turnedX returns where each engine's heading takes its X axis.
func turnedX(engine string, degrees float64) geom.Vec3 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if engine == "blender" || engine == "unreal" {
		return geom.Vec3{X: cos, Y: sin}
	}
	return geom.Vec3{X: cos, Z: -sin}
}

type listedPlant struct {
	name, species, layer    string
	foot                    geom.Vec3
	heading, height, radius float64
}

func factsOf(t *testing.T, out Output) (f facts) {
	if err := json.Unmarshal(out.Files["export.json"], &f); err != nil {
		t.Fatal(err)
	}
	return f
}

func readPlants(t *testing.T, out Output) (plants []listedPlant) {
	rows := must(csv.NewReader(bytes.NewReader(out.Files[factsOf(t, out).Plants])).ReadAll())(t)
	for _, row := range rows[1:] {
		text := func(column string) string { return row[slices.Index(rows[0], column)] }
		n := func(column string) float64 { return must(strconv.ParseFloat(text(column), 64))(t) }
		plants = append(plants, listedPlant{
			text("name"), text("species"), text("layer"), geom.Vec3{X: n("x"), Y: n("y"), Z: n("z")}, n("heading"), n("height"), n("crown_radius"),
		})
	}
	return plants
}

// A typedLand is a terrain as an engine would make it from the numbers in the note.
type typedLand struct {
	cols, rows int
	// at gives a sample's place in the engine's axes, from its value.
	at func(col, row, value float64) geom.Vec3
}

func typeIn(t *testing.T, engine, note string) typedLand {
	setting := func(name string) (values []float64) {
		_, rest, found := strings.Cut(note, "\n| "+name+" |")
		if !found {
			t.Fatalf("the note lacks %q:\n%s", name, note)
		}
		cell, _, _ := strings.Cut(rest, "|")
		for _, text := range regexp.MustCompile(`-?[\d.]+`).FindAllString(cell, -1) {
			values = append(values, must(strconv.ParseFloat(text, 64))(t))
		}
		return values
	}
	switch engine {
	case "blender":
		side, size, centre, strength := setting("subdivisions")[0], setting("size")[0], setting("location"), setting("strength")[0]
		return typedLand{int(side), int(side), func(col, row, value float64) geom.Vec3 {
			return geom.Vec3{X: centre[0] + size*(col/(side-1)-0.5), Y: centre[1] + size*(0.5-row/(side-1)), Z: centre[2] + strength*value/65535}
		}}
	case "godot":
		size, step, corner, heights := setting("R16 Size"), setting("Vertex Spacing")[0], setting("Import Position"), setting("R16 Range")
		return typedLand{int(size[0]), int(size[1]), func(col, row, value float64) geom.Vec3 {
			return geom.Vec3{X: corner[0] + col*step, Y: heights[0] + (heights[1]-heights[0])*value/65535, Z: corner[1] + row*step}
		}}
	case "unity":
		side, size, corner := setting("Resolution")[0], setting("Terrain Size"), setting("the Terrain's Position")
		return typedLand{int(side), int(side), func(col, row, value float64) geom.Vec3 {
			return geom.Vec3{X: corner[0] + size[0]*col/(side-1), Y: corner[1] + size[1]*value/65535, Z: corner[2] + size[2]*row/(side-1)}
		}}
	case "unreal":
		size, scale, corner := setting("Overall Resolution"), setting("Scale"), setting("the actor's Location should then be")
		return typedLand{int(size[0]), int(size[1]), func(col, row, value float64) geom.Vec3 {
			return geom.Vec3{X: corner[0] + col*scale[0], Y: corner[1] + row*scale[1], Z: corner[2] + (value-32768)/128*scale[2]}
		}}
	}
	size, step, corner, span := setting("samples"), setting("spacing")[0], setting("the top left sample, if black"), setting("from black to white")[0]
	return typedLand{int(size[0]), int(size[1]), func(col, row, value float64) geom.Vec3 {
		return geom.Vec3{X: corner[0] + col*step, Y: corner[1] + span*value/65535, Z: corner[2] + row*step}
	}}
}

// nearest returns the column and row of the sample nearest to a point of the world.
func (l typedLand) nearest(engine string, p geom.Vec2) (col, row int) {
	first, second := toWorld(engine, l.at(0, 0, 0)), toWorld(engine, l.at(1, 1, 0))
	return int(math.Round((p.X - first.X) / (second.X - first.X))), int(math.Round((p.Z - first.Z) / (second.Z - first.Z)))
}

// readHeights has ffmpeg read a heightmap.
func readHeights(t *testing.T, out Output, land typedLand) (at func(col, row int) float64) {
	name, args := factsOf(t, out).Heightmap.File, []string{"-v", "error"}
	if path.Ext(name) != ".png" {
		args = append(args, "-f", "rawvideo", "-pixel_format", "gray16le", "-video_size", fmt.Sprintf("%dx%d", land.cols, land.rows))
	}
	dir := save(t, t.TempDir(), map[string][]byte{name: out.Files[name]})
	data := must(command(t, dir, "ffmpeg", append(args, "-i", name, "-f", "rawvideo", "-pix_fmt", "gray16be", "-")...).Output())(t)
	if len(data) != 2*land.cols*land.rows {
		t.Fatalf("%s has %d samples, not %d × %d", name, len(data)/2, land.cols, land.rows)
	}
	return func(col, row int) float64 { return float64(binary.BigEndian.Uint16(data[2*(row*land.cols+col):])) }
}

func TestTheHeightmapTypedInFromTheNoteIsTheLandUnderTheScene(t *testing.T) {
	ground := lopsided(t).Ground
	for _, engine := range Engines() {
		t.Run(engine, func(t *testing.T) {
			out := plain(t, engine)
			land := typeIn(t, engine, string(out.Files["README.md"]))
			value := readHeights(t, out, land)
			sample := func(col, row int) geom.Vec3 {
				return toWorld(engine, land.at(float64(col), float64(row), value(col, row)))
			}
			worst := 0.0
			for i := range land.cols * land.rows {
				p := sample(i%land.cols, i/land.cols)
				worst = max(worst, math.Abs(p.Y-ground.At(p.Plan())))
			}
			t.Logf("%d × %d samples, at most %.2f mm from the height field", land.cols, land.rows, 1000*worst)
			covered := geom.Bounds(sample(0, 0).Plan(), sample(land.cols-1, land.rows-1).Plan()).Grow(1e-6)
			if worst > 0.001 || !covered.Contains(ground.Bounds().Min) || !covered.Contains(ground.Bounds().Max) {
				t.Errorf("it is up to %g m out, and covers %v of %v", worst, covered, ground.Bounds())
			}
			g := readGLB(t, out.Files["course.glb"])
			meshed, plants := g.triangles(g.node(t, "ground")), readPlants(t, out)
			slack := 0.08 // m from the mesh to the field, among the plants
			if engine == "web" {
				slack = 0.22 // its far terrain is coarser
			}
			footing := kit.Options{Compact: engine == "web"}.FootTolerance() + 0.004
			for i := 0; i < len(plants); i += len(plants) / 40 {
				foot := toWorld(engine, plants[i].foot)
				p := sample(land.nearest(engine, foot.Plan()))
				if math.Abs(drop(meshed, foot.Add(up(1)))-foot.Y) > footing ||
					math.Abs(drop(meshed, p.Add(up(1)))-p.Y) > slack {
					t.Errorf("%s at %v, or the sample at %v, is not on the scene's ground", plants[i].name, foot, p)
				}
			}
		})
	}
}

func TestTheMasksLieWhereTheirLayersDo(t *testing.T) {
	c := lopsided(t)
	for _, engine := range Engines() {
		out := plain(t, engine)
		land, masks := typeIn(t, engine, string(out.Files["README.md"])), map[string]*image.Gray{}
		for _, m := range factsOf(t, out).Heightmap.Masks {
			masks[m.Layer] = must(png.Decode(bytes.NewReader(out.Files[m.File])))(t).(*image.Gray)
		}
		share := func(layer string, p geom.Vec2) float64 {
			col, row := land.nearest(engine, p)
			if engine == "unity" { // whose textures start at the bottom
				row = land.rows - 1 - row
			}
			return float64(masks[layer].GrayAt(col, row).Y) / 255
		}
		if track := c.Gate.Position.Plan().Sub(c.Gate.Inward.Scale(2)); share("path", track) < 0.9 {
			t.Errorf("%s: the track to the gate has only %.2f of path", engine, share("path", track))
		}
		shrubs, littered := 0, 0
		for _, p := range readPlants(t, out) {
			if foot := toWorld(engine, p.foot).Plan(); p.layer == "shrubs" && c.Site.Boundary.Contains(foot) {
				if shrubs++; share("litter", foot) > 0.5 {
					littered++
				}
			}
		}
		if shrubs < 10 || littered < shrubs*9/10 {
			t.Errorf("%s: only %d of %d shrubs stand on litter", engine, littered, shrubs)
		}
		for i := range land.cols * land.rows {
			sum := 0
			for _, mask := range masks {
				sum += int(mask.Pix[i])
			}
			if sum != 255 {
				t.Fatalf("%s: the masks add up to %d at sample %d", engine, sum, i)
			}
		}
		if engine == "unity" {
			splat := must(png.Decode(bytes.NewReader(out.Files["terrain/splat_2.png"])))(t).(*image.NRGBA)
			for i, want := range masks["litter"].Pix {
				if splat.Pix[4*i+1] != want {
					t.Fatalf("the second splat's green is not the litter at sample %d", i)
				}
			}
		}
	}
}

func TestThePlantListPlacesEachPlantAsTheSceneDoes(t *testing.T) {
	for _, engine := range []string{"blender", "godot", "unity", "unreal"} {
		out := plain(t, engine)
		g, plants := readGLB(t, out.Files["course.glb"]), readPlants(t, out)
		if len(plants) != len(lopsided(t).Plants) {
			t.Fatalf("%s lists %d plants of %d", engine, len(plants), len(lopsided(t).Plants))
		}
		metre := toWorld(engine, geom.Vec3{X: 1}).Len()
		for i, p := range plants {
			if want := lopsided(t).Plants[i]; p.species != want.Species || math.Abs(p.height*metre-want.Height)+math.Abs(p.radius*metre-want.Radius) > 0.001 {
				t.Fatalf("%s lists %+v for %+v", engine, p, want)
			}
			if p.layer != "trees" {
				continue
			}
			n := g.node(t, p.name)
			x := n.apply(toWorld(engine, geom.Vec3{X: 1})).Sub(n.Translation).Unit()
			if n.Translation.Dist(toWorld(engine, p.foot)) > 0.001 || x.Dist(toWorld(engine, turnedX(engine, p.heading)).Unit()) > 0.001 {
				t.Fatalf("%s lists %+v for %+v", engine, p, n)
			}
		}
	}
}

func TestGridsHaveSidesThatTheEnginesAcceptAndCoverAnyLand(t *testing.T) {
	accepts := map[string]func(side int) bool{
		"unity":  func(side int) bool { return 33 <= side && side <= 4097 && (side-1)&(side-2) == 0 },
		"unreal": func(side int) bool { return slices.Contains([]int{127, 253, 505, 1009, 2017, 4033, 8129}, side) },
		"godot":  func(side int) bool { return side%256 == 0 },
	}
	for _, e := range engines() {
		for size := 3.3; size < 2600; size *= 1.37 {
			land := geom.Bounds(geom.Vec2{X: 7.7 - size/2, Z: -size / 5}, geom.Vec2{X: 7.7 + size/2, Z: size / 3})
			for _, most := range []int{1025, 4097} {
				g := e.grid(land, 0.125, most)
				covered := g.bounds().Grow(1e-9)
				if ok := accepts[e.name]; ok != nil && (!ok(g.cols) || !ok(g.rows)) || max(g.cols, g.rows) > most || !covered.Contains(land.Min) || !covered.Contains(land.Max) {
					t.Fatalf("%s has %+v for %v", e.name, g, land)
				}
			}
		}
	}
}
