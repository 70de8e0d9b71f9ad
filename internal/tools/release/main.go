// Release builds an archive of Puttscape for each system, and a file of their checksums. Run it from
// the top of a clone:
//
//	go run ./internal/tools/release [FOLDER]
//
// The folder is dist unless given. The version is the one that Go stamps: the commit's tag, or else
// its time and hash. The same commit and the same Go give the same bytes.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

func main() {
	dir := "dist"
	if len(os.Args) > 2 || len(os.Args) == 2 && strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/tools/release [FOLDER]")
		os.Exit(2)
	} else if len(os.Args) == 2 {
		dir = os.Args[1]
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := release(ctx, dir)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func release(ctx context.Context, dir string) error {
	papers, err := papers(ctx)
	if err != nil {
		return err
	}
	// Nothing is written until all are built, since a new file in the clone would change the version.
	var archives []file
	var version string
	for _, t := range targets() {
		fmt.Fprintln(os.Stderr, "building", t)
		b, err := t.build(ctx)
		if err != nil {
			return err
		}
		if version != "" && b.version != version {
			return fmt.Errorf("the clone changed from %s to %s during the build; run it again", version, b.version)
		}
		version = b.version
		packed, err := b.archive(papers)
		if err != nil {
			return err
		}
		archives = append(archives, packed)
	}
	if strings.HasSuffix(version, "+dirty") {
		fmt.Fprintln(os.Stderr, "warning: the clone has changes that are not committed, so no one can build these archives again")
	}
	for _, f := range append(archives, checksums(version, archives)) {
		path := filepath.Join(dir, f.name)
		if err := publish(path, f.data); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// papers returns what every archive holds beside the program. Asking git keeps stray files out.
func papers(ctx context.Context) ([]file, error) {
	listed, err := output(ctx, nil, "git", "ls-files", "-z", "--error-unmatch", "README.md", "LICENSE", "docs", "samples/recipes")
	if err != nil {
		return nil, fmt.Errorf("run this from the top of a git clone: %w", err)
	}
	var files []file
	for name := range strings.SplitSeq(strings.TrimSuffix(string(listed), "\x00"), "\x00") {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, data: data})
	}
	return files, nil
}

// checksums returns the file that sha256sum -c reads.
func checksums(version string, archives []file) file {
	var text []byte
	for _, f := range slices.SortedFunc(slices.Values(archives), byName) {
		text = fmt.Appendf(text, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return file{name: program + "_" + version + ".sha256", data: text}
}

// publish writes a file that is not there yet. One that is there must hold the same bytes.
func publish(path string, data []byte) error {
	err := safefile.WriteNew(path, data)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if old, err := os.ReadFile(path); err != nil || !bytes.Equal(old, data) {
		return fmt.Errorf("%s: something else has that name, and is left alone; remove it, or give another folder", path)
	}
	return nil
}
