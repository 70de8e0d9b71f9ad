//go:build unix

package folder

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"
)

// writable says why no file could be made in a folder. It makes none, since the viewer may be watching.
func writable(dir string) error {
	if err := unix.Access(dir, unix.W_OK); errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS) {
		return err
	}
	return nil
}
