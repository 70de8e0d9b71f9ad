package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/base/spelling"
)

const program = "puttscape"

// A command is one verb of the program.
type command struct {
	name     string
	args     string // as the help shows them, such as "DIR"
	summary  string // one line, for the list of commands
	about    string // paragraphs for its own help
	examples []example
	flags    []cli.Flag // --json, --quiet and --help are added to these
	// choices lists the words that a flag takes, for completion. The key "" is for the arguments.
	choices map[string][]string
	run     func(*call) error
}

// commands returns every command, in the order of the help.
func commands() []command {
	return []command{
		generateCommand(),
		initCommand(),
		themeCommand(),
		checkCommand(),
		playtestCommand(),
		playCommand(),
		renderCommand(),
		filmCommand(),
		exportCommand(),
		viewCommand(),
		batchCommand(),
		workerCommand(),
		lifeCommand(),
		completionCommand(),
	}
}

// An example is a command line, without the program's name, and what it does.
type example struct{ line, does string }

// A call is one run of a command: its flags and arguments, and the console that it talks to.
type call struct {
	*cli.Context
	*console
	ctx context.Context // done after Ctrl-C
}

// allFlags returns the command's own flags, then those of every command.
func (c command) allFlags() []cli.Flag {
	return append(slices.Clone(c.flags),
		&cli.BoolFlag{Name: "json", Usage: "print the result as one JSON value"},
		&cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Usage: "show no progress bar and no warnings"},
		&cli.BoolFlag{Name: "help", Aliases: []string{"h"}, Usage: "show this help"})
}

// dispatch runs the command that args name. It also returns how that command is typed, for messages.
func dispatch(ctx context.Context, args []string, con *console) (string, error) {
	all := commands()
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	switch {
	case len(args) == 0:
		con.notef("%s", strings.TrimSpace(programHelp(all)))
		return program, usagef("give a command")
	case slices.Contains([]string{"--version", "-version", "-v", "-V", "version"}, args[0]):
		con.printf("%s %s\n", program, version())
		return program, nil
	case slices.Contains([]string{"--help", "-help", "-h", "help"}, args[0]):
		if len(args) == 1 || args[1] == "help" {
			con.printf("%s", programHelp(all))
			return program, nil
		}
		args = []string{args[1], "--help"}
	}
	// Flags may come even before the command's name.
	at := 0
	if isFlag(args[0]) {
		at = max(0, slices.IndexFunc(args, func(arg string) bool { return slices.Contains(names, arg) }))
	}
	i := slices.Index(names, args[at])
	if i < 0 {
		if nearest, likely := spelling.Nearest(args[at], names); likely {
			return program, usagef("there is no command %q; did you mean %s?", args[at], nearest)
		}
		return program, usagef("there is no command %q; the commands are %s", args[at], strings.Join(names, ", "))
	}
	return program + " " + names[i], all[i].start(ctx, slices.Concat(args[:at], args[at+1:]), con)
}

// start reads the command's flags and runs it.
func (c command) start(ctx context.Context, args []string, con *console) error {
	flags := c.allFlags()
	args, help, err := flagsFirst(args, flags)
	if help {
		con.printf("%s", c.help())
		return nil
	}
	if err != nil {
		return err
	}
	app := &cli.App{
		Name: program, Flags: flags, HideHelp: true, Writer: io.Discard, ErrWriter: io.Discard,
		ExitErrHandler: func(*cli.Context, error) {}, // or the library would end the process itself
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return usageError{err.Error()} },
		Action: func(parsed *cli.Context) error {
			con.json, con.quiet = parsed.Bool("json"), parsed.Bool("quiet")
			return c.run(&call{parsed, con, ctx})
		},
	}
	return app.RunContext(ctx, append([]string{program}, args...))
}

// flagsFirst moves the flags before the arguments, since the library reads none after the first
// argument. It reports the mistakes whose messages from the library would be too technical.
func flagsFirst(args []string, flags []cli.Flag) (sorted []string, help bool, err error) {
	byName := map[string]cli.Flag{}
	var long, rest []string
	for _, f := range flags {
		long = append(long, longName(f))
		for _, name := range f.Names() {
			byName[name] = f
		}
	}
	var faults []error
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			rest = append(rest, args[i+1:]...)
			break
		}
		if !isFlag(args[i]) {
			rest = append(rest, args[i])
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		f, known := byName[name]
		switch {
		case !known:
			faults = append(faults, unknownFlag(name, long))
			continue
		case !takesValue(f) && !hasValue:
			value = "true"
		case !hasValue && (i+1 == len(args) || strings.HasPrefix(args[i+1], "--")):
			faults = append(faults, usagef("%s needs a value", dashed(name)))
			continue
		case !hasValue:
			i++
			value = args[i]
		}
		help = help || longName(f) == "help"
		if value, err = flagValue(f, value); err != nil {
			faults = append(faults, usagef("%s: %v", dashed(name), err))
		}
		sorted = append(sorted, fmt.Sprintf("--%s=%s", f.Names()[0], value))
	}
	if len(faults) > 0 {
		return nil, help, faults[0]
	}
	if runtime.GOOS == "windows" {
		rest = expandWildcards(rest)
	}
	return slices.Concat(sorted, []string{"--"}, rest), help, nil
}

func unknownFlag(name string, known []string) error {
	if nearest, likely := spelling.Nearest(name, known); likely && len(name) > 1 {
		return usagef("there is no flag %s; did you mean %s?", dashed(name), dashed(nearest))
	}
	return usagef("there is no flag %s", dashed(name))
}

// oneArg returns the command's only argument. what describes it, as in "a course folder".
func (c *call) oneArg(what string) (string, error) {
	switch c.NArg() {
	case 0:
		return "", usagef("give %s", what)
	case 1:
		return c.Args().First(), nil
	}
	return "", usagef("give %s and nothing more, not also %q", what, c.Args().Get(1))
}
