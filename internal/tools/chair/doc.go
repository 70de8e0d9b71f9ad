// Package chair has only tests. They roll a wheelchair over the triangles of an exported GLB, from the gate through the
// accessible holes and back. They read the file for themselves, and share nothing with the model of a course or with
// package access, so that they can tell if the scene and the audit disagree.
package chair
