package levels

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

func total(stops []Stop, links []Link, levels []float64) (cost float64) {
	for i := range stops {
		if cost += links[i].Cost(levels[(i+1)%len(stops)] - levels[i]); !stops[i].Fixed {
			cost += stops[i].Cost(levels[i])
		}
	}
	return cost
}

// The links have forbidden bands, as stairs do, so no local search would be sure of the answer.
func TestSolveMatchesExhaustiveSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		stops, links := make([]Stop, 4), make([]Link, 4)
		for i := range stops {
			natural, pitch, weight := float64(r.IntN(21)-10)*Step, 3+r.IntN(4), r.Float64()
			stops[i] = Stop{Natural: natural, Fixed: i == 0, Cost: func(y float64) float64 { return 9 * (y - natural) * (y - natural) }}
			links[i] = Link{Least: -0.12, Most: 0.12, Cost: func(d float64) float64 {
				if steps := int(math.Abs(math.Round(d / Step))); steps%pitch > 1 || steps > 12 {
					return math.Inf(1)
				}
				return weight * math.Abs(d)
			}}
		}
		want := math.Inf(1)
		const span = 25 // steps; two links reach no farther
		for i := range 2 * span * 2 * span * 2 * span {
			at := func(k int) float64 { return stops[0].Natural + float64(k%(2*span)-span)*Step }
			want = min(want, total(stops, links, []float64{stops[0].Natural, at(i), at(i / (2 * span)), at(i / (4 * span * span))}))
		}
		levels, err := Solve(t.Context(), stops, links)
		if err != nil {
			t.Fatal(err)
		}
		if got := total(stops, links, levels); math.Abs(got-want) > 1e-9 {
			t.Errorf("levels %v cost %v, and the best cost %v", levels, got, want)
		}
	}
}

func TestImpossibleLinkIsNamed(t *testing.T) {
	free := func(float64) float64 { return 0 }
	link := Link{Least: -1, Most: 1, Cost: free}
	_, err := Solve(t.Context(), []Stop{{Fixed: true}, {Cost: free}, {Natural: 2.5, Fixed: true}, {Cost: free}}, []Link{link, link, link, link})
	if steep := new(Error); !errors.As(err, &steep) || steep.Link != 1 {
		t.Errorf("got %v, want link 1", err)
	}
}

func TestHomeLinkHoldsItsStopNearTheFirst(t *testing.T) {
	free := func(natural float64) Stop {
		return Stop{Natural: natural, Cost: func(level float64) float64 { return (level - natural) * (level - natural) }}
	}
	nothing := func(float64) float64 { return 0 }
	stops := []Stop{{Fixed: true}, free(1), free(2), free(1)}
	stops[2].Split, stops[2].Home = &Split{Exit: free(2), Link: Within(-0.3, 0, nothing)}, new(Within(-0.5, 0.5, nothing))
	links := []Link{Within(-2, 2, nothing), Within(-2, 2, nothing), Within(-2, 2, nothing), Within(-2, 2, nothing)}
	entries, exits, err := SolveSplit(t.Context(), stops, links)
	if err != nil || math.Abs(exits[2]-0.5) > 1.1*Step || math.Abs(entries[2]-0.8) > 1.1*Step || math.Abs(entries[1]-1) > Step {
		t.Errorf("got %v and %v, with %v", entries, exits, err)
	}
	stops[2].Split, stops[2].Fixed = nil, true
	_, _, err = SolveSplit(t.Context(), stops, links)
	if steep, ok := errors.AsType[*Error](err); !ok || steep.Link != len(links) {
		t.Errorf("got %v", err)
	}
}
