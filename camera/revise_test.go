package camera

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func revise(t *testing.T, site *Site, base Base) *Flight {
	t.Helper()
	site.Rolls = nil
	f, err := Revise(t.Context(), site, base, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if checkMotion(t, f); site.Clearance(f) < 0.4 || f.Step != base.Flight.Step || len(f.Shots) != 2*len(site.Lines)+1 {
		t.Errorf("the flight has a clearance of %.2f m, a step of %g s and %d shots", site.Clearance(f), f.Step, len(f.Shots))
	}
	return f
}

// changed returns the names of the shots that have a control point which another flight lacks. It leaves out the ends of each.
func changed(f, from *Flight) (names []string) {
	for _, s := range f.Shots {
		first, end := int(s.Start/f.Step)+peakOffset+2, int(s.End/f.Step)+peakOffset-1
		if slices.ContainsFunc(f.Positions[first:max(end, first)], func(p geom.Vec3) bool { return !slices.Contains(from.Positions, p) }) {
			names = append(names, s.Name())
		}
	}
	return names
}

func wantOnly(t *testing.T, got []string, must string, may ...string) {
	t.Helper()
	if !slices.Contains(got, must) || slices.ContainsFunc(got, func(name string) bool { return name != must && !slices.Contains(may, name) }) {
		t.Errorf("the shots that changed are %v, and should be %s and at most %v", got, must, may)
	}
}

func TestARevisionChangesOnlyTheShotsThatItSpoils(t *testing.T) {
	for name, directed := range map[string]bool{"directed": true, "high": false} {
		plain := func() *Site {
			site := park()
			site.Rolls = nil
			return site
		}
		same := []int{1, 2, 3, 4, 5, 6, 7, 8, 9}
		base := Base{plan(t, plain(), Options{Directed: directed}), plain(), same}
		t.Run(name+"/nothing near", func(t *testing.T) {
			site := plain()
			site.Obstacles = append(site.Obstacles, Obstacle{Top: []geom.Vec3{{Y: 0.3}}, Radius: 0.3})
			if revise(t, site, base) != base.Flight {
				t.Error("the flight was not kept")
			}
		})
		t.Run(name+"/a tree in the way", func(t *testing.T) {
			site, shot := plain(), base.Flight.Shots[3]
			top := base.Flight.At((shot.Start + shot.End) / 2).Position.Add(geom.Vec3{Y: 1})
			site.Obstacles = append(site.Obstacles, Obstacle{Top: []geom.Vec3{top}, Radius: 0.2})
			wantOnly(t, changed(revise(t, site, base), base.Flight), "hole_02", "transition_01", "transition_02")
		})
		for _, c := range []struct {
			hole          int
			before, after string
		}{{1, "opening", "transition_01"}, {5, "transition_04", "transition_05"}, {9, "transition_08", "closing"}} {
			t.Run(name+"/a hole moved before "+c.after, func(t *testing.T) {
				site, moved := plain(), base
				site.Lines[c.hole-1][0].X++
				moved.Holes = slices.Clone(same)
				moved.Holes[c.hole-1] = 0
				f := revise(t, site, moved)
				wantOnly(t, changed(f, base.Flight), Shot{Kind: Hole, Hole: c.hole}.Name(), c.before, c.after)
				if (f.Shots[2*c.hole-1].Move != "") != directed || f.At(1) != base.Flight.At(1) || f.At(1e6) != base.Flight.At(1e6) {
					t.Error("the flight has another style, or another start or end")
				}
			})
		}
	}
}

func TestBallsStayInTimeWhenAHoleIsDropped(t *testing.T) {
	base := Base{plan(t, park(), Options{Directed: true}), park(), []int{1, 2, 3, 4, 6, 7, 8, 9}}
	site := park()
	site.Lines, site.Sights[0].Hole = slices.Delete(site.Lines, 4, 5), 6
	f := revise(t, site, base)
	checkDirected(t, site, f)
	if last := f.Rolls[len(f.Rolls)-1]; checkInTime(t, f) != 2 || last.Hole != 7 || !slices.Equal(last.Path, park().Rolls[7].Path) {
		t.Errorf("hole 8's ball isn't hole 7's now: %+v", f.Shots)
	}
}

func TestReviseRefusesABaseThatDoesNotFit(t *testing.T) {
	site := forest(1, 2, 0)
	f := plan(t, site, Options{})
	for _, base := range []Base{{}, {f, nil, []int{1, 2}}, {f, site, []int{1}}, {f, site, []int{1, 3}}} {
		if _, err := Revise(t.Context(), site, base, Options{}); err == nil {
			t.Errorf("the holes %v were accepted", base.Holes)
		}
	}
}
