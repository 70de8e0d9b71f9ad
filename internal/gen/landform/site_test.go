package landform

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const groundFor18 = 1250 // m²

func shaped(t *testing.T, land Land, w Want) Site {
	t.Helper()
	plan, err := land.Plan(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	s, err := land.Shape(t.Context(), plan, plan.Outline)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func landOf(form string, seed uint64) Land {
	land := FromNoise(theme.All()[0].Land, seed)
	land.Form = form
	return land
}

func (s Site) at(p geom.Vec2) float64 { return s.Eval2(p.X, p.Z) }

// spots returns points a metre apart all over the site, and those of them that are left to holes.
func (s Site) spots() (all, open []geom.Vec2) {
	bounds, barred := geom.Bounds(s.Planned.Outline...), slices.Concat(s.Setting.Unbuildable, s.Setting.Crossings)
	for x := bounds.Min.X; x < bounds.Max.X; x++ {
		for z := bounds.Min.Z; z < bounds.Max.Z; z++ {
			if p := (geom.Vec2{X: x, Z: z}); s.Planned.Outline.Dist(p) < -0.8 {
				all = append(all, p)
				if !slices.ContainsFunc(barred, func(area geom.Polygon) bool { return area.Dist(p) < 0.8 }) {
					open = append(open, p)
				}
			}
		}
	}
	return all, open
}

func (s Site) slope(p geom.Vec2) float64 {
	return math.Hypot(s.Eval2(p.X+0.5, p.Z)-s.Eval2(p.X-0.5, p.Z), s.Eval2(p.X, p.Z+0.5)-s.Eval2(p.X, p.Z-0.5))
}

// greatestDrop returns the most that the land falls within three points of a line, which is about 3 m.
func (s Site) greatestDrop(line []geom.Vec2) (drop float64) {
	for i := 3; i < len(line); i++ {
		if s.Planned.Outline.Contains(line[i]) {
			drop = max(drop, s.at(line[i-3])-s.at(line[i]))
		}
	}
	return drop
}

func checkLawns(t *testing.T, s Site) {
	t.Helper()
	all, open := s.spots()
	low, high, gentle := math.Inf(1), math.Inf(-1), 0
	for _, p := range all {
		low, high = min(low, s.at(p)), max(high, s.at(p))
	}
	for _, p := range open {
		if s.slope(p) < 1.0/6 {
			gentle++
		}
		if s.Setting.Sea != nil && s.at(p) < 0.5 {
			t.Errorf("%v is open to holes at %.2f m over the sea", p, s.at(p))
		}
	}
	if high-low < 6 || len(open) < groundFor18*0.8 || gentle < len(open)*7/10 {
		t.Errorf("the site rises %.1f m, and %d m² of the %d that are open are gentle", high-low, gentle, len(open))
	}
}

func checkValley(t *testing.T, s Site) {
	t.Helper()
	line := s.Setting.Drainage[0]
	lowest := math.Inf(1)
	for _, p := range line {
		if lowest = min(lowest, s.at(p)); s.at(p) > lowest+0.5 {
			t.Errorf("the valley climbs %.2f m to %v", s.at(p)-lowest, p)
			break
		}
	}
	if s.Form == formation.Mountain && (s.greatestDrop(line) < 2 || !s.Planned.Outline.Contains(line[0])) {
		t.Errorf("the valley starts at %v, and its ledge is %.1f m high", line[0], s.greatestDrop(line))
	}
	if s.Form == formation.Island && lowest >= 0 {
		t.Errorf("the valley ends %.2f m over the sea", lowest)
	}
}

func TestEachLandformRisesAndLeavesRoomForHolesAndAStream(t *testing.T) {
	for _, form := range formation.Names()[1:] {
		for seed := range uint64(2) {
			t.Run(form, func(t *testing.T) {
				s := shaped(t, landOf(form, seed), Want{Ground: groundFor18})
				checkLawns(t, s)
				checkValley(t, s)
			})
		}
	}
}

func TestAKeptPlanGivesTheSameLandAndANewSeedSparesItsLawns(t *testing.T) {
	for _, form := range formation.Names()[1:] {
		first := shaped(t, landOf(form, 5), Want{Ground: groundFor18 / 2})
		same, other := landOf(form, 5), landOf(form, 6)
		saved, _ := json.Marshal(first.Planned)
		if err := json.Unmarshal(saved, &same.Kept); err != nil || !same.Kept.Valid() {
			t.Fatalf("%s: %s can't be read: %v", form, saved, err)
		}
		other.Kept = same.Kept
		again, rerolled, changed := shaped(t, same, Want{}), shaped(t, other, Want{}), 0.0
		_, open := first.spots()
		for _, p := range open {
			if again.at(p) != first.at(p) {
				t.Fatalf("%s: the land at %v was at %g, and is at %g", form, p, first.at(p), again.at(p))
			}
			changed = max(changed, math.Abs(rerolled.at(p)-first.at(p)))
		}
		if changed < 0.05 || changed > 1 {
			t.Errorf("%s: a new seed moves the lawns by up to %.2f m", form, changed)
		}
	}
}

func TestASiteHoldsWhatIsPlacedAndKeepsCliffsOffIt(t *testing.T) {
	pinned := geom.Bounds(geom.Vec2{X: 300, Z: -200}, geom.Vec2{X: 308, Z: -197}).Polygon()
	for _, form := range formation.Names()[1:] {
		s := shaped(t, landOf(form, 1), Want{Ground: groundFor18 / 2, Held: []geom.Polygon{pinned}})
		for _, p := range pinned {
			if !s.Planned.Outline.Contains(p) || s.slope(p) > steepestBuilt {
				t.Errorf("%s: %v is %.1f m outside the site, on a slope of %.2f", form, p, s.Planned.Outline.Dist(p), s.slope(p))
			}
		}
	}
}

func TestALandformsFieldHasALevelEdge(t *testing.T) {
	for form, want := range map[string]float32{formation.Island: -3, formation.Canyon: 0} {
		s := shaped(t, landOf(form, 1), Want{Boundary: geom.Rect{Min: geom.Vec2{X: -10, Z: -8}, Max: geom.Vec2{X: 10, Z: 8}}.Polygon()})
		ground, err := s.Raise(t.Context(), layout.Stakeout{
			Size: [2]float64{20, 16}, Sea: s.Setting.Sea, Gate: site.Gate{Position: geom.Vec3{Z: 8}, Inward: geom.Vec2{Z: -1}},
		})
		if err != nil {
			t.Fatal(err)
		}
		for i, h := range ground.Heights {
			if col, row := i%ground.Cols, i/ground.Cols; min(col, row, ground.Cols-1-col, ground.Rows-1-row) == 0 && h != want {
				t.Fatalf("%s: the edge is at %v", form, h)
			}
		}
	}
}

func TestAnyRunOfSeedsPicksEachLandformInItsShare(t *testing.T) {
	for _, first := range []int64{1, -40, 987_654_321} {
		even, weighted := map[string]int{}, map[string]int{}
		for seed := first; seed < first+100; seed++ {
			even[Pick(seed, theme.Odds{})]++
			weighted[Pick(seed, theme.Odds{Island: 3, Canyon: 1})]++
		}
		for _, form := range formation.Names() {
			if even[form] < 18 || even[form] > 22 {
				t.Errorf("100 seeds from %d pick %v", first, even)
			}
		}
		if len(weighted) != 2 || weighted[formation.Island] < 73 || weighted[formation.Island] > 77 {
			t.Errorf("at odds of 3 to 1, 100 seeds from %d pick %v", first, weighted)
		}
	}
}

func TestOnlyAPickedLandformGivesWayToRollingLand(t *testing.T) {
	for picked, want := range map[bool]string{true: formation.Rolling, false: formation.Canyon} {
		land := landOf(formation.Canyon, 1)
		for land.Picked = picked; ; {
			gentler, yields := land.Gentler()
			if land = gentler; !yields {
				break
			}
		}
		if land.Form != want || land.Softened() == picked {
			t.Errorf("picked %v: it ends as %s, softened %v", picked, land.Form, land.Softened())
		}
	}
}

func TestASmallRoundGetsMoreRoomAndAFailedSiteAnotherShape(t *testing.T) {
	const groundFor3 = 230 // m²
	for _, form := range formation.Names()[1:] {
		land := landOf(form, 1)
		first, err := land.Plan(t.Context(), Want{Ground: groundFor3})
		land, _ = land.Gentler()
		second, again := land.Plan(t.Context(), Want{Ground: groundFor3})
		if err != nil || again != nil {
			t.Fatal(err, again)
		}
		if area := math.Abs(first.Outline.Area()); area < 2*groundFor3 || second.Seed == first.Seed || second.Share != 1 {
			t.Errorf("%s: a site of %.0f m² and seed %d gives way to seed %d, with %g of its relief", form, area, first.Seed, second.Seed, second.Share)
		}
	}
}
