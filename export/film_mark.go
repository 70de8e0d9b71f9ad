package export

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const gateID = "gate"

// A mark is something that a moving camera keeps in its picture.
type mark struct {
	id      string
	outline []geom.Vec3 // all of these are in the picture
	sights  []geom.Vec3 // and these should not be hidden
	girth   float64     // m round the sights that is the thing itself, and so hides nothing
	front   geom.Vec2   // the side that it is best seen from; the longer, the more that counts
	pitches []float64   // from which an orbit may look down on it, in order of liking
}

// subjectIDs returns the names of all that can be orbited.
func subjectIDs(c *course.Course) []string {
	return lists.Map(marks(c), func(m mark) string { return m.id })
}

// marks returns the course, its gate, its holes, its landmarks and its ponds.
func marks(c *course.Course) []mark {
	whole := mark{id: edit.Course, front: c.Gate.Inward.Scale(-0.1), pitches: degrees(19, 27, 38, 52)}
	all := []mark{gateMark(c.Gate)}
	for i := range c.Holes {
		all = append(all, holeMark(&c.Holes[i], c.Landmarks))
		whole.sights = append(whole.sights, inTheOpen(greenSights(&c.Holes[i], 2), c.Landmarks)...)
	}
	for _, l := range c.Landmarks {
		all = append(all, landmarkMark(l))
	}
	for _, m := range all {
		whole.outline = append(whole.outline, extremes(m.outline)...)
	}
	whole.outline = extremes(whole.outline)
	for _, p := range c.Ponds {
		if p.ID != "" && len(p.Shore) > 0 {
			all = append(all, pondMark(p))
		}
	}
	return append([]mark{whole}, all...)
}

func degrees(angles ...float64) []float64 {
	return lists.Map(angles, func(a float64) float64 { return a * degree })
}

func gateMark(g course.Gate) mark {
	const halfArch, roof = 2.1, 0.5 // m
	m := mark{id: gateID, girth: 0.8, front: g.Inward.Scale(-0.5), pitches: degrees(8, 16, 28, 42, 58)}
	for _, side := range []float64{-1, -0.5, 0.5, 1} {
		foot := g.Position.Add(g.Inward.Left().Scale(side * halfArch).At(0))
		m.outline = append(m.outline, foot, raised(foot, dimension.ArchHeight+roof))
		m.sights = append(m.sights, raised(foot, eyeHeight), raised(foot, dimension.ArchHeight))
	}
	return m
}

func holeMark(h *course.Hole, landmarks []course.Landmark) mark {
	const sights = 18
	m := mark{
		id: site.HoleID(h.Number), outline: holeOutline(h), sights: inTheOpen(greenSights(h, sights), landmarks),
		front: h.Tee.Sub(h.Cup).Plan().Unit().Scale(0.1), pitches: degrees(24, 33, 44, 56, 70),
	}
	for _, l := range landmarks {
		if l.Hole == h.Number && l.Through {
			m.outline = append(m.outline, landmarkOutline(l)...)
		}
	}
	m.outline = extremes(m.outline)
	return m
}

func landmarkMark(l course.Landmark) mark {
	const standOff = 0.5 // m
	m := mark{
		id: l.ID, outline: landmarkOutline(l), girth: math.Hypot(l.Size[0], l.Size[1])/2 + l.Overhang + standOff,
		front: geom.Vec2{Z: 0.25}.Rotate(l.Heading), pitches: degrees(10, 18, 28, 40, 55),
	}
	for _, share := range []float64{0.2, 0.45, 0.7} {
		for _, corner := range geom.Bounds(geom.Vec2{X: -1, Z: -1}, geom.Vec2{X: 1, Z: 1}).Polygon() {
			m.sights = append(m.sights, onLandmark(l, geom.Vec3{X: corner.X * l.Size[0] / 4, Y: share * l.Height, Z: corner.Z * l.Size[1] / 4}))
		}
	}
	return m
}

func pondMark(p course.Pond) mark {
	m := mark{id: p.ID, pitches: degrees(20, 30, 42, 56, 70)}
	m.outline = extremes(lists.Map(p.Shore, func(q geom.Vec2) geom.Vec3 { return q.At(p.Level) }))
	for _, q := range m.outline {
		m.sights = append(m.sights, raised(q.Lerp(m.middle(), 0.5), sightHeight))
	}
	return m
}

// extremes returns those of some points that lie farthest in any of many directions, which outline them all nearly.
func extremes(points []geom.Vec3) (kept []geom.Vec3) {
	const directions = 32
	for _, rise := range []float64{-3, -0.7, 0, 0.7, 3} {
		for i := range directions {
			way, best := geom.Vec2{X: 1}.Rotate(2*math.Pi*float64(i)/directions).At(rise), points[0]
			for _, p := range points {
				if p.Dot(way) > best.Dot(way) {
					best = p
				}
			}
			if !slices.Contains(kept, best) {
				kept = append(kept, best)
			}
		}
	}
	return kept
}

// middle returns the middle of the box round the outline.
func (m *mark) middle() geom.Vec3 {
	foot, top := m.heights()
	return geom.Bounds(geom.Plan(m.outline)...).Centre().At((foot + top) / 2)
}

func (m *mark) heights() (foot, top float64) {
	levels := lists.Map(m.outline, func(p geom.Vec3) float64 { return p.Y })
	return slices.Min(levels), slices.Max(levels)
}

// standBack returns the least distance at which the outline reaches no farther out than a margin, in the picture
// of a camera that is placed by its distance.
func (m *mark) standBack(place func(distance float64) render.Camera, aspect, margin float64) float64 {
	const halvings = 14
	near, far := 0.3, 3000.0 // m
	for range halvings {
		middle := math.Sqrt(near * far)
		if v := newViewfinder(place(middle), aspect); v.beyond(m.outline, margin) > 0 {
			near = middle
		} else {
			far = middle
		}
	}
	return far
}

// hiddenShare returns how much of a mark something else hides from an eye.
func (s *studio) hiddenShare(eye geom.Vec3, m *mark) float64 {
	ends := lists.Map(m.sights, func(p geom.Vec3) geom.Vec3 { return p.Lerp(eye, min(m.girth/p.Dist(eye), 0.9)) })
	return float64(s.renderer.Hidden(eye, ends)) / float64(max(len(ends), 1))
}
