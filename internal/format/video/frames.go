package video

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// A folder stores each frame as a PNG.
type folder struct {
	dir     string
	digits  int
	added   int
	earlier []string // the frames of an earlier film
	// staging holds the new frames until they replace those. With no earlier film it is dir itself, and
	// the frames of an unfinished film stay.
	staging string
}

// Frames starts a folder of so many PNGs, named from frame_00001.png. It replaces an earlier film's
// frames, and refuses a folder with a file so named that anyone else made or changed.
func Frames(dir string, count int) (Reel, error) {
	f := &folder{dir: dir, staging: dir, digits: max(5, len(fmt.Sprint(count)))}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return nil, f.failed(err)
	}
	frameName := regexp.MustCompile(`(?i)^frame_\d{5,}\.png$`)
	for _, entry := range entries {
		if !frameName.MatchString(entry.Name()) {
			continue
		}
		if err := checkOurs(filepath.Join(dir, entry.Name())); err != nil {
			return nil, err
		}
		f.earlier = append(f.earlier, entry.Name())
	}
	if len(f.earlier) > 0 {
		if f.staging, err = os.MkdirTemp(dir, ".puttscape-frames-"); err != nil {
			return nil, f.failed(err)
		}
	}
	return f, nil
}

func (f *folder) failed(err error) error {
	return fmt.Errorf("%s: can't write frames there: %w", f.dir, safefile.Cause(err))
}

func (f *folder) name(i int) string { return fmt.Sprintf("frame_%0*d.png", f.digits, i+1) }

func (f *folder) Add(frame *image.RGBA) error {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, frame); err != nil {
		return err
	}
	path := filepath.Join(f.staging, f.name(f.added))
	if err := checkOurs(path); err != nil {
		return err
	}
	f.added++
	return safefile.Write(path, signed(file.Bytes()))
}

func (f *folder) Commit() error {
	if f.staging == f.dir {
		return nil
	}
	// A long time may have passed since the earlier frames were looked at.
	for _, name := range f.earlier {
		if err := checkOurs(filepath.Join(f.dir, name)); err != nil {
			return err
		}
	}
	for _, name := range f.earlier {
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return f.failed(err)
		}
	}
	for i := range f.added {
		path := filepath.Join(f.dir, f.name(i))
		if err := checkOurs(path); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(f.staging, f.name(i)), path); err != nil {
			return f.failed(err)
		}
	}
	return nil
}

func (f *folder) Discard() {
	if f.staging != f.dir {
		_ = os.RemoveAll(f.staging) // the caller has a better error to report
	}
}
