// Package testenv lets a test depend on another program. Only Go is needed to run the tests, so a
// test whose program is missing is skipped, except in CI, where a skip would hide a gap.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of a program. If it is not installed the test ends as Missing says.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "%s is not installed", name)
	}
	return path
}

// Missing ends a test that lacks something. It skips it, or fails it if the environment has CI=true.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("CI") == "true" {
		t.Fatal(reason + "; .ci/run should install it")
	}
	t.Skip(reason)
}
