package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// listing describes each file of an archive on a line.
func listing(archive file) (lines []string) {
	add := func(name string, info fs.FileInfo, content io.Reader) {
		lines = append(lines, fmt.Sprintf("%s %v %s %s", name, info.Mode(), info.ModTime().UTC().Format(time.DateTime), must(io.ReadAll(content))))
	}
	packed := bytes.NewReader(archive.data)
	if strings.HasSuffix(archive.name, ".zip") {
		for _, f := range must(zip.NewReader(packed, packed.Size())).File {
			add(f.Name, f.FileInfo(), must(f.Open()))
		}
		return lines
	}
	for r := tar.NewReader(must(gzip.NewReader(packed))); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return lines
		}
		add(must(header, err).Name, header.FileInfo(), r)
	}
}

func TestAnArchiveIsOneFolderThatDependsOnlyOnTheCommit(t *testing.T) {
	for _, c := range []struct {
		target
		folder, extension, executable string
	}{
		{target{"darwin", "arm64"}, "puttscape_v1.2.3_darwin_arm64", ".tar.gz", "puttscape"},
		{target{"windows", "amd64"}, "puttscape_v1.2.3_windows_amd64", ".zip", "puttscape.exe"},
	} {
		b := build{c.target, "v1.2.3", time.Date(2026, 7, 31, 12, 30, 0, 0, time.UTC), []byte("code"), []byte("terms")}
		papers := []file{{name: "docs/images/a.jpg", data: []byte("picture")}, {name: "LICENSE", data: []byte("MIT")}}
		archive := must(b.archive(papers))
		want := []string{
			c.folder + "/LICENSE -rw-r--r-- 2026-07-31 12:30:00 MIT",
			c.folder + "/NOTICES.txt -rw-r--r-- 2026-07-31 12:30:00 terms",
			c.folder + "/docs/images/a.jpg -rw-r--r-- 2026-07-31 12:30:00 picture",
			c.folder + "/" + c.executable + " -rwxr-xr-x 2026-07-31 12:30:00 code",
		}
		if diff := cmp.Diff(want, listing(archive)); diff != "" || archive.name != c.folder+c.extension {
			t.Errorf("%s:\n%s", archive.name, diff)
		}
		slices.Reverse(papers)
		b.committed = b.committed.In(time.FixedZone("elsewhere", 5*60*60))
		if !bytes.Equal(archive.data, must(b.archive(papers)).data) {
			t.Errorf("%s depends on the order of the files, or on the time zone", archive.name)
		}
	}
}

func TestChecksumsAreAsSha256sumWritesThem(t *testing.T) {
	got := checksums("v1.2.3", []file{{name: "b.zip", data: []byte("abc")}, {name: "a.tar.gz"}})
	want := "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  a.tar.gz\n" +
		"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  b.zip\n"
	if got.name != "puttscape_v1.2.3.sha256" || string(got.data) != want {
		t.Errorf("%s:\n%s", got.name, got.data)
	}
}

func TestPublishingReplacesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "dist", "a.zip")
	if err := errors.Join(publish(path, []byte("first")), publish(path, []byte("first"))); err != nil {
		t.Fatal(err)
	}
	if err := publish(path, []byte("second")); err == nil || string(must(os.ReadFile(path))) != "first" {
		t.Errorf("other bytes give %v, and leave %q", err, must(os.ReadFile(path)))
	}
}

func TestEveryTargetHasTheNoticesOfWhatItLinks(t *testing.T) {
	for _, target := range targets() {
		text, err := notices(must(target.packages(t.Context())))
		if err != nil {
			t.Fatalf("%s: %v", target, err)
		}
		for phrase, want := range map[string]bool{
			"\nGo: LICENSE\n": true, "\ngithub.com/urfave/cli/v2 v": true, "Apache License": true,
			"Bigelow & Holmes": true, "work of the FreeType Team (www": true, "The FreeType Project LICENSE": true,
			"github.com/chromedp": false, "github.com/puttscape": false, ": ../": false, ": /": false,
		} {
			if bytes.Contains(text, []byte(phrase)) != want {
				t.Errorf("%s: that the notices hold %q is %v", target, phrase, !want)
			}
		}
		if !utf8.Valid(text) {
			t.Errorf("%s: the notices are not UTF-8", target)
		}
	}
}

func TestAModuleWithNoLicenceStopsTheRelease(t *testing.T) {
	dir := t.TempDir()
	if _, err := notices([]linked{{ImportPath: "example.org/bare", Dir: dir, Module: module{Dir: dir}}}); err == nil || !strings.Contains(err.Error(), "example.org/bare has no licence") {
		t.Errorf("got %v", err)
	}
}
