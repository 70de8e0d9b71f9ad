package kit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/site/theme"
)

// trimColours is how many trims a theme may have: "trim", then "trim_2" and so on.
const trimColours = 6

// namedMaterials gives, for each name by which a theme changes materials, the scene's materials that it
// reaches. Where two names reach one, the later wins.
var namedMaterials = []struct{ name, reaches string }{
	{"felt", "felt"},
	{"rough", "rough rough_blades"},
	{"sand", "sand"},
	{"gravel", "gravel"},
	{"ice", "ice pond_ice"},
	{"tee_mat", "tee_mat"},
	{"rail", "rail_timber rail_ends rail_stone rail_turf rail_blades"},
	{"rail_timber", "rail_timber rail_ends"},
	{"rail_stone", "rail_stone"},
	{"rail_turf", "rail_turf rail_blades"},
	{"paving", "paving apron"},
	{"apron", "apron"},
	{"kerb", "kerb"},
	{"timber", "timber end_grain planks"},
	{"planks", "planks"},
	{"boards", "boards"},
	{"masonry", "masonry"},
	{"ashlar", "ashlar dressing"},
	{"stone", "stone slate dressing"},
	{"plaster", "plaster"},
	{"roof", "roof ridge shingles dome"},
	{"metal", "metal"},
	{"brass", "brass"},
	{"ivory", "ivory"},
	{"details", "freestone enamel"},
	{"accent", "accent flag"},
	{"flag", "flag"},
	{"sign", "sign_board"},
	{"lettering", "sign_letters gate_letters numerals"},
	{"window", "window"},
	{"lamp_glass", "lamp_glass"},
	{"fence", "fence_timber adobe canes hedge_foliage hedge_leaf"},
	{"rock", "rock boulder crag crag_distant steep_ground steep_ground_distant"},
	{"earth", "ground_earth ground_earth_edge ground_wet ground_wet_edge"},
	{"water", "hazard_water"},
	{"snow", "snow ground_snow ground_snow_edge"},
}

// copyMarks matches what a copy adds to a material's name: the id of its landmark, or its colour.
var copyMarks = regexp.MustCompile(`^[a-z_]+_[0-9]{2,}_|_[0-9a-f]{6}$`)

func trimName(i int) string {
	if i == 0 {
		return "trim"
	}
	return fmt.Sprintf("trim_%d", i+1)
}

// ChangeTo returns the artist's changes to the scene's material of some name, if there are any.
func ChangeTo(t *theme.Theme, material string) (theme.Material, bool) {
	if strings.HasPrefix(material, trimName(0)) {
		return t.Material(material)
	}
	material = copyMarks.ReplaceAllString(material, "")
	for _, named := range slices.Backward(namedMaterials) {
		if change, changed := t.Material(named.name); changed && slices.Contains(strings.Fields(named.reaches), material) {
			return change, true
		}
	}
	return theme.Material{}, false
}
