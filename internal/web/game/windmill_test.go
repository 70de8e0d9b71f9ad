//go:build !race

package game

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

// windmillHole is the index of the hole of shortCourse that is played through a windmill.
const windmillHole = 1

func (g *Game) courseTime() float64 {
	st := g.snapshot()
	return st.Clock.at(st.Now)
}

// showsTheHostsPose checks that a frame of a page has the sails where the ball would meet them, at the host's present time.
func showsTheHostsPose(t *testing.T, g *Game, p *webtest.Page) {
	const slack = 0.05 // s
	objects := g.hub.room.course.Holes[windmillHole].Objects
	sails := slices.IndexFunc(objects, func(o hole.Object) bool { return o.Movement != nil })
	var frame struct {
		Time   float64
		Matrix [4]geom.Vec3
	}
	// A page that was busy while it set its clock does better with each heartbeat.
	for deadline := time.Now().Add(time.Minute); ; {
		before := g.courseTime()
		p.Eval(fmt.Sprintf(`import("/play/main.js").then(({stage}) => new Promise((drawn) => {
			stage.onDraw(() => drawn({time: stage.time, matrix: stage.graph.moving.find(({name}) => name === "hole_02_moving_%d").matrix}));
		}))`, sails+1), &frame)
		after := g.courseTime()
		if frame.Time > before-slack && frame.Time < after+slack {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("between %g and %g s on the host's clock, a page shows %g", before, after, frame.Time)
		}
	}
	m, x, y, z := *objects[sails].Movement, frame.Matrix[0], frame.Matrix[1], frame.Matrix[2]
	tip := objects[sails].Faces[0].Vertices[0]
	arm := tip.Sub(m.Pivot)
	got := frame.Matrix[3].Add(x.Scale(arm.X)).Add(y.Scale(arm.Y)).Add(z.Scale(arm.Z))
	if want := holeshape.Pose(m, frame.Time).Point(tip); got.Dist(want) > 1e-3 {
		t.Errorf("at %g s a page has a sail's corner at %v, and the ball meets it at %v", frame.Time, got, want)
	}
}

// followsThroughThePassage has a page's camera line up putts along a windmill's passage, and follow a ball through
// it each way and round the corner. The scene's own triangles say whether the ball is hidden.
func followsThroughThePassage(t *testing.T, g *Game, p *webtest.Page) {
	mill, _ := json.Marshal(g.hub.room.course.Landmarks[0])
	var faults []string
	p.Eval(fmt.Sprintf(`(async ({position: [x, y, z], heading}) => {
		const [{stage}, {Director}] = await Promise.all([import("/play/main.js"), import("/play/director.js")]);
		const at = (along, across = 0) => [x + along * Math.sin(heading) + across * Math.cos(heading), y, z + along * Math.cos(heading) - across * Math.sin(heading)];
		const director = new Director(stage), faults = [];
		const check = (doing, ball) => stage.project(ball).visible && stage.sees(stage.camera.eye, ball) || faults.push(doing);
		const lineUp = async (along, way) => {
			director.direct({step: "aiming", hole: 2, way: at(way).filter((_, k) => k !== 1)}, at(along));
			await new Promise((drawn) => stage.onDraw(drawn));
			check("lining up at " + along, at(along));
		};
		for (const along of [1, -0.5, -1.8]) await lineUp(along, -4);
		for (const side of [1, -1]) {
			await lineUp(1.9 * side, -4 * side);
			const path = [...Array.from({length: 9}, (_, i) => at(side * (1.9 - i * 0.475))), at(-1.9 * side, 0.8), at(-1.9 * side, 1.4)];
			path.forEach((ball, i) => {
				director.track(ball, path.slice(i + 1, i + 3));
				check("following from side " + side + " to point " + i, ball);
			});
		}
		return faults;
	})(%s)`, mill), &faults)
	if len(faults) > 0 {
		t.Errorf("the ball can't be seen when %q", faults)
	}
}

// setsItsClockByTheQuickestTrip gives the pages' clock made-up round trips to a host whose time is 1,000 s ahead.
func setsItsClockByTheQuickestTrip(t *testing.T, p *webtest.Page) {
	hurried := clock{Lead: 7, Gain: 30, From: 1010, To: 1030}
	text, _ := json.Marshal(hurried)
	var got []float64
	p.Eval(fmt.Sprintf(`import("/play/clock.js").then(({Clock}) => {
		const clock = new Clock(), readings = [];
		const trip = (ping, out, back, ahead) => clock.sample({ping, received: ping + out + ahead, sent: ping + out + 0.3 + ahead}, 1000 * (ping + out + 0.3 + back));
		clock.follow({now: 1000, clock: %s}, 0);
		trip(1, 0.4, 0.02, 1000), trip(2, 0.02, 0.02, 1000), trip(3, 0.02, 0.9, 1000);
		readings.push(clock.at(5000), clock.at(15000), clock.at(40000));
		trip(41, 0.1, 0.1, 1060); // the device has slept for a minute
		return [...readings, clock.at(42000)];
	})`, text), &got)
	for i, hostTime := range []float64{1005, 1015, 1040, 1102} {
		if want := hurried.at(hostTime); math.Abs(got[i]-want) > 1e-9 {
			t.Errorf("at the host's %g s the page's clock says %g, want %g", hostTime, got[i], want)
		}
	}
}
