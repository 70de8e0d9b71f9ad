//go:build !unix

package folder

// writable finds no fault where only an attempt would tell.
func writable(string) error { return nil }
