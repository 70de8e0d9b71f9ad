package main

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

func TestFlagsAreReadWhereverTheyStand(t *testing.T) {
	var got string
	probe := command{
		flags: []cli.Flag{&cli.IntFlag{Name: "count"}, &cli.Float64Flag{Name: "gap"}, &cli.IntSliceFlag{Name: "move"}, outputFlag("", "out")},
		run: func(c *call) error {
			got = fmt.Sprintf("%d %g %v %s %v %v", c.Int("count"), c.Float64("gap"), c.IntSlice("move"), c.String("output"), c.json, c.Args().Slice())
			return nil
		},
	}
	for line, want := range map[string]string{
		"":                                    "0 0 [] out false []",
		"a --count 3 b --json c":              "3 0 [] out true [a b c]",
		"--count=010 -gap -1.5 - -o x":        "10 -1.5 [] x false [-]",
		"-o x --output y --move 1,2 --move 3": "0 0 [1 2 3] y false []",
		"a -- --count 3":                      "0 0 [] out false [a --count 3]",
		"help":                                "0 0 [] out false [help]",
		"--count":                             "--count needs a value",
		"-o --json":                           "-o needs a value",
		"--output=":                           "--output: its value is empty",
		"--count 1.5":                         `--count: "1.5" is not a whole number`,
		"--count 99999999999999999999":        "--count: 99999999999999999999 is too large",
		"--gap NaN":                           `--gap: "NaN" is not a number such as 2.5`,
		"--gap 1,5":                           `--gap: "1,5" is not a number such as 2.5`,
		"--json=yes":                          "--json: it takes no value",
		"--cuont 1":                           "there is no flag --cuont; did you mean --count?",
	} {
		err := probe.start(t.Context(), strings.Fields(line), newConsole(nil, new(bytes.Buffer), new(bytes.Buffer)))
		if misuse, ok := errors.AsType[usageError](err); ok {
			got = misuse.message
		} else if err != nil {
			t.Errorf("%q: %v", line, err)
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestSides(t *testing.T) {
	for text, want := range map[string]string{
		"640x480": "640 480", "640X480": "640 480", "640 × 480": "640 480", "1000x1": "1000 1",
		"640": "misuse", "640x": "misuse", "0x10": "misuse", "-3x4": "misuse", "1x2x3": "misuse", "1.5x2": "misuse", "infx2": "misuse",
		"1001x1": "--size: 1001x1 is past the limit of 1000 a side",
	} {
		var got string
		probe := command{flags: []cli.Flag{&cli.StringFlag{Name: "size"}}, run: func(c *call) error {
			w, h, err := c.wholeSides("size", 1000)
			got = fmt.Sprint(w, h)
			return err
		}}
		err := probe.start(t.Context(), []string{"--size", text}, newConsole(nil, new(bytes.Buffer), new(bytes.Buffer)))
		if errors.As(err, new(usageError)) {
			got = "misuse"
		} else if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestEveryCommandHasExamplesThatUseItsOwnFlags(t *testing.T) {
	for _, c := range commands() {
		if c.summary == "" || len(c.examples) == 0 {
			t.Errorf("%s needs a summary and examples", c.name)
		}
		for _, e := range c.examples {
			words := strings.Fields(e.line)
			if _, _, err := flagsFirst(words[1:], c.allFlags()); words[0] == c.name && err != nil {
				t.Errorf("%s: %v", e.line, err)
			}
		}
	}
}

func TestUsersTextCannotDriveATerminal(t *testing.T) {
	var out bytes.Buffer
	con := newConsole(nil, &out, &out)
	con.printf("%s\n", "Café \x1b[2J\u009b\u202e\r\xff\t蛇")
	con.warn("\x1b]0;title\a")
	con.printf("%s", oneLine("two\n lines"))
	if want := `Café \x1b[2J\u009b\u202e\r\xff` + "\t蛇\n" + `warning: \x1b]0;title\a` + "\ntwo lines"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestABarShowsOnlyOnATerminal(t *testing.T) {
	for _, terminal := range []bool{false, true} {
		var stdout, stderr bytes.Buffer
		con := newConsole(nil, &stdout, &stderr)
		con.terminal = terminal
		con.progress("holes", 0)
		con.progress("packing", 0.5)
		if strings.Contains(stderr.String(), "packing       50%") != terminal || stdout.Len() > 0 {
			t.Errorf("terminal %v: stdout %q, stderr %q", terminal, &stdout, &stderr)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAResultThatIsLostIsAFailure(t *testing.T) {
	var stderr bytes.Buffer
	if status := run(t.Context(), []string{"--version"}, newConsole(nil, fullDisk{}, &stderr)); status != 1 || stderr.String() != "no space left\n" {
		t.Errorf("status %d, stderr %q", status, &stderr)
	}
}
