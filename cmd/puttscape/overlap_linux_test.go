package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// mustRunLine fails the test unless a command line succeeds.
func mustRunLine(t *testing.T, line string) {
	t.Helper()
	if status, said := runLine(t, line); status != exitDone {
		t.Fatal(said)
	}
}

// flockPath takes the lock that every version of the program takes, by the system call itself.
func flockPath(t *testing.T, path string) *os.File {
	t.Helper()
	file, err := os.Open(path)
	if err == nil {
		t.Cleanup(func() { file.Close() })
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTwoRevisionsAtOnceBothTakeEffect(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRunLine(t, "generate sample --holes 1 --relief 0 -o out")
	lock := flockPath(t, "out")
	var runs []*exec.Cmd
	for _, change := range []string{"--name=Renamed", "--theme=desert"} {
		cmd := exec.CommandContext(t.Context(), program, "generate", "--from", "out", change, "-o", "out")
		stderr, err := cmd.StderrPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		if line, _ := bufio.NewReader(stderr).ReadString('\n'); !strings.Contains(line, "waiting for another run") {
			t.Fatalf("it said %q", line)
		}
		runs = append(runs, cmd)
	}
	lock.Close()
	for _, cmd := range runs {
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	}
	c, err := course.Load("out")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "name and theme", []string{c.Name, c.Theme}, []string{"Renamed", "desert"})
}

func TestAFilmThatIsStoppedLeavesNoPartForLong(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRunLine(t, "generate sample --holes 1 --relief 0 -o out")
	// start returns once a long film has its temporary file, and the lock beside it.
	start := func(t *testing.T, dir string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for start := time.Now(); matches(dir, ".puttscape-part-*") < 2; time.Sleep(time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatal("the film has not started")
			}
		}
		return cmd
	}
	stop := func(t *testing.T, cmd *exec.Cmd, signal os.Signal) {
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait() // it fails, as it should
	}
	for dir, name := range map[string]string{"gif": "a.gif", "mp4": "a.mp4", "frames": ""} {
		t.Run(dir, func(t *testing.T) {
			if dir == "mp4" {
				testenv.Program(t, "ffmpeg")
			}
			path := filepath.Join(dir, name)
			// env undoes any nohup that the tests themselves run under.
			long := []string{testenv.Program(t, "env"), "--default-signal=HUP", program, "film", "out", "--fps", "50", "-o", path}
			stop(t, start(t, dir, long...), syscall.SIGHUP)
			expect(t, "files after SIGHUP", matches(dir, ".puttscape-*"), 0)
			stop(t, start(t, dir, long...), syscall.SIGKILL)
			mustRunLine(t, "film out --to 0.01 --resolution 64x36 -o "+path)
			expect(t, "files after SIGKILL and another run", matches(dir, ".puttscape-*"), 0)
		})
	}
	t.Run("nohup", func(t *testing.T) {
		cmd := start(t, "nohup", testenv.Program(t, "nohup"), program, "film", "out", "--to", "0.1", "--resolution", "64x36", "-o", "nohup/a.gif")
		stop(t, cmd, syscall.SIGHUP)
		expect(t, "status", cmd.ProcessState.ExitCode(), exitDone)
	})
}
