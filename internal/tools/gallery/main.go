// Gallery remakes the pictures of the README and the docs, and docs/options.md with its own. Run it from
// the top of the repository:
//
//	go run ./internal/tools/gallery [NAME...]
//
// A name is readme, trailer, families, landmarks, or that of an option, such as relief. With none, it makes them all.
package main

import (
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

const (
	docs     = "docs"
	pageName = "options.md"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := remake(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func remake(ctx context.Context, wanted []string) error {
	if _, err := os.Stat(filepath.Join(docs, "images")); err != nil {
		return fmt.Errorf("run this from the top of the repository: %w", err)
	}
	names := []string{"readme", "trailer", "families", "landmarks"}
	makers := map[string]func(context.Context) error{"readme": readme, "trailer": trailer, "families": families, "landmarks": landmarks}
	for _, o := range options() {
		names, makers[o.name] = append(names, o.name), o.draw
	}
	if len(wanted) == 0 {
		wanted = names
	}
	if i := slices.IndexFunc(wanted, func(name string) bool { return makers[name] == nil }); i >= 0 {
		return fmt.Errorf("%q is not one of %s", wanted[i], strings.Join(names, ", "))
	}
	for _, name := range wanted {
		if err := makers[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return safefile.Write(filepath.Join(docs, pageName), []byte(page()))
}

func printWarning(message string) { fmt.Println("warning:", message) }

// save writes a picture, by its name within the docs.
func save(name string, img image.Image, quality int) error {
	path := filepath.Join(docs, name)
	fmt.Println(path)
	return safefile.WriteFunc(path, func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: quality}) })
}
