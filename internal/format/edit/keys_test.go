package edit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestASplineBetweenRestsIsTheClosedFormOfLeastJerk(t *testing.T) {
	// Keys that lie on the best curve from one rest to another must leave it as it is.
	closed := func(t float64) float64 { u := t / 8; return 3 * u * u * u * (10 - 15*u + 6*u*u) }
	times, values := []float64{0, 0.5, 3, 3.2, 8}, []float64{}
	for _, time := range times {
		values = append(values, closed(time))
	}
	s := newSpline(times, values, func(i int) bool { return i == 0 || i == 4 })
	for time := 0.0; time <= 8; time += 0.13 {
		if !near(s.at(time), closed(time)) {
			t.Fatalf("at %g it is %g, not %g", time, s.at(time), closed(time))
		}
	}
}

func TestACameraPassesThroughItsKeysWithNoJolt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 {
		return geom.Vec3{X: 20 * random.Float64(), Y: 5 * random.Float64(), Z: 20 * random.Float64()}
	}
	for range 50 {
		s, at := Shot{Ease: new(random.IntN(2) == 0)}, 0.0
		for range 2 + random.IntN(8) {
			key := KeyAt(point(), point())
			key.At, key.Lens, key.Roll = new(at), new(14+70*random.Float64()), 20*random.Float64()
			s.Keys, at = append(s.Keys, key), at+1+3*random.Float64()
		}
		path := s.Keyed()
		for i, key := range s.Keys {
			got := path(*key.At)
			if back := KeyAt(got.Eye, got.Target); *back.Eye != *key.Eye || *back.Target != *key.Target || !near(got.FOV, FieldOfView(*key.Lens)) || !near(got.Roll, key.Roll*degree) {
				t.Fatalf("at key %d the camera is %+v", i, got)
			}
			const h = 1e-4 // s
			eye := func(steps float64) geom.Vec3 { return path(*key.At + steps*h).Eye }
			acceleration := func(steps float64) geom.Vec3 {
				return eye(steps + 1).Add(eye(steps - 1)).Sub(eye(steps).Scale(2)).Scale(1 / h / h)
			}
			if inner := i > 0 && i < len(s.Keys)-1; (inner || *s.Ease) && max(acceleration(0).Dist(acceleration(-1)), acceleration(0).Dist(acceleration(1))) > 0.2 {
				t.Fatalf("at key %d the acceleration jumps from %v to %v", i, acceleration(-1), acceleration(1))
			}
		}
	}
}

func TestKeysAreSpreadEvenlyAndARepeatedOneHolds(t *testing.T) {
	key := func(x float64) Key { return KeyAt(geom.Vec3{X: x}, geom.Vec3{Z: 9}) }
	steady := (&Shot{Seconds: new(6.0), Ease: new(false), Keys: []Key{key(0), key(2), key(4), key(6)}}).Keyed()
	holding := (&Shot{Keys: []Key{key(0), key(5), key(5), key(-9)}}).Keyed()
	for time := 0.0; time <= 3; time += 0.1 {
		if !near(steady(2*time).Eye.X, 2*time) || holding(3+time).Eye.X != 5 || math.Abs(holding(time).FOV-FieldOfView(24)) > 1e-12 {
			t.Fatalf("at %g the cameras are %+v and %+v", time, steady(2*time), holding(3+time))
		}
	}
}
