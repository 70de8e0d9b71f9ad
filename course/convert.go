package course

import (
	"errors"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// The stages and the drawing code lie below this package, and work on the types of package site.
// Those have the same fields as the ones here, which the compiler checks at each conversion.

func init() { site.Of = func(c any) (*site.Course, error) { return c.(*Course).toSite() } }

func (c *Course) toSite() (*site.Course, error) {
	if c == nil {
		return nil, errors.New("the course is nil")
	}
	t, err := theme.Resolve(c.Theme, c.theme)
	if err != nil {
		return nil, &site.Fault{Key: "theme", Message: "is unknown: " + err.Error()}
	}
	way := func(w Walkway) site.Walkway {
		spans := lists.Map(w.Spans, func(s Span) site.Span { return site.Span(s) })
		return site.Walkway{From: w.From, To: w.To, Points: w.Points, Left: w.Left, Right: w.Right, Spans: spans}
	}
	return new(site.Course{
		Name: c.Name, Seed: c.Seed, ThemeName: c.Theme, Size: c.Size, Site: site.Plot(c.Site), Gate: site.Gate(c.Gate),
		Holes:    lists.Map(c.Holes, func(h Hole) site.Hole { return site.Hole(h) }),
		Walkways: lists.Map(c.Walkways, way), Bypasses: lists.Map(c.Bypasses, way), Routes: lists.Map(c.Routes, way), Accessible: c.Accessible,
		Walls:    lists.Map(c.Walls, func(w Wall) site.Wall { return site.Wall(w) }),
		Ponds:    lists.Map(c.Ponds, func(p Pond) site.Pond { return site.Pond(p) }),
		Streams:  lists.Map(c.Streams, func(s Stream) site.Stream { return site.Stream(s) }),
		Landform: c.Landform, Sea: (*site.Sea)(c.Sea), Rates: c.Rates,
		Props:     lists.Map(c.Props, func(p Prop) site.Prop { return site.Prop(p) }),
		Landmarks: lists.Map(c.Landmarks, func(l Landmark) site.Landmark { return site.Landmark(l) }),
		Plants:    lists.Map(c.Plants, func(p Plant) site.Plant { return site.Plant(p) }),
		Revisions: lists.Map(c.Revisions, func(n RevisionNote) site.RevisionNote { return site.RevisionNote(n) }),
		Audit:     c.Audit.toSite(), Ground: c.Ground, Flight: c.Flight, Theme: t, Source: c.source, Formation: c.formation, Ledger: c.ledger, Focus: c.focus,
		Retained: c.Retained.toSite(), Survey: c.survey, Existing: c.existingGround(),
	}.WithIDs()), nil
}

// existingGround is nil if a program has given the course a ground on another grid.
func (c *Course) existingGround() *terrain.Field {
	if !site.SameGrid(c.existing, c.Ground) {
		return nil
	}
	return c.existing
}

func fromSite(c site.Course) *Course {
	way := func(w site.Walkway) Walkway {
		spans := lists.Map(w.Spans, func(s site.Span) Span { return Span(s) })
		return Walkway{From: w.From, To: w.To, Points: w.Points, Left: w.Left, Right: w.Right, Spans: spans}
	}
	return &Course{
		Name: c.Name, Seed: c.Seed, Theme: c.ThemeName, Size: c.Size, Site: Site(c.Site), Gate: Gate(c.Gate),
		Holes:    lists.Map(c.Holes, func(h site.Hole) Hole { return Hole(h) }),
		Walkways: lists.Map(c.Walkways, way), Bypasses: lists.Map(c.Bypasses, way), Routes: lists.Map(c.Routes, way), Accessible: c.Accessible,
		Walls:    lists.Map(c.Walls, func(w site.Wall) Wall { return Wall(w) }),
		Ponds:    lists.Map(c.Ponds, func(p site.Pond) Pond { return Pond(p) }),
		Streams:  lists.Map(c.Streams, func(s site.Stream) Stream { return Stream(s) }),
		Landform: c.Landform, Sea: (*Sea)(c.Sea), Rates: c.Rates,
		Props:     lists.Map(c.Props, func(p site.Prop) Prop { return Prop(p) }),
		Landmarks: lists.Map(c.Landmarks, func(l site.Landmark) Landmark { return Landmark(l) }),
		Plants:    lists.Map(c.Plants, func(p site.Plant) Plant { return Plant(p) }),
		Revisions: lists.Map(c.Revisions, func(n site.RevisionNote) RevisionNote { return RevisionNote(n) }),
		Audit:     auditFromSite(c.Audit), Ground: c.Ground, Flight: c.Flight, theme: c.Theme, source: c.Source, formation: c.Formation, ledger: c.Ledger, focus: c.Focus,
		Retained: retainedFromSite(c.Retained), survey: c.Survey, existing: c.Existing,
	}
}

func (a Audit) toSite() site.Audit {
	return site.Audit{
		LeastGap: a.LeastGap, Links: a.Links, MeanLink: a.MeanLink, LongestLink: a.LongestLink, WalkLength: a.WalkLength,
		SteepestPath: a.SteepestPath, Flights: a.Flights, Risers: a.Risers, StepFree: a.StepFree, SteepestBank: a.SteepestBank,
		WallLength: a.WallLength, Cut: a.Cut, Fill: a.Fill, SiteArea: a.SiteArea, PavedArea: a.PavedArea, TurfArea: a.TurfArea, WaterArea: a.WaterArea,
		CameraClearance: a.CameraClearance, SeenFromGate: a.SeenFromGate, Warnings: a.Warnings, Accessible: a.Accessible, Unmet: a.Unmet,
		AccessibleHoles: lists.Map(a.AccessibleHoles, func(h AccessibleHole) site.AccessibleHole { return site.AccessibleHole(h) }),
		AccessibleRoute: lists.Map(a.AccessibleRoute, func(l AccessibleLeg) site.AccessibleLeg { return site.AccessibleLeg(l) }),
	}
}

func auditFromSite(a site.Audit) Audit {
	return Audit{
		LeastGap: a.LeastGap, Links: a.Links, MeanLink: a.MeanLink, LongestLink: a.LongestLink, WalkLength: a.WalkLength,
		SteepestPath: a.SteepestPath, Flights: a.Flights, Risers: a.Risers, StepFree: a.StepFree, SteepestBank: a.SteepestBank,
		WallLength: a.WallLength, Cut: a.Cut, Fill: a.Fill, SiteArea: a.SiteArea, PavedArea: a.PavedArea, TurfArea: a.TurfArea, WaterArea: a.WaterArea,
		CameraClearance: a.CameraClearance, SeenFromGate: a.SeenFromGate, Warnings: a.Warnings, Accessible: a.Accessible, Unmet: a.Unmet,
		AccessibleHoles: lists.Map(a.AccessibleHoles, func(h site.AccessibleHole) AccessibleHole { return AccessibleHole(h) }),
		AccessibleRoute: lists.Map(a.AccessibleRoute, func(l site.AccessibleLeg) AccessibleLeg { return AccessibleLeg(l) }),
	}
}
