package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkBatchOnTwoCores reports how many times as fast as one core a batch is on two, and the same
// for two separate processes on a core each.
func BenchmarkBatchOnTwoCores(b *testing.B) {
	timed := func(runs ...string) float64 {
		start := time.Now()
		var all []*process
		for _, flags := range runs {
			all = append(all, launch(b, strings.Fields("batch --seeds 1-12 "+flags)...))
		}
		for _, p := range all {
			p.finish(b)
		}
		return time.Since(start).Seconds()
	}
	for b.Loop() {
		one := timed("--jobs 1")
		b.ReportMetric(one/timed("--jobs 2"), "x-on-two-cores")
		b.ReportMetric(one/timed("--jobs 1 --shard 1/2", "--jobs 1 --shard 2/2"), "x-as-two-processes")
	}
}

// BenchmarkBatchOf200 reports what a seed costs in a batch on all cores, with the peak memory of the whole.
func BenchmarkBatchOf200(b *testing.B) {
	const seeds = 200
	for _, quality := range []string{"draft", "full"} {
		b.Run(quality, func(b *testing.B) {
			for b.Loop() {
				start, dir := time.Now(), b.TempDir()
				p := launch(b, "batch", "--seeds", fmt.Sprint("1-", seeds), "--quality", quality, "-o", dir)
				if err := p.Wait(); err != nil {
					b.Logf("%v\n%s", err, &p.said) // a few failed seeds don't spoil the figures
				}
				if made := matches(dir, "seed-*"); made < seeds*9/10 {
					b.Fatalf("only %d courses were made", made)
				}
				state := p.ProcessState
				b.ReportMetric(time.Since(start).Seconds()/seeds, "s/seed")
				b.ReportMetric((state.UserTime()+state.SystemTime()).Seconds()/seeds, "cpu-s/seed")
				b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
				b.ReportMetric(float64(bytesIn(b, dir))/1e6/seeds, "disk-MB/seed")
			}
		})
	}
}

func bytesIn(b *testing.B, dir string) (total int64) {
	if err := filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		return err
	}); err != nil {
		b.Fatal(err)
	}
	return total
}
