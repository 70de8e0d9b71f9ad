package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){program: main}) }

// TestScripts runs testdata/*.txtar. Beside the usual commands, a script has
//
//	status N ARGS...   run puttscape, which must exit with status N
//	same DIR DIR       the two folders hold the same files, byte for byte
//	needs PROGRAM      skip the script without that program, or fail in CI
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": scriptStatus, "same": scriptSame, "needs": scriptNeeds},
		Setup: func(env *testscript.Env) error {
			env.Values[scriptTest{}] = env.T()
			return nil
		},
	})
}

// scriptTest is the key under which a script keeps its test.
type scriptTest struct{}

func scriptStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: status N ARGS...")
	}
	status := 0
	err := ts.Exec(program, args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func scriptNeeds(ts *testscript.TestScript, _ bool, programs []string) {
	for _, name := range programs {
		if _, err := exec.LookPath(name); err == nil {
			continue
		}
		if os.Getenv("CI") == "true" {
			ts.Fatalf("%s is not installed; .ci/run should install it", name)
		}
		ts.Value(scriptTest{}).(testscript.T).Skip(name + " is not installed")
	}
}

func scriptSame(ts *testscript.TestScript, negated bool, dirs []string) {
	if negated || len(dirs) != 2 {
		ts.Fatalf("usage: same DIR DIR")
	}
	sums := func(dir string) map[string]string {
		files, sums := os.DirFS(ts.MkAbs(dir)), map[string]string{}
		ts.Check(fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return err
			}
			data, err := fs.ReadFile(files, name)
			sums[name] = fmt.Sprintf("%.8x", sha256.Sum256(data))
			return err
		}))
		return sums
	}
	if diff := cmp.Diff(sums(dirs[0]), sums(dirs[1])); diff != "" {
		ts.Fatalf("the folders differ:\n%s", diff)
	}
}
