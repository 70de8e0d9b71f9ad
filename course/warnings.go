package course

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/gen/brief"
)

// A warningLog passes on each warning once, though an input may be read several times.
type warningLog struct {
	recipe *Recipe
	tell   func(message string) // may be nil
	told   []string
	kept   []string // for the audit: nothing in them depends on where the inputs were
}

// add tells a warning with its whole place. What is kept has a key without its line, and a file without its folder.
func (log *warningLog) add(w brief.Warning) {
	told, kept := w.Message, w.Message
	if w.Key != "" {
		told, kept = log.recipe.fault(w.Key, "%s", w.Message).Error(), new(Recipe).fault(w.Key, "%s", w.Message).Error()
	} else if rest, ok := strings.CutPrefix(w.Message, w.File+":"); ok && w.File != "" {
		kept = folder.PortableName(w.File) + ":" + rest
	}
	if !slices.Contains(log.kept, kept) {
		log.kept = append(log.kept, kept)
	}
	if log.tell != nil && !slices.Contains(log.told, told) {
		log.told = append(log.told, told)
		log.tell(told)
	}
}
