package frame

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestAMessageReadsInEachUnit(t *testing.T) {
	const format = "%s: must be from %#g to %g, not %#g; it is %.1f off, covers %.0f and holds %.1f, in %v"
	args := []any{"the 3 m hole", AtLeast(1.5), AtMost(30), Length(1.2192), Length(2), Area(100), Volume(1), UnitName{}}
	inMetres := "the 3 m hole: must be from 1.5 to 30 m, not 1.2192; it is 2.0 m off, covers 100 m² and holds 1.0 m³, in metres"
	inFeet := "the 3 m hole: must be from 4.93 to 98.4 ft, not 4; it is 6.6 ft off, covers 1076 ft² and holds 35.3 ft³, in feet"
	for _, c := range [][2]string{{fmt.Sprintf(format, args...), inMetres}, {Metre.Sprintf(format, args...), inMetres}, {Foot.Sprintf(format, args...), inFeet}} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}

func TestAnErrorIsRewordedThroughItsWrappers(t *testing.T) {
	cause := errors.New("a 2 m wall")
	err := errors.Join(fmt.Errorf(`"5 m": %w`, Errorf("is %.1f from %w", Length(3.048), cause)), Errorf("in short, %w", Errorf("needs %g", AtLeast(1))))
	const want = "\"5 m\": is 10.0 ft from a 2 m wall\nin short, needs 3.29 ft"
	if got := Foot.Reword(err); got.Error() != want || Foot.Reword(got).Error() != want || !errors.Is(got, cause) {
		t.Errorf("got %q", got)
	}
}

func TestAQuotedLimitIsItselfWithinTheLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		limit := math.Round(math.Pow(10, 6*random.Float64())) / 100
		for _, u := range []Unit{Foot, SurveyFoot} {
			least, _ := strconv.ParseFloat(u.Sprintf("%#g", AtLeast(limit)), 64)
			most, _ := strconv.ParseFloat(u.Sprintf("%#g", AtMost(limit)), 64)
			if u.Convert(least, Metre) < limit || u.Convert(most, Metre) > limit || least > most*1.011 {
				t.Fatalf("%v m is quoted as at least %v and at most %v %s", limit, least, most, u.Plural())
			}
		}
	}
}

func TestATypedLengthSurvivesAChangeOfUnit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		hundredths := random.Int64N(2e9) - 1e9
		typed := float64(hundredths) / 100
		if exact, _ := strconv.ParseFloat(fmt.Sprint(hundredths*3048, "e-6"), 64); Foot.Convert(typed, Metre) != exact {
			t.Fatalf("%v ft is %v m, not %v", typed, exact, Foot.Convert(typed, Metre))
		}
		for _, u := range [][2]Unit{{Foot, Metre}, {Metre, Foot}, {SurveyFoot, Foot}, {Metre, SurveyFoot}} {
			if back := u[1].Convert(u[0].Convert(typed, u[1]), u[0]); back != typed {
				t.Fatalf("%v %s comes back from %s as %v", typed, u[0].Plural(), u[1].Plural(), back)
			}
		}
	}
}
