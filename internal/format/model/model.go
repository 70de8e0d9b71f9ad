// Package model reads an artist's glTF file as an ordinary mesh, with its materials, lights and levels of detail.
package model

import "github.com/puttscape/puttscape/internal/gfx/mesh"

// A Model is someone else's file, made into one mesh in metres, with its foot at the origin and facing along Z.
// Nothing changes it once it is read, so scenes may share it.
type Model struct {
	Mesh *mesh.Mesh
	// Height is from its foot to its top.
	Height float64
	// Warnings say what was changed or left behind.
	Warnings []string
	// Files holds the file and each side file that it names, by their slashed paths from its folder.
	Files map[string][]byte
}
