package portable

import "testing"

//go:noinline
func multiplyAdd(x, y, z float64) float64 { return x*y + z }

// Every build that doesn't fuse must have one fingerprint, or a release's archives couldn't share a
// batch. If a change to a function moves it, check the new value on amd64 and on an unfused arm64.
func TestTheFingerprintTellsOnlyFusedBuildsApart(t *testing.T) {
	const unfused = "acf82b17"
	fuses := multiplyAdd(1+0x1p-30, 1-0x1p-30, -1) != 0 // the product rounds to 1
	if got := Fingerprint(); (got != unfused) != fuses {
		t.Errorf("the fingerprint is %s, that of an unfused build is %s, and this build fuses: %v", got, unfused, fuses)
	}
}
