package hole

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// How an object that has an outline but no faces is shown.
const (
	blockHeight = 0.1 // m
	blockGrey   = 0.5
)

// sunk is how far an object's foot may be under or over a tile, in metres.
const sunk = 0.25

func checkKind(kind string) error {
	if !slices.Contains(obstacle.Kinds(), kind) {
		return fmt.Errorf("%.40q is not a kind of object; use one of %s, or give none", kind, strings.Join(obstacle.Kinds(), ", "))
	}
	return nil
}

// object makes an obstacle of its records, and reports whether there is one.
func (d *draft) object(records []record, h Hole) (Object, bool) {
	if slices.ContainsFunc(records, func(r record) bool { return r.broken }) {
		return Object{}, false
	}
	start := records[0].at
	if records[len(records)-1].keyword != "end_object" {
		d.warn(start, 0, "this object has no end_object")
	}
	var o Object
	var movedAt place
	move := d.placement(records)
	for _, r := range records {
		switch r.keyword {
		case "poly":
			o.Faces = append(o.Faces, Face{vertices(r, move), d.colour(r)})
		case "bbox":
			if o.Outline != nil {
				d.fail(r.at, 0, "the object has a bbox already; keep one, or make two objects")
			}
			o.Outline = vertices(r, move)
		case "kind":
			if o.Kind != "" && o.Kind != r.text {
				d.fail(r.at, 0, "the object has the kind %s already; keep one", o.Kind)
			}
			o.Kind = r.text
		case string(Turn), string(Slide), string(Swing):
			if o.Movement != nil {
				d.fail(r.at, 0, "the object has a movement already, on line %d; keep one, or make two objects", movedAt.line)
			}
			o.Movement, movedAt = movementOf(r).mapped(move), r.at
		case "intersect":
			for _, n := range r.numbers {
				id := int(n.value)
				if d.byID[id] != nil {
					o.Tiles = append(o.Tiles, id)
				} else if !d.unusable[id] {
					d.warn(n.at, 0, "the object names tile %d, which the hole doesn't have; that is ignored", id)
				}
			}
		}
	}
	if !d.mendObject(&o, start) || o.Movement != nil && !d.canMove(o, movedAt) {
		return o, false
	}
	d.stand(&o, h, start)
	return o, true
}

// canMove reports whether an object's movement is within the limits.
func (d *draft) canMove(o Object, at place) bool {
	if d.moving++; d.moving == maxMoving+1 {
		d.fail(at, 0, "the hole has more moving objects than the limit of %d", maxMoving)
	}
	err := o.Movement.check(o.Faces)
	if err != nil {
		d.fail(at, 0, "%v", err)
	}
	return err == nil && d.moving <= maxMoving
}

// placement returns the function that takes an object's points to the hole's. As with a stack of
// matrices, the last transformation is applied first.
func (d *draft) placement(records []record) func(geom.Vec3) geom.Vec3 {
	var origin geom.Vec3
	axes := [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	for _, r := range slices.Backward(records) {
		switch {
		case r.keyword == "translate":
			origin = origin.Add(vec3(r.numbers))
		case r.keyword != "rotate" || r.numbers[0].value == 0:
		case vec3(r.numbers[1:]).Len() == 0:
			d.fail(r.numbers[1].at, 0, "the rotation has no axis; 0 1 0 turns an object as seen from above")
		default:
			axis := vec3(r.numbers[1:]).Unit()
			sin, cos := math.Sincos(r.numbers[0].value * math.Pi / 180)
			for _, v := range []*geom.Vec3{&origin, &axes[0], &axes[1], &axes[2]} {
				*v = v.Scale(cos).Add(axis.Cross(*v).Scale(sin)).Add(axis.Scale(axis.Dot(*v) * (1 - cos)))
			}
		}
	}
	return func(p geom.Vec3) geom.Vec3 {
		return origin.Add(axes[0].Scale(p.X)).Add(axes[1].Scale(p.Y)).Add(axes[2].Scale(p.Z))
	}
}

// vertices returns the corners of a poly or a bbox, moved into place.
func vertices(r record, move func(geom.Vec3) geom.Vec3) []geom.Vec3 {
	points := make([]geom.Vec3, r.id())
	for i := range points {
		points[i] = move(vec3(r.numbers[1+3*i:]))
	}
	return points
}

// colour returns the colour of a poly.
func (d *draft) colour(r record) [3]float64 {
	rgb := r.numbers[len(r.numbers)-3:]
	c := vec3(rgb)
	switch most := max(c.X, c.Y, c.Z); {
	case most > 255 || min(c.X, c.Y, c.Z) < 0:
		d.fail(rgb[0].at, 0, "a colour is three numbers from 0 to 1")
	case most >= 2:
		d.warn(rgb[0].at, 0, "a colour is three numbers from 0 to 1; this one is read as from 0 to 255")
		c = geom.Vec3{X: c.X / 255, Y: c.Y / 255, Z: c.Z / 255}
	case most > 1:
		d.warn(rgb[0].at, 0, "a colour is three numbers from 0 to 1; what is over 1 is read as 1")
	}
	return [3]float64{min(c.X, 1), min(c.Y, 1), min(c.Z, 1)}
}

// mendObject gives an object both faces and a counter-clockwise outline, and reports whether it could.
func (d *draft) mendObject(o *Object, at place) bool {
	if o.Outline == nil && o.Faces == nil {
		d.warn(at, 0, "the object has no poly and no bbox, and is left out")
		return false
	}
	if o.Outline == nil {
		if o.Movement == nil {
			d.warn(at, 0, "the object has no bbox; the ball rebounds from the outline of its faces")
		}
		var all []geom.Vec3
		for _, f := range o.Faces {
			all = append(all, f.Vertices...)
		}
		var bounds box
		bounds.add(all...)
		for _, p := range footprint.Hull(geom.Plan(all)) {
			o.Outline = append(o.Outline, p.At(bounds.lo.Y))
		}
	}
	plan := geom.Plan(o.Outline)
	if math.Abs(plan.Area()) < minEdge*minEdge || crossesItself(plan) {
		d.fail(at, 0, "seen from above, the object's outline has no area or crosses itself; give a bbox with its corners in order")
		return false
	}
	if plan.Area() < 0 {
		slices.Reverse(o.Outline[1:])
	}
	if o.Faces == nil {
		d.warn(at, 0, "the object has no poly; it is shown as a grey block")
		grey, up := [3]float64{blockGrey, blockGrey, blockGrey}, geom.Vec3{Y: blockHeight}
		var top []geom.Vec3
		for i, a := range o.Outline {
			b := o.Outline[(i+1)%len(o.Outline)]
			o.Faces, top = append(o.Faces, Face{[]geom.Vec3{a, b, b.Add(up), a.Add(up)}, grey}), append(top, a.Add(up))
		}
		o.Faces = append(o.Faces, Face{top, grey})
	}
	return true
}
