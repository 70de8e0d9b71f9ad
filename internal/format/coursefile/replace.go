package coursefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// earlierThemes is the subfolder of the artist's themes that a course folder no longer uses.
const earlierThemes = "earlier-themes"

// Replace is [folder.Replace] for the files of a course in some theme. The folder may hold the only copy of an
// artist's other theme, so that is first written out as the artist's own files, which no later run removes.
func Replace(ctx context.Context, dir string, files map[string][]byte, next *theme.Theme) (folder.Result, error) {
	old := artistsTheme(dir)
	if old == nil || next.Supersedes(old) {
		return folder.Replace(ctx, dir, files)
	}
	kept := filepath.Join(dir, earlierThemes, folder.TagOfAll(old.Files()), old.Name+".toml")
	if err := WriteTheme(old, kept); err != nil && !errors.Is(err, fs.ErrExist) {
		return folder.Result{}, fmt.Errorf("the course's earlier theme can't be kept: %w", err)
	}
	result, err := folder.Replace(ctx, dir, files)
	result.Warnings = append(result.Warnings, fmt.Sprintf("the course's earlier theme is kept as %s, with its files; delete that folder if you don't need it", kept))
	return result, err
}

// artistsTheme returns the theme of the course in a folder, or nil if it is a built-in one or can't be read.
func artistsTheme(dir string) *theme.Theme {
	l := &loader{dir: dir, assets: map[string][]byte{}, read: func(name string, maxBytes int64) ([]byte, error) {
		data, err := textfile.Read(filepath.Join(dir, name), maxBytes)
		return folder.RestoreInput(name, data), err
	}}
	ix, err := l.index()
	if err != nil || ix.Data.validate() != nil || !ix.Data.Theme.FromFile {
		return nil
	}
	t, _ := l.theme(ix.Data.Theme)
	return t
}

// WriteTheme writes a theme as a commented file to edit, with its textures and models in a folder beside it. It
// replaces no file: where one differs, nothing is written, and the error is an [fs.ErrExist].
func WriteTheme(t *theme.Theme, name string) error {
	files, own := t.Editable(filepath.Base(name)), filepath.Base(name)
	at := func(file string) string { return filepath.Join(filepath.Dir(name), filepath.FromSlash(file)) }
	var missing []string
	for _, file := range slices.Sorted(maps.Keys(files)) {
		switch data, err := textfile.Read(at(file), theme.MaxAssetBytes); {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, file)
		case err != nil:
			return err
		case file == own || !bytes.Equal(data, files[file]):
			return existsError(at(file))
		}
	}
	// The theme's own file goes last, so that it is there only if all the rest is.
	for _, file := range append(slices.DeleteFunc(missing, func(file string) bool { return file == own }), own) {
		if err := safefile.WriteNew(at(file), files[file]); err != nil {
			return err
		}
	}
	return nil
}

// An existsError names a file that is in the way.
type existsError string

func (e existsError) Error() string {
	return string(e) + ": it is there already; give another name, or remove it first"
}

func (existsError) Unwrap() error { return fs.ErrExist }
