package main

import (
	"errors"
	"os"
	"os/exec"
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/web"
)

// listenFlags returns the flags of the commands that serve a page.
func listenFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "listen", Usage: "listen on `ADDR`: 8080 is for this machine alone, and :8080 for its network too", DefaultText: "a free port, for this machine alone"},
		&cli.StringFlag{Name: "public", Usage: "behind a router or proxy, share the address `URL`"},
		&cli.BoolFlag{Name: "no-open", Usage: "print the link, but don't open a browser"},
	}
}

// listen opens the port that listenFlags ask for.
func (c *call) listen() (*web.Server, error) {
	server, err := web.Listen(web.Options{Address: c.String("listen"), Public: c.String("public")})
	if _, mistyped := errors.AsType[web.AddressError](err); mistyped {
		return nil, usagef("%v", err)
	}
	return server, err
}

// openBrowser opens a link in the user's browser. The link is printed too, so a failure is ignored.
func (c *call) openBrowser(link string) {
	if c.Bool("no-open") || c.json || !c.terminal || os.Getenv("SSH_CONNECTION") != "" {
		return
	}
	var opener *exec.Cmd
	switch {
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", link)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		opener = exec.Command("xdg-open", link)
	default:
		return
	}
	go func() { _ = opener.Run() }()
}
