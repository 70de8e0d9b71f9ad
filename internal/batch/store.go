package batch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

// store puts a result in the folder, and returns its record.
func (f *Folder) store(ctx context.Context, result Result) (Record, error) {
	r := result.Record
	r.Order, r.Sizes, r.Changed = f.tag, nil, false
	space, err := f.seedWorkspace(ctx, r)
	if err != nil {
		return r, err
	}
	defer space.Close()
	earlier, err := f.load(r.Seed)
	if err != nil || earlier.finished() {
		return earlier, err // another process was given the same seed
	}
	switch r.Status {
	case Done:
		return f.storeCourse(ctx, space, r, result)
	case Pruned:
		if _, err := os.Lstat(f.Path(recordName(r.Seed))); err == nil {
			leftover := r
			leftover.Sizes = earlier.Sizes
			_, err := f.removeCourse(ctx, space, leftover)
			return r, err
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

// storeCourse writes a seed's files. A new folder is renamed into place last, so it is never seen half
// written. A folder that holds someone's own course is left as it is.
func (f *Folder) storeCourse(ctx context.Context, space *Workspace, r Record, result Result) (Record, error) {
	dir := f.Path(r.Folder())
	ctx, release, err := folder.Hold(ctx, dir, nil)
	if err != nil {
		return r, err
	}
	defer release()
	_, err = os.Lstat(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		dir = filepath.Join(space.dir, r.Folder())
	}
	if r.Sizes = sizesOf(r, result, nil); !f.changed(r) {
		removeTruncated(dir, result.Files)
		placed, err := folder.Replace(ctx, dir, result.Files)
		if cause := errors.Unwrap(err); cause != nil && isNew {
			return r, space.failed(r.Folder(), cause)
		} else if err != nil {
			return r, err
		}
		r.Warnings, r.Sizes = append(r.Warnings, placed.Warnings...), sizesOf(r, result, placed.Names)
	}
	if err := space.write(r.Thumbnail(), result.Thumbnail); err != nil {
		return r, err
	}
	if err := space.record(r); err != nil || !isNew {
		return r, err
	}
	return r, space.move(dir, r.Folder())
}

// sizesOf returns a record's Sizes. placed gives the name of any file that could not have its own.
func sizesOf(r Record, result Result, placed map[string]string) map[string]int64 {
	sizes := map[string]int64{r.Thumbnail(): int64(len(result.Thumbnail))}
	for name, data := range result.Files {
		sizes[path.Join(r.Folder(), cmp.Or(placed[name], name))] = int64(len(data))
	}
	return sizes
}

// removeTruncated removes the files that hold only the start of what they should. They would otherwise
// be taken for someone's edits, and left in place. Text that ends at the end of a line may well be an
// edit, such as a list of holes without the last, so it stays.
func removeTruncated(dir string, files map[string][]byte) {
	for file, whole := range files {
		name := filepath.Join(dir, filepath.FromSlash(file))
		if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() >= int64(len(whole)) {
			continue
		}
		start, err := os.ReadFile(name)
		wholeLines := file != folder.Index && utf8.Valid(start) && bytes.HasSuffix(start, []byte("\n"))
		if err == nil && bytes.HasPrefix(whole, start) && !wholeLines {
			_ = os.Remove(name) // if this fails, the new file takes another name
		}
	}
}

// prune removes a seed's files, and keeps its record. A course that someone has changed is spared.
func (f *Folder) prune(ctx context.Context, seed int64) (spared bool, err error) {
	space, err := f.seedWorkspace(ctx, Record{Seed: seed})
	if err != nil {
		return false, err
	}
	defer space.Close()
	r, err := f.load(seed)
	if err != nil || r.Status != Done && r.Status != pruning {
		return false, err
	}
	return f.removeCourse(ctx, space, r)
}

// removeCourse records a seed as pruned, and removes its files unless someone has changed the course. A
// changed one that is Done is spared, and stays Done. The record is written before anything is removed,
// so that the seed never looks unfinished.
func (f *Folder) removeCourse(ctx context.Context, space *Workspace, r Record) (spared bool, err error) {
	dir := f.Path(r.Folder())
	_, release, err := folder.Hold(ctx, dir, nil)
	if err != nil {
		return false, err
	}
	changed := f.changed(r)
	if spared = changed && r.Status == Done; !changed {
		r.Status, r.Changed = pruning, false
		if err = space.record(r); err == nil {
			err = folder.Remove(dir)
		}
	}
	if release(); spared || err != nil {
		return spared, err
	}
	_ = os.Remove(dir) // it stays if it holds someone else's files
	if err := f.removeThumbnail(r); err != nil {
		return false, err
	}
	r.Status, r.Sizes = Pruned, nil
	return false, space.record(r)
}

func (f *Folder) removeThumbnail(r Record) error {
	if err := os.Remove(f.Path(r.Thumbnail())); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: can't remove it: %w", f.Path(r.Thumbnail()), safefile.Cause(err))
	}
	return nil
}
