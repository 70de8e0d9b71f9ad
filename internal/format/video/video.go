// Package video stores a film a frame at a time, as an MP4, a GIF or numbered PNGs, in memory that
// doesn't grow with its length.
package video

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
)

// A Writer takes a film's frames, which are opaque and all of one size. Defer Discard, add the frames,
// then call Commit. No file is ever seen half written.
type Writer interface {
	Add(frame *image.RGBA) error
	Commit() error
	// Discard gives up an unfinished film. After Commit it does nothing.
	Discard()
}

// A Kind is a way to store a film.
type Kind int

// The kinds.
const (
	AsMP4 Kind = iota
	AsGIF
	AsFrames
)

// KindOf tells from a path how a film is to be stored.
func KindOf(path string) (Kind, error) {
	ending := strings.ToLower(filepath.Ext(path))
	switch ending {
	case ".mp4":
		return AsMP4, nil
	case ".gif":
		return AsGIF, nil
	}
	if info, err := os.Stat(path); ending == "" && path != "" || err == nil && info.IsDir() {
		return AsFrames, nil
	}
	return 0, fmt.Errorf("%q should end in .mp4 or .gif, or in / for a folder of numbered PNGs", path)
}
