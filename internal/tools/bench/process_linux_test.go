package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"
)

// A cost is what a whole process took, from its start to its end.
type cost struct{ seconds, megabytes float64 }

func measure(b *testing.B, program string, args ...string) cost {
	b.Helper()
	start, process := time.Now(), exec.CommandContext(b.Context(), program, args...)
	if out, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%v: %v\n%s", process.Args, err, out)
	}
	return cost{time.Since(start).Seconds(), float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6}
}

// typical returns the median of the times, and the greatest of the peaks.
func typical(costs []cost) (c cost) {
	var times []float64
	for _, one := range costs {
		times, c.megabytes = append(times, one.seconds), max(c.megabytes, one.megabytes)
	}
	slices.Sort(times)
	c.seconds = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	return c
}

// build compiles the command, and returns its path.
func build(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "puttscape")
	measure(b, "go", "build", "-o", program, "../../../cmd/puttscape")
	return program
}
