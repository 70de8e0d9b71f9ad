// Package spreadsheet keeps users' text from being run or garbled by a spreadsheet that opens a CSV.
package spreadsheet

import (
	"regexp"
	"strings"
	"unicode"
)

// formulaStart finds where a spreadsheet could take a text for a formula: at its start, or after a
// semicolon, at which some split the line.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[-=+@＝＋－＠])`)

// Text returns a text with an apostrophe before whatever could start a formula.
func Text(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }

// Mark is the byte-order mark. Excel needs one to read accents, and simple scripts trip on it, so a
// file starts with it only if some text NeedsMark.
const Mark = "\uFEFF"

// NeedsMark reports whether a text goes beyond ASCII.
func NeedsMark(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
