package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/internal/tools/testenv"
)

func TestASeedGivesTheSameBytesOnEveryProcessor(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("it compiles the program twice, and runs one under qemu-user, which needs Linux")
	}
	amd64, arm64 := released(t, "amd64", "qemu-x86_64"), released(t, "arm64", "qemu-aarch64")
	want := generated(t, amd64)
	for _, name := range []string{"course.glb", "course.json", "preview.png", "plan.svg"} {
		if want[name] == "" {
			t.Fatalf("there is no %s among %v", name, want)
		}
	}
	for machine, got := range map[string]map[string]string{
		"arm64":                generated(t, arm64),
		"an amd64 with no FMA": generated(t, amd64, "GODEBUG=cpu.fma=off,cpu.avx2=off"),
	} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s makes other files than amd64:\n%s", machine, diff)
		}
	}
}

// released compiles the program as a release does, and returns the command that runs it on this machine.
func released(t *testing.T, processor, emulator string) (command []string) {
	t.Helper()
	if processor != runtime.GOARCH {
		command = append(command, testenv.Program(t, emulator))
	}
	path := filepath.Join(t.TempDir(), program)
	if err := (target{"linux", processor}).compile(t.Context(), path, "-buildvcs=false"); err != nil {
		t.Fatal(err)
	}
	return append(command, path)
}

// generated makes a small course, and returns the checksum of each of its files by name.
func generated(t *testing.T, command []string, environment ...string) map[string]string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "course")
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Args = append(cmd.Args, "generate", "--holes", "2", "--quiet", "-o", dir)
	cmd.Env = append(os.Environ(), environment...)
	if printed, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, printed)
	}
	sums, folder := map[string]string{}, os.DirFS(dir)
	if err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sums[name] = fmt.Sprintf("%x", sha256.Sum256(must(fs.ReadFile(folder, name))))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return sums
}
