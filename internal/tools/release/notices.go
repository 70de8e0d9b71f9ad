package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/textfile"
)

// noticeName matches the names under which projects keep their terms.
var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying|patents)(-\w+)?(\.txt|\.md)?$`)

// A linked package is one that goes into the program, as go list describes it.
type linked struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	Module          module
}

// A module is a package's own, or else stands for Go itself, with no version.
type module struct {
	Path, Version, Dir string
	Main               bool
}

// packages returns those of the target's program, each after all that it imports.
func (t target) packages(ctx context.Context) ([]linked, error) {
	goRoot, err := output(ctx, t.environment(), "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := output(ctx, t.environment(), "go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	var packages []linked
	for d := json.NewDecoder(bytes.NewReader(listed)); d.More(); {
		p := linked{Module: module{Path: "Go", Dir: string(bytes.TrimSpace(goRoot))}}
		if err := d.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// notices returns the terms of all the code and fonts of others that the packages hold.
func notices(packages []linked) ([]byte, error) {
	sources := map[string]string{} // the path of each notice, by its heading
	text := []byte("Puttscape holds the work of others, under the terms that follow.\n")
	for _, p := range packages {
		if p.Module.Main {
			continue
		}
		owner := strings.TrimSpace(p.Module.Path + " " + p.Module.Version)
		names, err := p.noticeFiles()
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			sources[owner+": "+name] = filepath.Join(p.Module.Dir, name)
		}
		if p.ImportPath == freetype+"/raster" {
			text = append(text, "\nThis software is based in part on the work of the FreeType Team (www.freetype.org), and uses\nit under the FreeType License.\n"...)
		}
	}
	for _, heading := range slices.Sorted(maps.Keys(sources)) {
		raw, err := os.ReadFile(sources[heading])
		if err != nil {
			return nil, err
		}
		notice, err := textfile.Decode(raw)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sources[heading], err)
		}
		text = fmt.Appendf(text, "\n%s\n%s\n\n%s\n", strings.Repeat("=", 80), heading, bytes.Trim(notice, "\n"))
	}
	return text, nil
}

// Two projects keep terms where no search by name would find them.
const (
	freetype = "github.com/golang/freetype"
	goFonts  = "golang.org/x/image/font/gofont"
)

// noticeFiles returns the notices in the package's folder and in those above it, by their
// slash-separated names within its module.
func (p linked) noticeFiles() (names []string, err error) {
	inside, err := filepath.Rel(p.Module.Dir, p.Dir)
	if err != nil {
		return nil, err
	}
	for dir, top := filepath.ToSlash(inside), false; !top; dir, top = path.Dir(dir), dir == "." {
		entries, err := os.ReadDir(filepath.Join(p.Module.Dir, dir))
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if !e.IsDir() && noticeName.MatchString(e.Name()) {
				names = append(names, path.Join(dir, e.Name()))
			}
		}
	}
	switch {
	case names == nil:
		return nil, fmt.Errorf("%s has no licence file in %s, so it can't be passed on", p.ImportPath, p.Module.Dir)
	case strings.HasPrefix(p.ImportPath, freetype):
		names = append(names, "licenses/ftl.txt")
	case strings.HasPrefix(p.ImportPath, goFonts):
		names = append(names, "font/gofont/ttfs/README")
	}
	return names, nil
}
