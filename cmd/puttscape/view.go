package main

import (
	"os"

	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/web"
	"github.com/puttscape/puttscape/internal/web/viewer"
)

func viewCommand() command {
	return command{
		name:    "view",
		args:    "[DIR|RECIPE.toml]",
		summary: "Look round a course in the browser, and tune and edit it live",
		about: `Serves a page that shows a saved course or a recipe in 3D, with its flythrough, plan and audit.
There you can change the seed, theme, hole count and relief, reroll a stage, and save the result.
By hand, you can move, turn, delete and add holes, ponds, landmarks, props and plants.
When you save the recipe, a hole file, or a theme's file, texture or model, the page follows.
It runs until you press Ctrl-C, and leaves any unsaved edits in a folder called unsaved-edits.`,
		examples: []example{
			{"view out", "Look round the course in the folder out"},
			{"view park.toml", "See each edit of a recipe as you save it"},
			{"view --theme my.toml", "See each edit of a theme, on six new holes"},
			{"view park.toml --listen :8080", "Show it on your phone too"},
		},
		flags:   append(listenFlags(), themeFlag("the recipe's"), assetFlag(), outputFlag("let the page save course folders inside `DIR`", ".")),
		choices: map[string][]string{"theme": theme.Names()},
		run:     view,
	}
}

// A viewResult is what view prints once it is serving.
type viewResult struct {
	Link   string `json:"link"`
	Shared string `json:"shared_link"`
}

func view(c *call) error {
	path, err := c.oneArg("a course folder or a recipe")
	if err != nil && (c.NArg() > 0 || !c.IsSet("theme")) {
		return err
	}
	tried, err := c.theme()
	if err != nil {
		return err
	}
	assets, err := c.assets()
	if err != nil {
		return err
	}
	if info, err := os.Stat(c.String("output")); err == nil && !info.IsDir() {
		return usagef("--output: %s is a file, not a folder", c.String("output"))
	}
	server, err := c.listen()
	if err != nil {
		return err
	}
	defer server.Close()
	v, err := viewer.Open(c.ctx, path, viewer.Options{Theme: tried, Assets: assets, SaveDir: c.String("output"), Progress: c.progress, Note: c.log})
	if err != nil {
		return err
	}
	key := web.NewKey()
	links := viewResult{server.LocalLink(key), server.Link(key)}
	err = c.result(links, func() {
		c.printf("%s is at %s\n", oneLine(v.Name()), links.Link)
		if links.Shared != links.Link {
			c.printf("From another device: %s\n", links.Shared)
		}
		c.printf("Press Ctrl-C to stop.\n")
	})
	if err != nil {
		return err
	}
	c.openBrowser(links.Link)
	if err := v.Serve(c.ctx, server, key); err != nil {
		return err
	}
	return c.ctx.Err()
}
