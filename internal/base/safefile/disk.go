package safefile

import (
	"io/fs"
	"os"
)

// Disk is the operating system's files, by any path that it accepts.
type Disk struct{}

// Open opens a file to read.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat describes a file, or what it links to.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (Disk) isDisk() {}

// IsDisk reports whether a file system is a Disk, or embeds one. A link in it may then lead anywhere.
func IsDisk(files fs.FS) bool {
	_, is := files.(interface{ isDisk() })
	return is
}
