package preset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// mill returns a scene that loops in 12 s. A tilted, mirrored and stretched tower bears a spinning
// hub, along which two vanes of one mesh slide and swell.
func mill() *mesh.Scene {
	var b mesh.Builder
	b.Pen(&mesh.Material{Name: "paint"}).Polygon(geom.Vec3{X: 0.2}, geom.Vec3{X: 1, Y: 0.1}, geom.Vec3{Y: 1, Z: 0.3})
	vane := b.Mesh("vane")
	vane.LODs = []mesh.LOD{{Mesh: b.Mesh("coarse_vane"), Below: 50}}
	spin := &pose.Track{Period: 4}
	for i := range 3 {
		spin.Rotations = append(spin.Rotations, pose.Key[pose.Quat]{Time: 0.5 + 4*float64(i)/3, Value: pose.AxisAngle(geom.Vec3{X: 0.2, Z: 1}, 2*math.Pi*float64(i)/3)})
	}
	slide := func(period float64) *pose.Track {
		return &pose.Track{
			Period:    period,
			Positions: []pose.Key[geom.Vec3]{{Value: geom.Vec3{X: 1}}, {Time: 1, Value: geom.Vec3{X: 3, Y: 1}}},
			Scales:    []pose.Key[geom.Vec3]{{Time: 0.7, Value: geom.Vec3{X: 1, Y: 1, Z: 1}}, {Time: 2, Value: geom.Vec3{X: 2, Y: 0.5, Z: 1}}},
		}
	}
	hub := &mesh.Node{Name: "hub", Mesh: vane, Track: spin, Children: []*mesh.Node{
		{Name: "slow", Mesh: vane, Track: slide(6), Rotation: pose.Yaw(1)}, {Name: "quick", Mesh: vane, Track: slide(3)},
	}}
	return &mesh.Scene{Sun: mesh.Sun{Towards: up(1)}, Roots: []*mesh.Node{{
		Name: "tower", Position: geom.Vec3{X: 5, Y: 2}, Rotation: pose.AxisAngle(geom.Vec3{X: 1, Y: 1}, 0.6), Scale: geom.Vec3{X: -1, Y: 2, Z: 0.5},
		Children: []*mesh.Node{hub},
	}}}
}

func millFile(t *testing.T, options gltf.Options) Output {
	var file bytes.Buffer
	if err := gltf.Encode(t.Context(), &file, mill(), options); err != nil {
		t.Fatal(err)
	}
	return Output{Files: map[string][]byte{"course.glb": file.Bytes()}}
}

func verticesAt(nodes []*mesh.Node, parent pose.Matrix, time float64) (all []geom.Vec3) {
	for _, n := range nodes {
		world := parent.Mul(n.At(time).Matrix())
		if all = append(all, verticesAt(n.Children, world, time)...); n.Mesh != nil {
			for _, p := range n.Mesh.Parts[0].Positions {
				all = append(all, world.Point(mesh.Widen(p)))
			}
		}
	}
	return all
}

func atTimes(t *testing.T, cmd *exec.Cmd, times []float64) *exec.Cmd {
	cmd.Env = append(cmd.Env, "TIMES="+string(must(json.Marshal(times))(t)))
	return cmd
}

func checkPoses(t *testing.T, times []float64, got [][]geom.Vec3) {
	t.Helper()
	for i, time := range times {
		want := verticesAt(mill().Roots, pose.Identity().Matrix(), time)
		for _, p := range want {
			if len(got[i]) != len(want) || !slices.ContainsFunc(got[i], func(q geom.Vec3) bool { return p.Dist(q) < 0.002 }) {
				t.Fatalf("at %v s the vertices are %v, not %v", time, got[i], want)
			}
		}
	}
}

func TestMotionAndLevelsOfDetailAreValid(t *testing.T) {
	t.Parallel()
	validate(t, millFile(t, gltf.Options{}), millFile(t, gltf.Options{LODs: true}), millFile(t, gltf.Options{LODs: true, Compact: true}))
}

func TestThreeJSPlaysMotionWithOurPoses(t *testing.T) {
	t.Parallel()
	path := func(options gltf.Options) string {
		return filepath.Join(save(t, t.TempDir(), millFile(t, options).Files), "course.glb")
	}
	times := []float64{0, 0.3, 1.9, 5.55, 11.97, 12.4, 31}
	got := ask[[2][][]geom.Vec3](t, atTimes(t, node(t, "three", "motion.mjs", path(gltf.Options{}), path(gltf.Options{Compact: true})), times))
	checkPoses(t, times, got[0])
	checkPoses(t, times, got[1])
}

func TestBlenderPlaysMotionWithOurPoses(t *testing.T) {
	t.Parallel()
	times := []float64{0, 0.3, 0.8, 1.9, 5.55, 11.97}
	dir := save(t, t.TempDir(), millFile(t, gltf.Options{}).Files)
	checkPoses(t, times, ask[[][]geom.Vec3](t, atTimes(t, blender(t, dir, script(t, "motion.py")), times)))
}

// movingObjects returns those of a course, by the names of their nodes.
func movingObjects(c *site.Course) map[string]hole.Object {
	all := map[string]hole.Object{}
	for _, h := range c.Holes {
		for i, o := range h.Objects {
			if o.Movement != nil {
				all[fmt.Sprintf("hole_%02d_moving_%d", h.Number, i+1)] = o
			}
		}
	}
	return all
}

// A probe is where an importer has a node at a time: the points that are a metre along its X, Y and Z.
type probe struct {
	Node string
	Time float64
	Axes [3]geom.Vec3
}

// checkProbes holds each moving object's node, or the one that has some ending, to the poses that the ball meets.
func checkProbes(t *testing.T, c *site.Course, probes []probe, ending string) {
	t.Helper()
	const tolerance = 0.0005 // m, at a metre from the pivot
	for name, o := range movingObjects(c) {
		worst, count := 0.0, 0
		for _, p := range probes {
			if p.Node != name+ending {
				continue
			}
			count++
			for i, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
				worst = max(worst, p.Axes[i].Dist(holeshape.Pose(*o.Movement, p.Time).Point(o.Movement.Pivot.Add(axis))))
			}
		}
		t.Logf("%s%s is at most %.3f mm off, at %d times", name, ending, 1000*worst, count)
		if count == 0 || worst > tolerance {
			t.Error("that is not the pose that the ball meets")
		}
	}
}
