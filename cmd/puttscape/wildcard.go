package main

import (
	"path/filepath"
	"strings"
)

// expandWildcards does for * and ? what a Unix shell would have done, and the shells of Windows leave
// to the program. An argument that matches no file stays as it is.
func expandWildcards(args []string) (expanded []string) {
	for _, arg := range args {
		var found []string
		if strings.ContainsAny(arg, "*?") {
			found, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]")) // a bracket is part of a name there
		}
		if found == nil {
			found = []string{arg}
		}
		expanded = append(expanded, found...)
	}
	return expanded
}
