package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// plainBelow is the radius on the paper, in mm, under which a plant is just a disc.
const plainBelow = 1.0

func (s *sheet) shrubRadius(metres float64) float64 { return s.sized(metres, 0.15, 100) }

func (s *sheet) treeRadius(metres float64) float64 { return s.sized(metres, 0.3, 200) }

// planted returns the plants of a species that stand on the site.
func (s *sheet) planted(species theme.Species) (plants []site.Plant) {
	for _, p := range s.course.Plants {
		if p.Species == species.Name && s.course.Site.Boundary.Contains(p.Position.Plan()) {
			plants = append(plants, p)
		}
	}
	return plants
}

// flowers washes the ground that flowers and grasses cover, and stipples it in their colours.
func (s *sheet) flowers() {
	wash := tint(s.course.Theme.Ground.Lawn[0], 0.36)
	var colours []string
	var stipples []func()
	for _, species := range s.inSeason(theme.Flowers) {
		plants := s.planted(species)
		if len(plants) == 0 {
			continue
		}
		colour := tint(species.Leaf[0], 0.6)
		if len(species.Blooms) > 0 {
			colour = tint(species.Blooms[0], 0.75)
		}
		var dots path
		var radius float64
		for _, p := range plants {
			dots, radius = dots.dot(s.at(p.Position.Plan())), radius+p.Radius/float64(len(plants))
		}
		s.draw(pen{Stroke: wash, Width: s.sized(2.3*radius, 0.3, 20)}, dots)
		colours = append(colours, colour)
		stipples = append(stipples, func() { s.draw(pen{Stroke: colour, Width: s.sized(0.45*radius, 0.1, 0.6)}, dots) })
	}
	for _, stipple := range stipples {
		stipple()
	}
	if len(colours) == 0 {
		return
	}
	s.explainAt(keyPlants, 1, "Flowers and grasses", func(r geom.Rect) {
		for i := range 5 {
			dot := path{}.dot(r.Centre().Add(xy(float64(i-2)*1.2, float64(i%2)*1.2-0.6)))
			s.draw(pen{Stroke: wash, Width: 1.8}, dot)
			s.draw(pen{Stroke: colours[i%len(colours)], Width: 0.5}, dot)
		}
	})
}

// reeds marks each clump with a tuft, as maps mark a marsh, which leaves the shore in view.
func (s *sheet) reeds() {
	tuft := func(d path, at point, size float64) path {
		foot := at.Add(xy(0, size/2))
		for _, tip := range []point{xy(-0.5, -0.7), xy(0, -1), xy(0.5, -0.7)} {
			d = d.line(foot, foot.Add(tip.Scale(size)))
		}
		return d
	}
	blades, tufts := pen{Stroke: "#4d7d4a", Width: s.sized(0.025, 0.06, 0.15)}, path{}
	for _, species := range s.inSeason(theme.Reeds) {
		for _, p := range s.planted(species) {
			tufts = tuft(tufts, s.at(p.Position.Plan()), s.sized(0.24, 0.35, 2.2))
		}
	}
	if s.draw(blades, tufts); len(tufts) > 0 {
		s.explainAt(keyPlants, 2, "Waterside plants", func(r geom.Rect) {
			s.draw(pen{Stroke: blades.Stroke, Width: 0.13}, tuft(tuft(nil, r.Centre().Add(xy(-1.1, 0.3)), 1.6), r.Centre().Add(xy(1.1, -0.3)), 1.6))
		})
	}
}

// crown adds the symbol of a plant: spiked, rayed or lobed, as it grows.
func (d path) crown(form theme.Form, at point, radius, turn float64) path {
	detail := int(min(5+1.5*radius, 18))
	switch {
	case radius < plainBelow:
		return d.circle(at, radius)
	case form == theme.Conifer:
		return d.star(at, radius, turn, detail+5, 0.78)
	case slices.Contains([]theme.Form{theme.Palm, theme.Yucca, theme.Rosette, theme.Paddles}, form):
		return d.star(at, radius, turn, 9, 0.42)
	case slices.Contains([]theme.Form{theme.Column, theme.Saguaro, theme.Barrel, theme.Slender}, form):
		return d.circle(at, radius)
	}
	return d.scallops(at, radius, turn, detail)
}

// shrubs draws each species as masses, with one outline round those that touch.
func (s *sheet) shrubs() {
	for _, species := range s.inSeason(theme.Shrubs) {
		draw := func(crowns, blooms path) {
			s.draw(pen{Stroke: tint(species.Leaf[0], 0.8), Width: s.sized(0.05, 0.12, 0.26)}, crowns)
			s.draw(pen{Fill: tint(species.Leaf[1], 0.48)}, crowns)
			if len(species.Blooms) > 0 {
				s.draw(pen{Stroke: species.Blooms[0].String(), Width: 0.7}, blooms)
			}
		}
		var crowns, blooms path
		plants := s.planted(species)
		for _, p := range plants {
			at, radius := s.at(p.Position.Plan()), s.shrubRadius(p.Radius)
			if crowns = crowns.crown(species.Form, at, radius, p.Heading); radius >= plainBelow {
				blooms = blooms.dot(at)
			}
			s.record(false, p.Position)
		}
		if len(plants) > 0 {
			draw(crowns, blooms)
			s.explain(keyPlants, fmt.Sprintf("%s (%d)", capitalised(species.Name), len(plants)), func(r geom.Rect) {
				draw(path{}.crown(species.Form, r.Centre(), 1.4, 0), path{}.dot(r.Centre()))
			})
		}
	}
}

// trees draws the crowns translucent, so that what lies under them can still be read.
func (s *sheet) trees() {
	type tree struct {
		site.Plant
		species theme.Species
	}
	var trees []tree
	for _, species := range s.inSeason(theme.Trees) {
		plants := s.planted(species)
		for _, p := range plants {
			trees = append(trees, tree{p, species})
		}
		if len(plants) > 0 {
			s.explain(keyTrees, fmt.Sprintf("%s (%d)", capitalised(species.Name), len(plants)), func(r geom.Rect) { s.tree(species, r.Centre(), 1.9, 0) })
		}
	}
	slices.SortStableFunc(trees, func(a, b tree) int { return cmp.Compare(a.Height, b.Height) })
	var shadows path
	for _, t := range trees {
		at, radius := s.at(t.Position.Plan()), s.treeRadius(t.Radius)
		shadows = shadows.crown(t.species.Form, at.Add(xy(1, 1).Scale(0.13*radius)), radius, t.Heading)
		s.record(false, t.Position)
	}
	s.draw(pen{Fill: "#1f3326", Opacity: 0.13}, shadows)
	for _, t := range trees {
		s.tree(t.species, s.at(t.Position.Plan()), s.treeRadius(t.Radius), t.Heading)
	}
}

func (s *sheet) tree(species theme.Species, at point, radius, turn float64) {
	line := shade(species.Leaf[0], 0.25)
	s.draw(pen{Fill: tint(species.Leaf[1], 0.55), Opacity: 0.75, Stroke: line, Width: min(0.08+0.02*radius, 0.2)}, path{}.crown(species.Form, at, radius, turn))
	if radius < plainBelow {
		return
	}
	limbs, count := path{}, int(min(3+radius/2, 7))
	for i := range count {
		reach := radius * (0.45 + 0.25*math.Abs(math.Sin(3*turn+2*float64(i))))
		limbs = limbs.line(at, at.Add(xy(reach, 0).Rotate(turn+2*math.Pi*float64(i)/float64(count))))
	}
	s.draw(pen{Stroke: line, Width: 0.07}, limbs)
	s.draw(pen{Stroke: line, Width: min(0.25+0.06*radius, 0.9)}, path{}.dot(at))
}

// inSeason returns the species of a layer, as they look in the theme's season.
func (s *sheet) inSeason(layer string) []theme.Species {
	all := s.course.Theme.Layer(layer)
	for _, id := range s.course.Ledger.Placed { // these may be of another theme
		if guest := s.species[id]; guest.Layer == layer && !slices.ContainsFunc(all, func(own theme.Species) bool { return own.Name == guest.Name }) {
			all = append(all, guest)
		}
	}
	return lists.Map(all, func(species theme.Species) theme.Species { return species.In(s.course.Theme.Season) })
}
