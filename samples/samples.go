// Package samples holds the holes, recipes and Life patterns that come with Puttscape.
package samples

import (
	"embed"
	"io/fs"
)

//go:embed */*
var files embed.FS

//go:embed holes/sample.golf
var course string

// CourseName stands for the sample course wherever a hole file is named, unless a file has that name.
const CourseName = "sample"

// Course returns the hole file of the sample course, which has 18 holes.
func Course() []byte { return []byte(course) }

// FS returns all the samples, in a folder for each kind: "holes", "recipes" and "patterns".
func FS() fs.FS { return files }
