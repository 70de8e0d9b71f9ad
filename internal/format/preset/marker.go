package preset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/greens"
	"github.com/puttscape/puttscape/internal/site"
)

// holeExtras says which hole a node belongs to, and what surface it has or stands on.
func holeExtras(h *site.Hole, surface hole.Surface) map[string]any {
	return map[string]any{"number": h.Number, "name": h.Name, "par": h.Par, "surface": surface}
}

// markPlants empties the nodes of the plants that are to be markers.
func (j *job) markPlants() {
	for _, p := range j.set.Plants {
		if j.Markers && !j.set.HasModel(p.Species) {
			p.Node.Mesh, p.Node.Scale = nil, geom.Vec3{X: p.Height, Y: p.Height, Z: p.Height}
			p.Node.Extras = map[string]any{"species": p.Kind, "variant": p.Variant + 1, "height": p.Height, "crown_radius": p.Radius}
		}
	}
}

// markHoles gives each hole an empty node at its tee and at its cup, and says what it is covered with.
func (j *job) markHoles() {
	nodes := j.named()
	for i := range j.set.Course.Holes {
		h := &j.set.Course.Holes[i]
		node, all := nodes[site.HoleID(h.Number)], surfaces(h)
		node.Extras = holeExtras(h, all[0])
		node.Extras["surfaces"] = all
		tee := &mesh.Node{Name: node.Name + "_tee_marker", Position: h.Tee, Rotation: pose.Yaw(aim(h)), Extras: holeExtras(h, surfaceOf(h, h.TeeTile))}
		cup := &mesh.Node{Name: node.Name + "_cup_marker", Position: h.Cup, Extras: holeExtras(h, surfaceOf(h, h.CupTile))}
		tee.Extras["marker"], cup.Extras["marker"] = "tee", "cup"
		node.Children = append(append(node.Children, tee, cup), pipeMarkers(h)...)
		j.facts.Holes = append(j.facts.Holes, holeFacts{
			h.Number, h.Name, h.Par, all, j.engine.point(h.Tee), j.engine.heading(aim(h)), j.engine.point(h.Cup),
		})
	}
}

// pipeMarkers returns an empty node at each end of each pipe. An outlet's Z points the way that the ball leaves.
func pipeMarkers(h *site.Hole) (markers []*mesh.Node) {
	for i, t := range greens.Piped(h.Hole) {
		name, last := fmt.Sprintf("%s_pipe_%d", site.HoleID(h.Number), i+1), len(t.Pipe)-1
		mouth := &mesh.Node{Name: name + "_mouth_marker", Position: t.Pipe[0], Extras: holeExtras(h, t.Surface)}
		outlet := &mesh.Node{
			Name: name + "_outlet_marker", Position: t.Pipe[last], Rotation: pose.LookRotation(t.Pipe[last-1].Sub(t.Pipe[last])),
			Extras: holeExtras(h, surfaceOf(h, t.Target)),
		}
		mouth.Extras["marker"], outlet.Extras["marker"] = "pipe_mouth", "pipe_outlet"
		markers = append(markers, mouth, outlet)
	}
	return markers
}

// aim returns the heading that turns Z along the line of play from the tee.
func aim(h *site.Hole) float64 {
	const away = 0.1 // m from the tee
	towards := h.Cup
	if i := slices.IndexFunc(h.Line, func(p geom.Vec3) bool { return p.Dist(h.Tee) > away }); i >= 0 {
		towards = h.Line[i]
	}
	return math.Atan2(towards.X-h.Tee.X, towards.Z-h.Tee.Z)
}

// surfaces returns a hole's surfaces, from the one that covers most of it.
func surfaces(h *site.Hole) (all []hole.Surface) {
	areas := map[hole.Surface]float64{}
	for _, t := range h.Tiles {
		if !slices.Contains(all, t.Surface) {
			all = append(all, t.Surface)
		}
		areas[t.Surface] += geom.Plan(t.Vertices).Area()
	}
	slices.SortStableFunc(all, func(a, b hole.Surface) int { return cmp.Compare(areas[b], areas[a]) })
	return all
}

func surfaceOf(h *site.Hole, id int) hole.Surface {
	for _, t := range h.Tiles {
		if t.ID == id {
			return t.Surface
		}
	}
	return hole.Grass
}
