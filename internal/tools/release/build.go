package main

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	program     = "puttscape"
	mainPackage = "github.com/puttscape/puttscape/cmd/" + program
)

// A target is a system that Puttscape is built for.
type target struct{ system, processor string }

func targets() (all []target) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		all = append(all, target{system, "amd64"}, target{system, "arm64"})
	}
	return all
}

func (t target) String() string { return t.system + "/" + t.processor }

// environment overrides those of the builder's own settings that would change the program.
func (t target) environment() []string {
	return []string{
		"GOOS=" + t.system, "GOARCH=" + t.processor, "GOAMD64=v1", "GOARM64=v8.0",
		"CGO_ENABLED=0", "GOFLAGS=-mod=readonly", "GOWORK=off", "GOFIPS140=off",
	}
}

// compile writes the program to a path, with any further flags for go build.
func (t target) compile(ctx context.Context, path string, flags ...string) error {
	args := append([]string{"build", "-trimpath", "-ldflags=-s -w", "-o", path}, flags...)
	if t.processor == "arm64" {
		// Go fuses multiply-adds on arm64 and not on amd64 v1, so their results round differently. This
		// hash pattern quietly (q) matches no (n) place to fuse, in the standard library too.
		args = append(args, "-gcflags=all=-d=fmahash=qn")
	}
	_, err := output(ctx, t.environment(), "go", append(args, mainPackage)...)
	return err
}

// A build is the program for one target.
type build struct {
	target
	version   string
	committed time.Time
	program   []byte
	notices   []byte
}

func (t target) build(ctx context.Context) (build, error) {
	b := build{target: t}
	scratch, err := os.MkdirTemp("", program)
	if err != nil {
		return b, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the system clears what is left
	path := filepath.Join(scratch, program)
	if err := t.compile(ctx, path, "-buildvcs=true"); err != nil {
		return b, err
	}
	if b.program, err = os.ReadFile(path); err != nil {
		return b, err
	}
	if b.version, b.committed, err = stamp(b.program); err != nil {
		return b, err
	}
	packages, err := t.packages(ctx)
	if err != nil {
		return b, err
	}
	b.notices, err = notices(packages)
	return b, err
}

// stamp reads the version and the commit's time back from a program, so that an archive's name can't
// differ from what --version prints.
func stamp(program []byte) (version string, committed time.Time, err error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return "", committed, err
	}
	for _, s := range info.Settings {
		if s.Key == "vcs.time" && info.Main.Version != "(devel)" {
			committed, err = time.Parse(time.RFC3339, s.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", committed, errors.New("go stamped no version into the program; build in a git clone, not in a copy or a linked worktree")
}

// output runs a program with more environment variables, and returns what it prints.
func output(ctx context.Context, environment []string, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), environment...), os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return printed, nil
}
