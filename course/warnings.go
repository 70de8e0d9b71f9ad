package course

import "strings"

// A warningLog holds a job's warnings. A stage may run several times, and so may repeat one.
type warningLog struct {
	told map[string]bool // the messages that Options.Warn has had
	kept []string        // for the audit: nothing in them depends on where the inputs were
}

// warn gives a warning that names no file.
func (j *job) warn(message string) { j.logWarning(message, message) }

// warnOfKey gives a warning about a value of the recipe. The audit keeps the key without its place.
func (j *job) warnOfKey(key, format string, args ...any) {
	var unplaced Recipe
	j.logWarning(j.recipe.fault(key, format, args...).Error(), unplaced.fault(key, format, args...).Error())
}

// warnOfFile gives a warning that may start with an input's path. The audit keeps only the file's name.
func (j *job) warnOfFile(path, message string) {
	kept := message
	if rest, ok := strings.CutPrefix(message, path+":"); ok {
		kept = portableName(path) + ":" + rest
	}
	j.logWarning(message, kept)
}

func (j *job) logWarning(message, kept string) {
	log := &j.warnings
	log.kept = append(log.kept, kept)
	if log.told == nil {
		log.told = map[string]bool{}
	}
	if !log.told[message] && j.options.Warn != nil {
		j.options.Warn(message)
	}
	log.told[message] = true
}

// distinct returns each kept warning once, in the order in which they came.
func (log *warningLog) distinct() (warnings []string) {
	seen := map[string]bool{}
	for _, warning := range log.kept {
		if !seen[warning] {
			seen[warning], warnings = true, append(warnings, warning)
		}
	}
	return warnings
}
