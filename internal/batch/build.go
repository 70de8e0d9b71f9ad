package batch

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/puttscape/puttscape/internal/base/portable"
)

// fingerprintLabel stands between the two parts of a build's name.
const fingerprintLabel = " math-"

// Build names this program closely enough that two with the same name make the same bytes from a seed.
// The name is its version, with its checksum if the source isn't a commit's, and the fingerprint of its
// arithmetic. It says nothing of the processor, since builds for two may well agree.
func Build() string {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	if version == "(devel)" || strings.HasSuffix(version, "+dirty") {
		version += " " + programSum()
	}
	return version + fingerprintLabel + portable.Fingerprint()
}

// SameSource reports whether two builds are of one version, whatever their arithmetic.
func SameSource(a, b string) bool {
	a, _, _ = strings.Cut(a, fingerprintLabel)
	b, _, _ = strings.Cut(b, fingerprintLabel)
	return a == b
}

// mayContinue reports whether a build may resume a batch that another began. It may if the batch records
// no fingerprint, since no build that has one could match it.
func mayContinue(began, resuming string) bool {
	return !strings.Contains(began, fingerprintLabel) && strings.Contains(resuming, fingerprintLabel)
}

func programSum() string {
	path, _ := os.Executable() // an error recurs below
	file, err := os.Open(path)
	if err != nil {
		return "unknown"
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "unknown"
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}
