package props

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func init() { register(prop.Rock, model{start: startRocks, group: "rocks"}) }

// startRocks beds each boulder so that its downhill side meets the ground too.
func startRocks(b *kit.Builder) placer {
	variants := kit.Reuse(b, key{kind: prop.Rock}, nil, 0, func() ([]flora.Model, geom.Rect) {
		variants := flora.Rocks(b.Theme.Rocks)
		for _, v := range variants {
			b.LaySnow(v.Mesh, 0)
		}
		return variants, geom.Rect{}
	})
	return func(p site.Prop) *mesh.Node {
		if !(p.Height > 0 && p.Radius > 0) {
			return nil
		}
		rock, at := variants[max(p.Variant, 0)%len(variants)], p.Position.Plan()
		return &mesh.Node{
			Name: p.ID, Mesh: rock.Mesh,
			Position: at.At(b.Terrain.LowestAround(at, 0.5*p.Radius)), Rotation: pose.Yaw(p.Heading), Scale: rock.ScaleTo(p.Height, p.Radius),
		}
	}
}
