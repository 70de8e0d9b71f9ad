package lights

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	glassHalf = 0.04 // m, half the height of a fixture's glass
	capHeight = 0.1  // m from the middle of the glass to the fixture's top
	// postStep is the step between the lengths of posts, so that fixtures share a few meshes. The rest is buried.
	postStep = 0.25 // m
)

// Fixtures returns a node that holds low path lights beside each hole, and floodlights for the landmarks.
// They stand clear of all that some nodes hold. The path lights are dark until [Kindle] lights them.
func Fixtures(b *kit.Builder, built []*mesh.Node) []*mesh.Node {
	holes, landmarks := b.Course.Holes, b.Course.Landmarks
	reaches := lists.Map(holes, func(h site.Hole) box {
		return boxOf(h.Tee, append([]geom.Vec3{h.Cup}, h.Line...)...).grown(farthest + postRadius)
	})
	boxes := append(reaches, lists.Map(landmarks, floodReach)...)
	var (
		round []scenery
		p     *planner
	)
	parallel.Do(func() { round = sceneryIn(built, boxes) }, func() { p = newPlanner(b, boxes) })
	group, meshes := &mesh.Node{Name: "night_lights"}, map[string]*mesh.Mesh{}
	add := func(name string, h *site.Hole, stands []stand) {
		for i, s := range stands {
			group.Children = append(group.Children, &mesh.Node{
				Name: fmt.Sprintf("light_%02d_%s_%d", h.Number, name, i+1), Mesh: s.mesh(b, meshes),
				Position: s.lantern, Rotation: pose.Yaw(shape.Heading(s.wall.Sub(s.lantern).Plan())),
			})
		}
	}
	for i := range holes {
		h := &holes[i]
		add("tee", h, p.placeBy(h, h.Tee, round[i]))
		add("cup", h, p.placeBy(h, h.Cup, round[i]))
	}
	for i := range holes {
		add("lane", &holes[i], p.placeAlong(&holes[i], round[i]))
	}
	for i, l := range landmarks {
		group.Children = append(group.Children, p.floodlights(b, l, round[len(reaches)+i])...)
	}
	if len(group.Children) == 0 {
		return nil
	}
	return []*mesh.Node{group}
}

// mesh returns the stand's fixture, with its glass round the origin and the green along Z.
func (s *stand) mesh(b *kit.Builder, made map[string]*mesh.Mesh) *mesh.Mesh {
	const underRail, offStep = 0.05, 0.013 // m; the second keeps usual heights clear of a step's edge
	kind, drop := "post", postStep*math.Ceil((s.lantern.Y-s.foot+kit.Footing+offStep)/postStep)
	if s.hangs {
		kind, drop = "bracket", s.lantern.Y-s.wall.Y+underRail
	}
	// A mesh's name holds all that shapes it, so that none depends on which fixture came first.
	drop, reach := math.Round(100*drop)/100, math.Round(100*(s.lantern.Plan().Dist(s.wall.Plan())-dimension.RailWidth/2))/100
	name := fmt.Sprintf("hole_light_%s_%.0fcm", kind, 100*drop)
	if s.hangs {
		name += fmt.Sprintf("_%.0fcm", 100*reach)
	}
	if made[name] == nil {
		m := b.NewModel()
		drawFixture(m, b.Theme.Built.Lamp, drop)
		if s.hangs {
			const arm = 0.035 // m thick
			m.In(m.Metal).Beam(shape.At(0, arm/2-drop, -2*arm), shape.At(0, arm/2-drop, reach), 2.4*arm, 1.2*arm)
		}
		made[name] = m.Mesh(name)
		b.LaySnow(made[name], 0)
	}
	return made[name]
}

// drawFixture draws a hooded bollard in the style of a theme's lamp, whose post ends some way under the origin.
func drawFixture(m *kit.Model, kind theme.LampKind, drop float64) {
	const sides, hoodSides = 6, 10 // kept few, since a course has some sixty of these
	var origin geom.Vec3
	ring, glass := shape.Ring, m.In(m.LampGlass).Within(0)
	switch kind {
	case theme.TimberPost:
		const post, pane, eaves = 0.095, 0.08, 0.17 // m
		timber, floor := m.In(m.Timber), shape.LevelRect(shape.At(0, -glassHalf, 0), pane, pane)
		parts.Strut(timber, shape.At(0, -drop, 0), shape.At(0, -glassHalf, 0), geom.Vec3{Z: 1}, post, post)
		glass.Sleeve(floor, floor.Raised(2*glassHalf))
		rim := shape.LevelRect(shape.At(0, glassHalf, 0), eaves, eaves)
		timber.Polygon(rim.Reversed()...)
		for i, corner := range floor {
			timber.Beam(corner, corner.Add(shape.At(0, 2*glassHalf, 0)), 0.014, 0.014)
			m.In(m.Roof).Polygon(rim[i], rim[(i+1)%len(rim)], shape.At(0, capHeight, 0))
		}
	case theme.Torch:
		m.Coloured(m.Freestone, parts.BambooColour).Within(0).Lathe(origin, sides, ring(0.044, -drop), ring(0.044, -glassHalf))
		glass.Lathe(origin, sides, ring(0.044, -glassHalf), ring(0.044, glassHalf))
		m.In(m.Roof).Within(0).Lathe(origin, hoodSides, ring(0, glassHalf), ring(0.105, glassHalf-0.015), ring(0, capHeight))
	default:
		metal := m.In(m.Metal).Within(0)
		metal.Lathe(origin, sides, ring(0.05, -drop), ring(0.038, -glassHalf))
		glass.Lathe(origin, sides, ring(0.038, -glassHalf), ring(0.05, glassHalf))
		metal.Lathe(origin, hoodSides, ring(0, glassHalf), ring(0.092, glassHalf-0.012), ring(0.055, capHeight-0.025), ring(0, capHeight))
	}
}
