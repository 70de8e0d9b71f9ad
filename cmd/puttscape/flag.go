package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/base/spelling"
)

// outputFlag returns -o. usage names the value in backquotes, as in "write the picture to `FILE`".
func outputFlag(usage, fallback string) cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: usage, Value: fallback}
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func takesValue(f cli.Flag) bool {
	described, ok := f.(cli.DocGenerationFlag)
	return ok && described.TakesValue()
}

func longName(f cli.Flag) string {
	return slices.MaxFunc(f.Names(), func(a, b string) int { return len(a) - len(b) })
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// flagValue checks a flag's value and normalises it for the library, which would read 010 as eight and
// let NaN through.
func flagValue(f cli.Flag, value string) (string, error) {
	switch f.(type) {
	case *cli.IntFlag, *cli.Int64Flag:
		n, err := parseWhole(value)
		return strconv.FormatInt(n, 10), err
	case *cli.IntSliceFlag:
		var list []string
		for item := range strings.SplitSeq(value, ",") {
			n, err := parseWhole(item)
			if err != nil {
				return "", err
			}
			list = append(list, strconv.FormatInt(n, 10))
		}
		return strings.Join(list, ","), nil
	case *cli.Float64Flag:
		x, err := parseNumber(value)
		return strconv.FormatFloat(x, 'g', -1, 64), err
	case *cli.BoolFlag:
		if _, err := strconv.ParseBool(value); err != nil {
			return "", errors.New("it takes no value")
		}
	case *cli.StringFlag:
		if value == "" {
			return "", errors.New("its value is empty")
		}
	}
	return value, nil
}

func parseWhole(text string) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is too large", text)
	} else if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return n, nil
}

func parseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number such as 2.5", text)
	}
	return x, nil
}

// sides reads a flag such as 30x22.5 as two numbers above zero.
func (c *call) sides(name string) (a, b float64, err error) {
	text := c.String(name)
	first, second, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	a, errA := parseNumber(first)
	b, errB := parseNumber(second)
	if errA != nil || errB != nil || a <= 0 || b <= 0 {
		return 0, 0, usagef("%s: %q is not two numbers above zero with an x between them", dashed(name), text)
	}
	return a, b, nil
}

// wholeSides reads a flag such as 1280x720 as two whole numbers from 1 to most.
func (c *call) wholeSides(name string, most int) (w, h int, err error) {
	a, b, err := c.sides(name)
	switch {
	case err != nil:
		return 0, 0, err
	case a != math.Trunc(a) || b != math.Trunc(b):
		return 0, 0, usagef("%s: the sides of %q must be whole numbers", dashed(name), c.String(name))
	case max(a, b) > float64(most):
		// Exceeding a limit is bad input, not bad usage.
		return 0, 0, fmt.Errorf("%s: %s is past the limit of %d a side", dashed(name), c.String(name), most)
	}
	return int(a), int(b), nil
}

// choice reads a flag that takes one of a few words, in any case.
func (c *call) choice(name string, words ...string) (string, error) {
	return oneOf(dashed(name), c.String(name), words)
}

func oneOf(what, given string, words []string) (string, error) {
	if word := strings.ToLower(given); slices.Contains(words, word) {
		return word, nil
	}
	if nearest, likely := spelling.Nearest(given, words); likely {
		return "", usagef("%s: there is no %q; did you mean %s?", what, given, nearest)
	}
	return "", usagef("%s: %q is not one of %s", what, given, strings.Join(words, ", "))
}
