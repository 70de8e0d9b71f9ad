package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

// ViewKind is the kind of the features that keep a line of sight open.
const ViewKind = "view"

const (
	eyeHeight   = 1.6  // m
	viewReach   = 60.0 // m, past which a landmark draws nobody in
	viewCosine  = 0.57 // of the widest angle from straight ahead at which it does, 55°
	viewedAbove = 0.4  // the share of a landmark's height over which it must be seen from the gate
)

// Eye returns where a visitor looks from who has just walked in.
func (g Gate) Eye() geom.Vec3 {
	return geom.Bounds(g.Forecourt...).Centre().At(g.Position.Y + eyeHeight)
}

// SeenFromGate returns the landmark that best catches the eye of a visitor who walks in, among some features. It
// reports false if no landmark lies ahead with at least half of its upper part in view.
func (c *Course) SeenFromGate(among *Features) (best Landmark, ok bool) {
	if len(c.Gate.Forecourt) == 0 {
		return best, false
	}
	eye, most := c.Gate.Eye(), 0.0
	for _, l := range c.Landmarks {
		way := l.Position.Sub(eye).Plan()
		ahead := way.Unit().Dot(c.Gate.Inward)
		if ahead < viewCosine || way.Len() > viewReach {
			continue
		}
		share := among.seenShare(c.Ground, eye, l)
		if presence := share * ahead * l.Height / way.Len(); share >= 0.5 && presence > most {
			best, most = l, presence
		}
	}
	return best, most > 0
}

// seenShare returns how much of the upper part of a landmark is in view from a point.
func (fs *Features) seenShare(ground *terrain.Field, eye geom.Vec3, l Landmark) float64 {
	const rows, columns = 4, 3
	aside := l.Position.Sub(eye).Plan().Unit().Left().Scale(min(l.Size[0], l.Size[1]) / columns)
	seen := 0.0
	for i := range rows * columns {
		height := l.Height * (viewedAbove + (1-viewedAbove)*(float64(i/columns)+0.5)/rows)
		target := l.Position.Add(aside.Scale(float64(i%columns - columns/2)).At(height))
		if !hidesGround(ground, eye, target) && !fs.hide(eye, target, l.ID) {
			seen++
		}
	}
	return seen / (rows * columns)
}

func hidesGround(ground *terrain.Field, eye, target geom.Vec3) bool {
	const stride = 0.5 // m
	for k, n := 1.0, math.Ceil(eye.Plan().Dist(target.Plan())/stride); k < n; k++ {
		if p := eye.Lerp(target, k/n); ground.At(p.Plan()) > p.Y {
			return true
		}
	}
	return false
}

// seenPast reports whether a feature hides nothing. Railings, flags, the arch and a hole's obstacles are seen through or past.
func (f *Feature) seenPast() bool {
	return f.Use&(Solid|Overhead) == 0 || slices.Contains([]string{GuardKind, HandrailKind, FlagKind, ArchKind, ObstacleKind}, f.Kind)
}

// hide reports whether anything but one thing stands in a line of sight.
func (fs *Features) hide(eye, target geom.Vec3, but string) bool {
	line := geom.Segment{A: eye.Plan(), B: target.Plan()}
	for f := range fs.Near(geom.Bounds(line.A, line.B), Solid|Overhead) {
		if f.ID == but || f.seenPast() || f.Outline.Gap(geom.Polygon{line.A, line.B}) > f.Margin {
			continue
		}
		y := eye.Lerp(target, line.Along(geom.Bounds(f.Outline...).Centre())).Y
		if y < f.Top && (f.Depth == 0 || y > f.Top-f.Depth) {
			return true
		}
	}
	return false
}

// appendViews keeps open the view of a landmark from the gate, and that of each from its hole's tee.
// Like the fence, they follow from the graded course.
func (c *Course) appendViews(all []Feature) []Feature {
	const fromTee = 0.15 // the share of a landmark's height over which it is seen from there
	if c.Ground == nil || len(c.Landmarks) == 0 {
		return all
	}
	var screens []Feature // few, and so quick to index
	for i := range all {
		if !all[i].seenPast() {
			screens = append(screens, all[i])
		}
	}
	if l, ok := c.SeenFromGate(NewFeatures(screens...)); ok {
		all = l.appendView(all, c.Gate.Eye(), viewedAbove)
	}
	for _, l := range c.Landmarks {
		if i := slices.IndexFunc(c.Holes, func(h Hole) bool { return h.Number == l.Hole }); i >= 0 {
			all = l.appendView(all, c.Holes[i].Tee.Add(geom.Vec3{Y: eyeHeight}), fromTee)
		}
	}
	return all
}

// appendView adds the wedge of air between an eye and the part of the landmark above a share of its height.
func (l Landmark) appendView(all []Feature, eye geom.Vec3, above float64) []Feature {
	const (
		stride       = 1.5 // m
		halfWidthEye = 0.6 // m
		underSight   = 0.2 // m
	)
	target := l.Position.Add(geom.Vec3{Y: above * l.Height})
	way := target.Sub(eye).Plan()
	if way.Len() > viewReach {
		return all
	}
	halfWidth := max(l.Size[0], l.Size[1]) / 2
	for k, n := 0.0, math.Ceil(way.Len()/stride); k < n; k++ {
		near, far := eye.Lerp(target, k/n), eye.Lerp(target, (k+1)/n)
		all = append(all, Feature{
			ID: l.ID, Kind: ViewKind, Name: "the view of " + l.Name(), Use: Airspace, Outline: geom.Polygon{near.Plan(), far.Plan()},
			Margin: halfWidthEye + (halfWidth-halfWidthEye)*(k+1)/n, Top: min(near.Y, far.Y) - underSight,
		})
	}
	return all
}
