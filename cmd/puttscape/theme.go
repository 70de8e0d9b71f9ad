package main

import (
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func themeCommand() command {
	return command{
		name:    "theme",
		args:    "[NAME | DIR]",
		summary: "List the themes, or write one as a commented file to edit",
		about: `Writes a built-in theme with every key explained: colours, textures, models, plants and light.
Give the file to --theme. It never replaces a file. To change only a few keys, a short file
that starts with extends = "NAME" is enough. Given a course folder, it writes the theme that
the course saved, with its textures and models.`,
		examples: []example{
			{"theme", "List the built-in themes"},
			{"theme tropical -o my.toml", "Start a theme of your own"},
			{"theme out -o again.toml", "Get a course's theme back, to edit"},
			{"theme alpine", "Just read one"},
		},
		flags:   []cli.Flag{outputFlag("write the theme to `FILE.toml`", "")},
		choices: map[string][]string{"": theme.Names()},
		run:     writeTheme,
	}
}

// A themeResult is the result of theme: the list, the file that it wrote, or the theme's text.
type themeResult struct {
	Themes []listedTheme `json:"themes,omitempty"`
	File   string        `json:"file,omitempty"`
	Theme  string        `json:"theme,omitempty"`
}

// A listedTheme is one built-in theme in the result of theme.
type listedTheme struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

func writeTheme(c *call) error {
	file := c.String("output")
	if c.NArg() == 0 && file == "" {
		return listThemes(c)
	}
	name, err := c.oneArg("the theme to start from (" + strings.Join(theme.Names(), ", ") + ")")
	if err != nil {
		return err
	}
	t, err := themeOf(name)
	if err != nil {
		return err
	}
	switch printed := file == "" || file == "-"; {
	case printed && len(t.Files()) > 1:
		return usagef("this theme has textures or models, so give a file to write with them, as in -o my.toml")
	case printed:
		text := t.Commented()
		return c.result(themeResult{Theme: text}, func() { c.printf("%s", text) })
	case !namesRecipe(file):
		return usagef("-o: a theme's name must end in .toml, which %q does not", file)
	}
	if err := coursefile.WriteTheme(t, file); err != nil {
		return err
	}
	return c.result(themeResult{File: file}, func() {
		c.printf("Wrote %s. See it as you edit it, with: puttscape view --theme %[1]s\n", oneLine(file))
	})
}

// themeOf returns the built-in theme of a name, or else the theme of the course in a folder.
func themeOf(name string) (*theme.Theme, error) {
	builtin, err := oneOf("theme", name, theme.Names())
	switch {
	case err == nil:
		return theme.Named(builtin)
	case folder.Marked(name):
		saved, err := course.Load(name)
		if err != nil {
			return nil, err
		}
		model, err := site.Of(saved)
		if err != nil {
			return nil, err
		}
		return model.Theme, nil
	case namesRecipe(name):
		return nil, usagef("give a built-in theme, as in: theme %s -o %s. To test a file of your own, use puttscape check", theme.Default, name)
	case theme.IsFile(name):
		return nil, usagef("%q is neither a built-in theme nor a course folder", name)
	}
	return nil, err
}

func listThemes(c *call) error {
	var result themeResult
	for _, name := range theme.Names() {
		result.Themes = append(result.Themes, listedTheme{name, theme.About(name)})
	}
	return c.result(result, func() {
		for _, t := range result.Themes {
			c.printf("%-9s %s\n", t.Name, t.About)
		}
	})
}

// themeFlag returns --theme, given the words for its default.
func themeFlag(fallback string) cli.Flag {
	return &cli.StringFlag{
		Name: "theme", DefaultText: fallback,
		Usage: "landscape in the theme `NAME`: " + strings.Join(theme.Names(), ", ") + ", or a FILE.toml",
	}
}

// theme reads --theme: a built-in theme's name, or a file's path.
func (c *call) theme() (string, error) {
	if err := refuseHiddenTOML([]string{c.String("theme")}); err != nil {
		return "", err
	}
	if given := c.String("theme"); folder.Marked(given) && given != "" && !slices.Contains(theme.Names(), given) {
		return "", usagef("--theme: %q is a course folder; get its theme with: puttscape theme %s -o my.toml", given, given)
	} else if given == "" || theme.IsFile(given) {
		return given, nil
	}
	name, err := c.choice("theme", theme.Names()...)
	if _, missing := os.Stat(c.String("theme") + ".toml"); err != nil && missing == nil {
		return "", usagef("--theme: %q is no built-in theme; for your file, write %s.toml", c.String("theme"), c.String("theme"))
	}
	return name, err
}
