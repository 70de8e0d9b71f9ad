package site

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// MaxNameLength is the limit of a course's name, in characters.
const MaxNameLength = 200

// MostVariants bounds the variants of a plant, a prop or a landmark.
const MostVariants = 1000

// The bounds of a saved course. They are well beyond anything generated, and keep the work of
// drawing one finite.
const (
	mostSavedHoles  = 360
	mostSavedSide   = dimension.MaxSiteSide // m, of the site
	leastSavedCell  = 0.01                  // m
	farthestReach   = 10000                 // m from the origin, along any axis
	tallestThing    = 100                   // m, of a plant or a prop
	widestWalkway   = 50                    // m from the centre line to an edge
	mostHeading     = 1e6                   // radians
	farthestOrigin  = 1e9                   // m, in the designer's coordinates
	roundingOfSides = 0.01
)

// A Fault is what is wrong with one value of a course. Its key is a path in course.json.
type Fault struct{ Key, Message string }

func (f *Fault) Error() string { return f.Key + " " + f.Message }

// A checker keeps the first fault of a course.
type checker struct {
	fault   error
	partial bool // parts of the course may be left out
}

// need notes a fault unless ok, and reports whether all is well so far.
func (m *checker) need(ok bool, key, format string, args ...any) bool {
	if !ok && m.fault == nil {
		m.fault = &Fault{key, fmt.Sprintf(format, args...)}
	}
	return m.fault == nil
}

// numberIn is false for NaN.
func numberIn(x, least, most float64) bool { return least <= x && x <= most }

func inReach(p geom.Vec3) bool {
	return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= farthestReach
}

// Validate checks a course that is loaded or saved, and returns a *Fault or nil.
func (c *Course) Validate() error { return c.check(checker{}) }

// ValidateParts is Validate for a course that is only to be drawn, and so may lack its flight, its gate or some walkways.
func (c *Course) ValidateParts() error { return c.check(checker{partial: true}) }

// check tests all that later code takes on trust: counts, indices, names and sizes.
func (c *Course) check(m checker) error {
	m.need(utf8.RuneCountInString(c.Name) <= MaxNameLength, "name", "must have at most %d characters", MaxNameLength)
	if steps, found := farPoint(reflect.ValueOf(c).Elem()); found {
		m.need(false, strings.TrimPrefix(steps, "."), "must be within %d m of the origin", farthestReach)
	}
	if !m.partial || c.Site.Boundary != nil {
		m.site(c)
	}
	if !m.partial || c.Gate.Forecourt != nil || c.Gate.Kiosk != nil {
		m.gate(c.Gate, c.Retained)
	}
	m.ground(c)
	m.survey(c)
	m.need(c.Landform == "" || slices.Contains(formation.Names(), c.Landform), "landform", "is unknown")
	m.need(c.Focus == nil || c.Focus.valid(), "focus", "must hold counts and measures within reason; remove it to have them taken again")
	m.need(c.Formation == nil || c.Formation.Valid(), "formation", "must have an outline that encloses some ground, with the gate, the relief and all else within reason")
	m.holes(c.Holes)
	m.need(m.partial || len(c.Walkways) == len(c.Holes)+1, "walkways", "must be one more than the %d holes, not %d", len(c.Holes), len(c.Walkways))
	for i, w := range c.Walkways {
		key, to := tomlbind.Item("walkways", i), (i+1)%(len(c.Holes)+1)
		m.need(m.partial || w.From == i && w.To == to, key, "must lead from %d to %d", i, to)
		m.walkway(key, w)
	}
	for i, w := range c.Bypasses {
		key := tomlbind.Item("bypasses", i)
		m.need(m.partial || w.From == w.To && w.From >= 1 && w.From <= len(c.Holes), key, "must lead from and to one of the holes")
		m.walkway(key, w)
	}
	m.need(c.Accessible >= 0 && (m.partial || c.Accessible <= len(c.Holes)), "accessible", "must be from 0 to the %d holes", len(c.Holes))
	m.need(len(c.Routes) <= 1, "routes", "must hold one way at most")
	for i, w := range c.Routes {
		key := tomlbind.Item("routes", i)
		m.need(m.partial || w.To == 0 && w.From >= 1 && w.From < len(c.Holes), key, "must lead to the gate from a hole before the last")
		m.walkway(key, w)
	}
	for i, w := range c.Walls {
		m.need(len(w.Top) >= 2 && w.Thickness > 0 && w.Thickness <= 10, tomlbind.Item("walls", i), "needs two points, and a thickness of up to 10 m")
	}
	for i, p := range c.Ponds {
		m.outline(tomlbind.Item("ponds", i)+".shore", p.Shore)
		m.need(math.Abs(p.Level) <= farthestReach, tomlbind.Item("ponds", i)+".level", "must be within %d m of zero", farthestReach)
	}
	m.streams(c.Streams)
	m.need(c.Sea == nil || math.Abs(c.Sea.Level) <= farthestReach, "sea.level", "must be within %d m of zero", farthestReach)
	m.landmarks(c)
	m.retained(c)
	m.revisions(c.Revisions)
	m.props(c)
	m.plants(c.Plants, c.Theme, c.Ledger)
	m.ledger(c.Ledger)
	m.rates(c.Rates)
	m.flight(c.Flight, len(c.Holes))
	return m.fault
}

func (m *checker) flight(f *camera.Flight, holes int) {
	const key = "data.flight"
	if f == nil && m.partial || !m.need(f != nil, key, "is missing") {
		return
	}
	err := f.Validate()
	m.need(err == nil, key, "is unusable: %v", err)
	far := func(p geom.Vec3) bool { return !inReach(p) }
	m.need(!slices.ContainsFunc(f.Positions, far) && !slices.ContainsFunc(f.Targets, far), key, "must keep within %d m of the origin", farthestReach)
	for _, s := range f.Shots {
		m.need(m.partial || s.Hole >= 0 && s.Hole <= holes, key, "shows hole %d, which the course doesn't have", s.Hole)
		m.need(plainName.MatchString(string(s.Kind)), key, "has a shot of the unknown kind %.40q", s.Kind)
	}
}

// plainName matches the names that may become part of a node's or a file's.
var plainName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// farPoint returns the path in course.json of a point that is out of reach or not a number.
func farPoint(v reflect.Value) (steps string, found bool) {
	switch v.Type() {
	case reflect.TypeFor[geom.Vec3]():
		return "", !inReach(geom.Vec3{X: v.Field(0).Float(), Y: v.Field(1).Float(), Z: v.Field(2).Float()})
	case reflect.TypeFor[geom.Vec2]():
		return "", !inReach(geom.Vec3{X: v.Field(0).Float(), Z: v.Field(1).Float()})
	}
	switch v.Kind() {
	case reflect.Struct:
		for f, field := range v.Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			if name == "-" || !f.IsExported() {
				continue
			}
			if steps, found := farPoint(field); found {
				return strings.TrimSuffix("."+name, ".") + steps, true
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			if steps, found := farPoint(v.Index(i)); found {
				return tomlbind.Item("", i) + steps, true
			}
		}
	}
	return "", false
}

func (m *checker) outline(key string, p geom.Polygon) {
	m.need(len(p) >= 3 && p.Area() != 0, key, "must have three corners or more, round some area")
}

func (m *checker) site(c *Course) {
	const most = mostSavedSide + roundingOfSides
	m.need(numberIn(c.Size[0], 0.1, most) && numberIn(c.Size[1], 0.1, most), "size", "must be two lengths of up to %d m", mostSavedSide)
	m.outline("site.boundary", c.Site.Boundary)
	_, known := frame.ParseUnit(c.Site.Units)
	m.need(known, "site.units", `must be "m", "ft" or "us-ft"`)
	plot := geom.Bounds(geom.Vec2{X: -c.Size[0] / 2, Z: -c.Size[1] / 2}, geom.Vec2{X: c.Size[0] / 2, Z: c.Size[1] / 2}).Grow(roundingOfSides)
	m.need(!slices.ContainsFunc(c.Site.Boundary, func(p geom.Vec2) bool { return !plot.Contains(p) }), "site.boundary", "must lie within the size")
	for i, area := range c.Site.KeepClear {
		m.outline(tomlbind.Item("site.keep_clear", i), area)
	}
	for _, x := range append(c.Site.Origin[:], c.Site.North) {
		m.need(math.Abs(x) <= farthestOrigin, "site", "must have an origin and a north within %g of zero", farthestOrigin)
	}
}

func (m *checker) gate(g Gate, r Retained) {
	_, office := r.Office()
	m.need(numberIn(g.Inward.Len(), 0.99, 1.01), "gate.inward", "must be of length 1")
	m.need(len(g.Forecourt) == 4 && g.Forecourt.Area() != 0, "gate.forecourt", "must be a rectangle")
	m.need(office && len(g.Kiosk) == 0 || len(g.Kiosk) == 4 && g.Kiosk.Area() != 0, "gate.kiosk", "must be a rectangle")
}

func (m *checker) ground(c *Course) {
	g := c.Ground
	if g == nil && m.partial || !m.need(g != nil && min(g.Cols, g.Rows) >= 2 && len(g.Heights) == g.Cols*g.Rows, "data.ground", "must be a whole grid of heights") {
		return
	}
	b := g.Bounds()
	m.need(g.Cell >= leastSavedCell && inReach(b.Min.At(0)) && inReach(b.Max.At(0)), "data.ground",
		"must have cells of %g m or more, and keep within %d m of the origin", leastSavedCell, farthestReach)
	m.need(!slices.ContainsFunc(c.Site.Boundary, func(p geom.Vec2) bool { return !b.Grow(roundingOfSides).Contains(p) }), "data.ground", "must cover the site")
	m.need(heightsInReach(g), "data.ground", "must have heights within %d m of zero", farthestReach)
}

func heightsInReach(f *terrain.Field) bool {
	return !slices.ContainsFunc(f.Heights, func(h float32) bool { return !numberIn(float64(h), -farthestReach, farthestReach) })
}

func (m *checker) holes(holes []Hole) {
	m.need((m.partial || len(holes) >= 1) && len(holes) <= mostSavedHoles, "holes", "must number from 1 to %d, not %d", mostSavedHoles, len(holes))
	for i, h := range holes {
		key := tomlbind.Item("holes", i)
		if !m.need(m.partial || h.Number == i+1, key+".number", "must be %d", i+1) {
			return
		}
		if faults, ok := errors.AsType[hole.Faults](h.Validate()); ok {
			m.need(false, key, "is not a valid hole: %s", faults[0])
		}
		m.streamTiles(key, h)
		m.kerbs(key, h)
		if h.Draft != nil {
			if faults, ok := errors.AsType[hole.Faults](h.Draft.Validate()); ok {
				m.need(false, key+".draft", "is not a valid hole: %s", faults[0])
			}
		}
		m.need(m.partial || len(h.Line) >= 2, key+".line", "must have two points or more")
	}
}

func (m *checker) walkway(key string, w Walkway) {
	n := len(w.Points)
	if !m.need(n >= 2 && len(w.Left) == n && len(w.Right) == n, key, "must have two points or more, each with a left and a right") {
		return
	}
	for i, p := range w.Points {
		if max(p.Plan().Dist(w.Left[i]), p.Plan().Dist(w.Right[i])) > widestWalkway {
			m.need(false, tomlbind.Item(key+".points", i), "must be within %d m of its left and its right", widestWalkway)
		}
	}
	reached := 0
	for i, s := range w.Spans {
		at := tomlbind.Item(key+".spans", i)
		m.need(s.First == reached && s.Last > s.First && s.Last < n, at, "must run from point %d to a later one, %d at most", reached, n-1)
		m.need(slices.Contains(SpanKinds(), s.Kind), at+".kind", "can't be %.40q", s.Kind)
		m.need(slices.Contains(Supports(), s.Support), at+".support", "can't be %.40q", s.Support)
		reached = s.Last
	}
	m.need(reached == n-1, key+".spans", "must cover every point")
}

func standsWell(heading, height, radius float64) bool {
	return numberIn(heading, -mostHeading, mostHeading) && height > 0 && height <= tallestThing && numberIn(radius, 0, tallestThing)
}

func (m *checker) props(c *Course) {
	for i, p := range c.Props {
		key := tomlbind.Item("props", i)
		m.need(plainName.MatchString(p.Kind), key+".kind", "can't be %.40q", p.Kind)
		m.need(p.Variant >= 0 && p.Variant < MostVariants, key+".variant", "must be from 0 to %d", MostVariants-1)
		m.need(p.Hole >= 0 && p.Hole <= len(c.Holes) && (p.Hole > 0 || p.Kind != prop.Sign), key+".hole", "must be one of the holes")
		m.need(standsWell(p.Heading, p.Height, p.Radius), key, "must have a height and a radius of up to %d m", tallestThing)
	}
}

func (m *checker) plants(plants []Plant, t *theme.Theme, l Ledger) {
	for i, p := range plants {
		species, known := t.Find(p.Species)
		if !known && l.IsPlaced(p.ID) {
			species, known = t.Plant(p.Species)
		}
		switch {
		case !known || species.Layer != p.Layer:
			m.need(false, "data.plants.kinds", "has %.40q among the %.40q, which the theme %s does not", p.Species, p.Layer, t.Name)
		case p.Variant < 0 || p.Variant >= MostVariants:
			m.need(false, "data.plants.kinds", "must have variants from 0 to %d", MostVariants-1)
		case !inReach(p.Position) || !standsWell(p.Heading, p.Height, p.Radius):
			m.need(false, "data.plants", "gives plant %d an impossible place or size", i+1)
		}
		if m.fault != nil {
			return
		}
	}
}
