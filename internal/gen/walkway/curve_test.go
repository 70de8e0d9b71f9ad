package walkway

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func flat(geom.Vec2) float64 { return 0 }

// dogLeg leaves a wall, turns, runs for a length, and turns again into another wall.
func dogLeg(first, length, second float64) []geom.Vec2 {
	along := geom.Vec2{X: 1}
	corners := []geom.Vec2{{}, along.Scale(dimension.Stub)}
	corners = append(corners, corners[1].Add(along.Rotate(first).Scale(length)))
	return append(corners, corners[2].Add(along.Rotate(first+second).Scale(dimension.Stub)))
}

func TestRoundedCornerHasTheClosedFormLength(t *testing.T) {
	c, ok := mainGauge.round(dogLeg(math.Pi/2, 5, 0), 1)
	if want := 2*dimension.Stub + 5 + dimension.Setback*(math.Pi/2-2); !ok || math.Abs(c.Length()-want) > 1e-9 {
		t.Errorf("length = %v, want %v", c.Length(), want)
	}
	if _, ok := mainGauge.round(dogLeg(math.Pi/2, 0.9, math.Pi/2), 1); ok {
		t.Error("a hairpin narrower than the walkway was accepted")
	}
}

func TestRouteCurvesButKeepsClear(t *testing.T) {
	corners := dogLeg(1, 7, 1)
	middle, left := corners[1].Lerp(corners[2], 0.5), corners[2].Sub(corners[1]).Unit().Left()
	sway := func(o Obstacles) float64 {
		c, err := Route(Brief{Corners: corners, Ground: flat, Obstacles: o})
		if err != nil {
			t.Fatal(err)
		}
		if end, _ := c.at(c.Length()); end.Dist(corners[3]) > 1e-9 {
			t.Errorf("it ends at %v, not %v", end, corners[3])
		}
		p, _ := c.at(c.Length() / 2)
		return p.Sub(middle).Dot(left)
	}
	if got := sway(nil); got > -0.3 {
		t.Errorf("in the open, a walkway with two left turns bows by %v m, want well to the right", got)
	}
	if got := sway(Obstacles{}.With([]geom.Polygon{{middle.Sub(left.Scale(0.7)), middle.Sub(left.Scale(5))}}, 0.1)); got < -0.1 {
		t.Errorf("it bows by %v m, into a wall", got)
	}
}

// Whatever rise the packer reserves room for must then be buildable, and by the rules.
func TestReservedRoomIsBuiltLegally(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		rise, stepFree := 7*math.Pow(2*r.Float64()-1, 3), r.IntN(4) == 0
		length := Need(rise, stepFree) + 2*dimension.Setback + 0.02 + 3*r.Float64()*float64(r.IntN(2))
		c, err := Route(Brief{Corners: dogLeg(3*r.Float64()-1.5, length, 3*r.Float64()-1.5), Need: Need(rise, stepFree), Ground: flat})
		if err != nil {
			t.Fatal(err)
		}
		ribbon, err := c.Build(Setting{To: End{Level: rise}, StepFree: stepFree, Ground: flat})
		if err != nil {
			t.Fatalf("a rise of %v in %v m: %v", rise, length, err)
		}
		if got := ribbon.Points[len(ribbon.Points)-1].Y - ribbon.Points[0].Y; math.Abs(got-rise) > 0.002 {
			t.Fatalf("it climbs %v, want %v", got, rise)
		}
		checkRibbon(t, ribbon, stepFree)
		if again := Retrace(ribbon); math.Abs(again.Length()-c.Length()) > 0.01 {
			t.Fatalf("retraced, it is %v m long, not %v", again.Length(), c.Length())
		}
	}
}

func checkRibbon(t *testing.T, r site.Walkway, stepFree bool) {
	t.Helper()
	steepest := map[string]float64{site.Apron: 1.0 / 48, site.Landing: 1.0 / 48, site.Path: 1.0 / 20, site.Ramp: 1.0 / 12, site.Stones: 1.0 / 12}
	next := 0
	for _, s := range r.Spans {
		if s.First != next || s.Last <= s.First {
			t.Fatalf("the spans don't follow on: %v", r.Spans)
		}
		next = s.Last
		if s.Kind == site.Ramp && math.Abs(r.Points[s.Last].Y-r.Points[s.First].Y) > 0.7601 || s.Kind == site.Stairs && (stepFree || s.Last-s.First > 12) {
			t.Fatalf("span %v is not allowed in %v", s, r.Spans)
		}
		for i := s.First; i < s.Last; i++ {
			a, b := r.Points[i], r.Points[i+1]
			rise, run := math.Abs(b.Y-a.Y), a.Plan().Dist(b.Plan())
			if s.Kind == site.Stairs && (rise < 0.1499 || rise > 0.1801 || math.Abs(run-0.28) > 0.001) || s.Kind != site.Stairs && rise > steepest[s.Kind]*run+1e-9 {
				t.Fatalf("%s with a rise of %v in %v", s.Kind, rise, run)
			}
			along := b.Sub(a).Plan()
			if r.Left[i+1].Sub(r.Left[i]).Dot(along) < 0 || r.Right[i+1].Sub(r.Right[i]).Dot(along) < 0 {
				t.Fatalf("an edge folds back at point %d", i)
			}
		}
	}
	if next != len(r.Points)-1 {
		t.Fatalf("the spans end at point %d of %d", next, len(r.Points))
	}
}

func TestClimbTakesTheGentlestMeans(t *testing.T) {
	room := Room{Slope: 6, Stairs: 6}
	for rise, risers := range map[float64]int{0.2: 0, -0.45: 0, 0.68: 3, -1.7: 9} {
		if c, ok := room.Climb(rise, false); !ok || c.Risers != risers {
			t.Errorf("a rise of %v gets %+v, want %d risers", rise, c, risers)
		}
	}
	if _, ok := (Room{Slope: 0.6, Stairs: 0.6}).Climb(0.24, false); ok {
		t.Error("0.24 m is too much for one riser and too little for two, yet was climbed")
	}
}

func TestBridgeCoversJustTheWater(t *testing.T) {
	c, _ := mainGauge.round(dogLeg(0, 8, 0), 1)
	r, err := c.Build(Setting{Ground: flat})
	if err != nil {
		t.Fatal(err)
	}
	pond := geom.Bounds(geom.Vec2{X: 3, Z: -5}, geom.Vec2{X: 6, Z: 5}).Polygon()
	r = Bridged(r, func(quad geom.Polygon) bool { return quad.Gap(pond) == 0 })
	checkRibbon(t, r, true)
	for _, s := range r.Spans {
		from, to := r.Points[s.First].X, r.Points[s.Last].X
		if wet := from < 6 && to > 3; wet != (s.Support == site.OnBridge) || wet && (from < 2.7 || to > 6.3 || !s.Handrail) {
			t.Errorf("the span from %.2f to %.2f is %+v", from, to, s)
		}
	}
}

func TestGuardingFollowsTheGradedGround(t *testing.T) {
	c, _ := mainGauge.round(dogLeg(0, 4, 0), 1)
	r, err := c.Build(Setting{Ground: flat})
	if err != nil {
		t.Fatal(err)
	}
	for depth, want := range map[float64]site.Span{0.1: {Support: site.OnGround}, 0.7: {Support: site.OnGround, Handrail: true}, 1.5: {Support: site.OnPosts, Handrail: true}} {
		for _, s := range Guarded(r, func(geom.Vec2) float64 { return -depth }).Spans {
			if s.Support != want.Support || s.Handrail != want.Handrail {
				t.Errorf("%v m over the ground, a span is %+v", depth, s)
			}
		}
	}
}
