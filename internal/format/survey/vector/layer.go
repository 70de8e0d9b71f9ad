package vector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
)

// A Layer is some of a file's shapes.
type Layer struct {
	Name   string
	shapes []shape
}

// Layers returns the layers that have anything on them, in the order of the file. Case is ignored, as CAD programs ignore it.
func (f *File) Layers() (layers []Layer) {
	numbers := map[string]int{}
	for _, s := range f.shapes {
		key := strings.ToLower(s.layer)
		if _, seen := numbers[key]; !seen {
			numbers[key], layers = len(layers), append(layers, Layer{Name: s.layer})
		}
		l := &layers[numbers[key]]
		l.shapes = append(l.shapes, s)
	}
	return layers
}

// Whole returns all the shapes as one layer.
func (f *File) Whole() Layer { return Layer{shapes: f.shapes} }

// Layer returns the shapes on a layer. Failing that it returns those that have the name as their own, or else as any
// attribute. The error lists what there is.
func (f *File) Layer(name string) (Layer, error) {
	is := func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), strings.TrimSpace(name)) }
	for _, matches := range []func(shape) bool{
		func(s shape) bool { return is(s.layer) },
		func(s shape) bool { return is(s.name) },
		func(s shape) bool { return slices.ContainsFunc(s.tags, is) },
	} {
		l := Layer{Name: name}
		for _, s := range f.shapes {
			if matches(s) {
				l.shapes = append(l.shapes, s)
			}
		}
		if l.shapes != nil {
			return l, nil
		}
	}
	names := f.names()
	if names == nil {
		return Layer{}, fmt.Errorf("it has no layer %.60q, nor anything else", name)
	}
	var quoted []string
	for _, other := range names {
		quoted = append(quoted, fmt.Sprintf("%.60q", other))
	}
	guess := ""
	if nearest, likely := spelling.Nearest(name, names[:min(len(names), mostGuessed)]); likely {
		guess = fmt.Sprintf("; did you mean %.60q?", nearest)
	}
	return Layer{}, fmt.Errorf("it has no layer %.60q with an outline or a point on it, only %s%s", name, List(quoted), guess)
}

const mostGuessed = 2000 // names

// names returns those of the layers, and then those of the shapes.
func (f *File) names() (names []string) {
	seen := map[string]bool{"": true}
	for _, of := range []func(shape) string{func(s shape) string { return s.layer }, func(s shape) string { return s.name }} {
		for _, s := range f.shapes {
			if name := of(s); !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	return names
}

// List joins the items of a message, or the first of them if there are many.
func List(items []string) string {
	const most = 24
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Bounds returns the rectangle round a layer, and false if it has nothing that was read.
func (l Layer) Bounds() (bounds geom.Rect, ok bool) {
	for _, s := range l.shapes {
		for p := range s.places {
			if !ok {
				bounds, ok = geom.Bounds(p), true
			}
			bounds = bounds.Union(geom.Bounds(p))
		}
	}
	return bounds, ok
}

// Mapped returns the layer with each place moved, and each radius multiplied by a scale.
func (l Layer) Mapped(move func(geom.Vec2) geom.Vec2, scale float64) Layer {
	all := func(places []geom.Vec2) []geom.Vec2 {
		places = slices.Clone(places)
		for i, p := range places {
			places[i] = move(p)
		}
		return places
	}
	l.shapes = slices.Clone(l.shapes)
	for i := range l.shapes {
		s := &l.shapes[i]
		if s.path = all(s.path); s.mark != nil {
			s.mark = &Mark{move(s.mark.At), s.mark.Radius * scale}
		}
		if was := s.area; was != nil {
			s.area = &Area{Outline: all(was.Outline)}
			for _, hole := range was.Holes {
				s.area.Holes = append(s.area.Holes, all(hole))
			}
		}
	}
	return l
}

// Marks returns the points, circles and placed blocks of a layer that is in metres. Of those that share
// a place, as a trunk and its crown do, it returns the largest.
func (l Layer) Marks() (marks []Mark) {
	const samePlace = 0.1 // m
	places := newWelder(samePlace)
	for _, s := range l.shapes {
		if s.mark == nil {
			continue
		}
		if i := places.number(s.mark.At); i == len(marks) {
			marks = append(marks, *s.mark)
		} else {
			marks[i].Radius = max(marks[i].Radius, s.mark.Radius)
		}
	}
	return marks
}

// Unread lists the kinds of entity on a layer that may be outlines, but can't be read.
func (l Layer) Unread() (kinds []string) {
	for _, s := range l.shapes {
		if s.unread != "" {
			kinds = append(kinds, s.unread)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
