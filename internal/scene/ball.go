package scene

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// balls returns a ball for each roll of the flight. It lies on its tee until it is struck, and ends in the cup, so none
// ever appears from nowhere.
func balls(c *site.Course) (nodes []*mesh.Node) {
	if c.Flight == nil {
		return nil
	}
	model := ballMesh()
	for _, r := range c.Flight.Rolls {
		if !slices.ContainsFunc(c.Holes, func(h site.Hole) bool { return h.Number == r.Hole }) {
			continue
		}
		track := &pose.Track{Once: true}
		for i, p := range r.Path {
			track.Positions = append(track.Positions, pose.Key[geom.Vec3]{Time: r.Start + float64(i)*r.Step, Value: p})
		}
		nodes = append(nodes, &mesh.Node{Name: fmt.Sprintf("ball_%02d", r.Hole), Mesh: model, Position: r.Path[0], Track: track})
	}
	return nodes
}

// ballMesh glows a little at night, so that the eye can follow it between the lamps.
func ballMesh() *mesh.Mesh {
	white := &mesh.Material{Name: "ball", Colour: [4]float32{0.92, 0.92, 0.9, 1}, Roughness: 0.3, NightGlow: [3]float32{0.5, 0.5, 0.45}}
	var b mesh.Builder
	shape.Ball(b.With(mesh.TiledMaterial{Material: white}), geom.Vec3{}, dimension.BallRadius)
	model := b.Mesh("ball")
	model.Weld()
	return model
}

// WithoutBalls takes the flight's balls out of a scene that is to have no flight.
func (s *Set) WithoutBalls() {
	props := s.root("props")
	props.Children = without(props.Children, func(n *mesh.Node) bool { return n.Track != nil && n.Track.Once })
}
