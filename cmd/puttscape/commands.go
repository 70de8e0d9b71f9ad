package main

import (
	"slices"
	"strings"
)

var registered []func() command

func register(c func() command) { registered = append(registered, c) }

// commands returns every command, in the order of the help.
func commands() []command {
	var all []command
	for _, c := range registered {
		all = append(all, c())
	}
	slices.SortFunc(all, func(a, b command) int { return strings.Compare(a.name, b.name) })
	return append(all, completionCommand())
}
