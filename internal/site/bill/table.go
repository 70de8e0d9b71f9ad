package bill

import (
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/spreadsheet"
)

// Rows returns the bill as a table with its heading. If it is priced, the last row is the total.
func (b Bill) Rows(priced bool) [][]string {
	fixed := func(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }
	rows := [][]string{{"section", "item", "description", "quantity", "unit", "rate", "cost"}}
	for _, item := range b {
		quantity, rate, cost := fixed(item.Quantity, 2), "", ""
		if item.Measure == Count {
			quantity = fixed(item.Quantity, 0)
		}
		if item.Priced {
			rate, cost = fixed(item.Rate, -1), fixed(item.Cost, 2)
		}
		rows = append(rows, []string{item.Section, spreadsheet.Text(item.Name), spreadsheet.Text(item.Description), quantity, item.Unit, rate, cost})
	}
	if !priced {
		return rows
	}
	description := "Every item is priced"
	if names := b.Unpriced(); names != nil {
		description = "Leaves out what has no rate: " + strings.Join(names, ", ")
	}
	return append(rows, []string{"total", "total", spreadsheet.Text(description), "", "", "", fixed(b.Cost(), 2)})
}
