package pose

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Dist(want) < 1e-9) {
		t.Fatalf("%s is %v, not %v", what, got, want)
	}
}

func randomVec(random *rand.Rand) geom.Vec3 {
	return at(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
}

// rodrigues rotates a vector about an axis by Rodrigues' formula.
func rodrigues(v, axis geom.Vec3, angle float64) geom.Vec3 {
	k := axis.Unit()
	return v.Scale(math.Cos(angle)).Add(k.Cross(v).Scale(math.Sin(angle))).Add(k.Scale(k.Dot(v) * (1 - math.Cos(angle))))
}

func TestQuaternionsRotateAsRodriguesSays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		v, a, b, alpha, beta := randomVec(random), randomVec(random), randomVec(random), 4*random.NormFloat64(), random.Float64()
		near(t, "a rotation", AxisAngle(a, alpha).Rotate(v), rodrigues(v, a, alpha))
		near(t, "a product", AxisAngle(b, beta).Mul(AxisAngle(a, alpha)).Rotate(v), rodrigues(rodrigues(v, a, alpha), b, beta))
		near(t, "a yaw", Yaw(alpha).Rotate(v), v.Plan().Rotate(alpha).At(v.Y))
		near(t, "a camera's front", LookRotation(a).Rotate(at(0, 0, -1)), a.Unit())
		near(t, "its side", LookRotation(a).Rotate(at(1, 0, 0)), a.Cross(at(0, 1, 0)).Unit())
	}
}

func TestNestedTransformsKeepNormalsOutward(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		m, p := Identity().Matrix(), randomVec(random)
		want, mirrors := p, 1.0
		for range 3 {
			shift, axis, angle, s := randomVec(random), randomVec(random), random.NormFloat64(), randomVec(random)
			m = Transform{shift, AxisAngle(axis, angle), s}.Matrix().Mul(m)
			want = rodrigues(at(want.X*s.X, want.Y*s.Y, want.Z*s.Z), axis, angle).Add(shift)
			mirrors *= math.Copysign(1, s.X*s.Y*s.Z)
		}
		near(t, "a point", m.Point(p), want)
		u, v := randomVec(random), randomVec(random)
		normal := m.Normal(u.Cross(v)).Unit()
		lean := math.Abs(normal.Dot(m.Direction(u).Unit())) + math.Abs(normal.Dot(m.Direction(v).Unit()))
		if lean > 1e-6 || normal.Dot(m.Direction(u.Cross(v))) <= 0 || m.Handedness() != mirrors {
			t.Fatalf("under %v a normal is %v, and the handedness %v", m, normal, m.Handedness())
		}
	}
}

func TestATrackLoopsAsItsClosedFormDoes(t *testing.T) {
	const period, start = 6.0, 0.5
	axis, rest := at(1, 2, -2), Transform{at(9, 9, 9), Yaw(1), at(2, 3, 4)}
	track := &Track{Period: period, Positions: []Key[geom.Vec3]{{1, at(0, 0, 0)}, {4, at(3, 0, 0)}}}
	for _, share := range []float64{0, 0.3, 0.65} {
		// Some keys have the other sign, which is the same rotation.
		track.Rotations = append(track.Rotations, Key[Quat]{start + share*period, AxisAngle(axis, 2*math.Pi*share).Near(Quat{W: -1})})
	}
	if err := track.Check(); err != nil {
		t.Fatal(err)
	}
	for time := -13.0; time < 13; time += 0.125 {
		got := track.At(rest, time)
		near(t, "the triangle wave", got.Position, at(math.Abs(math.Remainder(time-1, period)), 0, 0))
		near(t, "the steady spin", got.Rotation.Rotate(at(1, 0, 0)), rodrigues(at(1, 0, 0), axis, 2*math.Pi*(time-start)/period))
		near(t, "the scale, which has no keys", got.Scale, rest.Scale)
	}
	held := &Track{Period: 1, Scales: []Key[geom.Vec3]{{0.25, geom.Vec3{}}}, Rotations: []Key[Quat]{{0, Yaw(2)}}}
	near(t, "a single key", held.At(rest, 7.1).Scale, geom.Vec3{})
	near(t, "a single rotation", held.At(rest, 7.1).Rotation.Rotate(axis), rodrigues(axis, at(0, 1, 0), 2))
}

func TestCheckNamesWhatIsWrongWithATrack(t *testing.T) {
	one := []Key[geom.Vec3]{{}}
	for want, track := range map[string]Track{
		"period must be":               {Period: math.NaN(), Positions: one},
		"not 0":                        {Positions: one},
		"no keys":                      {Period: 1},
		"position key 1 is at 1 s":     {Period: 1, Positions: []Key[geom.Vec3]{{Time: 1}}},
		"scale key 2 is at 0 s, no":    {Period: 1, Scales: []Key[geom.Vec3]{{}, {}}},
		"position key 1 is not finite": {Period: 1, Positions: []Key[geom.Vec3]{{0, at(math.NaN(), 0, 0)}}},
		"not a unit quaternion":        {Period: 1, Rotations: []Key[Quat]{{}}},
		"half a turn apart":            {Period: 1, Rotations: []Key[Quat]{{0, Yaw(0)}, {0.5, Yaw(math.Pi)}}},
	} {
		if err := track.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, not %q", track, err, want)
		}
	}
}
