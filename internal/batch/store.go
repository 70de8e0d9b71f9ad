package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

// store puts a result in the folder, and returns its record.
func (f *Folder) store(ctx context.Context, result Result) (Record, error) {
	r := result.Record
	r.Order, r.Sizes = f.tag, nil
	space, err := f.seedWorkspace(ctx, r)
	if err != nil {
		return r, err
	}
	defer space.Close()
	if there, err := f.look(r.Seed); err != nil || there.finished() {
		return there, err // another process was given the same seed
	}
	switch r.Status {
	case Done:
		return f.storeCourse(ctx, space, r, result)
	case Pruned:
		if _, err := os.Lstat(f.Path(recordName(r.Seed))); err == nil {
			return r, f.clear(space, r) // what is left of an earlier try
		}
		if err := f.removeThumbnail(r); err != nil {
			return r, err
		}
	}
	return r, space.record(r)
}

func (w *Workspace) record(r Record) error {
	return w.write(recordName(r.Seed), append(jsonOf(r), '\n'))
}

// storeCourse writes a seed's files. A new folder takes its name last of all, so whatever finds it
// finds it whole.
func (f *Folder) storeCourse(ctx context.Context, space *Workspace, r Record, result Result) (Record, error) {
	dir := f.Path(r.Folder())
	_, err := os.Lstat(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		dir = filepath.Join(space.dir, r.Folder())
	} else {
		removeCutShort(dir, result.Files)
	}
	placed, err := folder.Replace(ctx, dir, result.Files)
	if cause := errors.Unwrap(err); cause != nil && isNew {
		return r, space.failed(r.Folder(), cause)
	} else if err != nil {
		return r, err
	}
	r.Warnings = append(r.Warnings, placed.Warnings...)
	r.Sizes = map[string]int64{r.Thumbnail(): int64(len(result.Thumbnail))}
	for name, data := range result.Files {
		r.Sizes[path.Join(r.Folder(), placed.Names[name])] = int64(len(data))
	}
	if err := space.write(r.Thumbnail(), result.Thumbnail); err != nil {
		return r, err
	}
	if err := space.record(r); err != nil || !isNew {
		return r, err
	}
	return r, space.move(dir, r.Folder())
}

// removeCutShort removes the files that hold only the start of what they should. They would otherwise
// be taken for someone's edits, and left in place.
func removeCutShort(dir string, files map[string][]byte) {
	for name, whole := range files {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() >= int64(len(whole)) {
			continue
		}
		if start, err := os.ReadFile(name); err == nil && bytes.HasPrefix(whole, start) {
			_ = os.Remove(name) // or the new file takes another name
		}
	}
}

// prune removes a seed's files, and keeps its record.
func (f *Folder) prune(ctx context.Context, seed int64) error {
	space, err := f.seedWorkspace(ctx, Record{Seed: seed})
	if err != nil {
		return err
	}
	defer space.Close()
	r, err := f.look(seed)
	if err != nil || r.Status != Done && r.Status != pruning {
		return err
	}
	return f.clear(space, r)
}

// clear notes that a seed is pruned before it removes anything, so that at no moment does it look unfinished.
func (f *Folder) clear(space *Workspace, r Record) error {
	r.Status, r.Sizes = pruning, nil
	if err := space.record(r); err != nil {
		return err
	}
	if err := errors.Join(folder.Remove(f.Path(r.Folder())), f.removeThumbnail(r)); err != nil {
		return err
	}
	r.Status = Pruned
	return space.record(r)
}

func (f *Folder) removeThumbnail(r Record) error {
	if err := os.Remove(f.Path(r.Thumbnail())); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: can't remove it: %w", f.Path(r.Thumbnail()), safefile.Cause(err))
	}
	return nil
}
