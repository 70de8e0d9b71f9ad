// Package bill takes off a course's quantities, and prices them at the designer's rates. It has no prices of its own.
package bill

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// A Measure is what an item is measured by.
type Measure int

// The measures.
const (
	Count Measure = iota
	Length
	Area
	Volume
)

// cubicFeetInYard converts earth to cubic yards, in which it is sold where lengths are in feet.
const cubicFeetInYard = 27

// in converts an amount from metres to the unit that estimators use, and names that.
func (m Measure) in(u frame.Unit, amount float64) (float64, string) {
	for range int(m) {
		amount = u.FromMetres(amount)
	}
	switch {
	case m == Count:
		return amount, "each"
	case m == Volume && u != frame.Metre:
		return amount / cubicFeetInYard, "yd3"
	}
	return amount, u.Symbol() + [...]string{Area: "2", Volume: "3"}[m]
}

// An Item is one line of a bill.
type Item struct {
	Section     string
	Name        string // by which a recipe gives its rate
	Description string
	Measure     Measure
	Quantity    float64 // to the hundredth
	Unit        string  // "each", "m", "m2", "m3", "ft", "ft2" or "yd3"

	Priced     bool
	Rate, Cost float64
}

// A Bill is a course's items, section by section.
type Bill []Item

// Of returns the bill of a valid course, in the designer's unit.
func Of(c *site.Course) Bill {
	t := &takeoff{Course: c, unit: c.Site.Frame().Unit, amounts: map[string]float64{}, details: map[string]string{}}
	t.measure()
	var b Bill
	for _, e := range catalogue {
		item := t.item(e.section, e.name, e.description+t.details[e.name], e.measure, t.amounts[e.name])
		if e.usual || item.Quantity > 0 {
			b = append(b, item)
		}
	}
	return slices.Concat(b, t.counted())
}

// item returns a line at its own rate, or else at that of the first of some groups that has one.
func (t *takeoff) item(section, name, description string, m Measure, amount float64, groups ...string) Item {
	item := Item{Section: section, Name: name, Description: description, Measure: m}
	amount, item.Unit = m.in(t.unit, amount)
	item.Quantity = hundredths(amount) // first, so that a line's figures multiply out as they are printed
	for _, key := range append([]string{name}, groups...) {
		if item.Rate, item.Priced = t.Rates[key]; item.Priced {
			break
		}
	}
	item.Cost = hundredths(item.Quantity * item.Rate)
	return item
}

// Cost returns the sum of the items that have a rate.
func (b Bill) Cost() (sum float64) {
	for _, item := range b {
		sum += item.Cost
	}
	return hundredths(sum)
}

// Unpriced names the items that the cost leaves out for want of a rate.
func (b Bill) Unpriced() (names []string) {
	for _, item := range b {
		if !item.Priced && item.Quantity > 0 {
			names = append(names, item.Name)
		}
	}
	return names
}

// An Estimate is the gist of a priced bill.
type Estimate struct {
	Cost     float64  `json:"cost"`
	Unpriced []string `json:"unpriced"`
}

// EstimateOf returns a course's estimate, or nil if it has no rates.
func EstimateOf(c *site.Course) *Estimate {
	if len(c.Rates) == 0 {
		return nil
	}
	b := Of(c)
	return &Estimate{b.Cost(), append([]string{}, b.Unpriced()...)}
}

// Money writes a cost for people to read, as 12,345.60. Its currency is that of the rates, which is not known.
func Money(cost float64) string { return message.NewPrinter(language.English).Sprintf("%.2f", cost) }

// Summary gives the cost, and the first few of the items that it leaves out.
func (e *Estimate) Summary() string {
	const mostNamed = 12
	if len(e.Unpriced) == 0 {
		return Money(e.Cost) + ", with every item priced"
	}
	text := Money(e.Cost) + ", with no rate for " + strings.Join(e.Unpriced[:min(len(e.Unpriced), mostNamed)], ", ")
	if more := len(e.Unpriced) - mostNamed; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }
