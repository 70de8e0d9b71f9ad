package model

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

func vector(xyz []float64) geom.Vec3 { return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]} }

// matrix returns a node's transform within its parent.
func (n sourceNode) matrix() pose.Matrix {
	if m := n.Matrix; m != nil {
		return pose.Matrix{X: vector(m[0:]), Y: vector(m[4:]), Z: vector(m[8:]), Origin: vector(m[12:])}
	}
	t := pose.Identity()
	if n.Translation != nil {
		t.Position = vector(n.Translation[:])
	}
	if q := n.Rotation; q != nil {
		t.Rotation = pose.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
	}
	if n.Scale != nil {
		t.Scale = vector(n.Scale[:])
	}
	return t.Matrix()
}

// A placement is where a node stands in the model, and what it is for.
type placement struct {
	matrix   pose.Matrix
	levels   levelRange
	collider bool
}

// readScene places the nodes of the file's scene, and warns of what can't be used.
func (r *reader) readScene() error {
	roots, err := r.roots()
	if err != nil {
		return err
	}
	if len(r.Scenes) > 1 {
		r.warn("only one of its %d scenes is used", len(r.Scenes))
	}
	if len(r.Animations) > 0 {
		r.warn("its animations are left behind")
	}
	for _, name := range r.ExtensionsUsed {
		if !materialExtension(name) && !slices.Contains(sceneExtensions, name) {
			r.leaveExtension(name)
		}
	}
	for _, index := range roots {
		if err := r.place(index, placement{matrix: pose.Identity().Matrix()}); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) leaveExtension(name string) { r.warn("its extension %.80q is left behind", name) }

// roots returns the nodes of the scene, or if the file has no scene, those that have no parent.
func (r *reader) roots() (roots []int, err error) {
	if len(r.Scenes) > 0 {
		scene, err := item(r.Scenes, r.Scene, "scene")
		return scene.Nodes, err
	}
	held := map[int]bool{}
	for _, n := range r.Nodes {
		for _, index := range slices.Concat(n.Children, n.Extensions.LOD.IDs) {
			held[index] = true
		}
	}
	for index := range r.Nodes {
		if !held[index] {
			roots = append(roots, index)
		}
	}
	return roots, nil
}

// place notes where a node stands, and all that is under it or stands in for it.
func (r *reader) place(index int, parent placement) error {
	n, err := item(r.Nodes, index, "node")
	_, seen := r.places[index]
	switch {
	case err != nil:
		return err
	case seen:
		return damaged("node %d has two parents", index)
	case len(r.places) > maxPrimitives:
		return errTooLarge
	case n.Camera != nil:
		r.warn("its cameras are left behind")
	}
	own := placement{parent.matrix.Mul(n.matrix()), parent.levels, parent.collider || colliderName.MatchString(n.Name)}
	coarser := n.Extensions.LOD.IDs
	if len(coarser) > 0 {
		own.levels = levelRange{stated: true, fixed: true}
	}
	own.levels = own.levels.orNamed(n.Name)
	r.places[index], r.order = own, append(r.order, index)
	for _, child := range n.Children {
		if err := r.place(child, own); err != nil {
			return err
		}
	}
	for i, other := range coarser {
		parent.levels = levelRange{level: i + 1, stated: true, fixed: true, onwards: i == len(coarser)-1}
		if err := r.place(other, parent); err != nil {
			return err
		}
	}
	return nil
}

// instances returns each place at which a node's mesh is drawn.
func (r *reader) instances(index int) ([]pose.Matrix, error) {
	attributes, place := r.Nodes[index].Extensions.Instancing.Attributes, r.places[index].matrix
	var copies []sourceNode
	for _, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		accessor, given := attributes[name]
		if !given {
			continue
		}
		values, err := r.vectors(accessor, 3, 4)
		switch {
		case err != nil:
			return nil, err
		case len(values) > maxPrimitives:
			return nil, errTooLarge
		case copies == nil:
			copies = make([]sourceNode, len(values))
		case len(values) != len(copies):
			return nil, damaged("node %d has %s for %d of its %d instances", index, name, len(values), len(copies))
		}
		for i, v := range values {
			switch name {
			case "TRANSLATION":
				copies[i].Translation = (*[3]float64)(v[:])
			case "ROTATION":
				copies[i].Rotation = &v
			default:
				copies[i].Scale = (*[3]float64)(v[:])
			}
		}
	}
	if copies == nil {
		return []pose.Matrix{place}, nil
	}
	return lists.Map(copies, func(n sourceNode) pose.Matrix { return place.Mul(n.matrix()) }), nil
}
