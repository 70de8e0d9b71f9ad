package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

// format is the version of the folder's layout that this package writes and reads.
const format = 1

// The names in a batch's folder.
const (
	indexName      = "batch.json"
	recordsName    = "records"
	askedName      = "records/asked" // a file for each list of seeds that a run was given
	thumbnailsName = "thumbnails"
	recipeFolder   = "recipe"
	workName       = ".batch" // locks, and files in the making
)

// A Folder is the folder of one batch.
type Folder struct {
	Description
	dir, tag string
}

type index struct {
	Format    int    `json:"format"`
	Generator string `json:"generator"`
	Description
}

var errNoBatch = errors.New("there is no batch there; name a batch's folder with -o")

// Open opens the batch in dir.
func Open(dir string) (*Folder, error) {
	name := filepath.Join(dir, indexName)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, errNoBatch)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	var ix index
	switch err := json.Unmarshal(data, &ix); {
	case ix.Format > format && ix.Generator == folder.Generator: // first, since a newer format may well not fit our types
		return nil, fmt.Errorf("%s: the batch is in format %d, and this Puttscape reads only up to format %d; use a newer Puttscape", name, ix.Format, format)
	case err != nil || ix.Format != format || ix.Generator != folder.Generator:
		return nil, fmt.Errorf("%s: this is damaged, or isn't a batch's; restore it, or choose another folder", name)
	}
	return &Folder{Description: ix.Description, dir: dir, tag: ix.Tag()}, nil
}

// Create starts a batch in dir, or opens the one there if it has the same order. It notes the seeds
// as asked for, so that a report can tell which are missing.
func Create(ctx context.Context, dir string, order *Order, seeds Seeds) (*Folder, error) {
	f := &Folder{Description: order.describe(), dir: dir}
	f.tag = f.Tag()
	space, err := f.Workspace(ctx, "start")
	if err != nil {
		return nil, err
	}
	defer space.Close()
	if err := f.claim(space); err != nil {
		return nil, err
	}
	list := []byte(seeds.String() + "\n")
	err = space.write(path.Join(askedName, folder.Tag(list)+".txt"), list)
	for name, data := range order.Recipe {
		name = path.Join(recipeFolder, name)
		if _, absent := os.Lstat(f.Path(name)); absent != nil && err == nil {
			err = space.write(name, data)
		}
	}
	return f, err
}

// claim makes the folder this batch's, unless it is another's.
func (f *Folder) claim(space *Workspace) error {
	there, err := Open(f.dir)
	if err == nil && mayContinue(there.Build, f.Build) {
		f.Build = there.Build
		f.tag = f.Tag()
	}
	switch {
	case err == nil && there.tag != f.tag:
		return fmt.Errorf("%s: the batch there was begun with another recipe or other settings:\n  %s\nPut them back to resume it, or choose another folder with -o",
			f.dir, strings.Join(f.changesSince(there.Description), "\n  "))
	case !errors.Is(err, errNoBatch):
		return err
	}
	for _, name := range []string{recordsName, thumbnailsName, recipeFolder} {
		if _, err := os.Lstat(f.Path(name)); err == nil {
			return fmt.Errorf("%s: this is in the way of a new batch; move it, or choose another folder with -o", f.Path(name))
		}
	}
	return space.Write(indexName, func(w io.Writer) error {
		e := json.NewEncoder(w)
		e.SetIndent("", "  ")
		e.SetEscapeHTML(false)
		return e.Encode(index{format, folder.Generator, f.Description})
	})
}

// Abandon undoes Create unless a seed has been recorded, so that the folder can take a corrected
// recipe. It is best effort, and leaves any file that someone has added or edited.
func (f *Folder) Abandon(ctx context.Context, order *Order) {
	space, err := f.Workspace(ctx, "start")
	if err != nil {
		return
	}
	defer space.Close()
	files := os.DirFS(f.dir)
	there, err := Open(f.dir)
	if records, _ := fs.Glob(files, recordsName+"/*.json"); err != nil || there.tag != f.tag || len(records) > 0 {
		return
	}
	names, _ := fs.Glob(files, askedName+"/*.txt")
	for name, data := range order.Recipe {
		name = path.Join(recipeFolder, name)
		if present, _ := fs.ReadFile(files, name); bytes.Equal(present, data) {
			names = append(names, name)
		}
	}
	for _, name := range append(names, indexName) {
		for name != "." && os.Remove(f.Path(name)) == nil { // the file, then each folder that it empties
			name = path.Dir(name)
		}
	}
}

// Path returns the path of a file, given its slash-separated name in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// Asked returns every seed that any run in this folder was asked for.
func (f *Folder) Asked() (Seeds, error) {
	lists, err := fs.Glob(os.DirFS(f.dir), askedName+"/*.txt")
	if err != nil {
		return nil, err
	}
	var all Seeds
	for _, name := range lists {
		text, err := os.ReadFile(f.Path(name))
		if err != nil {
			return nil, err
		}
		seeds, err := ParseSeeds(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w; remove the file", f.Path(name), err)
		}
		all = all.Union(seeds)
	}
	return all, nil
}
