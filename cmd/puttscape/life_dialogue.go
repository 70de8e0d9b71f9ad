package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/draw/lifeview"
	"github.com/puttscape/puttscape/life"
)

// A dialogue asks the life command's questions, and reads the answers from a terminal or a pipe.
type dialogue struct {
	*call
	out     io.Writer
	answers *bufio.Scanner
}

func newDialogue(c *call) *dialogue {
	d := &dialogue{call: c, out: c.stdout, answers: bufio.NewScanner(c.stdin)}
	if c.json {
		d.out = c.stderr // standard output holds nothing but the result
	}
	return d
}

func (d *dialogue) say(format string, args ...any) {
	fmt.Fprint(d.out, printable(fmt.Sprintf(format, args...)))
}

// ask returns an answer in lower case, or "n" once there are no more.
func (d *dialogue) ask(question string) (string, error) {
	d.say("%s ", question)
	heard := make(chan bool, 1)
	go func() { heard <- d.answers.Scan() }() // reading can't be interrupted, but waiting for it can
	select {
	case <-d.ctx.Done():
		return "", d.ctx.Err()
	case more := <-heard:
		if !more || !isTerminal(d.stdin) {
			d.say("\n") // the newline that a terminal would have echoed
		}
		if !more {
			return "n", d.answers.Err()
		}
	}
	return strings.ToLower(strings.Trim(d.answers.Text(), " \t\r\ufeff")), cmp.Or(d.ctx.Err(), d.stdout.err)
}

// chooseBiosphere offers the built-in patterns. It returns "" if none is wanted.
func (d *dialogue) chooseBiosphere() (string, error) {
	all := lifeview.Biospheres()
	d.say("Biospheres:\n")
	for i, b := range all {
		d.say("  %d  %-8s %s\n", i+1, b.Name, b.About)
	}
	for {
		answer, err := d.ask(fmt.Sprintf("Which one? [1-%d, a name, or n to stop]", len(all)))
		if err != nil {
			return "", err
		}
		for i, b := range all {
			if answer == b.Name || answer == strconv.Itoa(i+1) {
				return b.Name, nil
			}
		}
		if meansStop(answer) {
			if d.IsSet("steps") || d.IsSet("output") || d.json {
				return "", usagef("give a pattern file or the name of a biosphere")
			}
			return "", nil
		}
		d.say("There is no biosphere %.40q.\n", answer)
	}
}

func meansStop(answer string) bool {
	return answer == "n" || answer == "no" || answer == "q" || answer == "quit"
}

// goTurnByTurn shows each turn and asks whether to take another.
func (d *dialogue) goTurnByTurn(world life.World) (life.Fate, error) {
	var history life.History
	for {
		fate := history.Observe(world)
		d.say("%s%s", turnHeading(world, fate), lifeview.Text(world, d.Bool("debug")))
		if more, err := d.wantsAnotherTurn(); !more || err != nil {
			return fate, err
		}
		if err := world.Step(); err != nil {
			return fate, err
		}
	}
}

func (d *dialogue) wantsAnotherTurn() (bool, error) {
	for {
		switch answer, err := d.ask("Next turn? [Y/n]"); {
		case err != nil || meansStop(answer):
			return false, err
		case answer == "" || answer == "y" || answer == "yes":
			return true, nil
		}
		d.say("Answer y or Enter for the next turn, or n to stop.\n")
	}
}
