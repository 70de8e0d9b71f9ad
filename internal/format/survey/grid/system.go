package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const maxPRJBytes = 32 << 10

const (
	foot       = 0.3048        // m
	surveyFoot = 1200.0 / 3937 // m
	knownUnits = "only metres, feet and US survey feet are read"
)

// A System is what a file says of its coordinates.
type System struct {
	EPSG    int    // 0 if it gives no code
	Name    string // may be empty
	WKT     string // the text of a .prj
	Degrees bool
	// Unit and LevelUnit are the metres in one unit of its x and y, and of its heights. Each is 0 if the file doesn't say.
	Unit, LevelUnit float64
}

// String names the system. It is empty if the file doesn't.
func (s System) String() string {
	switch {
	case s.EPSG == 0:
		return s.Name
	case s.Name == "":
		return fmt.Sprint("EPSG:", s.EPSG)
	}
	return fmt.Sprintf("%s (EPSG:%d)", s.Name, s.EPSG)
}

// levelUnits are the units that heights may be in. The first name of each is the one that we write.
var levelUnits = []struct {
	metres float64
	names  []string
}{
	{1, []string{"metre", "m", "meter", "metres", "meters"}},
	{foot, []string{"foot", "ft", "feet", "international foot"}},
	{surveyFoot, []string{"US survey foot", "US survey feet", "ftUS", "us-ft", "foot_us", "us ft"}},
	{0.1, []string{"decimetre", "dm", "decimeter"}},
	{0.01, []string{"centimetre", "cm", "centimeter", "centimetres", "centimeters"}},
	{0.001, []string{"millimetre", "mm", "millimeter", "millimetres", "millimeters"}},
}

// unitNamed returns the metres in a unit, or 0 if the name is none that we know.
func unitNamed(name string) float64 {
	for _, unit := range levelUnits {
		for _, known := range unit.names {
			if strings.EqualFold(name, known) {
				return unit.metres
			}
		}
	}
	return 0
}

// UnitName returns the name of a unit of a System, or "" for 0.
func UnitName(metres float64) string {
	for _, unit := range levelUnits {
		if unit.metres == metres {
			return unit.names[0]
		}
	}
	return ""
}

// unitSized returns the exact size of a unit whose size a file has rounded.
func unitSized(metres float64) (float64, error) {
	const rounding = 2e-7 // m; the two feet differ by three times that
	for _, known := range []float64{1, foot, surveyFoot} {
		if math.Abs(metres-known) < rounding {
			return known, nil
		}
	}
	return 0, fmt.Errorf("its unit is %g of a metre, and %s", metres, knownUnits)
}

// unitInName returns the unit in the brackets that end a name of EPSG's, or 0.
func unitInName(name string) float64 {
	return unitNamed(strings.TrimSuffix(name[strings.LastIndexByte(name, '(')+1:], ")"))
}

// printable makes a file's words fit for a message.
func printable(text string) string {
	const mostLetters = 100
	letters := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
	return strings.TrimSpace(string(letters[:min(len(letters), mostLetters)]))
}

var (
	wktToken   = regexp.MustCompile(`"[^"]*"|(\w+)\s*[\[(]|[\])]|[^\s,"\[\]()]+`)
	arcInfoKey = regexp.MustCompile(`(?im)^\s*(projection|zone|datum|units|zunits)[ \t]+(\S+)`)
	esriUTM    = regexp.MustCompile(`^(WGS_1984|NAD_1983|ETRS_1989)_UTM_Zone_(\d\d?)([NS])$`)
)

// utmCodes has the EPSG code before that of zone 1, by ESRI's name for the datum and the hemisphere.
var utmCodes = map[string]int{"WGS_1984N": 32600, "WGS_1984S": 32700, "NAD_1983N": 26900, "ETRS_1989N": 25800}

// parsePRJ reads a .prj: well-known text in any of its dialects, or ArcInfo's list of keys.
func parsePRJ(text string) (System, error) {
	text = strings.TrimSpace(text)
	root := parseWKT(text)
	projected := root.find("PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS")
	horizontal := cmp.Or(projected, root.find("GEOGCS", "GEOGCRS", "GEODCRS"))
	if horizontal == nil {
		return parseArcInfo(text)
	}
	s := System{WKT: text, Name: printable(horizontal.value(0)), Degrees: projected == nil}
	if id := horizontal.child("AUTHORITY", "ID"); strings.EqualFold(id.value(0), "EPSG") {
		code, _ := strconv.ParseUint(id.value(1), 10, 15) // a code that isn't one is as good as none
		s.EPSG = int(code) % userDefined
	} else if m := esriUTM.FindStringSubmatch(s.Name); m != nil && utmCodes[m[1]+m[3]] > 0 {
		zone, _ := strconv.Atoi(m[2])
		s.EPSG = utmCodes[m[1]+m[3]] + zone
	}
	var errs [2]error
	s.Unit, errs[0] = projected.unit()
	s.LevelUnit, errs[1] = root.find("VERTCS", "VERT_CS", "VERTCRS").unit()
	return s, cmp.Or(errs[:]...)
}

func parseArcInfo(text string) (System, error) {
	keys := map[string]string{}
	for _, m := range arcInfoKey.FindAllStringSubmatch(text, -1) {
		keys[strings.ToLower(m[1])] = strings.ToUpper(m[2])
	}
	if keys["projection"] == "" {
		return System{}, errors.New("it names no coordinate system")
	}
	unit := func(name string) float64 {
		if name == "FEET" { // ArcInfo's foot is the survey foot
			return surveyFoot
		}
		return unitNamed(name)
	}
	name := strings.Join(strings.Fields(keys["datum"]+" "+keys["projection"]+" "+keys["zone"]), " ")
	s := System{Name: printable(name), Degrees: keys["projection"] == "GEOGRAPHIC", LevelUnit: unit(keys["zunits"])}
	if size := unit(keys["units"]); size >= foot {
		s.Unit = size
	}
	return s, nil
}

// A wktNode is a keyword of well-known text, with what is in its brackets. The methods of a nil one find nothing.
type wktNode struct {
	keyword  string
	values   []string
	children []*wktNode
}

// parseWKT returns a node that holds those of a text.
func parseWKT(text string) *wktNode {
	open := []*wktNode{{}}
	for _, m := range wktToken.FindAllStringSubmatch(text, -1) {
		switch last := open[len(open)-1]; {
		case m[1] != "":
			node := &wktNode{keyword: strings.ToUpper(m[1])}
			last.children, open = append(last.children, node), append(open, node)
		case m[0] == "]" || m[0] == ")":
			open = open[:max(len(open)-1, 1)]
		default:
			last.values = append(last.values, strings.Trim(m[0], `"`))
		}
	}
	return open[0]
}

func (n *wktNode) value(i int) string {
	if n == nil || i >= len(n.values) {
		return ""
	}
	return n.values[i]
}

func (n *wktNode) child(keywords ...string) *wktNode {
	for i := 0; n != nil && i < len(n.children); i++ {
		if slices.Contains(keywords, n.children[i].keyword) {
			return n.children[i]
		}
	}
	return nil
}

// find is child at any depth.
func (n *wktNode) find(keywords ...string) *wktNode {
	found := n.child(keywords...)
	for i := 0; found == nil && i < len(n.children); i++ {
		found = n.children[i].find(keywords...)
	}
	return found
}

// unit returns the metres in the unit of a system, or 0 if it has none.
func (n *wktNode) unit() (float64, error) {
	unit := cmp.Or(n.child("UNIT", "LENGTHUNIT"), n.child("AXIS").child("UNIT", "LENGTHUNIT"))
	if unit == nil {
		return 0, nil
	}
	size, _ := strconv.ParseFloat(unit.value(1), 64) // 0 is refused below
	return unitSized(size)
}
