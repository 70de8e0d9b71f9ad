// Command puttscape turns minigolf holes and a seed into a finished, landscaped course.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

const tidyingTime = 15 * time.Second

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// The first Ctrl-C asks the work to stop and tidy up. A second ends the process at once, and so
	// does a timeout, since a blocked read from a pipe can't be cancelled.
	context.AfterFunc(ctx, func() {
		signal.Ignore(syscall.SIGHUP) // a terminal that closes may send it twice
		stop()
		time.Sleep(tidyingTime)
		os.Exit(exitInterrupted)
	})
	os.Exit(run(ctx, os.Args[1:], newConsole(os.Stdin, os.Stdout, os.Stderr)))
}

// A usageError is a mistake on the command line, as opposed to one in a file.
type usageError struct{ message string }

func (e usageError) Error() string { return e.message }

// usagef returns an error that ends the program with the status for bad usage.
func usagef(format string, args ...any) error { return usageError{fmt.Sprintf(format, args...)} }

// errReported ends the program with the status for failure, when the reasons are already printed.
var errReported = errors.New("failed")

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, con *console) int {
	name, err := dispatch(ctx, args, con)
	con.endProgress()
	if err == nil {
		err = con.stdout.err
	}
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		con.notef("interrupted")
		return exitInterrupted
	case misused:
		con.notef("%s: %v\nRun '%s --help' for usage and examples.", name, err, name)
		return exitUsage
	case !errors.Is(err, errReported):
		con.notef("%v", err)
	}
	return exitFailed
}
