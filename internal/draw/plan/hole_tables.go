package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/setout"
)

// heading returns the section that names the hole, with its main figures, its place on the course and its coordinates.
func (s *holeSheet) heading() section {
	const height, mapWidth = 21, 40 // mm
	h, u, area := s.hole, s.frame.Unit, 0.0
	for _, t := range h.Tiles {
		if !h.OverStream(t) {
			area += math.Abs(geom.Plan(t.Vertices).Area())
		}
	}
	facts := [][2]string{
		{"Par", strconv.Itoa(h.Par)}, {"Line of play, in plan", u.Length(s.profile.Cup, 2)},
		{"Rise from tee to cup", signed(u.FromMetres(h.Cup.Y-h.Tee.Y)) + " " + u.Symbol()}, {"Area within the rails", u.Area(area, 1)},
	}
	table := s.teeAndCup()
	return section{title: fmt.Sprint("Hole ", h.Number), height: height + table.height, draw: func(on *sheet, r geom.Rect) {
		const width = sectionWidth - mapWidth - 4
		s.name(style{size: 4.2, bold: true}, r.Min.Add(xy(0, 1.8)), s.shownName(h.Name, ""), width, 2.2)
		for i, fact := range facts {
			at := r.Min.Add(xy(0, 7.5+3.3*float64(i)))
			s.text(style{size: 2.3, colour: grey}, at, fact[0])
			s.text(style{size: 2.3, anchor: right}, at.Add(xy(width, 0)), fact[1])
		}
		s.keyPlan(geom.Rect{Min: xy(r.Max.X-mapWidth, r.Min.Z-5), Max: xy(r.Max.X, r.Min.Z+height-1)})
		table.draw(on, box(r.Min.X, r.Min.Z+height, sectionWidth, table.height))
	}}
}

// coordinates returns the x and the y of a point, for a table.
func (s *sheet) coordinates(p geom.Vec2) []string {
	x, y, _ := s.frame.ToDesigner(p.At(0))
	return []string{fixed(x, 3), fixed(y, 3)}
}

func (s *holeSheet) teeAndCup() section {
	var rows []row
	for _, line := range s.pegs {
		if name := map[setout.Code]string{setout.Tee: "Tee", setout.Cup: "Cup"}[line.Code]; name != "" {
			p := line.Points[0]
			rows = append(rows, cells(slices.Concat([]string{name, strconv.Itoa(p.Number)}, s.coordinates(p.At.Plan()), []string{fixed(s.frame.Level(p.At.Y), 3)})...))
		}
	}
	return s.schedule("Coordinates", []column{words(""), figures("Point"), figures("x"), figures("y"), figures("Level")}, rows)
}

// obstacleRef returns the tag of one of a hole's objects: A to Z, and then A2 and so on.
func obstacleRef(i int) string {
	const letters = 26
	if i < letters {
		return string(rune('A' + i))
	}
	return fmt.Sprintf("%c%d", 'A'+i%letters, i/letters+1)
}

func middleOf(o hole.Object) geom.Vec2 { return geom.Bounds(groundOf(o)...).Centre() }

func (s *holeSheet) tagObstacles() {
	for i, o := range s.hole.Objects {
		s.leader(style{size: 2.6, bold: true, halo: white}, obstacleRef(i), s.at(middleOf(o)), farthestCallout)
	}
}

// leastBox returns the sides of the narrowest rectangle round some points, the longer first.
func leastBox(points geom.Polygon) (length, width float64) {
	hull := footprint.Hull(points)
	for i := range hull {
		side := hull.Edge(i)
		size := geom.Bounds(hull.Moved(geom.Motion{Turn: -side.B.Sub(side.A).Angle()})...).Size()
		if i == 0 || size.Z < width {
			length, width = size.X, size.Z
		}
	}
	return length, width
}

func (s *holeSheet) obstacleSchedule() section {
	var rows []row
	for i, o := range s.hole.Objects {
		length, width := leastBox(s.groundOfObjects[i])
		size := s.figure(length) + " × " + s.figure(width)
		rows = append(rows, cells(slices.Concat([]string{obstacleRef(i), capitalised(cmp.Or(o.Kind, "block"))}, s.coordinates(middleOf(o)), []string{size, s.level(site.SweepOf(o).High)})...))
	}
	return s.schedule("Obstacles", []column{words("Ref"), words("Kind"), figures("Middle x"), figures("y"), figures("Size in plan"), figures("Top")}, rows)
}

func (s *holeSheet) curveSchedule() section {
	var rows []row
	for i, arc := range s.curves {
		angle := fixed(math.Abs(arc.Turn())*180/math.Pi, 0) + "°"
		rows = append(rows, cells(slices.Concat([]string{fmt.Sprint("c", i+1), s.figure(arc.Radius)}, s.coordinates(arc.Centre), []string{angle, s.figure(arc.Length())})...))
	}
	return s.schedule("Curves", []column{words("Ref"), figures("Radius"), figures("Centre x"), figures("y"), figures("Angle"), figures("Length")}, rows)
}

// motionOf says how an object moves.
func (s *holeSheet) motionOf(m hole.Movement) string {
	period := trimmed(math.Round(m.Period*10)/10) + " s"
	switch m.Kind {
	case hole.Slide:
		return "slides " + s.frame.Unit.Length(m.Amplitude, 2) + " each way, to and fro in " + period
	case hole.Swing:
		return "swings " + fixed(m.Amplitude, 0) + "° each way, to and fro in " + period
	}
	return "turns once in " + period
}

func (s *holeSheet) holeNotes() section {
	var notes []string
	for i, o := range s.hole.Objects {
		if o.Movement != nil {
			notes = append(notes, fmt.Sprintf("%s %s. Its size is that of its sweep.", obstacleRef(i), s.motionOf(*o.Movement)))
		}
	}
	u := s.frame.Unit
	notes = append(notes, fmt.Sprintf("Dimensions are to the inner faces of the rails, which are %s wide and %s high. The cup is %s across.",
		u.Length(dimension.RailWidth, 2), u.Length(dimension.RailHeight, 2), u.Length(2*dimension.CupRadius, 3)))
	if len(s.pegs) > 0 {
		last := s.pegs[len(s.pegs)-1].Points
		notes = append(notes, fmt.Sprintf("Points %d to %d are in setting-out.csv, and govern. They run in order round each outline; where they crowd, not all are numbered.",
			s.pegs[0].Points[0].Number, last[len(last)-1].Number))
	}
	if s.course.Existing == nil {
		notes = append(notes, noExistingGround+"so the section lacks it.")
	}
	return notesSection("Notes", notes...)
}
