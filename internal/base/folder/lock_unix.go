//go:build unix

package folder

import (
	"context"
	"os"

	"github.com/puttscape/puttscape/internal/base/filelock"
)

// lock waits until no other run is writing to the folder.
func lock(ctx context.Context, root *os.Root) (unlock func(), err error) {
	dir, err := root.Open(".")
	if err != nil {
		return nil, err
	}
	if err := filelock.Wait(ctx, dir); err != nil {
		dir.Close()
		return nil, err
	}
	return func() { dir.Close() }, nil
}
