package main

import (
	"errors"
	"regexp"
)

// unplacedKey matches the key that starts a line about a recipe's value, if that is not from a file.
var unplacedKey = regexp.MustCompile(`(?m)^([a-z_.]+)(?:, entry \d+)?: `)

// blameFlags rewords a recipe's faults, so that a value which a flag gave goes by that flag's name.
func (c *call) blameFlags(err error) error {
	if err == nil {
		return nil
	}
	flags := map[string]string{
		"holes.count": "holes", "site.size": "size", "site.spacing": "spacing", "terrain.relief": "relief",
		"step_free": "step-free", "name": "name", "revise.move": "move",
	}
	return errors.New(unplacedKey.ReplaceAllStringFunc(err.Error(), func(start string) string {
		if flag := flags[unplacedKey.FindStringSubmatch(start)[1]]; c.IsSet(flag) {
			return dashed(flag) + ": "
		}
		return start
	}))
}
