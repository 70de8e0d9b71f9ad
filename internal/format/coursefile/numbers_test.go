package coursefile

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/puttscape/puttscape/terrain"
)

func TestAnyHeightsAreStoredExactly(t *testing.T) {
	height := rapid.OneOf(rapid.Float32(), rapid.Just(float32(math.Copysign(0, -1))),
		rapid.Map(rapid.IntRange(-9e6, 9e6), func(mm int) float32 { return float32(mm) / 1000 }))
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := rapid.IntRange(2, 6).Draw(t, "cols"), rapid.IntRange(2, 6).Draw(t, "rows")
		want := rapid.SliceOfN(height, cols*rows, cols*rows).Draw(t, "heights")
		var like *terrain.Field
		if rapid.Bool().Draw(t, "against another") {
			like = &terrain.Field{Heights: rapid.SliceOfN(height, cols*rows, cols*rows).Draw(t, "the other's")}
		}
		got, err := decodeGround(compress(encodeGround(&terrain.Field{Cols: cols, Rows: rows, Heights: want}, like)), groundIndex{Cols: cols, Rows: rows}, like)
		if err != nil || !slices.EqualFunc(want, got.Heights, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
			t.Fatalf("got %v, %v", got.Heights, err)
		}
	})
}

func TestSmoothGroundInMillimetresTakesUnderHalfAByteASample(t *testing.T) {
	f := &terrain.Field{Cols: 200, Rows: 200}
	for i := range f.Cols * f.Rows {
		f.Heights = append(f.Heights, float32(math.Round(2000*math.Sin(float64(i%200)/31)*math.Cos(float64(i/200)/23))/1000))
	}
	if size := len(compress(encodeGround(f, nil))); size > len(f.Heights)/2 {
		t.Errorf("%d samples take %d bytes", len(f.Heights), size)
	}
}
