package video

import (
	"bytes"
	"cmp"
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
	// staging holds the new frames until they replace those. With no earlier film each is moved out of
	// it at once, so the frames of an unfinished film stay.
	staging *safefile.Temp
}

// Frames starts a folder of so many PNGs, named from frame_00001.png. It replaces an earlier film's
// frames, and refuses a folder with a file so named that anyone else made or changed.
func Frames(dir string, count int) (Writer, error) {
	f := &folder{dir: dir, digits: max(5, len(fmt.Sprint(count)))}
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
	if f.staging, err = safefile.Reserve(dir, ""); err != nil {
		return nil, f.failed(err)
	}
	if err := os.Mkdir(f.staging.Path, 0o777); err != nil {
		f.Discard()
		return nil, f.failed(err)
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
	name := f.name(f.added)
	f.added++
	staged, err := os.Create(filepath.Join(f.staging.Path, name))
	if err == nil {
		_, err = staged.Write(signed(file.Bytes()))
		err = cmp.Or(err, staged.Sync(), staged.Close())
	}
	if err != nil {
		return f.failed(err)
	} else if len(f.earlier) > 0 {
		return nil
	}
	return f.place(name)
}

// place moves a frame from staging into the folder.
func (f *folder) place(name string) error {
	path := filepath.Join(f.dir, name)
	if err := checkOurs(path); err != nil {
		return err
	}
	if err := safefile.Rename(filepath.Join(f.staging.Path, name), path); err != nil {
		return f.failed(err)
	}
	return nil
}

func (f *folder) Commit() error {
	defer f.Discard()
	if len(f.earlier) == 0 {
		return nil
	}
	if err := f.replaceEarlier(); err != nil {
		return fmt.Errorf("%w; the new frames are in %s", err, f.staging.Rescue(filepath.Join(f.dir, "frames")))
	}
	return nil
}

func (f *folder) replaceEarlier() error {
	// A long time may have passed since the earlier frames were checked.
	for _, name := range f.earlier {
		if err := checkOurs(filepath.Join(f.dir, name)); err != nil {
			return err
		}
	}
	for _, name := range f.earlier {
		path := filepath.Join(f.dir, name)
		if err := safefile.Retry(func() error { return os.Remove(path) }); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: can't replace it: %w", path, safefile.Cause(err))
		}
	}
	for i := range f.added {
		if err := f.place(f.name(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) Discard() { f.staging.Remove() }
