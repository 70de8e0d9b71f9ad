package match

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// along returns the putt that runs a distance along X on level grass: v² = 2 × 0.92 m/s² × d.
func along(metres float64) Aim { return Aim{Strength: math.Sqrt(2*0.92*metres) / 5} }

func start(players int, rows ...string) *Match {
	var holes []hole.Hole
	for _, row := range rows {
		holes = append(holes, holetest.Grid(1, nil, row))
	}
	return New(holes, players, 1)
}

func putt(t *testing.T, m *Match, player int, aim Aim) Stroke {
	t.Helper()
	stroke, err := m.Putt(player, aim)
	if err != nil {
		t.Fatalf("player %d: %v", player, err)
	}
	return stroke
}

func TestMomentOfAPuttDecidesWhatTheBallMeets(t *testing.T) {
	// This putt takes 1.2 s to reach the sails, and one of them is down every 2 s.
	for time, passes := range map[float64]bool{0.8: false, 1.8: true, 1000.8: false} {
		m := New([]hole.Hole{holetest.Sails()}, 1, 1)
		if putt(t, m, 0, Aim{Strength: 0.6, Time: time}); (m.Ball(0).X > 3.5) != passes {
			t.Errorf("putted at %g s, the ball lies at %v", time, m.Ball(0))
		}
	}
}

func TestComputerSaysWhenItWantsToPutt(t *testing.T) {
	for ready := 100.0; ready < 102; ready += 0.5 {
		m := New([]hole.Hole{holetest.Sails()}, 1, 1)
		aim := m.Plan(golfer.Expert, ready)()
		if putt(t, m, 0, aim); aim.Time < ready || aim.Time > ready+3 || m.Ball(0).X < 3.5 {
			t.Errorf("ready at %g s, it putted at %g s, to %v", ready, aim.Time, m.Ball(0))
		}
	}
}

func TestPlayersTakeTurnsUntilEachHasHoled(t *testing.T) {
	m := start(2, "T..C", "T.C")
	putt(t, m, 0, along(1))
	if x := m.Ball(0).X; math.Abs(x-1.5) > 1e-6 {
		t.Errorf("the ball lies at x = %g, want 1.5", x)
	}
	putt(t, m, 1, along(3.2))
	putt(t, m, 0, along(1))
	m.Advance() // too soon
	putt(t, m, 0, along(1.2))
	if m.Turn() != -1 || m.Over() {
		t.Fatalf("after the first hole it is the turn of %d, and over is %v", m.Turn(), m.Over())
	}
	m.Advance()
	putt(t, m, 0, along(2.2))
	putt(t, m, 1, along(2.2))
	if a, b := m.Card(0), m.Card(1); !m.Over() || !slices.Equal(a.Scores, []int{3, 1}) || total(a) != 4 || total(b) != 2 {
		t.Errorf("the cards are %v and %v, and over is %v", a.Scores, b.Scores, m.Over())
	}
}

func TestAHazardCostsAStrokeAndReturnsTheBall(t *testing.T) {
	for _, row := range []string{"T.wC", "T.pC"} {
		m := start(1, row)
		putt(t, m, 0, along(0.5))
		before := m.Ball(0)
		putt(t, m, 0, along(3))
		if m.Card(0).Strokes != 3 || m.Ball(0) != before {
			t.Errorf("%s: %d strokes and at %v, want 3 and at %v", row, m.Card(0).Strokes, m.Ball(0), before)
		}
	}
}

func TestATransporterCarriesTheBall(t *testing.T) {
	m := start(1, "TA B.C")
	if stroke := putt(t, m, 0, along(2.7)); stroke.Score != 1 {
		t.Errorf("the ball ends at %v, not in the cup", m.Ball(0))
	}
}

func TestTheStrokeLimitEndsAHole(t *testing.T) {
	for name, c := range map[string]struct {
		row  string
		taps int
		last Aim
		want int
	}{
		"short of the cup":      {"T..C", 9, along(0.01), 11},
		"holed at the last":     {"T..C", 9, along(3.1), 10},
		"a penalty at the last": {"T.wC", 9, along(3), 11},
		"a penalty to reach it": {"T.wC", 8, along(3), 11},
	} {
		m := start(1, c.row)
		for range c.taps {
			putt(t, m, 0, along(0.01))
		}
		if got := putt(t, m, 0, c.last).Score; got != c.want || !m.Over() {
			t.Errorf("%s: scored %d, want %d; over is %v", name, got, c.want, m.Over())
		}
	}
}

func TestABadPuttChangesNothing(t *testing.T) {
	m := start(2, "T..C")
	for _, player := range []int{-1, 1, 2} {
		if _, err := m.Putt(player, along(1)); !errors.Is(err, ErrTurn) {
			t.Errorf("player %d: %v", player, err)
		}
	}
	for _, aim := range []Aim{{Angle: 0, Strength: 0}, {Angle: 0, Strength: -1}, {Angle: 0, Strength: 1.001}, {Angle: 0, Strength: 1e300}, {Angle: 0, Strength: math.NaN()}, {Angle: math.NaN(), Strength: 1}, {Angle: math.Inf(1), Strength: 1}} {
		if _, err := m.Putt(0, aim); !errors.Is(err, ErrAim) {
			t.Errorf("%v: %v", aim, err)
		}
	}
	if m.Turn() != 0 || m.Card(0).Strokes+m.Card(1).Strokes != 0 {
		t.Errorf("it is the turn of %d, with cards %v and %v", m.Turn(), m.Card(0), m.Card(1))
	}
}

func TestPlayGoesOnWithoutThoseWhoLeave(t *testing.T) {
	m := start(3, "T.C", "T.C", "T.C")
	m.Leave(0)
	putt(t, m, 1, along(2.2))
	m.Leave(2)
	m.Advance()
	if m.Hole() != 1 || m.Turn() != 1 {
		t.Fatalf("it is the turn of %d on hole %d", m.Turn(), m.Hole())
	}
	if m.Leave(1); !m.Over() || total(m.Card(1)) != 1 {
		t.Errorf("with no one left, over is %v and the card is %v", m.Over(), m.Card(1))
	}
}

func TestTheWayLeadsRoundACorner(t *testing.T) {
	m := New([]hole.Hole{holetest.Grid(1, nil, "T...", "   .", "   .", "   C")}, 1, 1)
	if way := m.Way(0); way.X < 2.9 || way.Z > 1.2 {
		t.Errorf("from the tee the way is to %v, not to the corner", way)
	}
	putt(t, m, 0, along(3))
	if way := m.Way(0); way.Dist(geom.Vec2{X: 3.5, Z: 3.5}) > 1e-9 {
		t.Errorf("from the corner the way is to %v, not to the cup", way)
	}
}

func TestComputerGolfersPlayRepeatablyAndAtTheirLevels(t *testing.T) {
	holes := slices.Repeat([]hole.Hole{holetest.Grid(1, nil, "T..g.", "    .", "C.s..")}, 8)
	levels := []golfer.Level{golfer.Beginner, golfer.Expert}
	play := func() (beginner, expert int) {
		m := New(holes, len(levels), 5)
		for !m.Over() {
			m.Advance()
			putt(t, m, m.Turn(), m.Plan(levels[m.Turn()], 0)())
		}
		return total(m.Card(0)), total(m.Card(1))
	}
	beginner, expert := play()
	if expert >= beginner {
		t.Errorf("the expert took %d and the beginner %d", expert, beginner)
	}
	if b, e := play(); b != beginner || e != expert {
		t.Errorf("the same seed gave %d and %d, then %d and %d", beginner, expert, b, e)
	}
}

func TestTransportersSayWhereTheyLead(t *testing.T) {
	h := holetest.Grid(1, nil, "TA. B.C")
	h.Tiles[2].Surface, h.Tiles[2].Target = hole.Transporter, h.Tiles[1].Target
	at := func(x float64) geom.Vec3 { return geom.Vec3{X: x, Z: 0.5} }
	want := []Transporter{{From: at(2), To: at(4.5)}, {From: at(4.5), To: at(1.5)}}
	if got := New([]hole.Hole{h}, 1, 1).Transporters(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func total(c Card) (sum int) {
	for _, score := range c.Scores {
		sum += score
	}
	return sum
}
