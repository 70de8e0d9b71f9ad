package tiling

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// rim is the least green, in metres, that is left round anything set into a region.
const rim = 0.07

// lawn returns the level grass region under p, or nil.
func (s *Sketch) lawn(p geom.Vec3) *region {
	for _, r := range s.regions {
		if r.surface == hole.Grass && math.Abs(r.outline[0].Y-p.Y) < 2.0/perMetre && r.level() && r.clearance(p.Plan()) > 0 {
			return r
		}
	}
	return nil
}

// Clearance returns how far p is from the nearest wall, slope, patch or obstacle. It is 0 unless p is
// on level grass.
func (s *Sketch) Clearance(p geom.Vec3) float64 {
	r := s.lawn(p)
	if r == nil {
		return 0
	}
	d := r.clearance(p.Plan())
	for _, taken := range s.taken {
		d = min(d, taken.Dist(p.Plan()))
	}
	return max(d, 0)
}

// Lawns returns the outer outlines of the level grass regions.
func (s *Sketch) Lawns() (lawns [][]geom.Vec3) {
	for _, r := range s.regions {
		if r.surface == hole.Grass && r.level() {
			lawns = append(lawns, r.outline)
		}
	}
	return lawns
}

// Plan returns the outlines of all the regions, seen from above.
func (s *Sketch) Plan() (outlines []geom.Polygon) {
	for _, r := range s.regions {
		outlines = append(outlines, geom.Plan(r.outline))
	}
	return outlines
}

// Fits reports whether an outline lies on level grass at a height, in the open and with a margin from all else.
func (s *Sketch) Fits(outline geom.Polygon, y, margin float64) bool {
	r := s.lawn(outline[0].At(y))
	if r == nil || s.covered(outline, y) || s.swept(outline[0]) {
		return false
	}
	rings := append([]geom.Polygon{geom.Plan(r.outline)}, s.taken...)
	for _, o := range r.openings {
		rings = append(rings, geom.Plan(o))
	}
	bounds := geom.Bounds(outline...).Grow(margin)
	for _, plan := range rings {
		for i := range plan {
			if e := plan.Edge(i); bounds.Overlaps(geom.Bounds(e.A, e.B)) && outline.Gap(geom.Polygon{e.A, e.B}) < margin {
				return false
			}
		}
	}
	return true
}

// swept reports whether a moving object passes over p.
func (s *Sketch) swept(p geom.Vec2) bool {
	for i, o := range s.objects {
		if o.Movement != nil && s.taken[i].Contains(p) {
			return true
		}
	}
	return false
}

// covered reports whether an outline at a height is under a bridge, or under its rails.
func (s *Sketch) covered(outline geom.Polygon, y float64) bool {
	bounds := geom.Bounds(outline...).Grow(SideGap)
	return slices.ContainsFunc(s.regions, func(r *region) bool {
		plan := geom.Plan(r.outline)
		return r.outline[0].Y > y+BridgeGap/2 && bounds.Overlaps(geom.Bounds(plan...)) && plan.Gap(outline) < SideGap &&
			!slices.ContainsFunc(r.outline, func(p geom.Vec3) bool { return p.Y < y+BridgeGap/2 })
	})
}

// Island cuts a walled opening in level grass, and reports whether it fitted.
func (s *Sketch) Island(outline geom.Polygon, y float64) bool {
	if _, intersects := selfIntersection(outline); intersects || !s.Fits(outline, y, rim) {
		return false
	}
	r := s.lawn(outline[0].At(y))
	opening := atHeight(outline, r.outline[0].Y)
	for i, p := range opening {
		opening[i] = s.snap(p)
	}
	r.openings = append(r.openings, slices.Compact(opening))
	return true
}

// Patch sets another surface into level grass, and reports whether it fitted.
func (s *Sketch) Patch(outline geom.Polygon, y float64, surface hole.Surface) bool {
	if !s.Island(outline, y) {
		return false
	}
	s.add(surface, atHeight(outline, y)...)
	return true
}

func pad(centre geom.Vec3, radius float64) geom.Polygon {
	const sides = 16
	return Regular(sides, radius).Moved(geom.Motion{Shift: centre.Plan()})
}

// Transporters sets two round pads into level grass, each leading to the other, and reports whether
// they fitted.
func (s *Sketch) Transporters(a, b geom.Vec3, radius float64) bool {
	padA, padB := pad(a, radius), pad(b, radius)
	if !s.Fits(padB, b.Y, rim) || padA.Gap(padB) < rim || !s.Patch(padA, a.Y, hole.Transporter) || !s.Patch(padB, b.Y, hole.Transporter) {
		return false
	}
	pair := s.regions[len(s.regions)-2:]
	pair[0].target, pair[1].target = pair[1], pair[0]
	return true
}

// A Contour is one ring of a mound: its size as a share of the foot's, and its height over the foot.
type Contour struct{ Size, Height float64 }

// Mound raises or sinks a convex outline by contours that shrink towards a centre, and leaves the last
// one level. It reports whether the mound fitted.
func (s *Sketch) Mound(foot geom.Polygon, centre geom.Vec3, contours ...Contour) bool {
	if !s.Island(foot, centre.Y) {
		return false
	}
	outer := atHeight(foot, centre.Y)
	for _, c := range contours {
		inner := make([]geom.Vec3, len(foot))
		for i, p := range foot {
			inner[i] = centre.Plan().Lerp(p, c.Size).At(centre.Y + c.Height)
		}
		for i := range foot {
			j := (i + 1) % len(foot)
			s.add(hole.Grass, outer[i], outer[j], inner[j], inner[i])
		}
		outer = inner
	}
	s.add(hole.Grass, outer...)
	return true
}

// Place stands an obstacle on the hole. The outline of one that moves is at the height of the green, and
// what it sweeps near that height is kept clear of all that is set in later.
func (s *Sketch) Place(o hole.Object) {
	for i, p := range o.Outline {
		o.Outline[i] = rounded(p)
	}
	for _, f := range o.Faces {
		for i, p := range f.Vertices {
			f.Vertices[i] = rounded(p)
		}
	}
	o.Tiles = nil // they are found when the sketch is tiled
	if o.Movement != nil {
		m := *o.Movement
		m.Pivot, o.Movement = rounded(m.Pivot), &m
	}
	s.objects, s.taken = append(s.objects, o), append(s.taken, groundOf(o))
}

// groundOf returns the ground that an object stands on, or sweeps near the height of the green.
func groundOf(o hole.Object) geom.Polygon {
	if o.Movement != nil {
		if low := o.Sweep(o.Outline[0].Y + BridgeGap); len(low) > 2 {
			return low
		}
	}
	return geom.Plan(o.Outline)
}
