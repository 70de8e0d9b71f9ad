//go:build !windows

package safefile

// isSharingError is false where an open file can be renamed over or removed.
func isSharingError(error) bool { return false }
