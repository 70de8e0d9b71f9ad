package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A figures holds what benchmarks reported.
type figures map[figure]float64

type figure struct{ benchmark, unit string }

// resultLine matches a benchmark's name less its count of cores, then its runs, then its figures.
var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?[ \t]+\d+[ \t]+(.*)$`)

// read adds the figures in the output of go test.
func (f figures) read(output string) {
	for _, line := range resultLine.FindAllStringSubmatch(output, -1) {
		for words := strings.Fields(line[2]); len(words) >= 2; words = words[2:] {
			if value, err := strconv.ParseFloat(words[0], 64); err == nil {
				f[figure{line[1], words[1]}] = value
			}
		}
	}
}

// table sets the figures beside the groups' targets, and reports whether all are met.
func (f figures) table(groups []group) (text string, met bool) {
	const row = "%-54s %8s  %-13s %s\n"
	text, met = fmt.Sprintf(row, "work", "measured", "target", "verdict"), true
	for _, g := range groups {
		for _, t := range g.targets {
			value, measured := f[figure{t.benchmark, t.unit}]
			bound, within := fmt.Sprint("at least ", t.least), value >= t.least
			if t.most != 0 {
				bound, within = fmt.Sprint("at most ", t.most), value <= t.most
			}
			shown, verdict := fmt.Sprintf("%.2f", value), "met"
			if !measured {
				shown, verdict = "-", "not measured"
			} else if !within {
				verdict = "MISSED"
			}
			text, met = text+fmt.Sprintf(row, t.work, shown, bound, verdict), met && measured && within
		}
	}
	return text, met
}
