package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"slices"
)

// CSV returns a table as a file, with the Mark if a cell needs it. Any user's text in it must have been through Text.
func CSV(rows [][]string) []byte {
	var out bytes.Buffer
	if slices.ContainsFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, NeedsMark) }) {
		out.WriteString(Mark)
	}
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes all that it is given
	return out.Bytes()
}
