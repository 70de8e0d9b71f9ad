package viewer

import (
	"math"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// The groups of things, besides the layers of the planting.
const (
	holeGroup     = "holes"
	waterGroup    = "water"
	landmarkGroup = "landmarks"
	propGroup     = "props"
)

// A thing is what a page needs in order to pick, outline and name something that can be edited.
type thing struct {
	ID     string    `json:"id"`
	Group  string    `json:"group"`
	Label  string    `json:"label"`            // of its kind, or a hole's name
	Number int       `json:"number,omitempty"` // of a hole
	At     geom.Vec3 `json:"at"`               // its middle, about which it turns, at the level of its foot
	Radius float64   `json:"radius"`           // that holds it in plan
	Height float64   `json:"height,omitempty"`
	// Facing is that of its front, in degrees clockwise from the designer's y axis, if it has one.
	Facing *float64 `json:"facing,omitempty"`
	// Outline is the lines round it. With none, it is round.
	Outline [][]geom.Vec3 `json:"outline,omitempty"`
	// Carries names the nodes that move with its own.
	Carries []string `json:"carries,omitempty"`
}

func (t *thing) name() string {
	if t.Group == holeGroup {
		return site.StopName(t.Number)
	}
	return t.ID
}

// A catalogue lists what can be edited on one course, and what can be added to it. It never changes.
type catalogue struct {
	things  []thing
	byID    map[string]*thing
	palette []thing // each with its kind for an id, standing at the origin and facing along the designer's y axis
}

func newCatalogue(c *site.Course) *catalogue {
	all := slices.Concat(
		lists.Map(c.Holes, func(h site.Hole) thing { return holeThing(h, c.Landmarks) }),
		lists.Map(c.Ponds, pondThing), lists.Map(c.Streams, streamThing), lists.Map(c.Landmarks, landmarkThing),
		lists.Map(c.Props, propThing), lists.Map(c.Plants, plantThing),
	)
	byID := make(map[string]*thing, len(all))
	for i := range all {
		byID[all[i].ID] = &all[i]
	}
	return &catalogue{all, byID, palette(c)}
}

func (c *catalogue) kind(name string) (thing, bool) {
	if i := slices.IndexFunc(c.palette, func(t thing) bool { return t.ID == name }); i >= 0 {
		return c.palette[i], true
	}
	return thing{}, false
}

// added returns the id of the thing that a gesture added to an earlier course, or "".
func (c *catalogue) added(g gesture, before *catalogue) (id string) {
	if g.Verb == drawVerb {
		return site.HoleID(g.Number)
	}
	kind, _ := before.kind(g.Kind)
	nearest := math.Inf(1)
	for _, t := range c.things {
		if away := t.At.Plan().Dist(g.At); g.Verb == placeVerb && t.Label == kind.Label && before.byID[t.ID] == nil && away < nearest {
			id, nearest = t.ID, away
		}
	}
	return id
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// facing converts a heading in the world, at 0 of which a thing faces along Z.
func facing(heading float64) *float64 { return new(math.Round(180 - heading*180/math.Pi)) }

func toCentimetres(p geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: hundredths(p.X), Y: hundredths(p.Y), Z: hundredths(p.Z)}
}

// outlined returns the thing with some lines round it, and the radius that holds them.
func (t thing) outlined(lines ...[]geom.Vec3) thing {
	for _, line := range lines {
		for _, p := range line {
			t.Radius = max(t.Radius, hundredths(p.Plan().Dist(t.At.Plan())))
		}
		t.Outline = append(t.Outline, lists.Map(line, toCentimetres))
	}
	return t
}

// ring returns a polygon as a closed line at some level.
func ring(p geom.Polygon, level float64) []geom.Vec3 {
	return lists.Map(append(slices.Clone(p), p[0]), func(corner geom.Vec2) geom.Vec3 { return corner.At(level) })
}

func holeThing(h site.Hole, landmarks []site.Landmark) thing {
	tiles, id := h.Outline(), site.HoleID(h.Number)
	t := thing{
		ID: id, Group: holeGroup, Label: h.Name, Number: h.Number, At: brief.Middle(h).At((h.Tee.Y + h.Cup.Y) / 2),
		Carries: []string{strings.Replace(id, "hole", "supports", 1)},
	}
	t = t.outlined(joined(lists.Map(footprint.Edges(tiles), func(e footprint.Edge) []geom.Vec3 {
		tile := h.Tiles[e.Part]
		return []geom.Vec3{e.A.At(tile.HeightAt(e.A)), e.B.At(tile.HeightAt(e.B))}
	}))...)
	for _, l := range landmarks {
		if l.Hole == h.Number {
			t = t.outlined(ring(l.Footprint(0), l.Position.Y))
			t.Carries = append(t.Carries, l.ID)
		}
	}
	return t
}

// joined links segments end to start, into as few lines as it readily can.
func joined(segments [][]geom.Vec3) (lines [][]geom.Vec3) {
	const touching = 0.01 // m
	for len(segments) > 0 {
		var line []geom.Vec3
		for next := 0; next >= 0; {
			line = append(line, segments[next][min(len(line), 1):]...)
			segments = slices.Delete(segments, next, next+1)
			next = slices.IndexFunc(segments, func(s []geom.Vec3) bool { return s[0].Dist(line[len(line)-1]) < touching })
		}
		lines = append(lines, line)
	}
	return lines
}

func pondThing(p site.Pond) thing {
	return thing{ID: p.ID, Group: waterGroup, Label: site.PondKind, At: geom.Bounds(p.Shore...).Centre().At(p.Level)}.outlined(ring(p.Shore, p.Level))
}

func streamThing(s site.Stream) thing {
	var left, right []geom.Vec3
	for i := range s.Points {
		l, r := s.Banks(i)
		left, right = append(left, l), append(right, r)
	}
	slices.Reverse(right)
	middle := geom.Bounds(geom.Plan(s.Points)...).Centre()
	t := thing{ID: s.ID, Group: waterGroup, Label: site.StreamKind, At: middle.At(s.Points[s.Nearest(middle)].Y)}
	return t.outlined(slices.Concat(left, right, left[:1]))
}

func landmarkThing(l site.Landmark) thing {
	t := thing{ID: l.ID, Group: landmarkGroup, Label: l.Entry().Label, At: l.Position, Height: l.Height, Facing: facing(l.Heading)}
	return t.outlined(ring(l.Footprint(0), l.Position.Y))
}

func propThing(p site.Prop) thing {
	return thing{ID: p.ID, Group: propGroup, Label: spaced(p.Kind), At: p.Position, Radius: p.Radius, Height: p.Height, Facing: facing(p.Heading)}
}

func plantThing(p site.Plant) thing {
	return thing{ID: p.ID, Group: p.Layer, Label: spaced(p.Species), At: toCentimetres(p.Position), Radius: hundredths(p.Radius), Height: hundredths(p.Height)}
}

// A listing is a catalogue as it is sent. If the page has that of the edition Since, it holds only what differs.
type listing struct {
	Edition int      `json:"edition"`
	Since   int      `json:"since"`
	Things  []thing  `json:"things"`
	Gone    []string `json:"gone"`
	Palette []thing  `json:"palette"`
}

func (v *Viewer) handleThings(w http.ResponseWriter, r *http.Request) {
	shown := v.edition()
	now := shown.catalogue()
	list := listing{Edition: shown.number, Things: now.things, Gone: []string{}, Palette: now.palette}
	if since, _ := strconv.Atoi(r.URL.Query().Get("since")); shown.earlier != nil && since == shown.number-1 {
		was := shown.earlier()
		list.Since = since
		list.Things = slices.DeleteFunc(slices.Clone(now.things), func(t thing) bool { return reflect.DeepEqual(&t, was.byID[t.ID]) })
		for _, t := range was.things {
			if now.byID[t.ID] == nil {
				list.Gone = append(list.Gone, t.ID)
			}
		}
	}
	writeJSON(w, list)
	go shown.held.Prepare() // while the user thinks of the next gesture
}
