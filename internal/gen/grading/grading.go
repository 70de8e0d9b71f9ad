// Package grading shapes the natural ground for all that is built on it. It raises knolls between
// the works, digs the ponds, cuts and fills, and holds with walls what no bank can.
package grading

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// Options steer the grading.
type Options struct {
	Seed   uint64
	Relief float64 // m, of land that is made up; with 0 no knolls are raised
	Ponds  int     // how many to find hollows for
	Blame  refusal.Blame

	Surveyed   bool          // the land is the designer's own
	PondLevels []*float64    // for each pond that the designer placed, in their datum; nil where the land decides
	Brooks     int           // how many streams to find between the holes
	KeptBrooks []site.Stream // those of the course that is revised
	Hazards    Hazards
	Spared     []geom.Polygon // the ground of what the designer placed, in the layout's coordinates, which found water keeps off
	// Mills are to stand on the streams' banks, if there is room. One that has an id stood in the course
	// that is revised, and has its old place in the layout's coordinates.
	Mills  []site.Landmark
	Mounds []Mound
	Survey terrain.Source // the natural land in world space, if it is the designer's own and a revision keeps its ground
}

// A Result is the finished land, and the circuit as it is carried over it.
type Result struct {
	circuit.Circuit // with its bridges, decks and handrails
	Ground          *terrain.Field
	Existing        *terrain.Field // before any earthworks; nil if the base of a revision has none
	Walls           []site.Wall
	Ponds           []site.Pond
	Streams         []site.Stream
	Found           int     // how many ponds there was a hollow for
	FoundStreams    int     // how many of the streams were found, before or after the packing
	Cut, Fill       float64 // m³
	SteepestBank    float64
	Revised         bool // it keeps the water of its base, and none was sought
	Warnings        []Warning
}

// A grader works on copies of the inputs of Shape, which become its result.
type grader struct {
	Result
	options Options
	stakes  layout.Stakeout
}

// Shape grades the natural ground for a circuit.
func Shape(ctx context.Context, stakes layout.Stakeout, natural *terrain.Field, built circuit.Circuit, o Options) (Result, error) {
	ground := *natural
	ground.Heights = slices.Clone(natural.Heights)
	g := &grader{Result: Result{Circuit: built, Ground: &ground}, options: o, stakes: stakes}
	if err := g.beforeBrooks().raiseKnolls(ctx); err != nil {
		return Result{}, err
	}
	for i, h := range ground.Heights {
		ground.Heights[i] = float32(math.Round(float64(h)*1000)/1000 + 0) // whole millimetres store small
	}
	g.Existing = cloned(&ground) // the knolls are a part of the land that is made up
	if err := g.shapeMounds(nil, nil); err != nil {
		return Result{}, err
	}
	water, err := g.planWater(ctx)
	if err != nil {
		return Result{}, err
	}
	if err := g.grade(ctx, water.dug()); err != nil {
		return Result{}, err
	}
	if err := water.carve(ctx); err != nil {
		return Result{}, err
	}
	g.Cut, g.Fill = earthMoved(g.Existing, g.Ground)
	g.Holes = water.openHoles()
	g.standMills(nil)
	g.Bypasses = lists.Map(g.Bypasses, g.decked)
	g.Walkways = lists.Map(g.Walkways, func(w site.Walkway) site.Walkway { return walkway.Guarded(w, ground.At) })
	return g.Result, nil
}

// earthMoved returns the cut and the fill between two grounds on one grid, in m³.
func earthMoved(existing, finished *terrain.Field) (cut, fill float64) {
	for i, h := range finished.Heights {
		moved := float64(h - existing.Heights[i])
		cut, fill = cut+max(-moved, 0), fill+max(moved, 0)
	}
	return cut * finished.Cell * finished.Cell, fill * finished.Cell * finished.Cell
}

// features lists what the ground must carry or keep off.
func (g *grader) features() *site.Features {
	return (&site.Course{Site: g.stakes.Plot, Retained: g.stakes.Retained, Gate: g.Gate, Holes: g.Holes, Walkways: g.Walkways, Bypasses: g.Bypasses, Landmarks: g.Landmarks}).Features()
}

func (g *grader) earthworks() terrain.Earthworks {
	works := g.earthworksWithin()
	works.Pads = append(g.features().Pads(), g.approachPads()...)
	return works
}

// earthworksWithin returns the limits of the earthworks, with no pads.
func (g *grader) earthworksWithin() terrain.Earthworks {
	return terrain.Earthworks{
		Slope: dimension.BankSlope, TallestWall: dimension.TallestWall, KeepClear: g.stakes.Spared(), Kept: g.retainedPads(),
		Within: []geom.Polygon{g.stakes.Plot.Boundary, g.Gate.ApproachWorks()},
	}
}

// retainedPads returns the ground of the existing trees and buildings as pads that no cut may feather into.
func (g *grader) retainedPads() []terrain.Pad {
	return lists.Map(g.stakes.Retained.Plots(), func(f site.Feature) terrain.Pad {
		return terrain.Pad{Outline: f.Outline, Floor: math.Inf(1), Ceiling: math.Inf(1)}
	})
}

// grade does the earthworks, and builds the walls that they need.
func (g *grader) grade(ctx context.Context, ponds []terrain.Pond) error {
	works, approach := g.earthworks(), g.approachLevels()
	works.Ponds, works.Pads = ponds, append(works.Pads, g.officePads()...)
	graded, err := g.Ground.Grade(ctx, works)
	if err != nil {
		return err
	}
	g.SteepestBank = graded.SteepestBank
	g.Ponds = lists.Map(graded.Ponds, func(p terrain.Pond) site.Pond {
		return site.Pond{Shore: site.RoundOutline(p.Shore), Level: site.Round(p.Level)}
	})
	for _, w := range graded.Walls {
		g.addWall(tuckedIn(w, works.Within), w.Thickness)
	}
	g.wallApproach(approach)
	for _, h := range g.Holes {
		g.propUp(h, works.Pads)
	}
	return nil
}

// tuckedIn returns a wall's line, drawn back where its face stands a little outside some areas. Walls are traced
// on a grid, so one that is squeezed against the boundary may overstep it by part of a cell.
func tuckedIn(w terrain.Wall, within []geom.Polygon) []geom.Vec3 {
	const allowed, most = 0.03, 0.15 // m outside
	top := slices.Clone(w.Top)
	for i, p := range w.Top {
		left := w.Top[min(i+1, len(top)-1)].Sub(w.Top[max(i-1, 0)]).Plan().Unit().Left()
		for _, out := range []geom.Vec2{left, left.Scale(-1)} {
			face := p.Plan().Add(out.Scale(w.Thickness / 2))
			over := slices.Min(lists.Map(within, func(area geom.Polygon) float64 { return area.Dist(face) }))
			if over > allowed && over <= most {
				top[i] = p.Sub(out.Scale(over - allowed).At(0))
			}
		}
	}
	return top
}

func (g *grader) addWall(top []geom.Vec3, thickness float64) {
	g.Walls = append(g.Walls, site.Wall{Top: site.RoundLine(top), Thickness: site.Round(thickness)})
}

// decked lays a boardwalk in place of stepping stones that the ground could not come up to.
func (g *grader) decked(w site.Walkway) site.Walkway {
	const stoneRise = 0.2 // m: the most that a stepping stone stands over the ground
	high := func(p geom.Vec3) bool { return p.Y-g.Ground.At(p.Plan()) > stoneRise }
	w.Spans = lists.Map(w.Spans, func(s site.Span) site.Span {
		if s.Kind == site.Stones && slices.ContainsFunc(w.Points[s.First:s.Last+1], high) {
			s.Kind, s.Support = site.Path, site.OnPosts
		}
		return s
	})
	return w
}

// Course returns the course as far as it is made.
func (r Result) Course(stakes layout.Stakeout) site.Course {
	walkways := min(len(r.Holes)+1, len(r.Walkways))
	c := site.Course{
		Landform: stakes.Landform, Sea: stakes.Sea, Size: stakes.Size, Site: stakes.Plot, Retained: stakes.Retained.Seated(r.Ground), Gate: r.Gate, Holes: r.Holes, Walkways: r.Walkways[:walkways:walkways], Bypasses: r.Bypasses,
		Landmarks: r.Landmarks, Walls: r.Walls, Ponds: r.Ponds, Streams: r.Streams, Ground: r.Ground, Existing: r.Existing, Audit: site.Audit{Cut: r.Cut, Fill: r.Fill, SteepestBank: r.SteepestBank},
	}
	c.Accessible, c.Routes = r.Accessible, append(c.Routes, r.Walkways[walkways:]...)
	return c
}
