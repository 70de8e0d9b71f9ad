package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/batch/queue/queuetest"
)

// A process is the program at work, in a folder of its own.
type process struct {
	*exec.Cmd
	said bytes.Buffer
}

func launch(t testing.TB, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), program, args...)}
	p.Dir, p.Stdout, p.Stderr = t.TempDir(), &p.said, &p.said
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Wait() }) // the end of the test's context has killed it
	return p
}

func (p *process) finish(t testing.TB) {
	t.Helper()
	if err := p.Wait(); err != nil {
		t.Fatalf("%v: %v\n%s", p.Args, err, &p.said)
	}
}

func smallBatch(dir string, more ...string) []string {
	return slices.Concat(strings.Fields("batch sample --holes 1 --relief 0 --theme desert --seeds 1-5 --quality draft --resolution 96x54 -o"), []string{dir}, more)
}

func matches(dir, pattern string) int {
	found, _ := filepath.Glob(filepath.Join(dir, pattern))
	return len(found)
}

func TestRealBatchesEqualAnUnbrokenOne(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows can't send Ctrl-C to one process")
	}
	t.Parallel()
	unbroken := t.TempDir()
	whole := launch(t, smallBatch(unbroken, "--jobs", "1")...)
	if whole.finish(t); !strings.Contains(whole.said.String(), "4 of 5 seeds finished. Estimate: ") {
		t.Errorf("there is no estimate in:\n%s", &whole.said)
	}

	t.Run("stopped at several moments", func(t *testing.T) {
		dir := t.TempDir()
		for _, stop := range []struct {
			pattern string
			count   int
			signal  os.Signal
		}{{"batch.json", 1, os.Kill}, {"thumbnails/*", 1, os.Kill}, {"seed-*", 2, os.Interrupt}, {"records/*.json", 4, os.Kill}} {
			p := launch(t, smallBatch(dir, "--jobs", "1")...)
			queuetest.Await(t, stop.pattern, func() bool { return matches(dir, stop.pattern) >= stop.count })
			if err := p.Process.Signal(stop.signal); err != nil || p.Wait() == nil {
				t.Fatalf("it wasn't stopped at %s: %v", stop.pattern, err)
			}
			if status := p.ProcessState.ExitCode(); stop.signal == os.Interrupt && status != exitInterrupted {
				t.Errorf("status %d after Ctrl-C", status)
			}
		}
		last := launch(t, smallBatch(dir)...)
		if last.finish(t); !strings.Contains(last.said.String(), "Resuming: ") {
			t.Errorf("it didn't resume:\n%s", &last.said)
		}
		batchtest.Same(t, unbroken, dir)
	})

	t.Run("three workers, one killed and the server restarted", func(t *testing.T) {
		server, dir := queuetest.Start(t, nil), t.TempDir()
		worker := func() *process { return launch(t, "worker", "--queue", server.URL, "--jobs", "1") }
		doomed := worker()
		server.SetLease(4 * time.Second)
		p := launch(t, smallBatch(dir, "--queue", server.URL)...)
		queuetest.Await(t, "a job in hand", func() bool { return server.InHand() == 1 })
		others := []*process{worker(), worker()}
		if err := doomed.Process.Kill(); err != nil || doomed.Wait() == nil || strings.Contains(doomed.said.String(), "scores") {
			t.Fatalf("the worker wasn't killed in its first job: %v\n%s", err, &doomed.said)
		}
		queuetest.Await(t, "a result", func() bool { return matches(dir, "seed-*") > 0 })
		server.Restart(true)
		if p.finish(t); !strings.Contains(p.said.String(), "lost the connection") {
			t.Errorf("the batch never missed its server:\n%s", &p.said)
		}
		batchtest.Same(t, unbroken, dir)
		server.CheckCleared()
		for _, w := range others {
			if n := matches(w.Dir, "*"); n > 0 {
				t.Errorf("a worker wrote %d files", n)
			}
		}
	})
}

func TestEstimates(t *testing.T) {
	tally := batch.Tally{Seeds: 1000, Earlier: 96, Made: 4, Drawn: 4, Bytes: 10e6}
	for keep, want := range map[int]string{0: "30m0s more, and 2.5 GB", 20: "30m0s more, and 50.0 MB"} {
		if got := estimate(tally, keep, 8*time.Second); !strings.Contains(got, want) {
			t.Errorf("keeping %d: %s; want %s", keep, got, want)
		}
	}
}

func TestReportNamesWhatItDoesNotUse(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"park.toml --shard 1/2 --theme desert": "takes no notice of park.toml, --shard, --theme\n",
		"--seed 9":                             "takes no notice of --seed\n",
		"--seeds 1-9 --keep 2 -o tries":        "",
	} {
		p := launch(t, strings.Fields("batch --report "+args)...)
		_ = p.Wait() // there is no batch to rank
		if said := p.said.String(); !strings.Contains(said, want) || want == "" && strings.Contains(said, "warning") {
			t.Errorf("with %s it said:\n%s", args, said)
		}
	}
}

func TestABatchThatNoSeedCanBuildIsRefusedOnce(t *testing.T) {
	t.Parallel()
	server := queuetest.Start(t, nil)
	launch(t, "worker", "--queue", server.URL, "--jobs", "1")
	for _, how := range [][]string{{"--jobs", "2"}, {"--queue", server.URL}} {
		dir := t.TempDir()
		p := launch(t, smallBatch(dir, append(how, "--holes", "9", "--size", "12x10", "--quiet")...)...)
		err, said := p.Wait(), p.said.String()
		if p.ProcessState.ExitCode() != exitFailed || strings.Count(said, "too small") != 1 || strings.Contains(said, "resumes") {
			t.Errorf("with %s: %v\n%s", how[0], err, said)
		}
		launch(t, smallBatch(dir, "--seeds", "1")...).finish(t) // the corrected recipe can have the folder
	}
}
