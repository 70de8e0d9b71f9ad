package export

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

func stagedGLB(t *testing.T) (path string) {
	var glb bytes.Buffer
	path = filepath.Join(t.TempDir(), "course.glb")
	if err := writeGLB(t.Context(), &glb, staged(t).course, staged(t).scene, nil); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, glb.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheKhronosValidatorFindsNoFault(t *testing.T) {
	node := testenv.Program(t, "node")
	if exec.Command(node, "-e", "require('gltf-validator')").Run() != nil {
		testenv.Missing(t, "npm's gltf-validator is not on the NODE_PATH")
	}
	const script = `require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1]))).then(({issues}) => {
		console.log(issues.numErrors + issues.numWarnings, ...issues.messages.filter(m => m.severity < 2).slice(0, 10));
	})`
	if out, err := exec.Command(node, "-e", script, stagedGLB(t)).CombinedOutput(); err != nil || string(out) != "0\n" {
		t.Errorf("%v; errors and warnings: %s", err, out)
	}
}

func TestAssimpImportsEveryTriangle(t *testing.T) {
	out, err := exec.Command(testenv.Program(t, "assimp"), "info", stagedGLB(t), "--raw", "--silent").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	triangles, seen := 0, map[*mesh.Mesh]bool{nil: true}
	var count func(nodes []*mesh.Node)
	count = func(nodes []*mesh.Node) {
		for _, n := range nodes {
			if count(n.Children); !seen[n.Mesh] {
				seen[n.Mesh] = true
				for _, part := range n.Mesh.Parts {
					triangles += len(part.Indices) / 3
				}
			}
		}
	}
	count(staged(t).scene.Roots)
	for what, want := range map[string]int{"Faces": triangles, "Cameras": 1, "Lights": 1, "Animations": 2 + len(staged(t).course.Flight.Shots)} {
		if found := regexp.MustCompile(what + `:\s+(\d+)`).FindSubmatch(out); found == nil || string(found[1]) != strconv.Itoa(want) {
			t.Errorf("assimp reports %q, not %d %s", found, want, what)
		}
	}
}
