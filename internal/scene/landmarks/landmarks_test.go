package landmarks

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

var variants = flag.Int("variants", 2, "how many variants of each kind of landmark to inspect")

const (
	triangleBudget = 7000
	rays           = 400   // cast at each model, to look for back faces
	slack          = 0.005 // m by which a model may pass a limit
	plotHeading    = 0.6
	plotLevel      = 3.0 // m, of the floor
)

// A plot is land that is level under a landmark's floor, and beyond its passage falls away in one direction.
type plot struct {
	*kit.Builder
	fall geom.Vec2 // in the landmark's own axes; its length is the slope
}

func newPlot(t *testing.T, themeName string, fall geom.Vec2) plot {
	t.Helper()
	p := plot{fall: fall}
	land := func(x, z float64) float64 { return plotLevel + p.relief(geom.Vec2{X: x, Z: z}.Rotate(-plotHeading)) }
	// Draft textures are quick to paint, but the models are to be whole.
	p.Builder = scenetest.OnLand(t, land, site.Course{Theme: scenetest.Theme(t, themeName)}, kit.Options{Draft: true, Detail: kit.High})
	p.Draft, p.Detail = false, kit.Medium
	return p
}

func (p plot) relief(at geom.Vec2) float64 {
	return -dimension.BedDepth - max(at.Dot(p.fall)-landmark.PassageWidth/2*p.fall.Len(), 0)
}

// ground returns the height of the meshed land over the floor, in the landmark's own axes.
func (p plot) ground(at geom.Vec2) float64 {
	return p.Terrain.HeightAt(at.Rotate(plotHeading)) - plotLevel
}

// land returns the plot as two planes, to hide what is underground.
func (p plot) land() *mesh.Node {
	var b mesh.Builder
	near, far := shape.Flat(geom.Rect{}.Grow(12).Polygon(), 0).Split(func(at geom.Vec2) float64 {
		return landmark.PassageWidth/2*p.fall.Len() - at.Dot(p.fall)
	})
	for _, half := range []shape.Facet{near, far} {
		b.Pen(&mesh.Material{DoubleSided: true}).Polygon(shape.Draped(geom.Plan(half), p.relief)...)
	}
	return &mesh.Node{Mesh: b.Mesh("land")}
}

// build returns a landmark's node in its own axes.
func (p plot) build(t *testing.T, l site.Landmark) *mesh.Node {
	t.Helper()
	node, err := Build(p.Builder, l)
	if err != nil {
		t.Fatal(err)
	}
	if node.Name != l.ID || node.Position != l.Position || node.Rotation != pose.Yaw(l.Heading) {
		t.Errorf("the node %q is at %v, turned by %v", node.Name, node.Position, node.Rotation)
	}
	if err := (&mesh.Scene{Roots: []*mesh.Node{node}}).Check(); err != nil {
		t.Error(err)
	}
	node.Position, node.Rotation = geom.Vec3{}, pose.Quat{}
	return node
}

// sample returns a variant of a kind. Even ones are played through if they can be.
func sample(k landmark.Kind, variant int) site.Landmark {
	l := site.Landmark{
		ID: k.Name + "_01", Kind: k.Name, Position: geom.Vec3{Y: plotLevel}, Heading: plotHeading,
		Size: [2]float64{k.Width, k.Depth}, Variant: variant, Through: k.Passable && variant%2 == 0,
		Height: k.Height[0] + (k.Height[1]-k.Height[0])*[]float64{0, 1, 0.5}[variant%3],
	}
	if l.Through && k.Name == landmark.Windmill {
		l.Height = landmark.SweepingHeight
	}
	return l
}

func TestCatalogue(t *testing.T) {
	level := newPlot(t, "parkland", geom.Vec2{})
	// A lane is level, so the land of the even plots falls only to the side.
	plots := []plot{
		newPlot(t, "alpine", geom.Vec2{X: -0.6}), newPlot(t, "tropical", geom.Vec2{X: 0.4, Z: 0.4}),
		level, newPlot(t, "desert", geom.Vec2{Z: -0.6}),
	}
	for _, k := range landmark.Kinds() {
		t.Run(k.Name, func(t *testing.T) {
			for variant := range *variants {
				t.Run(fmt.Sprint(variant), func(t *testing.T) {
					inspect(t, plots[variant%len(plots)], level, k, sample(k, variant))
				})
			}
		})
	}
}

func inspect(t *testing.T, p, level plot, k landmark.Kind, l site.Landmark) {
	node := p.build(t, l)
	s, world := scenetest.SoupOf(node), scenetest.SoupOf(node, p.land())
	if len(s.Triangles) > triangleBudget {
		t.Errorf("it has %d triangles, over the budget of %d", len(s.Triangles), triangleBudget)
	}
	scenetest.WantNone(t, outOfBounds(node, k, l))
	if l.Through {
		scenetest.WantNone(t, inPassage(s, l))
		scenetest.WantNone(t, unpaved(s, l))
		if !slices.ContainsFunc(s.Triangles, func(lamp scenetest.Triangle) bool {
			return lamp.Material.Name == "lamp_glass" && math.Abs(lamp.Corners[0].X) < landmark.PassageWidth/2
		}) {
			t.Error("its passage has no lamp")
		}
	}
	scenetest.WantNone(t, floating(s, p.ground))
	onLevel := scenetest.SoupOf(level.build(t, l))
	scenetest.WantNone(t, unfounded(feet(onLevel, level.ground), feet(s, p.ground)))
	scenetest.WantNone(t, s.ZFights(world, p.ground))
	scenetest.WantNone(t, s.BackFaces(world, p.ground, rays))

	l.Variant += 100
	if slices.Equal(cornersOf(onLevel), cornersOf(scenetest.SoupOf(level.build(t, l)))) {
		t.Errorf("variant %d has the same shape", l.Variant)
	}
}

func cornersOf(s *scenetest.Soup) (all []geom.Vec3) {
	for _, t := range s.Triangles {
		all = append(all, t.Corners[:]...)
	}
	return all
}

// outOfBounds lists where a landmark leaves its footprint, its overhang or its height, or falls short of that.
func outOfBounds(node *mesh.Node, k landmark.Kind, l site.Landmark) (faults []string) {
	const shortfall = 0.04 // of the height
	beyond := func(p geom.Vec3) float64 { return max(math.Abs(p.X)-l.Size[0]/2, math.Abs(p.Z)-l.Size[1]/2) }
	fixed := *node
	fixed.Children = slices.DeleteFunc(slices.Clone(node.Children), func(n *mesh.Node) bool { return n.Track != nil })
	low := box{shape.At(-99, -dimension.BedDepth, -99), shape.At(99, dimension.Headroom, 99)}
	for _, t := range scenetest.SoupOf(&fixed).Triangles {
		if i := slices.IndexFunc(low.clip(t), func(p geom.Vec3) bool { return beyond(p) > slack }); i >= 0 {
			faults = append(faults, fmt.Sprintf("%v is outside the footprint at %.3f", t, low.clip(t)[i]))
		}
	}
	top := 0.0
	for _, p := range swept(node) {
		top = max(top, p.Y)
		if beyond(p) > k.Overhang+slack && p.Y > -dimension.BedDepth {
			faults = append(faults, fmt.Sprintf("%.3f is beyond the overhang", p))
		}
	}
	// The sails that sweep a doorway are the hole's, and they are what reaches the height.
	sailless := l.Through && l.Kind == landmark.Windmill
	if top > l.Height+slack || top < (1-shortfall)*l.Height && !sailless {
		faults = append(faults, fmt.Sprintf("it is %.3f m high, want %.3f", top, l.Height))
	}
	return faults
}

// swept returns the corners of a landmark, with those of its moving parts at several times.
func swept(node *mesh.Node) []geom.Vec3 {
	const poses = 11
	corners := cornersOf(scenetest.SoupOf(node))
	for _, child := range node.Children {
		for i := 1; i < poses && child.Track != nil; i++ {
			posed, at := *child, child.At(child.Track.Period*float64(i)/poses)
			posed.Position, posed.Rotation, posed.Track = at.Position, at.Rotation, nil
			corners = append(corners, cornersOf(scenetest.SoupOf(&posed))...)
		}
	}
	return corners
}

// inPassage lists what is in a player's way, or lies over the lane and its rails.
func inPassage(s *scenetest.Soup, l site.Landmark) (faults []string) {
	const floorboards = 0.03 // m that a floor beside the lane may stand over it
	reach := l.Size[1]/2 + landmark.Threshold
	eaves := l.Size[1]/2 + l.Entry().Overhang
	for name, room := range map[string]box{
		"headroom": boxOf(shape.At(slack-landmark.PassageWidth/2, dimension.Headroom, -eaves), shape.At(landmark.PassageWidth/2-slack, landmark.PassageHeight-slack, eaves)),
		"passage":  boxOf(shape.At(slack-landmark.PassageWidth/2, floorboards, -reach), shape.At(landmark.PassageWidth/2-slack, landmark.PassageHeight-slack, reach)),
		"lane":     boxOf(shape.At(-landmark.LaneWidth/2, -slack, -reach), shape.At(landmark.LaneWidth/2, floorboards, reach)),
	} {
		for _, t := range s.Triangles {
			if in := room.clip(t); len(in) > 0 {
				faults = append(faults, fmt.Sprintf("%v is in the %s at %.3f", t, name, in[0]))
			}
		}
	}
	slices.Sort(faults)
	return faults
}

// unpaved lists where the ground would show beside a lane. That is natural only under an arch of rock.
func unpaved(s *scenetest.Soup, l site.Landmark) (faults []string) {
	const narrowest, porch, step = 0.5, 0.4, 0.1 // m
	for z := porch - l.Size[1]/2; z < l.Size[1]/2-porch && l.Kind != "rock_arch"; z += step {
		for _, x := range []float64{-narrowest / 2, narrowest / 2, slack - landmark.PassageWidth/2, landmark.PassageWidth/2 - slack} {
			if hit, _ := s.Cast(shape.At(x, 0.1, z), shape.At(x, touching-dimension.BedDepth, z)); hit == nil {
				faults = append(faults, fmt.Sprintf("the passage has no floor at %.2f, %.2f", x, z))
			}
		}
	}
	return faults
}

// feet returns the lines along which a model goes into the ground.
func feet(s *scenetest.Soup, ground func(geom.Vec2) float64) (lines []geom.Segment) {
	for _, t := range s.Triangles {
		var over [3]float64
		for i, c := range t.Corners {
			over[i] = c.Y - ground(c.Plan()) - touching
		}
		var places []geom.Vec2
		for i, c := range t.Corners {
			if next := (i + 1) % 3; over[i]*over[next] < 0 {
				places = append(places, c.Lerp(t.Corners[next], over[i]/(over[i]-over[next])).Plan())
			}
		}
		if len(places) == 2 {
			lines = append(lines, geom.Segment{A: places[0], B: places[1]})
		}
	}
	return lines
}

// unfounded lists the places where a model stands on level ground, but has nothing near to stand on where the land falls.
func unfounded(onLevel, onSlope []geom.Segment) (faults []string) {
	const span = 0.8 // m that a sill may run from a post
	for _, line := range onLevel {
		p := line.A
		if !slices.ContainsFunc(onSlope, func(s geom.Segment) bool { return s.Dist(p) < span }) {
			faults = append(faults, fmt.Sprintf("it doesn't reach the ground at %.2f", p))
		}
	}
	return faults
}

func TestASizeThatIsNotInTheCatalogueIsStretchedTo(t *testing.T) {
	p := newPlot(t, "parkland", geom.Vec2{X: 0.3})
	k, err := landmark.Named("rotunda")
	if err != nil {
		t.Fatal(err)
	}
	for _, scale := range []float64{0.01, 0.9, 1.1, 3} {
		l := sample(k, 1)
		l.Size, l.Height = [2]float64{scale * k.Width, k.Depth / scale}, scale*l.Height
		bounds := boxOf(cornersOf(scenetest.SoupOf(p.build(t, l)))...)
		if want := shape.At(l.Size[0]/2, l.Height, l.Size[1]/2); bounds.max.Dist(want) > slack {
			t.Errorf("at %v times the size it reaches %.3f, want %.3f", scale, bounds.max, want)
		}
	}
}

func TestWhatCannotBeBuiltIsAnError(t *testing.T) {
	p := newPlot(t, "parkland", geom.Vec2{})
	for want, l := range map[string]site.Landmark{
		`no kind of landmark called "igloo"`: {Kind: "igloo", Size: [2]float64{3, 3}, Height: 3},
		"0 by 3 by 7":                        {Kind: "keep", Size: [2]float64{0, 3}, Height: 7},
		"4 by 3 by NaN":                      {Kind: "keep", Size: [2]float64{4, 3}, Height: math.NaN()},
		"4 by +Inf by 7":                     {Kind: "keep", Size: [2]float64{4, math.Inf(1)}, Height: 7},
	} {
		if _, err := Build(p.Builder, l); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestModelsRepeatKeepStillAndCoarsen(t *testing.T) {
	p := newPlot(t, "tropical", geom.Vec2{})
	for _, k := range landmark.Kinds() {
		l := sample(k, 7)
		l.Still, p.Compact = true, false
		node := p.build(t, l)
		fine := scenetest.SoupOf(node)
		if !slices.Equal(cornersOf(fine), cornersOf(scenetest.SoupOf(p.build(t, l)))) {
			t.Errorf("the %s differs when it is built again", k.Name)
		}
		for n := range mesh.All([]*mesh.Node{node}) {
			if n.Track != nil {
				t.Errorf("%s moves, though its landmark is still", n.Name)
			}
		}
		p.Compact = true
		if coarse := scenetest.SoupOf(p.build(t, l)); len(coarse.Triangles) > len(fine.Triangles) {
			t.Errorf("the compact %s has %d triangles, and the whole one %d", k.Name, len(coarse.Triangles), len(fine.Triangles))
		}
	}
}
