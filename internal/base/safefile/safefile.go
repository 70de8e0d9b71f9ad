// Package safefile writes files whole or not at all. The bytes go to a temporary file beside the
// target, which takes the target's name only once it is complete and on disk.
package safefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is a file being written. Defer Discard, write to it, then call Commit.
type File struct {
	file   *os.File
	path   string // as the caller gave it, for messages
	target string // with links followed
	temp   *Temp  // nil for a device or a pipe, which is written directly
}

// Create starts a file that will replace path, and makes its folder if need be.
func Create(path string) (*File, error) {
	f := &File{path: path, target: path}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		f.target = linked
	}
	old, err := os.Stat(path)
	switch {
	case err != nil:
		old = nil
	case old.IsDir():
		return nil, fmt.Errorf("%s: can't write a file there: it is a folder", path)
	case !old.Mode().IsRegular():
		if f.file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil {
			return nil, f.failed(err)
		}
		return f, nil
	}
	dir := filepath.Dir(f.target)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, f.failed(err)
	}
	if f.temp, err = Reserve(dir, filepath.Ext(path)); err != nil {
		return nil, f.failed(err)
	}
	if f.file, err = os.OpenFile(f.temp.Path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		f.temp.Remove()
		return nil, f.failed(err)
	}
	if old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // not every file system keeps permissions
	}
	return f, nil
}

// Name returns the temporary name, for another program to write to. It has the target's extension.
func (f *File) Name() string { return f.file.Name() }

// Write adds bytes to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.failed(err)
}

// Commit gives the file its name. If the old file can't be replaced, as on Windows while a player has it
// open, the new one is kept under another name, which the error gives.
func (f *File) Commit() error {
	defer f.Discard()
	if f.temp == nil {
		return f.failed(f.file.Close())
	}
	// Syncing first shows a full disk before anything is replaced.
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return f.failed(err)
	}
	err := Rename(f.temp.Path, f.target)
	if errors.Is(err, fs.ErrNotExist) { // the temporary file is gone
		return f.failed(err)
	} else if err != nil {
		return fmt.Errorf("%s: can't replace it: %w; the new one is %s", f.path, Cause(err), f.temp.Rescue(f.target))
	}
	return nil
}

// Discard removes the temporary file. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.file.Close() // its content does not matter
	if f.temp != nil {
		f.temp.Remove()
		f.temp = nil
	}
}

// failed names the target in place of the temporary file, which the user has never heard of.
func (f *File) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: can't write it: %w", f.path, Cause(err))
}

// Cause strips the operation and the path from an error of the file system.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// Write replaces path with data.
func Write(path string, data []byte) error {
	return WriteFunc(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteFunc replaces path with what write writes, unless write fails. The writer is buffered.
func WriteFunc(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	w := bufio.NewWriterSize(f, 1<<16)
	if err := write(w); err != nil {
		return err
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return f.Commit()
}

// WriteNew is Write for a file that must not be there yet. If it is, the error is fs.ErrExist.
func WriteNew(path string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	var claim *os.File
	if err == nil {
		claim, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		return (&File{path: path}).failed(err)
	}
	claim.Close()
	if err = Write(path, data); err != nil {
		_ = os.Remove(path) // it is empty, and ours
	}
	return err
}
