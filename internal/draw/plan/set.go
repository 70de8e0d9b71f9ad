package plan

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A chapter is the sheets of one subject.
type chapter struct {
	title  string
	sheets func(*album) []*sheet
}

// chapters returns what follows the site plan in a set. A chapter with no sheets is left out.
func chapters() []chapter {
	return []chapter{
		{"Scorecard", (*album).scorecardSheets},
		{"Site plan, in parts", (*album).siteParts},
		{"Grading", (*album).gradingSheets},
		{"Planting", (*album).plantingSheets},
		{"Accessible route", (*album).accessibleSheets},
		{"Holes, in order", (*album).holeSheets},
	}
}

// An album is what all the sheets of a course share. Nothing in it changes once they are being drawn.
type album struct {
	// course is what a sheet draws: the whole, or on a sheet that shows a part, what is near that.
	course, whole *site.Course
	frame         frame.Frame
	features      *site.Features
	species       map[string]theme.Species // of each plant, by its id
	// window is the ground that a plan is fitted to: the site, or if partial, the course alone.
	window  geom.Rect
	partial bool
	inSet   bool
}

func newAlbum(c *site.Course, f frame.Frame) *album {
	a := &album{course: c, whole: c, frame: f, features: c.Features(), species: map[string]theme.Species{}}
	for _, p := range c.Plants {
		a.species[p.ID], _ = c.Theme.Plant(p.Species)
	}
	a.window, a.partial = a.windowOn()
	return a
}

// Set returns the drawings that a builder works from. The course must be valid and have its ids.
func Set(c *site.Course) []*drawing.Drawing {
	a := newAlbum(c, c.Site.Frame())
	a.inSet = true
	first := a.newSheet("Site plan", a.fitted(a.window))
	first.sitePlan()
	var rest []*sheet
	contents := []listing{{title: first.title, count: 1}}
	for _, ch := range chapters() {
		if sheets := withRunOn(ch.sheets(a)); len(sheets) > 0 {
			rest, contents = append(rest, sheets...), append(contents, listing{ch.title, len(sheets)})
		}
	}
	first.scorecardPanel(first.keySection("Key", keyPlay, keyLand), first.keySection("Planting", keyTrees, keyPlants), first.revisionTable(), contentsSection(contents))
	var set []*drawing.Drawing
	all := slices.Concat([]*sheet{first}, rest, first.runOn)
	for i, s := range all {
		set = append(set, s.finish(i+1, len(all)))
	}
	return set
}

func (a *album) scorecardSheets() []*sheet {
	if len(a.course.Holes) <= mostOnPlan {
		return nil
	}
	return []*sheet{a.scorecardSheet()}
}

// siteParts returns the site plan again in parts, if the whole is too small to work from.
func (a *album) siteParts() []*sheet {
	if len(a.views(workingScale)) == 1 {
		return nil
	}
	return a.plans("Site plan", func(s *sheet) {
		s.sitePlan()
		s.fillPanel(s.keySection("Key", keyPlay, keyLand), s.keySection("Planting, on this part", keyTrees, keyPlants), s.locationSection())
	})
}

// withRunOn returns some sheets, each followed by those that its panel ran on to.
func withRunOn(sheets []*sheet) (all []*sheet) {
	for _, s := range sheets {
		all = append(append(all, s), s.runOn...)
	}
	return all
}

// A listing is a chapter in the list of sheets.
type listing struct {
	title string
	count int
}

func contentsSection(contents []listing) section {
	const columns, indent = 2, 13 // a count; mm
	deep := (len(contents) + columns - 1) / columns
	return section{title: "Sheets", height: float64(deep) * rowPitch, draw: func(s *sheet, area geom.Rect) {
		next := 1
		for i, l := range contents {
			at, numbers := area.Min.Add(xy(float64(i/deep)*sectionWidth/columns, (float64(i%deep)+0.4)*rowPitch)), fmt.Sprint(next)
			if next += l.count; l.count > 1 {
				numbers += fmt.Sprint("–", next-1)
			}
			s.text(style{size: rowType, bold: true}, at, numbers)
			s.text(style{size: rowType}, at.Add(xy(indent, 0)), l.title)
		}
	}}
}
