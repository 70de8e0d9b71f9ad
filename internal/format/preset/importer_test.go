package preset

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// command returns a run of another program in a folder, which also takes whatever settings it saves.
func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	const patience = 5 * time.Minute
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd, home := exec.CommandContext(ctx, testenv.Program(t, program), args...), filepath.Join(dir, ".home")
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home)
	return cmd
}

// ask runs a program, and reads the JSON that it prints after the word "answer".
func ask[T any](t *testing.T, cmd *exec.Cmd) (answer T) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	_, rest, _ := bytes.Cut(out, []byte("answer "))
	if err != nil || json.NewDecoder(bytes.NewReader(rest)).Decode(&answer) != nil {
		t.Fatalf("%s: %v: %.3000s", cmd, err, out)
	}
	return answer
}

func script(t *testing.T, name string) string {
	return must(filepath.Abs(filepath.Join("testdata", name)))(t)
}

func node(t *testing.T, module, name string, files ...string) *exec.Cmd {
	if command(t, ".", "node", "-e", "require.resolve(process.argv[1])", module).Run() != nil {
		testenv.Missing(t, "npm's %s is not on the NODE_PATH", module)
	}
	return command(t, ".", "node", append([]string{script(t, name)}, files...)...)
}

func blender(t *testing.T, dir string, scripts ...string) *exec.Cmd {
	args := []string{"--background", "--factory-startup", "-noaudio", "--python-exit-code", "1"}
	for _, path := range scripts {
		args = append(args, "--python", path)
	}
	return command(t, dir, "blender", args...)
}

// validate puts every glTF file of some outputs to the Khronos validator.
func validate(t *testing.T, outputs ...Output) {
	t.Helper()
	var paths []string
	for _, out := range outputs {
		dir := save(t, t.TempDir(), out.Files)
		paths = append(paths, must(filepath.Glob(filepath.Join(dir, "*.gl*")))(t)...)
	}
	faults := ask[map[string][]string](t, node(t, "gltf-validator", "validate.mjs", paths...))
	if len(faults) < len(outputs) {
		t.Errorf("only %d files were validated", len(faults))
	}
	for path, list := range faults {
		if len(list) > 0 {
			t.Errorf("%s has %d errors and warnings, such as %s", path, len(list), list[0])
		}
	}
}

var standardOnce struct {
	sync.Once
	glb, web Output
}

// encoded returns a scene as a plain GLB, with the triangles that its nodes draw.
func encoded(t *testing.T, s *mesh.Scene, options gltf.Options) Output {
	var file bytes.Buffer
	if err := gltf.Encode(t.Context(), &file, s, options); err != nil {
		t.Fatal(err)
	}
	return Output{map[string][]byte{"course.glb": file.Bytes()}, drawnTriangles(s.Roots)}
}

func drawnTriangles(nodes []*mesh.Node) (count int) {
	for _, n := range nodes {
		if count += drawnTriangles(n.Children); n.Mesh != nil {
			for _, part := range n.Mesh.Parts {
				count += len(part.Indices) / 3
			}
		}
	}
	return count
}

// standardFiles returns the GLB that is written beside the default course, and its web preset.
func standardFiles(t *testing.T) (whole, web Output) {
	standardOnce.Do(func() {
		c := standard(t)
		standardOnce.glb = encoded(t, must(scene.Build(t.Context(), c))(t), gltf.Options{Flight: c.Flight, MaxBytes: scene.MaxBytes(len(c.Holes), false)})
		standardOnce.web = must(Make(t.Context(), c, Options{Engine: "web", Without: []string{"heightmap"}}))(t)
	})
	return standardOnce.glb, standardOnce.web
}

func TestTheDefaultCourseKeepsToItsBudgets(t *testing.T) {
	whole, web := standardFiles(t)
	file := whole.Files["course.glb"]
	nodes := len(readGLB(t, file).Nodes)
	t.Logf("%d triangles, %d nodes, %d bytes, and %d for the web", whole.Triangles, nodes, len(file), len(web.Files["course.glb"]))
	if whole.Triangles >= 700_000 || nodes >= 5000 || len(file) >= 25e6 || len(web.Files["course.glb"]) >= 8e6 {
		t.Error("that is too many")
	}
}

func TestEveryPresetValidates(t *testing.T) {
	t.Parallel()
	whole, web := standardFiles(t)
	outputs := []Output{
		whole, web,
		sketch(t, Options{Engine: "web", Loose: true, Hole: 2}),
		sketch(t, Options{Engine: "godot", Loose: true, Markers: true}),
		sketch(t, Options{Engine: "unreal", Without: Groups()}),
	}
	for _, engine := range Engines() {
		outputs = append(outputs, plain(t, engine))
	}
	validate(t, outputs...)
}

func TestThreeDrawsAndMovesTheWebFileAsItDoesAPlainOne(t *testing.T) {
	t.Parallel()
	set := must(scene.Compose(t.Context(), lopsided(t), scene.Options{Detail: scene.Medium, Compact: true}))(t)
	whole, web := encoded(t, set.Scene, gltf.Options{}), plain(t, "web")
	path := func(out Output) string { return filepath.Join(save(t, t.TempDir(), out.Files), "course.glb") }
	got := ask[[2]struct {
		Triangles   int
		Mean, Ahead geom.Vec3
		Probes      []probe
	}](t, atTimes(t, node(t, "three", "three.mjs", path(whole), path(web)), []float64{0, 0.37, 5.55, 23.99, 24.4, 77.7}))
	checkProbes(t, lopsided(t), got[0].Probes, "")
	checkProbes(t, lopsided(t), got[1].Probes, "")
	flight := lopsided(t).Flight
	if want := flight.At(math.Ceil(flight.Duration()*30) / 30 / 3); got[1].Ahead.Dist(want.Target.Sub(want.Position).Unit()) > 0.001 {
		t.Errorf("the camera of the web file faces %v, in the pose %+v", got[1].Ahead, want)
	}
	if got[0].Triangles != whole.Triangles || got[1].Triangles != whole.Triangles || web.Triangles != whole.Triangles || got[0].Mean.Dist(got[1].Mean) > 0.005 {
		t.Errorf("three.js finds %+v, not %d triangles in the same places", got, whole.Triangles)
	}
}

func TestAssimpImportsEveryTriangle(t *testing.T) {
	t.Parallel()
	whole, _ := standardFiles(t)
	out := string(must(command(t, save(t, t.TempDir(), whole.Files), "assimp", "info", "course.glb", "--raw").Output())(t))
	// It lists each mesh as "7 (name): [vertices / bones / faces | triangle]", and then each node's meshes.
	faces, triangles := map[string]int{}, 0
	for _, found := range regexp.MustCompile(`(\d+) \(.*\): \[\d+ / \d+ / (\d+) `).FindAllStringSubmatch(out, -1) {
		faces[found[1]] = must(strconv.Atoi(found[2]))(t)
	}
	for _, found := range regexp.MustCompile(`\(mesh ([\d, ]+)\)`).FindAllStringSubmatch(out, -1) {
		for index := range strings.SplitSeq(found[1], ", ") {
			triangles += faces[index]
		}
	}
	if triangles != whole.Triangles {
		t.Errorf("assimp has %d triangles, not %d", triangles, whole.Triangles)
	}
}

func TestBlenderImportsEveryTriangle(t *testing.T) {
	t.Parallel()
	whole, _ := standardFiles(t)
	if got := ask[int](t, blender(t, save(t, t.TempDir(), whole.Files), script(t, "count.py"))); got != whole.Triangles {
		t.Errorf("Blender has %d triangles, not %d", got, whole.Triangles)
	}
}

func TestBlenderPlaysTheWholeFlightAndRendersAsWeDo(t *testing.T) {
	t.Parallel()
	c, out := lopsided(t), plain(t, "blender")
	dir, frame := save(t, t.TempDir(), out.Files), int(30*c.Flight.Shots[1].Start)
	cmd := blender(t, dir, "open_course.py", script(t, "play.py"))
	cmd.Env = append(cmd.Env, "FRAME="+strconv.Itoa(frame))
	got := ask[struct {
		Poses []struct {
			Time       float64
			Eye, Ahead geom.Vec3
		}
		Passive []string
		Feet    map[string]geom.Vec3
		Probes  []probe
	}](t, cmd)

	checkProbes(t, c, got.Probes, "")
	checkProbes(t, c, got.Probes, "_collider")

	if first, last := got.Poses[0].Time, got.Poses[len(got.Poses)-1].Time; first != 0 || math.Abs(last-c.Flight.Duration()) > 0.04 {
		t.Errorf("Blender plays from %g to %g s of %g", first, last, c.Flight.Duration())
	}
	for _, pose := range got.Poses {
		want := c.Flight.At(pose.Time)
		if toWorld("blender", pose.Eye).Dist(want.Position) > 0.002 || toWorld("blender", pose.Ahead).Dist(want.Target.Sub(want.Position).Unit()) > 0.002 {
			t.Fatalf("the camera is at %+v, not %+v", pose, want)
		}
	}
	if want := len(readGLB(t, out.Files["colliders.glb"]).Meshes); len(got.Passive) != want {
		t.Errorf("%d of %d colliders are passive bodies", len(got.Passive), want)
	}
	for _, p := range readPlants(t, out) {
		if foot, ok := got.Feet[p.name]; p.layer == "trees" && (!ok || foot.Dist(p.foot) > 0.001) {
			t.Fatalf("%s stands at %v in Blender, and at %v in the list", p.name, foot, p.foot)
		}
	}

	theirs := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "render.png")))(t))))(t)
	r := must(render.New(t.Context(), must(scene.Build(t.Context(), c))(t), render.Options{}))(t)
	unlike := func(time float64) float64 {
		pose, size := c.Flight.At(time), theirs.Bounds().Size()
		return difference(theirs, must(r.Draw(t.Context(), render.Shot{
			Camera: render.Camera{Eye: pose.Position, Target: pose.Target, FOV: c.Flight.FieldOfView}, Width: size.X, Height: size.Y, Time: time,
		}))(t))
	}
	same, other := unlike(float64(frame)/30), unlike(c.Flight.Shots[1].End)
	t.Logf("Blender's picture is %.1f levels from ours, and %.1f from ours of another moment", same, other)
	if same > 14 || same > other/2 {
		t.Error("they are not alike")
	}
}

// difference returns how far two pictures are apart, as a mean over blocks and channels from 0 to 255.
func difference(a, b image.Image) float64 {
	const block = 6 // pixels a side, which evens out a path tracer's noise
	sums, size := map[[3]int]float64{}, a.Bounds().Size()
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		r1, g1, b1, _ := a.At(x, y).RGBA()
		r2, g2, b2, _ := b.At(x, y).RGBA()
		for k, d := range []int{int(r1) - int(r2), int(g1) - int(g2), int(b1) - int(b2)} {
			sums[[3]int{x / block, y / block, k}] += float64(d) / 257 / (block * block)
		}
	}
	total := 0.0
	for sum := range maps.Values(sums) {
		total += math.Abs(sum)
	}
	return total / float64(len(sums))
}

func TestATexturedTreeFromBlenderReplacesOurs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ask[int](t, blender(t, dir, script(t, "tree.py")))
	path, species := filepath.Join(dir, "tree.glb"), lopsided(t).Plants[0].Species
	options := Options{Engine: "unity", Assets: map[string]string{species: path, "bench": path}, Warn: func(s string) { t.Error(s) }}
	out := sketch(t, options)
	g, replaced := readGLB(t, out.Files["course.glb"]), 0
	for _, p := range readPlants(t, out) {
		if p.species != species {
			continue
		}
		n, low, high := g.node(t, p.name), math.Inf(1), math.Inf(-1)
		for _, triangle := range g.triangles(n) {
			low, high = min(low, triangle[0].Y, triangle[1].Y), max(high, triangle[0].Y, triangle[1].Y, triangle[2].Y)
		}
		if replaced++; !strings.HasSuffix(g.Meshes[*n.Mesh].Name, "_asset") || math.Abs(low-p.foot.Y) > 0.001 || math.Abs(high-low-p.height) > 0.001 {
			t.Fatalf("%s is %s, from %g to %g; it should be %g tall from %g", p.name, g.Meshes[*n.Mesh].Name, low, high, p.height, p.foot.Y)
		}
	}
	pictures := regexp.MustCompile(`(?s)PNG\r\n.*?IEND`).FindAll(must(os.ReadFile(path))(t), -1)
	kept := func(picture []byte) bool { return bytes.Contains(out.Files["course.glb"], picture) }
	if replaced == 0 || len(pictures) == 0 || slices.ContainsFunc(pictures, func(p []byte) bool { return !kept(p) }) || !kept([]byte(`"alphaMode":"MASK"`)) {
		t.Errorf("%d plants were replaced, but not with the tree's %d pictures and its cut-out leaves", replaced, len(pictures))
	}
	options.Engine, options.Loose = "web", true
	validate(t, out, sketch(t, options))
}

// godot runs Godot in a project until so many files match a pattern, since with no window it never quits.
func godot(t *testing.T, project, pattern string, files int, args ...string) {
	cmd := command(t, project, "godot3-server", append([]string{"--path", "."}, args...)...)
	var log bytes.Buffer
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(must(filepath.Glob(filepath.Join(project, pattern)))(t)) < files {
		select {
		case err := <-ended:
			t.Fatalf("Godot ended with %v: %s", err, &log)
		case <-time.After(100 * time.Millisecond):
		}
	}
	_, _ = cmd.Process.Kill(), <-ended                             // it may have ended already
	noise := regexp.MustCompile(`free_static|store_buffer|locale`) // of its own, with no window
	for line := range strings.Lines(log.String()) {
		if strings.Contains(line, "ERROR") && !noise.MatchString(line) {
			t.Fatalf("Godot logs %s", line)
		}
	}
}

func TestInGodotEveryTriangleImportsAndABallRestsReboundsAndDrops(t *testing.T) {
	t.Parallel()
	const radius, slack = 0.0215, 0.004 // m
	whole, _ := standardFiles(t)
	holes := lopsided(t).Holes
	var trials []map[string]geom.Vec3
	for _, h := range holes {
		approach := h.Line[len(h.Line)-2].Sub(h.Cup).Unit()
		trials = append(trials,
			map[string]geom.Vec3{"from": h.Tee.Add(up(0.06)), "velocity": {}},
			map[string]geom.Vec3{"from": h.Tee.Add(up(radius)), "velocity": nearestWall(h).Sub(h.Tee).Unit().Scale(2)},
			map[string]geom.Vec3{"from": h.Cup.Add(approach.Scale(0.25)).Add(up(radius)), "velocity": approach.Scale(-0.8)})
	}
	project := save(t, t.TempDir(), map[string][]byte{
		"course.glb": whole.Files["course.glb"], "trials.json": must(json.Marshal(trials))(t),
		"project.godot": []byte("config_version=4\n[physics]\ncommon/physics_fps=240\n"),
	})
	save(t, filepath.Join(project, "preset"), plain(t, "godot").Files)
	godot(t, project, ".import/*.glb-*.md5", 2, "--editor") // which alone can import
	godot(t, project, "answer.json", 1, "--fixed-fps", "240", "--script", script(t, "trials.gd"))
	var got struct {
		Triangles int
		Bodies    []string
		Paths     [][]geom.Vec3
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(project, "answer.json")))(t), &got); err != nil {
		t.Fatal(err)
	}

	if got.Triangles != whole.Triangles {
		t.Errorf("Godot has %d triangles, not %d", got.Triangles, whole.Triangles)
	}
	bodies := []string{"hole_01_grass_body", "hole_01_rails_body", "walkway_00_01_body", "ground_body", "trunks_body"}
	for name := range movingObjects(lopsided(t)) {
		bodies = append(bodies, name+"_body")
	}
	for _, name := range bodies {
		if !slices.Contains(got.Bodies, name) {
			t.Errorf("%s is not among the static bodies %v", name, got.Bodies)
		}
	}
	for i, h := range holes {
		rest, rebound, putt := got.Paths[3*i], got.Paths[3*i+1], got.Paths[3*i+2]
		if end := rest[len(rest)-1]; end.Dist(h.Tee.Add(up(radius))) > slack {
			t.Errorf("a ball dropped on tee %d at %v ends at %v", h.Number, h.Tee, end)
		}
		wall := nearestWall(h)
		gap := func(p geom.Vec3) float64 { return p.Sub(wall).Dot(h.Tee.Sub(wall).Unit()) }
		const later = 120 // ticks
		touch := slices.IndexFunc(rebound, func(p geom.Vec3) bool { return gap(p) < radius+2*slack })
		if touch < 0 || gap(rebound[touch+later]) < 0.1 || math.Abs(rebound[touch+later].Y-h.Tee.Y) > 0.05 {
			t.Errorf("a ball struck at the rail of hole %d at %v touches it at tick %d, and goes to %v", h.Number, wall, touch, rebound[touch+later])
		}
		if end := putt[len(putt)-1].Sub(h.Cup); end.Plan().Len() > 0.054 || end.Y > -0.05 || end.Y < -0.08 {
			t.Errorf("a ball putted at cup %d ends %v from it", h.Number, end)
		}
	}
}
