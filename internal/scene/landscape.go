package scene

import (
	"context"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/theme"
	"github.com/puttscape/puttscape/terrain"
)

type land struct{ field *terrain.Field }

func newLand(ctx context.Context, c *course.Course, _ *theme.Theme) (*land, error) {
	return &land{c.Ground}, ctx.Err()
}

func (l *land) heightAt(p geom.Vec2) float64 { return l.field.At(p) }

func (s *stage) terrain() []*mesh.Node { return nil }
func (s *stage) water() []*mesh.Node   { return nil }
func (s *stage) plants() []*mesh.Node  { return nil }
func (s *stage) rocks() []*mesh.Node   { return nil }
func (s *stage) edge() []*mesh.Node    { return nil }

func (s *stage) light() (mesh.Sun, mesh.Horizon) {
	return mesh.Sun{Towards: geom.Vec3{X: 0.48, Y: 0.8, Z: 0.36}, Colour: [3]float32{1, 1, 1}}, mesh.Horizon{}
}
