package preset

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

// colliders gathers the nodes that a physics engine collides with.
type colliders struct {
	*job
	visible  map[string]*mesh.Node
	material *mesh.Material
	nodes    []*mesh.Node
	hulls    map[string]int // so far, for each visible mesh
}

func (j *job) addColliders(ctx context.Context) error {
	// They are transparent, so they hide nothing in an importer that takes them for ordinary meshes.
	invisible := &mesh.Material{Name: "collider", Colour: [4]float32{1, 0, 1, 0}, Roughness: 1, Blend: true}
	c := &colliders{job: j, visible: j.named(), material: invisible, hulls: map[string]int{}}
	if j.engine.colliderSuffix == "" {
		c.convex()
	} else {
		c.concave()
	}
	if len(c.nodes) == 0 {
		return nil
	}
	root := &mesh.Node{Name: "colliders", Children: c.nodes}
	if !j.engine.collidersApart {
		j.set.Roots, j.facts.Colliders = append(j.set.Roots, root), "inside"
		return nil
	}
	j.facts.Colliders = "colliders.glb"
	return j.writeGLB(ctx, j.facts.Colliders, &mesh.Scene{Roots: []*mesh.Node{root}}, gltf.Options{NoSun: true})
}

// keptHoles returns the holes, unless they are left out.
func (c *colliders) keptHoles() (holes []*site.Hole) {
	for i := 0; c.keeps("holes") && i < len(c.set.Course.Holes); i++ {
		holes = append(holes, &c.set.Course.Holes[i])
	}
	return holes
}

// concave makes a mesh of triangles for each thing, and for each surface of a green.
func (c *colliders) concave() {
	c.concaveHoles()
	c.concaveGrounds()
	c.concaveLandmarks()
	c.concaveTrunks()
}

func (c *colliders) concaveHoles() {
	for _, h := range c.keptHoles() {
		name, body := site.HoleID(h.Number), c.set.Body(h)
		for _, floor := range body.Floors {
			s := &collisionMesh{}
			for _, face := range floor.Faces {
				s.face(face...)
			}
			c.add(name+"_"+string(floor.Surface), s, holeExtras(h, floor.Surface))
		}
		c.add(name+"_rails", collisionMeshOf(body.Rails...), holeExtras(h, "rail"))
		c.add(name+"_obstacles", collisionMeshOf(body.Obstacles...), holeExtras(h, "obstacle"))
		for _, moving := range body.Moving {
			c.addMoving(h, c.visible[moving.Node], moving.Pieces)
		}
	}
}

// addMoving puts the collider of a moving object under an empty node that moves as the visible one does.
// An importer may rename or replace a collider, and would lose a track that was its own.
func (c *colliders) addMoving(h *site.Hole, visible *mesh.Node, pieces []shape.Polyhedron) {
	s := &collisionMesh{}
	for _, piece := range pieces {
		s.polyhedron(piece)
	}
	if visible == nil || len(s.Indices) == 0 {
		return
	}
	c.nodes = append(c.nodes, &mesh.Node{
		Name: visible.Name + "_pivot", Position: visible.Position, Track: visible.Track, Extras: visible.Extras,
		Children: []*mesh.Node{c.node(visible.Name, s, holeExtras(h, "obstacle"))},
	})
}

func placedSolid(s scene.Solid, place pose.Matrix) scene.Solid {
	return scene.Solid{From: lists.Map(s.From, place.Point), To: lists.Map(s.To, place.Point)}
}

// concaveGrounds copies the visible meshes of the land and of what is built on it.
func (c *colliders) concaveGrounds() {
	ofGroup := map[string]string{"terrain": "ground", "walkways": "paving", "structures": "structure"}
	for _, root := range c.set.Roots {
		for _, n := range root.Children {
			surface := ofGroup[root.Name]
			if n.Name == "boundary" {
				surface = "structure"
			}
			if surface != "" && n.Mesh != nil && !n.Buried {
				s := &collisionMesh{}
				s.copy(n)
				c.add(n.Name, s, map[string]any{"surface": surface})
			}
		}
	}
}

// concaveTrunks makes one mesh of all the trees.
func (c *colliders) concaveTrunks() {
	trunks := &collisionMesh{}
	for p, trunk := range c.trunks() {
		toWorld := pose.Transform{Position: p.Foot, Rotation: pose.Yaw(p.Heading), Scale: p.Scale}.Matrix()
		trunks.solid(placedSolid(trunk, toWorld))
	}
	c.add("trunks", trunks, map[string]any{"surface": "trunk"})
}

// convex makes Unreal's hulls, each named after the mesh that it belongs to and in that mesh's own
// coordinates. Land can't be made of a few such, so there it collides with its own triangles.
func (c *colliders) convex() {
	add := func(of string, solids []scene.Solid, extras map[string]any) {
		for _, solid := range solids {
			c.addHull(of, collisionMeshOf(solid), extras)
		}
	}
	for _, h := range c.keptHoles() {
		name, body := site.HoleID(h.Number), c.set.Body(h)
		for _, floor := range body.Floors {
			add(name+"_green", floor.Solids, map[string]any{"surface": floor.Surface})
		}
		add(name+"_rails", body.Rails, nil)
		add(name+"_obstacles", body.Obstacles, nil)
		for _, moving := range body.Moving {
			for _, piece := range moving.Pieces {
				s := &collisionMesh{}
				s.polyhedron(piece)
				c.addHull(moving.Node, s, nil)
			}
		}
	}
	for l, n := range c.keptLandmarks {
		if c.hulls[n.Mesh.Name] == 0 {
			add(n.Mesh.Name, landmarkHulls(l, n), nil)
		}
	}
	slabs := c.set.Slabs()
	for _, name := range slices.Sorted(maps.Keys(slabs)) {
		if n := cmp.Or(c.visible[name], c.visible[name+"_structure"]); n != nil && c.keeps("walkways") {
			add(n.Name, slabs[name], nil)
		}
	}
	for p, trunk := range c.trunks() {
		if p.Node != nil && p.Node.Mesh != nil && c.hulls[p.Mesh.Name] == 0 {
			add(p.Mesh.Name, []scene.Solid{trunk}, nil)
		}
	}
}

// addHull adds the next hull of a mesh, if it has any volume.
func (c *colliders) addHull(of string, s *collisionMesh, extras map[string]any) {
	if s.hasVolume() {
		c.hulls[of]++
		c.add(fmt.Sprintf("UCX_%s_%02d", of, c.hulls[of]), s, extras)
	}
}

// add adds a collision mesh, unless it is empty.
func (c *colliders) add(name string, s *collisionMesh, extras map[string]any) {
	if len(s.Indices) > 0 {
		c.nodes = append(c.nodes, c.node(name, s, extras))
	}
}

// node makes a node of a collision mesh. Its name takes the engine's suffix, if there is one.
func (c *colliders) node(name string, s *collisionMesh, extras map[string]any) *mesh.Node {
	name += c.engine.colliderSuffix
	s.Material = c.material
	return &mesh.Node{Name: name, Mesh: &mesh.Mesh{Name: name, Parts: []*mesh.Part{&s.Part}}, Extras: extras}
}
