// Package spreadsheet keeps users' text from being run by a spreadsheet that opens a CSV.
package spreadsheet

import "regexp"

// formulaStart finds where a spreadsheet could take a text for a formula: at its start, or after a
// semicolon, at which some split the line.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[-=+@＝＋－＠])`)

// Text returns a text with an apostrophe before whatever could start a formula.
func Text(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }
