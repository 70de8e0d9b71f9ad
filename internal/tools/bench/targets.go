package main

// A group is one run of go test.
type group struct {
	name, pkg, pattern, runs string
	long                     bool // it runs only when it is named
	targets                  []target
}

// A target bounds a figure that a benchmark reports.
type target struct {
	work            string
	benchmark, unit string
	least, most     float64 // one of them is set
}

var groups = []group{
	{name: "generate", pkg: "./internal/tools/bench", pattern: "Generate$", runs: "5x", targets: []target{
		{work: "generate, 18 given holes: time over Blender's import", benchmark: "Generate", unit: "given/blender", most: 1},
		{work: "generate, 18 given holes: peak MB", benchmark: "Generate", unit: "given-MB", most: 500},
		{work: "generate, 18 new holes: time over Blender's import", benchmark: "Generate", unit: "new/blender", most: 2},
	}},
	{name: "revise", pkg: "./internal/tools/bench", pattern: "MovedHole", runs: "5x", targets: []target{
		{work: "a hole of 18 moved in the viewer: time over generate", benchmark: "MovedHole", unit: "moved/generate", most: 0.25},
	}},
	{name: "scale", pkg: "./internal/tools/bench", pattern: "TenTimes", runs: "1x", targets: []target{
		{work: "180 new holes: time over 18", benchmark: "TenTimesTheHoles", unit: "x-time", most: 12},
		{work: "180 new holes: memory over 18", benchmark: "TenTimesTheHoles", unit: "x-memory", most: 10},
		{work: "10 times the area: time over the smaller site", benchmark: "TenTimesTheArea", unit: "x-time", most: 10},
	}},
	{name: "terrain", pkg: "./terrain", pattern: "Against", runs: "7x", targets: []target{
		{work: "noise: speed over simplex-noise", benchmark: "NoiseAgainstSimplexNoise", unit: "x-speed", least: 2},
		{work: "terrain mesh: speed over delatin", benchmark: "MeshAgainstDelatin", unit: "x-speed", least: 2},
		{work: "terrain mesh: triangles over delatin", benchmark: "MeshAgainstDelatin", unit: "x-triangles", most: 1.6},
	}},
	{name: "raster", pkg: "./internal/gfx/render", pattern: "LLVMpipe", runs: "30x", targets: []target{
		{work: "rasteriser: speed over llvmpipe", benchmark: "LLVMpipe", unit: "x-llvmpipe", least: 1.5},
	}},
	{name: "life", pkg: "./life", pattern: "Golly", runs: "3x", targets: []target{
		{work: "Life: speed over bgolly", benchmark: "SoupAgainstGolly", unit: "times-bgolly", least: 3},
	}},
	{name: "film", pkg: "./internal/tools/bench", pattern: "Film", runs: "1x", targets: []target{
		{work: "film: frames a second over three.js", benchmark: "FilmAgainstThree", unit: "x-three", least: 1},
	}},
	{name: "batch", pkg: "./cmd/puttscape", pattern: "Batch", runs: "1x", long: true, targets: []target{
		{work: "batch: speed on two cores over one", benchmark: "BatchOnTwoCores", unit: "x-on-two-cores", least: 1.7},
	}},
}
