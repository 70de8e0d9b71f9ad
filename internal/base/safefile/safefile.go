// Package safefile writes files whole or not at all. The bytes go to a temporary file beside the
// target, which takes the target's name only once it is complete and on disk.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const temporaryPrefix = ".puttscape-part-"

// A File is a file in the making. Defer Discard, write to it, then call Commit.
type File struct {
	file   *os.File
	path   string // as the caller gave it, for messages
	target string // with links followed; empty for a device or a pipe, which is written directly
	done   bool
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
		f.target = ""
		if f.file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil {
			return nil, f.failed(err)
		}
		return f, nil
	}
	dir := filepath.Dir(f.target)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, f.failed(err)
	}
	name := filepath.Join(dir, temporaryPrefix+rand.Text()[:10]+filepath.Ext(path))
	if f.file, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, f.failed(err)
	}
	if old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // not every file system keeps permissions
	}
	return f, nil
}

// Name returns the temporary name, for another program to write to. It ends as the target does.
func (f *File) Name() string { return f.file.Name() }

// Write adds bytes to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.failed(err)
}

// finish ends the writing and waits for the disk, so that a full one shows before anything is
// replaced.
func (f *File) finish() error {
	var err error
	if f.target != "" {
		err = f.file.Sync()
	}
	if closeErr := f.file.Close(); errors.Is(closeErr, os.ErrClosed) {
		return nil
	} else if err == nil {
		err = closeErr
	}
	if err != nil {
		f.Discard()
	}
	return f.failed(err)
}

// Commit gives the file its name.
func (f *File) Commit() error {
	if err := f.finish(); err != nil || f.target == "" {
		return err
	}
	if err := os.Rename(f.Name(), f.target); err != nil {
		f.Discard()
		return f.failed(err)
	}
	f.done = true
	return nil
}

// Discard removes the temporary file. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.file.Close() // its content no longer matters
	if !f.done && f.target != "" {
		_ = os.Remove(f.Name()) // the caller has a better error to report
	}
	f.done = true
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
