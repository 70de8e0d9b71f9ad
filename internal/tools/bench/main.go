// Bench runs the benchmarks beside their peers, and prints each ratio with its target. Run it from
// the top of the repository, on a machine that is otherwise idle:
//
//	go run ./internal/tools/bench [GROUP...]
//
// With no group it runs all but "batch". It exits with 1 if a target is missed or not measured.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	measured := figures{}
	for _, g := range chosen {
		// A benchmark that fails has said why, and leaves its rows empty.
		var output bytes.Buffer
		test := exec.CommandContext(ctx, "go", "test", g.pkg, "-v", "-run=^$", "-bench="+g.pattern, "-benchtime="+g.runs, "-timeout=2h")
		test.Stdout, test.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
		if err := test.Run(); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", g.name, err)
		}
		measured.read(output.String())
	}
	table, met := measured.table(chosen)
	fmt.Print("\n", table)
	if !met {
		return errors.New("a target was missed or not measured")
	}
	return nil
}

// choose returns the groups with the given names, or with none, the usual ones.
func choose(names []string) (chosen []group, err error) {
	var known []string
	for _, g := range groups {
		known = append(known, g.name)
		if slices.Contains(names, g.name) || len(names) == 0 && !g.long {
			chosen = append(chosen, g)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no group %q; the groups are %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}
