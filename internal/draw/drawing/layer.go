package drawing

import "cmp"

// A Layer is all that a drawing has under one name in one space.
type Layer struct {
	Name     string
	Space    Space
	Geometry []Polyline
	Shapes   []Shape
	Texts    []Text
}

// Layers sorts the drawing's items into layers, in the order in which each first appears.
func (d *Drawing) Layers() []*Layer {
	type key struct {
		name  string
		space Space
	}
	var layers []*Layer
	known := map[key]*Layer{}
	layer := func(name string, space Space) *Layer {
		k := key{name, space}
		if known[k] == nil {
			known[k] = &Layer{Name: name, Space: space}
			layers = append(layers, known[k])
		}
		return known[k]
	}
	var gather func(g Group, name string)
	gather = func(g Group, name string) {
		for _, line := range g.Geometry {
			l := layer(name, World)
			l.Geometry = append(l.Geometry, line)
		}
		for _, item := range g.Items {
			switch item := item.(type) {
			case Shape:
				l := layer(name, g.Space)
				l.Shapes = append(l.Shapes, item)
			case Text:
				l := layer(name, g.Space)
				l.Texts = append(l.Texts, item)
			case Group:
				gather(item, cmp.Or(item.Layer, name))
			}
		}
	}
	gather(Group{Items: d.Items}, Sheet)
	return layers
}

// Sheet is the layer of whatever names no other.
const Sheet = "SHEET"
