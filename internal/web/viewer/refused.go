package viewer

import (
	"maps"
	"reflect"

	"github.com/puttscape/puttscape/internal/base/inputerr"
)

// settingOfKey names the page's setting for each recipe key that has one.
var settingOfKey = map[string]string{"seed": "seed", "theme": "theme", "holes.count": "holes", "terrain.relief": "relief"}

// refusals says which settings a build failed on, and why. A reroll is named as in "stages.layout".
//
// Only a setting that differs from the last good course's can be at fault. If the error names none of
// those, as when more holes don't fit the recipe's site.size, they share the blame.
func refusals(err error, asked, good tweaks) map[string]string {
	changed := changedSettings(good, asked)
	refused := map[string]string{}
	_ = inputerr.Reword(err, func(e *inputerr.KeyError) { // this visits each error about a key
		if name := settingOfKey[e.Key]; changed[name] {
			refused[name] = e.Err.Error()
		}
	})
	if len(refused) == 0 {
		for name := range changed {
			refused[name] = "no course could be made with this"
		}
	}
	return refused
}

// changedSettings returns the names of the settings that are given in now, and were different before.
func changedSettings(was, now tweaks) map[string]bool {
	changed := map[string]bool{
		"seed": differs(was.Seed, now.Seed), "theme": differs(was.Theme, now.Theme),
		"holes": differs(was.Holes, now.Holes), "relief": differs(was.Relief, now.Relief),
	}
	for stage, s := range now.Stages {
		before, rerolled := was.Stages[stage]
		changed["stages."+stage] = !rerolled || before != s
	}
	maps.DeleteFunc(changed, func(_ string, isChanged bool) bool { return !isChanged })
	return changed
}

func differs[T any](was, now *T) bool { return now != nil && !reflect.DeepEqual(was, now) }
