// Package batch makes the courses of many seeds into one folder. It can be stopped at any moment and
// resumed, and several processes may share the folder.
package batch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
)

// The outputs of a seed. It always has a preview, and any other output brings the saved course.
const (
	OutputPreview   = "preview"
	OutputCourse    = "course"
	OutputGLB       = "glb"
	OutputPlan      = "plan"
	OutputScorecard = "scorecard"
)

// An Order is all that decides what a seed's files hold. It names no file outside itself.
type Order struct {
	Settings
	// Recipe is recipe.toml and its inputs, as course.Recipe.Files gives them.
	Recipe map[string][]byte `json:"files"`
}

// Settings are the part of an order that is not in its recipe.
type Settings struct {
	Build   string   `json:"build"`
	Outputs []string `json:"outputs"`          // sorted
	Growth  string   `json:"growth,omitempty"` // the name of a GIF of the planting
	Reroll  []string `json:"reroll,omitempty"` // as typed; each job brings the seeds that it leads to
	Picture Preview  `json:"picture"`
}

// A Description tells one order from another, and is small whatever the inputs. The recipe's lines
// stand for the inputs too, since it names them by their checksums.
type Description struct {
	Settings
	Lines []string `json:"recipe"`
}

// describe returns the order's description.
func (o *Order) describe() Description {
	return Description{o.Settings, strings.Split(strings.TrimSpace(string(o.Recipe[folder.Recipe])), "\n")}
}

// Tag returns a short checksum of the description. Records name their order by it, so a new field
// must be left out of the JSON while it is unset, or earlier batches would disown their seeds.
func (d Description) Tag() string { return folder.Tag(jsonOf(d)) }

// Priced reports whether the recipe has rates, so that each course has a cost.
func (d Description) Priced() bool { return slices.Contains(d.Lines, "[rates]") }

// jsonOf encodes a value of this package, all of whose numbers are finite.
func jsonOf(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

// changesSince says how an order differs from an earlier one, in a phrase for each difference.
func (d Description) changesSince(was Description) (changes []string) {
	note := func(what string, before, now any) {
		if !bytes.Equal(jsonOf(before), jsonOf(now)) {
			changes = append(changes, fmt.Sprintf("%s: was %q, is %q", what, before, now))
		}
	}
	note("the version of puttscape", was.Build, d.Build)
	note("--outputs", strings.Join(was.Outputs, ","), strings.Join(d.Outputs, ","))
	note("--growth", was.Growth, d.Growth)
	note("--reroll", strings.Join(was.Reroll, ","), strings.Join(d.Reroll, ","))
	if was.Picture != d.Picture {
		changes = append(changes, "the preview: its quality, view, size or light")
	}
	before, now := settingsOf(was.Lines), settingsOf(d.Lines)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(now))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		switch {
		case before[key] == now[key]:
		case strings.Contains(before[key], folder.Inputs+"/") && strings.Contains(now[key], folder.Inputs+"/"):
			changes = append(changes, "the recipe's "+key+": an input file has changed")
		default:
			changes = append(changes, fmt.Sprintf("the recipe's %s: was %s, is %s", key, shown(before[key]), shown(now[key])))
		}
	}
	return changes
}

func shown(value string) string {
	if value == "" {
		return "unset"
	}
	return fmt.Sprintf("%.80s", strings.TrimSpace(value))
}

// settingsOf reads the lines of a recipe that the program wrote, which has one key to a line.
func settingsOf(lines []string) map[string]string {
	values, table := map[string]string{}, ""
	for _, line := range lines {
		if key, value, ok := strings.Cut(line, " = "); ok {
			values[table+key] += " " + value
		} else if line != "" {
			table = strings.Trim(line, "[]") + "."
		}
	}
	return values
}
