package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// A file has a slash-separated name.
type file struct {
	name       string
	data       []byte
	executable bool
}

func byName(a, b file) int { return strings.Compare(a.name, b.name) }

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// archive packs the program, its notices and the papers in one folder that is named as the archive is.
// Every file has the commit's time and no owner, so nothing of the builder's machine gets in.
func (b build) archive(papers []file) (file, error) {
	executable, extension, pack := program, ".tar.gz", writeTar
	if b.system == "windows" {
		executable, extension, pack = program+".exe", ".zip", writeZip
	}
	folder := strings.Join([]string{program, b.version, b.system, b.processor}, "_")
	files := append([]file{{executable, b.program, true}, {name: "NOTICES.txt", data: b.notices}}, papers...)
	for i := range files {
		files[i].name = path.Join(folder, files[i].name)
	}
	slices.SortFunc(files, byName)
	var packed bytes.Buffer
	err := pack(&packed, files, b.committed.UTC())
	return file{name: folder + extension, data: packed.Bytes()}, err
}

func writeTar(w io.Writer, files []file, modified time.Time) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: modified}); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), zipped.Close())
}

func writeZip(w io.Writer, files []file, modified time.Time) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
