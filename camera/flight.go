// Package camera plans a smooth flythrough that keeps clear of the ground and of bounding shapes.
package camera

// A Flight is a camera's path through time.
type Flight struct{}
