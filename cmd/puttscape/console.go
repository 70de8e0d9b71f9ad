package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressSteps = 1000

// A console is where a command talks to its user: results on standard output, and progress and
// warnings on standard error. All that it prints is made safe for a terminal.
type console struct {
	stdin       io.Reader
	stdout      *output
	stderr      io.Writer
	terminal    bool // standard error is one
	json, quiet bool

	mutex sync.Mutex // warnings and progress may come from any goroutine
	bar   *progressbar.ProgressBar
}

// An output remembers its first error, so that a result lost to a full disk fails the command.
type output struct {
	io.Writer
	err error
}

func (o *output) Write(p []byte) (n int, err error) {
	if o.err == nil {
		n, o.err = o.Writer.Write(p)
	}
	return n, o.err
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *console {
	return &console{stdin: stdin, stdout: &output{Writer: stdout}, stderr: stderr, terminal: isTerminal(stderr)}
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// printf prints part of a result.
func (c *console) printf(format string, args ...any) {
	c.endProgress()
	fmt.Fprint(c.stdout, printable(fmt.Sprintf(format, args...)))
}

// result prints value if --json was given, and otherwise calls text, which uses printf.
func (c *console) result(value any, text func()) error {
	c.endProgress()
	if !c.json {
		text()
		return nil
	}
	e := json.NewEncoder(c.stdout)
	e.SetIndent("", "  ")
	e.SetEscapeHTML(false)
	return e.Encode(value)
}

// notef prints a line on standard error.
func (c *console) notef(format string, args ...any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear() // the next step draws it again
	}
	fmt.Fprintln(c.stderr, printable(fmt.Sprintf(format, args...)))
}

// log prints a line on standard error, unless --quiet was given.
func (c *console) log(message string) {
	if !c.quiet {
		c.notef("%s", message)
	}
}

// warn prints a warning, unless --quiet was given.
func (c *console) warn(message string) { c.log("warning: " + message) }

// progress shows what is being done and the share of all the work that is finished, with the time
// left. It shows nothing unless standard error is a terminal.
func (c *console) progress(stage string, done float64) {
	if !c.terminal || c.quiet {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar == nil {
		c.bar = progressbar.NewOptions(progressSteps,
			progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetWidth(30),
			progressbar.OptionSetPredictTime(true))
	}
	_ = c.bar.Set(min(int(done*progressSteps), progressSteps-1)) // failing to draw the bar is not an error
	if description := fmt.Sprintf("%-12s", oneLine(stage)); description != c.bar.State().Description {
		c.bar.Describe(description)
	}
}

// endProgress takes the bar off the screen.
func (c *console) endProgress() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}

// printable escapes control and bidirectional characters, with which a name in a file could drive a
// terminal or reorder text. Line ends and tabs stay.
func printable(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		malformed := r == utf8.RuneError && size == 1
		if malformed || unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\n' && r != '\t' {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

// oneLine is printable for a name that must keep to its line or its column.
func oneLine(name string) string { return printable(strings.Join(strings.Fields(name), " ")) }
