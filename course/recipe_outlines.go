package course

import (
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/outlines"
	"github.com/puttscape/puttscape/internal/site"
)

// readOutlines reads the drawings that the recipe names, and settles its system. It reports whether it could.
// From then on settings has their boundary and their areas, as if those had been typed.
func (r *Recipe) readOutlines(c *tomlbind.Check) bool {
	r.drawn = outlines.Found{}
	own, before := r.settings(), c.Count()
	if own.CheckDrawings(c); c.Count() > before {
		return false
	}
	reader := &outlines.Reader{Recipe: own, Open: r.inputs.Read, Blame: r.fault}
	system, err := r.inputs.surveySystem()
	if err != nil || system.Degrees { // placeSurvey says why it can't be used, so there is nothing to match
		return true
	}
	reader.Survey = outlines.Survey{EPSG: system.EPSG, Name: system.Name, Metres: system.Unit}
	if r.Revise.From != "" {
		if base, err := r.inputs.Base(); err == nil { // any error is told when the revision starts
			reader.Kept = base.Site.EPSG
		}
	}
	if err := reader.Read(); err != nil {
		c.Pass("site.boundary_file", err)
		return false
	}
	r.drawn = reader.Found
	r.spellOutPonds()
	r.spellOutExisting()
	return true
}

// spellOutPonds gives each pond of a drawing a table with its outline, so that a revision can move or remove
// it as it can any other. The first of a layer takes the place of its table, and the rest come last.
func (r *Recipe) spellOutPonds() {
	r.pondTables = make(map[int]int)
	for _, pond := range r.drawn.Ponds {
		at, table := pond.Table, r.Ponds[pond.Table]
		if table.Outline != nil {
			at, r.Ponds = len(r.Ponds), append(r.Ponds, PondRecipe{})
		}
		r.pondTables[at] = pond.Table
		r.Ponds[at] = PondRecipe{Level: table.Level, Outline: lists.Map(pond.Outline, func(xy []float64) []float64 {
			return []float64{site.Round(r.unit().FromMetres(xy[0])), site.Round(r.unit().FromMetres(xy[1]))}
		})}
	}
}

// typedKey returns the key that the designer typed for one whose value came from a drawing, and any other as it is.
func (r *Recipe) typedKey(key string) string {
	steps := tomlbind.Steps(key)
	switch {
	case key == "site.boundary" && r.Site.BoundaryFile != "":
		return "site.boundary_file"
	case strings.HasPrefix(key, "site.keep_clear[") && steps[2].Index >= len(r.Site.KeepClear), key == "site.keep_clear" && r.Site.KeepClear == nil:
		return "site"
	case strings.HasPrefix(key, "pond["):
		if table, drawn := r.pondTables[steps[1].Index]; drawn {
			return tomlbind.Item("pond", table)
		}
	}
	return key
}

// reviewOutlines tells what was mended or overlooked in the drawings.
func (r *Recipe) reviewOutlines(warn func(brief.Warning)) {
	for _, w := range r.drawn.Warnings {
		warn(brief.Warning{Key: w.Key, Message: w.Message})
	}
}

// dropBoundary clears the keys that give the boundary. Layers to keep clear stay with their drawing.
func (s *SiteRecipe) dropBoundary() {
	if s.KeepClearFile == "" && s.KeepClearLayers != nil {
		s.KeepClearFile = s.BoundaryFile
	}
	s.Size, s.Boundary, s.BoundaryFile, s.BoundaryLayer = nil, nil, "", ""
}
