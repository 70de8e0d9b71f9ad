package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/web/game"
	"github.com/puttscape/puttscape/internal/web/highscore"
)

func playCommand() command {
	return command{
		name: "play", args: "DIR", summary: "Play a saved course in the browser, alone or with friends",
		about: "Hosts rounds of minigolf on the course in DIR, for one to four players: people at this machine, computer\n" +
			"golfers, and up to three friends over the network. It runs until Ctrl-C.",
		examples: []example{
			{"play out", "Play on this machine"},
			{"play out --listen :8080", "Let friends on your network join"},
			{"play out --listen :8080 --public 203.0.113.5:8080", "Let them join through your router"},
		},
		flags: append(listenFlags(), assetFlag(),
			&cli.StringFlag{Name: "scores", Usage: "keep the high scores in `FILE`", DefaultText: "DIR/" + highscore.FileName}),
		run: runPlay,
	}
}

// A playResult is what play prints once it is serving.
type playResult struct {
	Link      string `json:"link"`
	GuestLink string `json:"guest_link"`
	Scores    string `json:"scores"`
}

func runPlay(c *call) error {
	dir, err := c.oneArg("a course folder")
	if err != nil {
		return err
	}
	assets, err := c.assets()
	if err != nil {
		return err
	}
	saved, err := course.Load(dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir) // it named course.json
	}
	path := cmp.Or(c.String("scores"), filepath.Join(dir, highscore.FileName))
	scores, warnings, err := highscore.Open(path, game.Holes(saved))
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		c.warn(warning)
	}
	// A course in a read-only folder can still be played, unless its user has named a file to be kept.
	unwritable := scores.CheckWritable()
	if unwritable != nil && c.String("scores") != "" {
		return unwritable
	} else if unwritable != nil {
		c.warn(unwritable.Error() + "; the high scores will not be saved unless you name another file with --scores")
	}
	server, err := c.listen()
	if err != nil {
		return err
	}
	defer server.Close()
	g, err := game.New(c.ctx, server, saved, game.Options{Scores: scores, Assets: assets, Unsaved: unwritable != nil, Finished: c.printRounds, Warn: c.warn})
	if err != nil {
		return err
	}
	err = c.result(playResult{g.HostLink, g.GuestLink, path}, func() {
		c.printf("%s is open for play. Press Ctrl-C to stop.\n\n  Your own link, as host:  %s\n", oneLine(saved.Name), g.HostLink)
		if g.Shared {
			c.printf("  The link for friends:    %s\n", g.GuestLink)
		} else {
			c.printf("  A guest on this machine: %s\n\nTo let friends on your network join, add --listen :8080.\n", g.GuestLink)
		}
	})
	if err != nil {
		return err
	}
	c.openBrowser(g.HostLink)
	return cmp.Or(g.Serve(c.ctx), c.ctx.Err())
}

// printRounds logs the complete rounds of a game.
func (c *call) printRounds(rounds []highscore.Round) {
	var totals []string
	for _, r := range rounds {
		totals = append(totals, fmt.Sprintf("%s %d", oneLine(r.Name), r.Total()))
	}
	c.log("finished: " + strings.Join(totals, ", "))
}
