package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// plantingScale is the smallest, as the n of 1:n, at which the groups of a planting plan have room for their tags.
const plantingScale = 200

// A stock is all the plants of one species on the site.
type stock struct {
	theme.Species
	code   string
	colour theme.Colour // which tells it from the others, as its own green would not
	mark   int          // which of the small marks it has, if it is not woody
	plants []site.Plant
}

func (k stock) woody() bool { return k.Layer == theme.Trees || k.Layer == theme.Shrubs }

// stocks returns the species that stand on the site, tallest layer first.
func (a *album) stocks() (all []stock) {
	palette := []theme.Colour{0x2e8b57, 0xd9822b, 0x3b6fc4, 0xc23b6e, 0x8a9a1b, 0x7d4fb3, 0x1a9fa8, 0x8c5a32, 0xc9a400, 0x5c6b73}
	index := map[string]int{}
	for _, p := range a.whole.Plants {
		if !a.whole.Site.Boundary.Contains(p.Position.Plan()) {
			continue
		}
		if _, known := index[p.Species]; !known {
			species := a.species[p.ID]
			species.Name, species.Layer = p.Species, p.Layer
			index[p.Species], all = len(all), append(all, stock{Species: species})
		}
		all[index[p.Species]].plants = append(all[index[p.Species]].plants, p)
	}
	slices.SortFunc(all, func(a, b stock) int {
		return cmp.Or(slices.Index(theme.Layers(), a.Layer)-slices.Index(theme.Layers(), b.Layer), strings.Compare(a.Name, b.Name))
	})
	taken := map[string]bool{}
	for i := range all {
		all[i].code, all[i].colour, all[i].mark = codeFor(all[i].Name, taken), palette[i%len(palette)], i
	}
	return all
}

// codeFor returns a short code for a species that no other has taken: two of its letters if it can.
func codeFor(name string, taken map[string]bool) string {
	parts := strings.FieldsFunc(strings.ToUpper(drawing.Typeset(name)), func(r rune) bool { return r < 'A' || r > 'Z' })
	if len(parts) == 0 {
		parts = []string{"P"}
	}
	first, seconds := parts[0][:1], strings.Join(parts[1:], "")+parts[0][1:]
	for i := 0; ; i++ {
		code := first + strconv.Itoa(i-len(seconds)+1)
		if i < len(seconds) {
			code = first + seconds[i:i+1]
		}
		if !taken[code] {
			taken[code] = true
			return code
		}
	}
}

func (a *album) plantingSheets() []*sheet {
	stocks := a.stocks()
	groups, smallest := groupsOf(stocks), plantingScale
	if len(stocks) == 0 {
		smallest = math.MaxInt
	}
	return a.plansAt(smallest, "Planting plan", func(s *sheet) {
		s.note = "Plants are drawn at the spread that they are modelled with, not as supplied."
		s.inView(func() {
			s.onGround(waterLayer, "water", s.water)
			s.onGround(keepClearLayer, "keep-clear", s.keepClear)
			s.onGround(wallsLayer, "walls", s.walls)
			s.onGround(holesLayer, "outlines", s.builtOutlines)
			s.existing()
			s.onGround(boundaryLayer, "boundary", s.boundary)
			for _, k := range slices.Backward(stocks) {
				s.onGround(plantLayers[k.Layer], "", func() { s.drawStock(k, groups) })
			}
		})
		s.avoidBuilt()
		s.onGround(dimensionsLayer, "entrance", s.labelEntrance)
		s.onGround(numbersLayer, "numbers", s.numbers)
		s.onGround(notesLayer, "tags", func() {
			s.labelExisting()
			s.tagGroups(groups)
		})
		s.onPaper("grid", s.grid)
		s.fillPanel(s.plantSchedule(stocks), s.keySection("Key", keyPlay, keyLand), s.locationSection(), s.plantingNotes(stocks))
	})
}

var plantLayers = map[string]string{theme.Trees: treesLayer, theme.Shrubs: shrubsLayer, theme.Flowers: flowersLayer, theme.Reeds: reedsLayer}

// drawStock draws a species' plants, and joins the trees or shrubs of each group.
func (s *sheet) drawStock(k stock, groups []plantGroup) {
	crownCost := float32(overLine)
	if k.Layer == theme.Trees {
		crownCost = overTree
	}
	var symbols, stems, links path
	for _, p := range k.plants {
		at, radius := s.at(p.Position.Plan()), s.sized(p.Radius, 0.5, 200)
		if !s.view.Area.Grow(radius).Contains(at) {
			continue
		}
		if symbols = k.symbol(symbols, at, radius, p.Heading); k.woody() {
			stems = stems.dot(at)
			s.costs.take(geom.Polygon{at}, radius, crownCost)
			s.costs.take(geom.Polygon{at}, 0.6, overWalkway)
		} else {
			s.costs.take(geom.Polygon{at}, 0.6, overWalkway)
		}
	}
	for _, g := range groups {
		if g.code == k.code && k.woody() {
			for _, link := range g.links {
				links = links.line(s.at(link.A), s.at(link.B))
			}
		}
	}
	s.paintStock(k, symbols, stems)
	s.draw(pen{Stroke: shade(k.colour, 0.3), Width: 0.13}, links)
}

// symbol adds a plant to a path: its crown if it is woody, and else a small mark.
func (k stock) symbol(d path, at point, radius, turn float64) path {
	const size = 0.55 // mm
	if k.woody() {
		return d.crown(k.Form, at, radius, turn)
	}
	switch k.mark % 4 {
	case 0:
		return d.star(at, 0.75*size, 0, 4, 1)
	case 1:
		return d.shape(at.Add(xy(0, -size)), at.Add(xy(-size, 0.7*size)), at.Add(xy(size, 0.7*size)))
	case 2:
		return d.rect(geom.Bounds(at).Grow(0.7 * size))
	}
	return d.star(at, 1.2*size, 0, 4, 0.3)
}

func (s *sheet) paintStock(k stock, symbols, stems path) {
	switch line := shade(k.colour, 0.3); k.Layer {
	case theme.Trees:
		s.draw(pen{Fill: tint(k.colour, 0.5), Opacity: 0.25, Stroke: line, Width: 0.3}, symbols)
		s.draw(pen{Stroke: line, Width: 1.2}, stems)
	case theme.Shrubs:
		s.draw(pen{Fill: tint(k.colour, 0.4), Opacity: 0.6, Stroke: k.colour.String(), Width: 0.13}, symbols)
		s.draw(pen{Stroke: line, Width: 0.55}, stems)
	default:
		s.draw(pen{Fill: k.colour.String()}, symbols)
	}
}

func (s *sheet) plantSchedule(stocks []stock) section {
	kinds := map[string]string{theme.Trees: "Tree", theme.Shrubs: "Shrub", theme.Flowers: "Herb or grass", theme.Reeds: "Waterside"}
	var rows []row
	total := 0
	for _, k := range stocks {
		span := func(measure func(site.Plant) float64) string {
			least, most := math.Inf(1), 0.0
			for _, p := range k.plants {
				least, most = min(least, measure(p)), max(most, measure(p))
			}
			return strings.Join(slices.Compact([]string{fixed(s.frame.Unit.FromMetres(least), 1), fixed(s.frame.Unit.FromMetres(most), 1)}), "–")
		}
		r := cells("", k.code, capitalised(k.Name), kinds[k.Layer],
			span(func(p site.Plant) float64 { return p.Height }), span(func(p site.Plant) float64 { return 2 * p.Radius }), strconv.Itoa(len(k.plants)))
		r.swatch = func(r geom.Rect) {
			if k.woody() {
				s.paintStock(k, k.symbol(nil, r.Centre(), 1.8, 0), path{}.dot(r.Centre()))
			} else {
				s.paintStock(k, k.symbol(k.symbol(nil, r.Centre().Add(xy(-1, 0.4)), 0, 0), r.Centre().Add(xy(1, -0.4)), 0, 0), nil)
			}
		}
		rows, total = append(rows, r), total+len(k.plants)
	}
	rows = append(rows, row{cells: []string{"", "", "Whole site", "", "", "", strconv.Itoa(total)}, bold: true})
	unit := " " + s.frame.Unit.Symbol()
	return s.schedule("Plant schedule", []column{words(""), words("Code"), words("Species"), words("Kind"), figures("Height" + unit), figures("Spread" + unit), figures("No.")}, rows)
}

func (s *sheet) plantingNotes(stocks []stock) section {
	if len(stocks) == 0 {
		return notesSection("Notes", "Nothing is planted on the site.")
	}
	var overlap, outside string
	if s.part {
		overlap = "The parts overlap. A group that shows on two is tagged in full on both, so order from the schedule."
	}
	if s.partial {
		outside = "The plan shows the ground round the course. The schedule counts the plants on the rest of the site too."
	}
	return notesSection("Notes",
		fmt.Sprintf("A tag gives the number in a group and their code: 5 %s is five of %s. Lines join the trees or shrubs of a group.", stocks[0].code, capitalised(stocks[0].Name)),
		"Each small mark is one herb, grass or waterside plant. The larger drifts are tagged; tell the rest by their marks.",
		overlap, outside)
}
