package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

func TestThePageIsUpToDateAndItsRecipesAreSound(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("..", "..", "..", docs, pageName))
	if diff := cmp.Diff(string(text), page()); err != nil || diff != "" {
		t.Errorf("run go run ./internal/tools/gallery: %v\n%s", err, diff)
	}
	for _, o := range options() {
		for _, v := range o.variants {
			recipe, err := o.recipeOf(v)
			if err == nil {
				_, err = recipe.Files(t.Context())
			}
			if err != nil {
				t.Errorf("%s: %v", o.name, err)
			}
		}
	}
}

// Every clone and every release archive carries the pictures.
func TestThePicturesStaySmall(t *testing.T) {
	const budget, optionsBudget = 6_500_000, 2_000_000 // bytes
	var all, options int64
	err := fs.WalkDir(os.DirFS(filepath.Join("..", "..", "..", docs)), "images", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		info, err := d.Info()
		if err != nil {
			return err
		}
		if all += info.Size(); strings.HasPrefix(name, "images/options/") {
			options += info.Size()
		}
		return nil
	})
	if err != nil || options == 0 || options > optionsBudget || all > budget {
		t.Errorf("the pictures take %d bytes, and those of the options %d: %v", all, options, err)
	}
}

func TestEachKindOfLandmarkIsPicturedOnce(t *testing.T) {
	var kinds []string
	for _, s := range showgrounds() {
		kinds = append(kinds, s.kinds...)
		if _, err := s.recipe().Files(t.Context()); err != nil {
			t.Errorf("%s: %v", s.theme, err)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(landmark.Names())), slices.Sorted(slices.Values(kinds))); diff != "" {
		t.Error(diff)
	}
}
