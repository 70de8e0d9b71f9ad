package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// blenderImport opens the file that is the last argument. Blender 3.4's importer needs numpy.bool.
const blenderImport = `import sys, bpy, numpy
numpy.bool = bool
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])`

// generate measures a run that writes every output into a new folder, which it returns.
func generate(b *testing.B, program, args string, seed int) (cost, string) {
	dir := b.TempDir()
	return measure(b, program, append(strings.Fields("generate "+args), "--seed", fmt.Sprint(seed), "-o", dir)...), dir
}

// BenchmarkGenerate takes a new seed for each run, and runs generate by turns with Blender.
func BenchmarkGenerate(b *testing.B) {
	blender, program := testenv.Program(b, "blender"), build(b)
	var given, fresh, imported []cost
	for seed := 1; b.Loop(); seed++ {
		took, dir := generate(b, program, "sample", seed)
		given = append(given, took)
		imported = append(imported, measure(b, blender, "--background", "--factory-startup", "--python-exit-code", "1",
			"--python-expr", blenderImport, "--", filepath.Join(dir, "course.glb")))
		took, _ = generate(b, program, "--holes 18", seed)
		fresh = append(fresh, took)
	}
	peer := typical(imported).seconds
	b.ReportMetric(peer, "blender-s")
	b.ReportMetric(typical(given).seconds, "given-s")
	b.ReportMetric(typical(given).megabytes, "given-MB")
	b.ReportMetric(typical(given).seconds/peer, "given/blender")
	b.ReportMetric(typical(fresh).seconds, "new-s")
	b.ReportMetric(typical(fresh).megabytes, "new-MB")
	b.ReportMetric(typical(fresh).seconds/peer, "new/blender")
}

func BenchmarkTenTimesTheHoles(b *testing.B) { compare(b, "--holes 18", "--holes 180") }

func BenchmarkTenTimesTheArea(b *testing.B) {
	compare(b, "sample --size 50x40", "sample --size 160x125")
}

// compare reports the cost of a large course over that of a small one, on three seeds.
func compare(b *testing.B, smallArgs, largeArgs string) {
	const seeds = 3
	program := build(b)
	var smalls, larges []cost
	for b.Loop() {
		for seed := 1; seed <= seeds; seed++ {
			small, _ := generate(b, program, smallArgs, seed)
			large, _ := generate(b, program, largeArgs, seed)
			smalls, larges = append(smalls, small), append(larges, large)
		}
	}
	small, large := typical(smalls), typical(larges)
	b.ReportMetric(small.seconds, "small-s")
	b.ReportMetric(large.seconds, "large-s")
	b.ReportMetric(large.megabytes, "large-MB")
	b.ReportMetric(large.seconds/small.seconds, "x-time")
	b.ReportMetric(large.megabytes/small.megabytes, "x-memory")
}
