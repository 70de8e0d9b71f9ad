package main

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/site"
)

// Like that of format 1, this course was saved once and is never made again.
const format2Course = "testdata/format-2/course"

func TestFormat2CourseLoads(t *testing.T) {
	c := must(course.Load(format2Course))
	expect(t, "heading", []any{c.Name, c.Theme, c.Landform, c.Sea}, []any{"Format Two", "tropical", "island", &course.Sea{}})
	expect(t, "counts", []int{len(c.Holes), len(c.Streams), len(c.Ponds), len(c.Plants)}, []int{4, 2, 1, 76})
	if t.Failed() {
		return
	}
	brook, opened := c.Streams[0], c.Holes[1]
	expect(t, "brook", []any{len(brook.Points), brook.Points[0], brook.Points[41], brook.Widths[0]},
		[]any{42, xyz(2.6397, 1.7829, 2.7104), xyz(-3.8478, 0, 15.9408), 1.2392})
	expect(t, "hole 2", []any{opened.Cup, len(opened.Tiles), opened.Draft.Cup, len(opened.Draft.Tiles), len(opened.StreamTiles), opened.StreamTiles[0]},
		[]any{xyz(3.5203, 2.15, -2.1572), 126, xyz(3.5203, 1.84, -2.1572), 74, 12, 115})
	expect(t, "ids", []string{brook.ID, c.Streams[1].ID, c.Ponds[0].ID, c.Props[0].ID, c.Plants[0].ID},
		[]string{"brook_01", "rill_01", "pond_01", "sign_01", "coconut_palm_0001"})
}

func TestFormat2CourseIsRevisedInItsOwnFolder(t *testing.T) {
	t.Parallel()
	was, dir := must(course.Load(format2Course)), filepath.Join(t.TempDir(), "course")
	if err := os.CopyFS(dir, os.DirFS(format2Course)); err != nil {
		t.Fatal(err)
	}
	runOK(t, "generate", "--from", dir, "--reroll", "plants", "-o", dir)
	now := must(course.Load(dir))
	expect(t, "what a revision keeps", []any{now.Landform, now.Sea, now.Site, now.Gate, len(now.Streams)},
		[]any{was.Landform, was.Sea, was.Site, was.Gate, len(was.Streams)})
	if !reflect.DeepEqual(now.Holes, was.Holes) {
		t.Error("the holes changed")
	}
}

func TestFormat2CourseKeepsAnArtistsTheme(t *testing.T) {
	t.Parallel()
	c := must(course.Load("testdata/format-2-theme/course"))
	expect(t, "heading", []any{c.Name, c.Theme, len(c.Plants), len(c.Landmarks)}, []any{"Cove", "cove", 45, 1})
	own := must(site.Of(c)).Theme
	paving, _ := own.Material("paving")
	expect(t, "theme", []any{own.Light.Hour, paving.Size, paving.Texture != nil, len(own.Models("flag")), len(own.Models("galleon"))},
		[]any{20.0, 1.5, true, 1, 1})
	if t.Failed() {
		return
	}
	ship := c.Landmarks[0]
	expect(t, "landmark", []any{ship.ID, ship.Height, ship.Size, ship.Overhang, ship.Through},
		[]any{"galleon_01", 8.44, [2]float64{7.92, 2.5}, 0.174, true})
	if _, err := export.Picture(t.Context(), c, export.PictureOptions{Width: 32, Height: 18, Draft: true}); err != nil {
		t.Error(err)
	}
}
