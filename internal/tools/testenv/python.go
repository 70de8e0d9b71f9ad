package testenv

import (
	"os/exec"
	"testing"
)

// Python returns a Python that has a module. The system's own comes first, since its packages are installed for that one.
func Python(t testing.TB, module string) string {
	t.Helper()
	const finds = "import importlib.util, sys; sys.exit(importlib.util.find_spec(sys.argv[1]) is None)"
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.Command(python, "-c", finds, module).Run() == nil {
			return python
		}
	}
	Missing(t, "Python's %s is not installed", module)
	return ""
}
