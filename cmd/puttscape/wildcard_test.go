package main

import (
	"slices"
	"testing"
)

func TestWildcardsAreExpandedInOrderOfName(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"b.golf": "", "a.golf": "", "[a] 1.txt": "", "a 1.txt": ""})
	got := expandWildcards([]string{"sample", "*.golf", "[a] ?.txt", "*.rle"})
	if want := []string{"sample", "a.golf", "b.golf", "[a] 1.txt", "*.rle"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
