package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/spelling"
)

// A generateResult is the result of generate.
type generateResult struct {
	Name     string       `json:"name"`
	Seed     int64        `json:"seed"`
	Theme    string       `json:"theme"`
	Size     [2]float64   `json:"size"`
	Holes    int          `json:"holes"`
	Par      int          `json:"par"`
	Plants   int          `json:"plants"`
	Ponds    int          `json:"ponds"`
	Audit    course.Audit `json:"audit"`
	Folder   string       `json:"folder"`
	Files    []string     `json:"files"`
	Growth   string       `json:"growth,omitempty"`
	Warnings []string     `json:"warnings"`
}

func newGenerateResult(c *course.Course, dir string, files, warnings []string) generateResult {
	s := generateResult{
		Name: c.Name, Seed: c.Seed, Theme: c.Theme, Size: c.Size, Holes: len(c.Holes), Plants: len(c.Plants),
		Ponds: len(c.Ponds), Audit: c.Audit, Folder: dir, Files: files, Warnings: warnings,
	}
	for _, h := range c.Holes {
		s.Par += h.Par
	}
	return s
}

func (s generateResult) print(c *console) {
	a := s.Audit
	c.printf("%s: %s, par %d, on %.1f × %.1f m (%s, seed %d)\n", oneLine(s.Name), spelling.Counted(s.Holes, "hole"), s.Par, s.Size[0], s.Size[1], s.Theme, s.Seed)
	gap := ""
	if s.Holes > 1 {
		gap = fmt.Sprintf("holes %.1f m apart or more; ", a.LeastGap)
	}
	c.printf("  layout    %scup to next tee %.1f m on average, %.1f m at most\n", gap, a.MeanLink, a.LongestLink)
	steepest, stairs := "level", "no stairs"
	if a.SteepestPath > 1e-3 {
		steepest = fmt.Sprintf("at most 1:%.0f", 1/a.SteepestPath)
	}
	if a.Flights > 0 {
		stairs = fmt.Sprintf("%s of stairs; %s step-free", spelling.Counted(a.Flights, "flight"), spelling.Counted(a.StepFree, "hole"))
	}
	c.printf("  walkways  %.0f m, paths %s; %s\n", a.WalkLength, steepest, stairs)
	c.printf("  ground    cut %.0f m³, fill %.0f m³; turf %.0f m², paving %.0f m²; %s, %s\n",
		a.Cut, a.Fill, a.TurfArea, a.PavedArea, spelling.Counted(s.Ponds, "pond"), spelling.Counted(s.Plants, "plant"))
	c.printf("  camera    clear of everything by %.1f m\n", a.CameraClearance)
	var names []string
	for _, file := range s.Files {
		names = append(names, filepath.Base(file))
	}
	c.printf("Wrote to %s: %s\n", oneLine(s.Folder), strings.Join(names, ", "))
	if s.Growth != "" {
		c.printf("Wrote %s\n", oneLine(s.Growth))
	}
}
