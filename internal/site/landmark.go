package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/terrain"
)

// A Landmark is a building or a set piece. Package landmark describes its parts.
type Landmark struct {
	ID       string     `json:"id"`
	Kind     string     `json:"kind"`
	Position geom.Vec3  `json:"position"`
	Height   float64    `json:"height"`
	Heading  float64    `json:"heading"`
	Size     [2]float64 `json:"size"`
	Variant  int        `json:"variant,omitempty"`
	Hole     int        `json:"hole,omitempty"`
	Through  bool       `json:"through,omitempty"`
	Still    bool       `json:"still,omitempty"`
	Overhang float64    `json:"overhang,omitempty"`
}

// LandmarkKind is the kind of the features of a landmark.
const LandmarkKind = "landmark"

// passageKind is the kind of the floor of the way through one.
const passageKind = "passage"

// NewLandmark returns one of a kind, at the greatest height that it can have. It has no place yet.
func NewLandmark(kind landmark.Kind, through bool) Landmark {
	_, height := kind.Heights(through)
	l := Landmark{Kind: kind.Name, Height: Round(height), Size: [2]float64{kind.Width, kind.Depth}, Through: through}
	if kind.ModelHeights != nil {
		l.Overhang = kind.Overhang
	}
	return l
}

// Entry returns the landmark's kind in the catalogue. One that was sized for an artist's model has its own measurements there.
func (l Landmark) Entry() landmark.Kind {
	kind := landmark.Like(l.Kind)
	if l.Overhang > 0 {
		kind.Width, kind.Depth, kind.Overhang, kind.Passable = l.Size[0], l.Size[1], l.Overhang, l.Through
		kind.Height, kind.ModelHeights = [2]float64{l.Height, l.Height}, []float64{l.Height}
	}
	return kind
}

// Name names the landmark in a message.
func (l Landmark) Name() string { return "the " + l.Entry().Label }

// Place returns the motion from the landmark's own plan.
func (l Landmark) Place() geom.Motion { return geom.Motion{Turn: l.Heading, Shift: l.Position.Plan()} }

// Moved returns the landmark, moved in plan by m and raised by lift.
func (l Landmark) Moved(m geom.Motion, lift float64) Landmark {
	l.Position, l.Heading = m.Apply(l.Position.Plan()).At(l.Position.Y+lift), l.Heading+m.Turn
	return l
}

// Rounded returns the landmark as it is kept.
func (l Landmark) Rounded() Landmark {
	l.Position, l.Heading = Round3(l.Position), Round(math.Remainder(l.Heading, 2*math.Pi))
	return l
}

// Footprint returns the ground that the landmark stands on, with a margin all round.
func (l Landmark) Footprint(margin float64) geom.Polygon {
	return l.strip(-l.Size[0]/2-margin, l.Size[0]/2+margin, margin)
}

// strip returns the footprint between two values of its own X, and a margin longer at each end.
func (l Landmark) strip(fromX, toX, margin float64) geom.Polygon {
	half := l.Size[1]/2 + margin
	return geom.Bounds(geom.Vec2{X: fromX, Z: -half}, geom.Vec2{X: toX, Z: half}).Polygon().Moved(l.Place())
}

// Passage returns the floor of the way through a landmark that is played through.
func (l Landmark) Passage() geom.Polygon {
	return l.strip(-landmark.PassageWidth/2, landmark.PassageWidth/2, 0)
}

// LevelWith reports whether a hole's lane meets the landmark's floor at both ends of its passage.
func (l Landmark) LevelWith(h hole.Hole) bool {
	const slack = 0.01 // m
	for _, end := range []float64{-0.5, 0.5} {
		p := l.Place().Apply(geom.Vec2{Z: end * l.Size[1]})
		if !slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
			return geom.Plan(t.Vertices).Dist(p) < slack && math.Abs(t.HeightAt(p)-l.Position.Y) < slack
		}) {
			return false
		}
	}
	return true
}

// Blocks returns the solid parts of the footprint: the whole, or the two sides of the passage.
func (l Landmark) Blocks() []geom.Polygon {
	const jamb = landmark.PassageWidth / 2
	if !l.Through {
		return []geom.Polygon{l.Footprint(0)}
	}
	return []geom.Polygon{l.strip(-l.Size[0]/2, -jamb, 0), l.strip(jamb, l.Size[0]/2, 0)}
}

// HasSails reports whether it is a windmill with our sails. An artist's has them only where they sweep a hole.
func (l Landmark) HasSails() bool {
	return l.Kind == landmark.Windmill && (l.Through || l.Overhang == 0)
}

// Sails returns the ground under a windmill's sails, with a margin all round.
func (l Landmark) Sails(margin float64) geom.Polygon {
	const halfThickness = 0.1 // m
	hub := geom.Vec2{Z: l.Size[1]/2 + landmark.SailStandOff}
	half := geom.Vec2{X: landmark.SailRadius, Z: halfThickness}
	return geom.Bounds(hub.Sub(half), hub.Add(half)).Grow(margin).Polygon().Moved(l.Place())
}

// Grounds returns the ground that the layout keeps for the landmark: its footprint with a verge, and
// what lies under a windmill's sails, so that they meet no other building.
func (l Landmark) Grounds() []geom.Polygon {
	const verge = 0.3 // m
	grounds := []geom.Polygon{l.Footprint(verge)}
	if l.HasSails() {
		grounds = append(grounds, l.Sails(verge/2))
	}
	return grounds
}

// PlayedThrough reports whether the course has a landmark that a hole is played through.
func (c *Course) PlayedThrough(hole int) bool {
	return slices.ContainsFunc(c.Landmarks, func(l Landmark) bool { return l.Through && l.Hole == hole })
}

func (l Landmark) features() []Feature {
	const (
		terrace      = 0.25 // m of level ground round the footprint
		berth        = 0.3  // m from it to any prop
		leafGap      = 0.05 // m
		doorstep     = 1.2  // m before its front, which nothing blocks
		halfDoorstep = landmark.PassageWidth / 2
	)
	floor, top := l.Position.Y, l.Position.Y+l.Height
	bed := floor - dimension.BedDepth
	eaves := l.Footprint(l.Entry().Overhang)
	upper := eaves
	if l.Through && l.HasSails() && l.Overhang == 0 {
		// Most of a windmill's overhang is for its sails, and these are its hole's. Its fantail is at the back.
		const roof, fantail = 0.3, 0.9 // m
		upper = l.strip(-l.Size[0]/2-roof, l.Size[0]/2+roof, roof+fantail/2).Moved(l.forward(-fantail / 2))
	}
	all := []Feature{
		{Kind: LandmarkKind, Use: Overhead, Outline: upper, Top: top, Depth: l.Height - dimension.Headroom},
		{Kind: LandmarkKind, Use: Airspace, Outline: eaves, Top: floor + dimension.Headroom},
		{Kind: LandmarkKind, Use: Unplanted, Outline: l.strip(-halfDoorstep, halfDoorstep, doorstep/2).Moved(l.forward(doorstep / 2)), Clearance: Clearance{Headroom: openSky}},
	}
	if l.Entry().Needs == landmark.Stream {
		all = append(all, Feature{Kind: LandmarkKind, Use: Solid, Outline: l.Wheel(), Top: floor + dimension.Headroom})
	}
	if l.Through {
		all = append(all, Feature{Kind: passageKind, Use: Unplanted, Outline: l.Passage()})
	}
	for _, block := range l.Blocks() {
		all = append(all, Feature{
			Kind: LandmarkKind, Use: Solid, Outline: block, Top: top, Clearance: Clearance{Props: berth, Plants: leafGap, Headroom: openSky},
			Pads: []terrain.Pad{{Outline: l.Footprint(0), Margin: terrace, Floor: bed, Ceiling: bed}},
		})
	}
	return all
}

// forward returns a shift by a distance in the direction that the landmark faces.
func (l Landmark) forward(distance float64) geom.Motion {
	return geom.Motion{Shift: geom.Vec2{Z: distance}.Rotate(l.Heading)}
}

// Wheel returns the ground that a water mill's wheel may take, beside its footprint.
func (l Landmark) Wheel() geom.Polygon {
	return l.strip(l.Size[0]/2, l.Size[0]/2+l.Entry().Overhang, 0)
}

func (m *checker) landmarks(c *Course) {
	const (
		stretch       = 0.1  // the share by which a model can be wider or narrower than its kind
		slack         = 0.01 // m
		mostModelSide = 40   // m
	)
	m.need(len(c.Landmarks) <= mostSavedHoles, "landmarks", "must number at most %d, not %d", mostSavedHoles, len(c.Landmarks))
	for i, l := range c.Landmarks {
		key := tomlbind.Item("landmarks", i)
		if _, err := c.Theme.Landmark(l.Kind); !m.need(err == nil, key+".kind", "is unknown: %v", err) {
			return
		}
		kind := l.Entry()
		m.need(numberIn(l.Overhang, 0, mostModelSide), key+".overhang", "must be from 0 to %d m", mostModelSide)
		m.need(l.Overhang == 0 || numberIn(l.Size[0], slack, mostModelSide) && numberIn(l.Size[1], slack, mostModelSide) && numberIn(l.Height, slack, mostModelSide),
			key, "must have a size and a height of up to %d m", mostModelSide)
		m.need(kind.Width > 0, key+".overhang", "must be over 0, as the kind %s is the theme's own", l.Kind)
		m.need(math.Abs(l.Size[0]/kind.Width-1) <= stretch && math.Abs(l.Size[1]/kind.Depth-1) <= stretch,
			key+".size", "must be within a tenth of [%g, %g], for the kind %s", kind.Width, kind.Depth, l.Kind)
		least, most := kind.Heights(l.Through)
		m.need(numberIn(l.Height, least-slack, most+slack), key+".height", "must be from %.4g to %.4g m, for the kind %s", least, most, l.Kind)
		m.need(numberIn(l.Heading, -mostHeading, mostHeading), key+".heading", "must be an angle in radians")
		m.need(l.Variant >= 0 && l.Variant < MostVariants, key+".variant", "must be from 0 to %d", MostVariants-1)
		m.need(l.Hole >= 0 && (m.partial || l.Hole <= len(c.Holes)), key+".hole", "must be one of the holes, or 0")
		m.need(!l.Through || kind.Passable, key+".through", "can't be true, as the kind %s has no passage", l.Kind)
		m.need(!l.Through || l.Hole > 0, key+".hole", "must be the hole that is played through it")
	}
}
