//go:build !unix

package folder

import (
	"context"
	"os"
)

// lock does nothing where a folder can't be locked, so there two runs must not share one at a time.
func lock(context.Context, *os.Root) (unlock func(), err error) { return func() {}, nil }
