//go:build unix

package render

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// BenchmarkLLVMpipe draws a lit terrain of 500,000 triangles at 1280×720 with four samples a pixel, by
// turns with Mesa's llvmpipe, and reports how many times as fast it is. Neither casts shadows.
func BenchmarkLLVMpipe(b *testing.B) {
	part := hills(500)
	shot := Shot{Camera: hillsCamera(), Width: 1280, Height: 720}
	r := mustNew(b, sceneOf(part), plain())
	peer := startPeer(b, part, r, shot)
	theirs, _ := peer() // the first frame compiles its shaders
	comparePictures(b, mustDraw(b, r, shot).Pix, theirs)
	var ours, mesa cost
	for b.Loop() {
		start, cpu := time.Now(), cpuSeconds(b)
		mustDraw(b, r, shot)
		ours.Wall, ours.CPU = ours.Wall+time.Since(start).Seconds(), ours.CPU+cpuSeconds(b)-cpu
		_, took := peer()
		mesa.Wall, mesa.CPU = mesa.Wall+took.Wall, mesa.CPU+took.CPU
	}
	perFrame := 1000 / float64(b.N)
	b.ReportMetric(ours.Wall*perFrame*1e6, "ns/op")
	b.ReportMetric(ours.CPU*perFrame, "cpu-ms")
	b.ReportMetric(mesa.Wall*perFrame, "llvmpipe-ms")
	b.ReportMetric(mesa.CPU*perFrame, "llvmpipe-cpu-ms")
	b.ReportMetric(mesa.Wall/ours.Wall, "x-llvmpipe")
	b.ReportMetric(mesa.CPU/ours.CPU, "x-llvmpipe-cpu")
}

func TestDrawsWhatLLVMpipeDraws(t *testing.T) {
	part := hills(60)
	shot := Shot{Camera: hillsCamera(), Width: 320, Height: 180}
	r := mustNew(t, sceneOf(part), plain())
	theirs, _ := startPeer(t, part, r, shot)()
	comparePictures(t, mustDraw(t, r, shot).Pix, theirs)
}

// comparePictures allows for the peer's simpler transfer curve, and for our haze.
func comparePictures(t testing.TB, ours, theirs []byte) {
	t.Helper()
	sum := 0.0
	for i := range ours {
		if i%4 != 3 {
			sum += math.Abs(float64(ours[i]) - 255*toSRGB(math.Pow(float64(theirs[i])/255, 2)))
		}
	}
	if mean := sum / float64(len(ours)/4*3); mean > 1.5 {
		t.Fatalf("the pictures differ by %.2f levels on average", mean)
	}
}

// A cost is in seconds.
type cost struct{ Wall, CPU float64 }

func cpuSeconds(t testing.TB) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		t.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// startPeer compiles and starts testdata/llvmpipe.c, and returns what makes it draw a frame.
func startPeer(t testing.TB, part *mesh.Part, r *Renderer, shot Shot) func() ([]byte, cost) {
	program := filepath.Join(t.TempDir(), "llvmpipe")
	if out, err := exec.Command(testenv.Program(t, "cc"), "-O2", "-o", program, "testdata/llvmpipe.c", "-lOSMesa").CombinedOutput(); err != nil {
		testenv.Missing(t, "OSMesa (libosmesa6-dev) is not installed: %s", out)
	}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	peer := exec.CommandContext(t.Context(), program)
	peer.Stderr, peer.Env = os.Stderr, append(os.Environ(), "GALLIUM_DRIVER=llvmpipe", "MESA_SHADER_CACHE_DISABLE=true")
	in, err := peer.StdinPipe()
	check(err)
	out, err := peer.StdoutPipe()
	check(err)
	check(peer.Start())
	t.Cleanup(func() { _ = peer.Wait() }) // the test's end has killed it

	var vertices []float32
	for i := range part.Positions {
		vertices = append(append(append(vertices, part.Positions[i][:]...), part.Normals[i][:]...), part.VertexColours[i][:]...)
	}
	var light []float32
	// The peer blends two ambient colours by the normal's height, so our sky keeps only those terms.
	r.light.skylight = [len(r.light.skylight)]vec{0: grey(0.25), 2: grey(0.2)}
	for _, v := range []vec{r.light.towards, r.light.sun, r.light.ambient(vec{y: 1}), r.light.ambient(vec{y: -1})} {
		light = append(light, v.x, v.y, v.z)
	}
	sizes := []int32{int32(shot.Width), int32(shot.Height), int32(len(part.Positions)), int32(len(part.Indices))}
	for _, data := range []any{sizes, clipMatrix(shot), light, vertices, part.Indices} {
		check(binary.Write(in, binary.NativeEndian, data))
	}
	pixels := make([]byte, 4*shot.Width*shot.Height)
	return func() ([]byte, cost) {
		var took cost
		_, err := in.Write([]byte{0})
		check(err)
		check(binary.Read(out, binary.NativeEndian, &took))
		_, err = io.ReadFull(out, pixels)
		check(err)
		return pixels, took
	}
}

// clipMatrix returns OpenGL's usual projection, row by row.
func clipMatrix(shot Shot) (matrix []float32) {
	const near, far = 1.0, 1000.0
	right, up, forward := shot.Axes()
	focal := 1 / math.Tan(shot.FOV/2)
	for i, axis := range []geom.Vec3{
		right.Scale(focal * float64(shot.Height) / float64(shot.Width)), up.Scale(focal), forward.Scale((far + near) / (far - near)), forward,
	} {
		shift := -axis.Dot(shot.Eye)
		if i == 2 {
			shift -= 2 * far * near / (far - near)
		}
		matrix = append(matrix, float32(axis.X), float32(axis.Y), float32(axis.Z), float32(shift))
	}
	return matrix
}
