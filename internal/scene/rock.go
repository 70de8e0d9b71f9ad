package scene

import (
	"fmt"

	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// rocks returns a node for each boulder, bedded so that its downhill side meets the ground too.
func (s *stage) rocks() []*mesh.Node {
	var models []flora.Model
	group := &mesh.Node{Name: "rocks"}
	for _, p := range s.course.Props {
		if p.Kind != prop.Rock || !(p.Height > 0 && p.Radius > 0) {
			continue
		}
		if models == nil {
			models = flora.Rocks(s.theme.Rocks)
		}
		model, at := models[max(p.Variant, 0)%len(models)], p.Position.Plan()
		group.Children = append(group.Children, &mesh.Node{
			Name: fmt.Sprintf("boulder_%04d", len(group.Children)+1), Mesh: model.Mesh,
			Position: at.At(s.land.lowestAround(at, 0.5*p.Radius)), Rotation: pose.Yaw(p.Heading), Scale: scaleTo(model, p.Height, p.Radius),
		})
		s.placedRocks = append(s.placedRocks, placedProp(p, group.Children[len(group.Children)-1]))
	}
	if models == nil {
		return nil
	}
	return []*mesh.Node{group}
}
