package theme

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const maxImageBytes = 128 << 20

// A namedMaterial is one that a theme can change.
type namedMaterial struct {
	name, use string
	plain     bool // it takes no textures
}

// namedMaterials returns the catalogue. The tests of the scene hold it to what is built.
func namedMaterials() []namedMaterial {
	return []namedMaterial{
		{name: "felt", use: "the greens"},
		{name: "rough", use: "deep grass on a hole"},
		{name: "sand", use: "bunkers"},
		{name: "gravel", use: "gravel on a hole"},
		{name: "ice", use: "ice on a hole"},
		{name: "tee_mat", use: "the mats at the tees"},
		{name: "rail", use: "the edging of every hole"},
		{name: "rail_timber", use: "only the edgings of timber"},
		{name: "rail_stone", use: "only the edgings of stone"},
		{name: "rail_turf", use: "only the edgings of turf"},
		{name: "paving", use: "walkways and the forecourt"},
		{name: "apron", use: "only the setts where a walkway meets a hole"},
		{name: "kerb", use: "the edges of paths"},
		{name: "timber", use: "beams, posts, benches and decks"},
		{name: "planks", use: "only decks and boarded walls"},
		{name: "boards", use: "the painted boards of doors, shutters and barns"},
		{name: "masonry", use: "retaining walls, plinths and piers"},
		{name: "stone", use: "copings, treads and slabs, and the quoins and arches of landmarks"},
		{name: "ashlar", use: "the coursed stone of landmarks"},
		{name: "plaster", use: "rendered walls"},
		{name: "roof", use: "the roofs of the gate, the kiosk and landmarks"},
		{name: "metal", use: "lamps, handrails and fittings"},
		{name: "brass", use: "finials, bells and outlets"},
		{name: "ivory", use: "white paint, flagpoles and the rims of cups"},
		{name: "details", use: "all else that is carved or painted, such as bamboo, hay and shields"},
		{name: "accent", use: "awnings, roundels and flags"},
		{name: "flag", use: "only the flags"},
		{name: "sign", use: "the boards of signs and of the gate"},
		{name: "lettering", use: "the letters on them, which take no textures, and glow only after dark", plain: true},
		{name: "window", use: "panes, which glow only after dark"},
		{name: "lamp_glass", use: "lanterns, which glow only after dark"},
		{name: "fence", use: "the hedge, fence or wall on the boundary"},
		{name: "rock", use: "cliffs, outcrops and boulders"},
		{name: "snow", use: "snow on rock and on what is built"},
		{name: "ground", use: "the lawns and the land"},
		{name: "earth", use: "the track, worn ground and banks"},
		{name: "water", use: "ponds, streams, the sea and water on a hole"},
		{name: "trim", use: "a strip along edgings, cups, tees, signs and eaves, built only if it is set"},
		{name: "trim_2", use: "another trim; the holes take them in turn"},
		{name: "trim_3", use: "another trim"},
		{name: "trim_4", use: "another trim"},
		{name: "trim_5", use: "another trim"},
		{name: "trim_6", use: "another trim"},
	}
}

// everydayNames gives the materials that an artist may mean by a word that is not spelled like any.
var everydayNames = map[string]string{
	"grass": "ground, felt or rough", "lawn": "ground", "terrain": "ground", "green": "felt", "turf": "felt, ground or rail_turf",
	"path": "paving", "wood": "timber, planks or boards", "brick": "masonry or paving", "wall": "masonry, plaster or fence",
	"hedge": "fence", "glass": "window or lamp_glass", "dirt": "earth",
}

// pavingSize is the metres that an artist's image covers on paving, unless a size is given. Paths and aprons
// meet, and our patterns on them differ in size.
const pavingSize = 2

// MaterialNames returns the names of the materials that a theme can change.
func MaterialNames() []string {
	return lists.Map(namedMaterials(), func(m namedMaterial) string { return m.name })
}

// A materialEntry is a Material as a file gives it.
type materialEntry struct {
	Colour       *Colour  `toml:"colour,omitempty"`
	Texture      string   `toml:"texture,omitempty"`
	NormalMap    string   `toml:"normal_map,omitempty"`
	RoughnessMap string   `toml:"roughness_map,omitempty"`
	GlowMap      string   `toml:"glow_map,omitempty"`
	Size         *float64 `toml:"size,omitempty" range:"0.01,1000"`
	Roughness    *float64 `toml:"roughness,omitempty" range:"0,1"`
	Metallic     *float64 `toml:"metallic,omitempty" range:"0,1"`
	Glow         *Colour  `toml:"glow,omitempty"`
	GlowStrength *float64 `toml:"glow_strength,omitempty" range:"0,100"`
}

// images returns the entry's paths by their keys.
func (e *materialEntry) images() map[string]*string {
	return map[string]*string{"texture": &e.Texture, "normal_map": &e.NormalMap, "roughness_map": &e.RoughnessMap, "glow_map": &e.GlowMap}
}

func readTexture(files fs.FS, name string) (asset, error) {
	data, err := readFile(files, name, maxImageBytes)
	if err != nil {
		return asset{}, err
	}
	texture, err := model.ReadTexture(sceneName(name), data)
	return asset{name: path.Base(name), files: map[string][]byte{path.Base(name): data}, texture: texture}, err
}

// readMaterials checks the document's materials, and reads their textures.
func (d *document) readMaterials(s *shelf) map[string]Material {
	materials := map[string]Material{}
	for _, name := range slices.Sorted(maps.Keys(d.Materials)) {
		e, key := d.Materials[name], tomlbind.Sub("materials", name)
		if meant := everydayNames[name]; meant != "" {
			s.check.Reject(key, fmt.Sprintf("can't be %q; did you mean %s?", name, meant))
		}
		checkChoice(s.check, key, name, MaterialNames())
		if at := slices.Index(MaterialNames(), name); at >= 0 {
			m := e.read(s, key, namedMaterials()[at].plain)
			if name == "paving" && cmp.Or(m.Texture, m.NormalMap, m.RoughnessMap, m.GlowMap) != nil {
				m.Size = cmp.Or(m.Size, pavingSize)
			}
			materials[name], d.Materials[name] = m, e
		}
	}
	return materials
}

func (e *materialEntry) read(s *shelf, key string, plain bool) Material {
	checkTable(s.check, key, e)
	textures, images := map[string]*mesh.Texture{}, e.images()
	for _, name := range slices.Sorted(maps.Keys(images)) {
		switch at := tomlbind.Sub(key, name); {
		case *images[name] == "":
		case plain:
			s.check.Fault(at, "this material takes a colour and a glow, but no textures")
		default:
			textures[name] = s.take(at, images[name], !s.file.Has(at), assetSort{"texture", readTexture}).texture
		}
	}
	m := Material{
		Colour: e.Colour, Size: valueOf(e.Size), Roughness: e.Roughness, Metallic: e.Metallic, Texture: textures["texture"],
		NormalMap: textures["normal_map"], RoughnessMap: textures["roughness_map"], GlowMap: textures["glow_map"],
	}
	switch strength := *cmp.Or(e.GlowStrength, new(1.0)); {
	case strength == 0:
		m.GlowMap = nil
	case e.Glow != nil || e.GlowMap != "":
		m.Glow, m.GlowStrength = *cmp.Or(e.Glow, new(white)), strength
	case e.GlowStrength != nil:
		s.check.Fault(key+".glow_strength", `needs a glow to multiply, as glow = "#ffc27a"`)
	}
	return m
}

const white Colour = 0xffffff
