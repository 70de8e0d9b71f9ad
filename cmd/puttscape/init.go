package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

//go:embed init.toml
var recipeTemplate string

// An initResult is the result of init: the file that it wrote, or else the recipe's text.
type initResult struct {
	File   string `json:"file,omitempty"`
	Recipe string `json:"recipe,omitempty"`
}

func initCommand() command {
	return command{
		name:    "init",
		args:    "[RECIPE.toml]",
		summary: "Write a commented recipe to start from",
		about:   "Writes a recipe that explains every setting, with an example of each. It never replaces a file.",
		examples: []example{
			{"init", "Write recipe.toml"},
			{"init designs/park.toml", "Write it elsewhere"},
			{"init -", "Just read it"},
		},
		run: func(c *call) error {
			name := cmp.Or(c.Args().First(), "recipe.toml")
			switch {
			case c.NArg() > 1:
				return usagef("give one file, not also %q", c.Args().Get(1))
			case name == "-":
				return c.result(initResult{Recipe: recipeTemplate}, func() { c.printf("%s", recipeTemplate) })
			case !namesRecipe(name):
				return usagef("a recipe's name must end in .toml, which %q does not", name)
			}
			if err := writeTemplate(name, recipeTemplate); err != nil {
				return err
			}
			return c.result(initResult{File: name}, func() {
				c.printf("Wrote %s. Edit it, then give it to puttscape generate.\n", oneLine(name))
			})
		},
	}
}

// writeTemplate writes a file for the user to edit, and so never replaces one.
func writeTemplate(name, text string) error {
	err := safefile.WriteNew(name, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: it is there already; give another name, or remove it first", name)
	}
	return err
}
