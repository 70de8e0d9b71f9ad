package main

import "github.com/puttscape/puttscape/internal/base/inputerr"

// flagOfKey names the flag that overrides each recipe key whose value the library checks.
var flagOfKey = map[string]string{
	"holes.count": "holes", "holes.size": "hole-size", "site.size": "size", "site.spacing": "spacing",
	"holes.moving": "moving", "holes.unbuildable": "unbuildable", "landmarks.count": "landmarks",
	"terrain.relief": "relief", "terrain.landform": "landform",
	"step_free": "step-free", "accessible": "accessible", "name": "name", "theme": "theme", "revise.move": "move",
	"revise.swap": "swap", "revise.easier": "easier", "revise.harder": "harder", "revise.drop": "drop", "revise.add": "add",
	"revise.remove": "remove", "revise.letter": "letter",
}

// blameFlags rewords a recipe's faults, so that a value which a flag gave goes by that flag's name.
func (c *call) blameFlags(err error) error {
	return inputerr.Reword(err, func(e *inputerr.KeyError) {
		if flag, ok := flagOfKey[e.Key]; ok && e.File == "" && c.IsSet(flag) {
			e.Key, e.Entries = dashed(flag), nil
		}
	})
}
