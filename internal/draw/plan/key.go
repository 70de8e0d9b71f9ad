package plan

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A keyGroup is a part of the key. They are listed in this order.
type keyGroup int

const (
	keyPlay keyGroup = iota
	keyBuilt
	keyProps
	keyLand
	keyTrees
	keyPlants
)

const (
	keyColumns = 3
	keyPitch   = 4.5 // mm from one row to the next
	keyIndent  = 8   // mm from the left of a swatch to its label
)

// A keyItem explains one symbol. Its swatch is drawn by the code that draws the real thing.
type keyItem struct {
	group  keyGroup
	order  int
	label  string
	swatch func(geom.Rect)
}

// explain adds a symbol to the key. It is called as things are drawn, so the key lists only those.
func (s *sheet) explain(group keyGroup, label string, swatch func(geom.Rect)) {
	s.explainAt(group, 0, label, swatch)
}

func (s *sheet) explainAt(group keyGroup, order int, label string, swatch func(geom.Rect)) {
	if !slices.ContainsFunc(s.key, func(item keyItem) bool { return item.label == label }) {
		s.key = append(s.key, keyItem{group, order, label, swatch})
	}
}

// keySection returns the part of the key from one group to another.
func (s *sheet) keySection(title string, first, last keyGroup) section {
	items := slices.DeleteFunc(slices.Clone(s.key), func(item keyItem) bool { return item.group < first || item.group > last })
	slices.SortStableFunc(items, func(a, b keyItem) int { return cmp.Or(cmp.Compare(a.group, b.group), a.order-b.order) })
	rows := (len(items) + keyColumns - 1) / keyColumns
	return section{title: title, height: float64(rows) * keyPitch, draw: func(on *sheet, area geom.Rect) {
		defer s.lendTo(on)()
		width := area.Size().X / keyColumns
		for i, item := range items {
			at := area.Min.Add(xy(float64(i/rows)*width, (float64(i%rows)+0.5)*keyPitch))
			item.swatch(box(at.X, at.Z-1.4, 6.5, 2.8))
			room := width - keyIndent - 1
			st := s.fitting(style{size: 2}, item.label, room)
			s.text(st, at.Add(xy(keyIndent, 0)), st.shortened(item.label, room+0.5))
		}
	}}
}

// lendTo sends what a sheet draws to another, until the function that it returns is called. A swatch needs this when
// the key runs on, since it is drawn by the sheet that explained it.
func (s *sheet) lendTo(other *sheet) (restore func()) {
	own := s.open
	s.open = other.open
	return func() {
		drawn := s.open
		s.open = own
		other.open = drawn
	}
}

// midline returns the line across the middle of a swatch.
func midline(r geom.Rect) []point {
	return []point{xy(r.Min.X, r.Centre().Z), xy(r.Max.X, r.Centre().Z)}
}
