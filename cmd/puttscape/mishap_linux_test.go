package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// writers returns a command line for each way of writing into the folder out, which holds a course.
func writers() []string {
	return []string{
		"generate sample --holes 1 --relief 0 --seed 2 -o out",
		"render out --resolution 64x36 -o out/preview.png",
		"film out --to 0.1 --resolution 64x36 -o out/a.gif",
		"check sample --hole 1 -o out/preview.png",
		"life settles --grid 200x200 --steps 1 -o out/a.cells",
		"init out/new.toml",
	}
}

// mustFail runs a command that is to fail with a message about out, and to leave out as it was.
func mustFail(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	err := cmd.Run()
	said := stderr.String()
	if cmd.ProcessState.ExitCode() != exitFailed || !strings.HasPrefix(said, "out") || !strings.HasSuffix(said, want+"\n") {
		t.Errorf("%v gives %v and %q, not %q", cmd.Args, err, said, want)
	}
	batchtest.Same(t, "before", "out")
}

func setModes(t *testing.T, dir string, folders fs.FileMode) {
	if err := filepath.WalkDir(dir, func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if d.IsDir() {
			return os.Chmod(name, folders)
		}
		return os.Chmod(name, 0o644)
	}); err != nil {
		t.Fatal(err)
	}
}

func TestAMishapLeavesTheEarlierCourseWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	if status, said := runLine(t, "generate sample --holes 1 --relief 0 -o out"); status != exitDone {
		t.Fatal(said)
	}
	if err := os.CopyFS("before", os.DirFS("out")); err != nil {
		t.Fatal(err)
	}

	t.Run("a full disk", func(t *testing.T) {
		for _, line := range writers() {
			args := slices.Concat([]string{"-c", `ulimit -f 2; exec "$0" "$@"`, program}, strings.Fields(line))
			mustFail(t, exec.Command(testenv.Program(t, "sh"), args...), "can't write it: file too large")
		}
	})

	t.Run("a read-only folder", func(t *testing.T) {
		setModes(t, ".", 0o555)
		defer setModes(t, ".", 0o755)
		// These would take minutes, were they not refused at once.
		for _, line := range append(writers()[1:], "generate --holes 360 -o out", "generate --holes 360 -o out/a/b",
			"export out --for web -o out/web", "batch --seeds 1-200 -o out/seeds", "film out -o out/frames/") {
			// The copy of the program on the PATH is in a folder that another user can't enter.
			cmd := &exec.Cmd{Path: "/proc/self/exe", Args: append([]string{program}, strings.Fields(line)...)}
			if os.Geteuid() == 0 { // who may write anywhere
				const nobody = 65534
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
			}
			mustFail(t, cmd, "permission denied")
		}
	})

	t.Run("an interrupt", func(t *testing.T) {
		for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
			cmd := exec.CommandContext(t.Context(), program, "render", "out", "--fine", "--resolution", "2000x2000", "-o", "out/preview.png")
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			for start := time.Now(); matches("out", ".puttscape-part-*") == 0 && time.Since(start) < time.Minute; {
				time.Sleep(time.Millisecond)
			}
			if err := cmd.Process.Signal(signal); err != nil {
				t.Error(err)
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("%v gives %v", signal, err)
			}
			batchtest.Same(t, "before", "out")
		}
	})
}
