package safefile

import (
	"errors"

	"golang.org/x/sys/windows"
)

// isSharingError reports whether an error may mean that another program has the file open.
func isSharingError(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
