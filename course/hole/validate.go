package hole

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puttscape/puttscape/geom"
)

// slack is how far from exact, in metres, a valid hole may be. It is more than the reader allows, so
// that a hole stays valid when it is moved and its coordinates are rounded to 0.1 mm.
const slack = 3 * exact

func surfaces() []Surface {
	return []Surface{Grass, Rough, Sand, Ice, Gravel, Water, Pit, Transporter}
}

// A complaint takes one fault of a hole, with the ID of the tile at fault or 0.
type complaint func(tile int, format string, args ...any)

// Validate returns a Faults that lists what is wrong with the hole, or nil. In a valid hole the tiles
// are flat, convex and counter-clockwise; links are mutual, between edges with the same ends; the tee
// and the cup lie on their tiles; ledges lie on walls; pipes join their transporters to their targets;
// and no limit of the format is passed. It need not be playable.
func (h Hole) Validate() error {
	var r report
	h.validate(func(tile int, format string, args ...any) { r.fail(place{}, tile, format, args...) })
	return r.err()
}

func (h Hole) validate(fail complaint) {
	if !h.validateCounts(fail) || !h.validateSize(fail) {
		return
	}
	if !validName(h.Name) {
		fail(0, "a name is UTF-8 of at most %d characters, with no control characters", maxNameLength)
	}
	if h.Par < 0 || h.Par > maxPar {
		fail(0, "a par is from 1 to %d, or 0 for none, not %d", maxPar, h.Par)
	}
	byID := make(map[int]Tile, len(h.Tiles))
	for _, t := range h.Tiles {
		if _, repeated := byID[t.ID]; repeated || t.ID < 1 || t.ID > maxNumber {
			fail(t.ID, "tile %d needs an id of its own, from 1 to %d", t.ID, maxNumber)
		}
		byID[t.ID] = t
	}
	for _, t := range h.Tiles {
		t.validateShape(fail)
		t.validateLinks(byID, fail)
		if len(t.Pipe) > 0 {
			if err := t.checkPipe(byID[t.Target]); err != nil {
				fail(t.ID, "the pipe of tile %d %v", t.ID, err)
			}
		}
	}
	for i, l := range h.Ledges {
		if err := l.check(h.Tiles); err != nil {
			fail(0, "ledge %d %v", i+1, err)
		}
	}
	marker := func(kind string, p geom.Vec3, id int) {
		if t, ok := byID[id]; !ok || !t.covers(p.Plan(), slack) || t.off(p) > slack {
			fail(id, "the %s is not on tile %d", kind, id)
		}
	}
	marker("tee", h.Tee, h.TeeTile)
	marker("cup", h.Cup, h.CupTile)
	for i, o := range h.Objects {
		o.validate(i+1, byID, fail)
	}
}

func validName(name string) bool {
	return utf8.ValidString(name) && utf8.RuneCountInString(name) <= maxNameLength &&
		!strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == '\uFEFF' })
}

// validateCounts reports whether the hole has few enough parts for the other checks to be quick.
func (h Hole) validateCounts(fail complaint) bool {
	if len(h.Tiles) == 0 || len(h.Tiles) > maxTiles || len(h.Objects) > maxObjects {
		fail(0, "the hole has %d tiles and %d objects; the limits are 1 to %d tiles, and %d objects", len(h.Tiles), len(h.Objects), maxTiles, maxObjects)
		return false
	}
	moving := 0
	for _, o := range h.Objects {
		if o.Movement != nil {
			moving++
		}
	}
	if moving > maxMoving || len(h.Ledges) > maxLedges {
		fail(0, "the hole has %d moving objects and %d ledges; the limits are %d and %d", moving, len(h.Ledges), maxMoving, maxLedges)
		return false
	}
	return true
}

// validateSize reports whether the corners and coordinates are such that the other checks can be made.
func (h Hole) validateSize(fail complaint) bool {
	var bounds box
	bounds.add(h.Tee, h.Cup)
	for _, l := range h.Ledges {
		bounds.add(l.From, l.To)
	}
	sound := true
	outline := func(tile int, what string, number int, points []geom.Vec3) {
		if bounds.add(points...); len(points) < 3 || len(points) > maxCorners {
			fail(tile, "%s %d has %d corners; the limits are 3 and %d", what, number, len(points), maxCorners)
			sound = false
		}
	}
	for _, t := range h.Tiles {
		if outline(t.ID, "tile", t.ID, t.Vertices); len(t.Neighbours) != len(t.Vertices) {
			fail(t.ID, "tile %d has %d corners but %d neighbours", t.ID, len(t.Vertices), len(t.Neighbours))
			sound = false
		}
		if bounds.add(t.Pipe...); len(t.Pipe) == 1 || len(t.Pipe) > maxCorners {
			fail(t.ID, "the pipe of tile %d needs from 2 to %d points, not %d", t.ID, maxCorners, len(t.Pipe))
			sound = false
		}
	}
	for i, o := range h.Objects {
		outline(0, "the outline of object", i+1, o.Outline)
		for _, f := range o.Faces {
			outline(0, "a face of object", i+1, f.Vertices)
		}
	}
	// A hole that was within the limit along each axis may be this long along one once it is turned.
	const turned = maxAcross * math.Sqrt2
	switch far := max(bounds.hi.X, bounds.hi.Y, bounds.hi.Z, -bounds.lo.X, -bounds.lo.Y, -bounds.lo.Z); {
	case math.IsNaN(far) || far > maxNumber:
		fail(0, "a coordinate is not a number, or is past the limit of %d", maxNumber)
	case bounds.across() > turned+slack:
		fail(0, "the hole is %.6g m across, past the limit of %d m", bounds.across(), maxAcross)
	default:
		return sound
	}
	return false
}

func (t Tile) validateShape(fail complaint) {
	switch plan := geom.Plan(t.Vertices); {
	case crossesItself(plan):
		fail(t.ID, "the edges of tile %d cross each other", t.ID)
	case plan.Area() <= 0 || t.Normal().Y < minUpright/2:
		fail(t.ID, "tile %d is clockwise, vertical or has no area", t.ID)
	case t.bend() > slack:
		fail(t.ID, "tile %d is bent %.3f m out of flat", t.ID, t.bend())
	case t.dent() > slack:
		fail(t.ID, "tile %d is concave", t.ID)
	}
	for i, v := range t.Vertices {
		if v.Dist(t.Vertices[(i+1)%len(t.Vertices)]) < minEdge/2 {
			fail(t.ID, "tile %d gives corner %d twice", t.ID, i+1)
		}
	}
	if !slices.Contains(surfaces(), t.Surface) {
		fail(t.ID, "tile %d has the unknown surface %.40q", t.ID, t.Surface)
	}
}

func (t Tile) validateLinks(byID map[int]Tile, fail complaint) {
	if _, exists := byID[t.Target]; t.Surface == Transporter && (!exists || t.Target == t.ID) {
		fail(t.ID, "transporter %d must lead to another tile of the hole, not to %d", t.ID, t.Target)
	} else if t.Surface != Transporter && t.Target != 0 {
		fail(t.ID, "tile %d has a target, but is not a transporter", t.ID)
	}
	for i, id := range t.Neighbours {
		if id == 0 {
			continue
		}
		a, b, other := t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)], byID[id]
		answered := false
		for j, back := range other.Neighbours {
			answered = answered || back == t.ID && other.Vertices[j].Dist(b) <= exact && other.Vertices[(j+1)%len(other.Vertices)].Dist(a) <= exact
		}
		if !answered || id == t.ID {
			fail(t.ID, "across edge %d tile %d names tile %d, which doesn't name it across the same edge", i+1, t.ID, id)
		}
	}
}

func (o Object) validate(number int, byID map[int]Tile, fail complaint) {
	if plan := geom.Plan(o.Outline); plan.Area() <= 0 || crossesItself(plan) {
		fail(0, "the outline of object %d is clockwise, crosses itself or has no area", number)
	}
	if len(o.Faces) == 0 {
		fail(0, "object %d has no face", number)
	}
	for _, f := range o.Faces {
		if lo, hi := slices.Min(f.Colour[:]), slices.Max(f.Colour[:]); math.IsNaN(lo) || lo < 0 || hi > 1 {
			fail(0, "object %d has a colour outside 0 to 1", number)
		}
	}
	if err := checkKind(o.Kind); err != nil && o.Kind != "" {
		fail(0, "object %d: %v", number, err)
	}
	if o.Movement != nil {
		if err := o.Movement.check(o.Faces); err != nil {
			fail(0, "object %d: %v", number, err)
		}
	}
	for _, id := range o.Tiles {
		if _, exists := byID[id]; !exists {
			fail(0, "object %d stands on tile %d, which the hole doesn't have", number, id)
		}
	}
}
