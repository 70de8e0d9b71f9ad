package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/gen/changes"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/bill"
)

// A generateResult is the result of generate.
type generateResult struct {
	Name        string           `json:"name"`
	Seed        int64            `json:"seed"`
	Theme       string           `json:"theme"`
	Landform    string           `json:"landform"`
	Size        [2]float64       `json:"size"`
	Holes       int              `json:"holes"`
	Par         int              `json:"par"`
	Plants      int              `json:"plants"`
	Ponds       int              `json:"ponds"`
	Landmarks   []landmarkResult `json:"landmarks"`
	MovingHoles int              `json:"moving_holes"`
	Audit       course.Audit     `json:"audit"`
	Folder      string           `json:"folder"`
	Files       []string         `json:"files"`
	Growth      string           `json:"growth,omitempty"`
	Warnings    []string         `json:"warnings"`
	Revision    string           `json:"revision,omitempty"` // the letter of the latest
	Changes     []string         `json:"changes,omitempty"`  // by this run, if it is a revision

	*bill.Estimate // if the recipe has rates

	unit     frame.Unit // of the summary; the JSON is in metres
	surveyed bool       // the land is the designer's own, and has no landform
}

// A landmarkResult says which landmark a course has where.
type landmarkResult struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Hole    int    `json:"hole"` // 0 for none
	Through bool   `json:"through"`
}

func (l landmarkResult) String() string {
	label := site.Landmark{Kind: l.Kind}.Entry().Label
	switch {
	case l.Through:
		return fmt.Sprintf("%s on %d", label, l.Hole)
	case l.Hole > 0:
		return fmt.Sprintf("%s by %d", label, l.Hole)
	}
	return label
}

func newGenerateResult(c *course.Course, dir string, files, warnings []string) generateResult {
	s := generateResult{
		Name: c.Name, Seed: c.Seed, Theme: c.Theme, Landform: c.Landform, Size: c.Size, Holes: len(c.Holes), Plants: len(c.Plants),
		Ponds: len(c.Ponds), Audit: c.Audit, Folder: dir, Files: files, Warnings: warnings, unit: site.Plot(c.Site).Frame().Unit,
	}
	for _, h := range c.Holes {
		s.Par += h.Par
		if slices.ContainsFunc(h.Objects, func(o hole.Object) bool { return o.Movement != nil }) {
			s.MovingHoles++
		}
	}
	if s.Changes = c.Changes(); len(c.Revisions) > 0 {
		s.Revision = c.Revisions[len(c.Revisions)-1].Letter
	}
	s.Landmarks = []landmarkResult{}
	for _, l := range c.Landmarks {
		s.Landmarks = append(s.Landmarks, landmarkResult{l.ID, l.Kind, l.Hole, l.Through})
	}
	return s
}

func (s generateResult) print(c *console) {
	a, u := s.Audit, s.unit
	c.printf("%s: %s, par %d, on %.1f × %s (%s, seed %d)\n", oneLine(s.Name), spelling.Counted(s.Holes, "hole"), s.Par, u.FromMetres(s.Size[0]), u.Length(s.Size[1], 1), s.Theme, s.Seed)
	gap := ""
	if s.Holes > 1 {
		gap = fmt.Sprintf("holes %s apart or more; ", u.Length(a.LeastGap, 1))
	}
	c.printf("  layout    %scup to next tee %s on average, %s at most\n", gap, u.Length(a.MeanLink, 1), u.Length(a.LongestLink, 1))
	steepest, stairs := "level", "no stairs"
	if a.SteepestPath > 1e-3 {
		steepest = fmt.Sprintf("at most 1:%.0f", 1/a.SteepestPath)
	}
	if a.Flights > 0 {
		stairs = fmt.Sprintf("%s of stairs; %s step-free", spelling.Counted(a.Flights, "flight"), spelling.Counted(a.StepFree, "hole"))
	}
	c.printf("  walkways  %s, paths %s; %s\n", u.Length(a.WalkLength, 0), steepest, stairs)
	s.printAccess(c)
	if !s.surveyed {
		c.printf("  landform  %s\n", s.Landform)
	}
	c.printf("  landmarks %s\n", cmp.Or(strings.Join(lists.Map(s.Landmarks, landmarkResult.String), ", "), "none"))
	c.printf("  moving    %s with moving parts\n", spelling.Counted(s.MovingHoles, "hole"))
	c.printf("  ground    cut %s, fill %s; turf %s, paving %s; %s, %s\n",
		u.Volume(a.Cut, 0), u.Volume(a.Fill, 0), u.Area(a.TurfArea, 0), u.Area(a.PavedArea, 0), spelling.Counted(s.Ponds, "pond"), spelling.Counted(s.Plants, "plant"))
	c.printf("  camera    clear of everything by %s\n", u.Length(a.CameraClearance, 1))
	if s.Estimate != nil {
		c.printf("  cost      %s\n", oneLine(s.Summary()))
	}
	s.printChanges(c)
	var names []string
	for _, file := range s.Files {
		names = append(names, filepath.Base(file))
	}
	c.printf("Wrote to %s: %s\n", oneLine(s.Folder), strings.Join(names, ", "))
	if s.Growth != "" {
		c.printf("Wrote %s\n", oneLine(s.Growth))
	}
}

// printAccess tells how the accessible holes measure up, if there are any.
func (s generateResult) printAccess(c *console) {
	a := s.Audit
	if len(a.AccessibleHoles) == 0 {
		return
	}
	reach := 0.0
	for _, h := range a.AccessibleHoles {
		reach = max(reach, h.Reach)
	}
	verdict := "meets the ADA clauses that are checked"
	if slices.Equal(a.Unmet, []string{string(access.ShareClause)}) {
		verdict = fmt.Sprintf("ADA %s asks for %d", access.ShareClause, (s.Holes+1)/2)
	} else if a.Unmet != nil {
		verdict = "does not meet ADA " + oneLine(strings.Join(a.Unmet, ", "))
	}
	c.printf("  access    %d of %s for a wheelchair, reach %s at most; %s\n", a.Accessible, spelling.Counted(s.Holes, "hole"), s.unit.Length(reach, 2), verdict)
}

// printChanges tells what a revision changed.
func (s generateResult) printChanges(c *console) {
	switch {
	case len(s.Changes) == 0:
	case s.Changes[0] == changes.Nothing:
		c.printf("Revision: %s\n", changes.Nothing)
	default:
		c.printf("Revision %s:\n", s.Revision)
		for _, change := range s.Changes {
			c.printf("  %s\n", oneLine(change))
		}
	}
}
