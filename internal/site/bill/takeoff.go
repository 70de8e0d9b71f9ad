package bill

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// stride is the most that lies between two places at which the ground is read, in metres.
const stride = 0.1

// A takeoff is the measuring of one course.
type takeoff struct {
	*site.Course
	unit    frame.Unit
	amounts map[string]float64 // in metres, by the names of the catalogue
	details map[string]string  // to add to a description
}

func (t *takeoff) measure() {
	a := t.Audit
	t.amounts[cut], t.amounts[fill], t.amounts[earthIn], t.amounts[earthOut] = a.Cut, a.Fill, max(a.Fill-a.Cut, 0), max(a.Cut-a.Fill, 0)
	for _, h := range t.Holes {
		t.hole(h.Closed(), h.Openings())
	}
	t.ways()
	t.walls()
	t.water()
	t.entrance()
}

// note adds a count and another measure of an item to its description.
func (t *takeoff) note(name string, count int, thing string, m Measure, amount float64) {
	if count > 0 {
		amount, unit := m.in(t.unit, amount)
		t.details[name] = fmt.Sprintf(": %s, %.2f %s on plan", spelling.Counted(count, thing), amount, unit)
	}
}

// face returns the upright area between a line and the ground below it. The ground is read some way to the line's right.
func (t *takeoff) face(from, to geom.Vec3, aside float64) (area float64) {
	length := from.Plan().Dist(to.Plan())
	out, steps := from.Sub(to).Plan().Unit().Left().Scale(aside), math.Ceil(length/stride)
	for k := 0.5; k < steps; k++ {
		p := from.Lerp(to, k/steps)
		area += max(p.Y-t.Ground.At(p.Plan().Add(out)), 0) * length / steps
	}
	return area
}

// walls measures the face that shows, which is on the right of each wall's line.
func (t *takeoff) walls() {
	length := 0.0
	for _, w := range t.Walls {
		for i, p := range w.Top[1:] {
			t.amounts[wallFaces] += t.face(w.Top[i], p, w.Thickness/2)
			length += p.Plan().Dist(w.Top[i].Plan())
		}
	}
	t.note(wallFaces, len(t.Walls), "wall", Length, length)
}

func (t *takeoff) entrance() {
	for _, run := range t.Fence() {
		t.amounts[fence] += run.Length()
	}
	t.amounts[paving] += math.Abs(t.Gate.Forecourt.Area())
	if w, paved := t.ApproachPath(); paved {
		t.amounts[approach] = math.Abs(w.Outline().Area())
	}
	if w, paved := t.OfficePath(); paved {
		t.amounts[paving] += math.Abs(w.Outline().Area())
		t.edges(w, w.Spans[0])
	}
	for name, built := range map[string]bool{gate: len(t.Gate.Forecourt) > 0, kiosk: len(t.Gate.Kiosk) > 0, jetty: t.HasJetty()} {
		if built {
			t.amounts[name] = 1
		}
	}
}

func lengthOf(line []geom.Vec3) (length float64) {
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	return length
}

// padFoot returns the point at the underside of the pad below p.
func padFoot(p geom.Vec3) geom.Vec3 { return p.Plan().At(p.Y - dimension.PadDepth) }
