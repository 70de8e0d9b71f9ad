package terrain

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// These benchmarks install their peers with npm, in a temporary folder. Both sides run on one
// thread, and each is timed by its best run.

const peerSide = 1025

// runPeer runs a script that defines work(), and returns its best time and what it returned.
func runPeer(b *testing.B, module, script string, input []byte) (seconds, result float64) {
	dir := b.TempDir()
	install := exec.CommandContext(b.Context(), testenv.Program(b, "npm"), "install", "--ignore-scripts", "--prefix", dir, module)
	if out, err := install.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	node := exec.CommandContext(b.Context(), testenv.Program(b, "node"), "--input-type=module", "--eval", script+`
		let best = Infinity, result;
		for (let run = 0; run < 7; run++) {
			const start = performance.now();
			result = work();
			best = Math.min(best, performance.now() - start);
		}
		console.log(best / 1000, result);`)
	node.Dir, node.Stdin = dir, bytes.NewReader(input)
	out, err := node.CombinedOutput()
	if err == nil {
		_, err = fmt.Sscan(string(out), &seconds, &result)
	}
	if err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return seconds, result
}

func bestOnOneThread(b *testing.B, work func()) (seconds float64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	best := time.Hour
	for b.Loop() {
		start := time.Now()
		work()
		best = min(best, time.Since(start))
	}
	b.ReportMetric(best.Seconds()*1000, "best-ms")
	return best.Seconds()
}

func BenchmarkNoiseAgainstSimplexNoise(b *testing.B) {
	// simplex-noise's lattice has edges of √(2/3), so its step is scaled to cross as many triangles.
	peer, _ := runPeer(b, "simplex-noise@4.0.3", `
		import { createNoise2D } from 'simplex-noise';
		const noise = createNoise2D(), side = 1025, step = Math.sqrt(2 / 3) / 256, grid = new Float64Array(side * side);
		function work() {
			for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) {
				let sum = 0;
				for (let k = 1; k < 64; k *= 2) sum += noise(x * step * k, y * step * k) / k;
				grid[y * side + x] = sum;
			}
			return grid[side + 1];
		}`, nil)
	fractal, grid := noise.NewFractal(1, 6, 0.5), make([]float64, peerSide*peerSide)
	ours := bestOnOneThread(b, func() {
		for row := range peerSide {
			fractal.Row(grid[row*peerSide:][:peerSide], 0, 1.0/256, float64(row)/256)
		}
	})
	b.ReportMetric(peer/ours, "x-speed")
}

func BenchmarkMeshAgainstDelatin(b *testing.B) {
	const cell, tolerance = 0.2, 0.02
	land := Landform{Relief: 6, FeatureSize: 40, Roughness: 0.45, Warp: 0.25}.Source(1)
	f := sampled(b, (peerSide-1)*cell, (peerSide-1)*cell, cell, land.Eval2)
	heights, err := binary.Append(nil, binary.NativeEndian, f.Heights)
	if err != nil {
		b.Fatal(err)
	}
	peer, peerTriangles := runPeer(b, "delatin@0.2.0", `
		import { readFileSync } from 'node:fs';
		import Delatin from './node_modules/delatin/index.js';
		const heights = new Float32Array(new Uint8Array(readFileSync(0)).buffer);
		function work() {
			const mesh = new Delatin(heights, 1025, 1025);
			mesh.run(0.02);
			return mesh.triangles.length / 3;
		}`, heights)
	var triangles int
	ours := bestOnOneThread(b, func() { triangles = len(meshed(b, f, evenly(tolerance)).Indices) / 3 })
	b.ReportMetric(peer/ours, "x-speed")
	b.ReportMetric(float64(triangles)/peerTriangles, "x-triangles")
}
