package hole

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/spelling"
)

// A parser cuts a text into records.
type parser struct {
	scanner
	*report
	usesCommas func() bool // whether the file has a comma that can only be a decimal one
	started    bool        // a record has been read
	inObject   bool
	toldCommas bool
}

// record returns the next record, passing over what is none, and false at the end of the file.
func (p *parser) record() (record, bool) {
	for {
		title := !p.started && !p.atRecord() && p.atProse()
		t := p.next()
		r := record{keyword: t.word(), at: t.at, spaced: t.breaks > 1}
		switch {
		case t.text == "":
			return r, false
		case title || !p.starts(r.keyword):
			p.passOver(t)
		case p.values(&r):
			p.started, r.end = true, p.at
			p.inObject = r.keyword == "begin_object" || p.inObject && r.keyword != "end_object"
			return r, true
		}
	}
}

// starts reports whether the word that has just been read starts a record.
func (p *parser) starts(word string) bool {
	switch {
	case word == "kind":
		return p.inObject
	case isSoftKeyword(word):
		// One number may be part of a heading, as in "Pipe 2". A list with commas is a single token.
		return p.atNumbers(2) || p.atNumbers(1) && strings.Count(p.peek().text, ",") > 1
	}
	return isKeyword(word)
}

// atProse reports whether words follow a keyword that takes numbers, as in "Tee time at the beach".
func (p *parser) atProse() bool {
	ahead := p.scanner
	numbers, _ := leastNumbers(ahead.next().word())
	for i := range numbers {
		if t := ahead.next(); !looksNumeric(t.text) {
			return i < 2 && t.text != "" && t.breaks == 0
		}
	}
	return false
}

// passOver skips a title or an unknown record, which starts with t.
func (p *parser) passOver(t token) {
	switch meant := meantKeyword(t.word()); {
	case p.started && t.word() == "kind":
		p.warn(t.at, 0, "this kind is in no object, and is ignored; put begin_object before it")
	case p.started && isSoftKeyword(t.word()):
		p.warn(t.at, 0, "this %s has no points, and is ignored; start a comment with #", t.word())
	case p.started && meant != "" && strings.HasPrefix(t.word(), meant) && !unicode.IsLetter(firstRune(t.word()[len(meant):])):
		p.warn(t.at, 0, "%.40q is not a known record, and is ignored; put spaces after %s and between its values", t.text, meant)
	case p.started && meant != "":
		p.warn(t.at, 0, "%.40q is not a known record, and is ignored; did you mean %s?", t.text, meant)
	case p.started:
		p.warn(t.at, 0, "%.40q is not a known record, and is ignored; start a comment with #", t.text)
	default:
		p.warn(t.at, 0, "the line that starts with %.40q is not a record, and is ignored; start a title with #", t.text)
	}
	p.skipRecord(t)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// skipRecord moves on to the next line that starts with a word, or to a record in the same line.
func (p *parser) skipRecord(first token) {
	if (first.breaks > 0 || first.at.column == 1) && !unicode.IsLetter(firstRune(first.text)) {
		p.skipLine() // another language's comment, perhaps round a record
	}
	for {
		t := p.peek()
		if t.text == "" || t.breaks > 0 && !looksNumeric(t.text) || p.atRecord() && (p.started || t.word() != "par") {
			return
		}
		if _, ok := p.quoted(); !ok {
			p.next()
		}
	}
}

// values reads what follows a keyword, and reports whether the record is of use.
func (p *parser) values(r *record) bool {
	switch r.keyword {
	case "name", "course":
		p.name(r)
	case "tile", "portal":
		p.corners(r, 1, 4, 0, "an id, a count, x y z for each corner and a neighbour for each edge")
	case "poly":
		p.corners(r, 0, 3, 3, "a count, x y z for each corner, and r g b")
	case "bbox":
		p.corners(r, 0, 3, 0, "a count, and x y z for each corner")
	case "tee", "cup":
		p.fixed(r, 4, "a tile, and x y z")
		p.wholes(r, 0, 1)
	case "par":
		p.fixed(r, 1, "the strokes")
		p.wholes(r, 0, 1)
	case "intersect":
		list := p.list(func([]number) int { return 1 })
		p.count(r, list, max(1, len(list.numbers)), "a tile")
		p.wholes(r, 0, len(r.numbers))
	case "surface":
		p.surface(r)
	case "ledge":
		p.fixed(r, 6, "x y z for each end")
	case "pipe":
		p.corners(r, 1, 3, 0, "a tile, a count, and x y z for each point")
		p.wholes(r, 0, 1)
	case "kind":
		p.kind(r)
	case "transformation":
		return p.transformation(r)
	}
	return true
}

// list reads numbers up to the next word. A word amid a record that is still short is a bad number.
func (p *parser) list(want func([]number) int) (list numberList) {
	for {
		ahead := p.scanner
		t := ahead.next()
		numeric := looksNumeric(t.text)
		switch {
		case t.breaks == 0 && (t.text == "," || t.text == ";"):
		case numeric, t.text != "" && t.breaks == 0 && !isKeyword(t.word()) && len(list.numbers) < want(list.numbers):
			p.add(&list, t)
		default:
			return list
		}
		p.scanner = ahead
	}
}

func (p *parser) fixed(r *record, want int, layout string) {
	p.count(r, p.list(func([]number) int { return want }), want, layout)
}

// corners reads a record in which number countAt says how many corners follow.
func (p *parser) corners(r *record, countAt, each, extra int, layout string) {
	least, noun := 3, "corners"
	if r.keyword == "pipe" {
		least, noun = 2, "points"
	}
	want := func(numbers []number) int {
		if len(numbers) <= countAt {
			return countAt + 1 + least*each + extra
		}
		return countAt + 1 + int(min(max(numbers[countAt].value, 0), maxCorners))*each + extra
	}
	list := p.list(want)
	if len(list.numbers) > countAt && !list.bad {
		count := list.numbers[countAt]
		if n, ok := count.whole(); !ok || n < least || n > maxCorners {
			p.fail(count.at, 0, "a %s has from %d %s up to the limit of %d, not %v; it takes %s", r.keyword, least, noun, maxCorners, count.value, layout)
			list.bad = true
		}
	}
	p.count(r, list, want(list.numbers), layout)
	if r.isTile() && !r.broken {
		p.wholes(r, 0, 1)
		p.wholes(r, len(r.numbers)-int(r.numbers[1].value), len(r.numbers))
	}
}

// count gives a record its numbers, and reports it unless there are as many as it wants.
func (p *parser) count(r *record, list numberList, want int, layout string) {
	r.numbers, r.broken = list.numbers, list.bad || len(list.numbers) != want
	subject, tile := r.keyword, 0
	if r.isTile() && len(r.numbers) > 0 {
		subject, tile = fmt.Sprintf("%s %d", r.keyword, r.id()), r.id()
	}
	switch have := len(r.numbers); {
	case list.bad:
	case have != want && list.comma.text != "":
		p.fail(list.comma.at, tile, "the comma in %.40q is ambiguous: as a decimal comma it leaves %s with %d numbers, not %d; write decimal points, and spaces between numbers",
			list.comma.text, subject, have, want)
	case have < want:
		p.fail(r.at, tile, "%s is missing %s: it has %d and needs %d (%s)", subject, spelling.Counted(want-have, "number"), have, want, layout)
	case have > want:
		p.fail(r.numbers[want].at, tile, "%s has too many numbers: it needs %d (%s)", subject, want, layout)
	case list.comma.text != "" && !p.toldCommas:
		p.toldCommas = true
		p.warn(list.comma.at, 0, "commas such as that in %.40q are read as decimal points", list.comma.text)
	}
}

// wholes reports the first of a range of a record's numbers that is not a whole one.
func (p *parser) wholes(r *record, from, to int) {
	for i := from; i < to && !r.broken; i++ {
		if _, ok := r.numbers[i].whole(); !ok {
			p.fail(r.numbers[i].at, 0, "this %s needs a whole number here, not %v", r.keyword, r.numbers[i].value)
			r.broken = true
		}
	}
}

// name reads the name of a hole, or the name and the count of a course.
func (p *parser) name(r *record) {
	text, quoted := p.quoted()
	var count token
	if !quoted {
		words := p.bare()
		if last := len(words) - 1; r.keyword == "course" && last >= 0 && !looksNumeric(p.peek().text) {
			if _, ok := parseNumber(words[last]); ok {
				count, words = token{text: words[last], at: r.at}, words[:last]
			}
		}
		if text = strings.Join(words, " "); strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "“") {
			p.warn(r.at, 0, "the name has no closing quotation mark, so it runs to the end of the line")
			text = strings.TrimLeft(text, `"“`)
		}
	}
	if r.keyword == "course" && looksNumeric(p.peek().text) {
		count = p.next()
	}
	if value, ok := parseNumber(count.text); ok && value >= 0 && value <= maxNumber {
		r.numbers = []number{{value, count.at}}
	}
	r.text = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
	if utf8.RuneCountInString(r.text) > maxNameLength {
		p.fail(r.at, 0, "the name is longer than the limit of %d characters", maxNameLength)
		r.broken = true
	}
}

// surface reads a tile, a kind and, for a transporter, its target.
func (p *parser) surface(r *record) {
	const layout = "a tile, a kind, and for a transporter the tile that it leads to"
	list := p.list(func([]number) int { return 0 })
	if t := p.peek(); t.text == "" || isKeyword(t.word()) || len(list.numbers) != 1 {
		p.fail(r.at, 0, "a surface takes %s", layout)
		p.skipRecord(token{})
		r.broken = true
		return
	}
	kind := p.next()
	r.text = strings.Trim(kind.word(), `"“”`)
	want := 1
	if Surface(r.text) == Transporter {
		want = 2
	} else if !slices.Contains(surfaces(), Surface(r.text)) {
		p.fail(kind.at, 0, "%.40q is not a surface; use grass, rough, sand, ice, gravel, water, pit or transporter", kind.text)
		list.bad = true
	}
	more := p.list(func([]number) int { return want - 1 })
	list.numbers, list.bad = append(list.numbers, more.numbers...), list.bad || more.bad
	p.count(r, list, want, layout)
	p.wholes(r, 0, want)
}

// kind reads the word that says what an object is.
func (p *parser) kind(r *record) {
	text, quoted := p.quoted()
	if t := p.peek(); !quoted && !isKeyword(t.word()) {
		text = p.next().word()
	}
	r.text = strings.ToLower(text)
	if err := checkKind(r.text); err != nil {
		p.fail(r.at, 0, "%v", err)
		r.broken = true
	}
}

// movement reads a turn, a slide or a swing.
func (p *parser) movement(r *record) {
	const axis = "a pivot x y z, and an axis x y z"
	switch r.keyword = p.next().word(); MovementKind(r.keyword) {
	case Turn:
		p.fixed(r, 8, "a period in seconds, a phase, "+axis)
	case Slide:
		p.fixed(r, 9, "a period in seconds, a phase, metres each way, "+axis)
	case Swing:
		p.fixed(r, 9, "a period in seconds, a phase, degrees each way, "+axis)
	}
}

// transformation reads a static translation or rotation, or a movement, and passes over any other.
func (p *parser) transformation(r *record) bool {
	ahead := p.scanner
	mode, kind := ahead.next().word(), ahead.next().word()
	if MovementKind(mode).known() {
		p.movement(r)
		return true
	}
	if mode != "static" || kind != "translate" && kind != "rotate" {
		p.warn(r.at, 0, "this transformation is ignored: only \"static translate\", \"static rotate\", \"turn\", \"slide\" and \"swing\" are known%s", meant(mode, kind))
		p.skipRecord(token{})
		return false
	}
	p.scanner, r.keyword = ahead, kind
	if kind == "translate" {
		p.fixed(r, 3, "x y z")
	} else {
		p.fixed(r, 4, "degrees, and an axis x y z")
	}
	return true
}

// meant guesses at the transformation that two unknown words stand for, as the end of a sentence.
func meant(mode, kind string) string {
	for _, word := range [...]string{mode, kind} {
		switch word {
		case "rotate":
			return `; did you mean "turn", or "static rotate"?`
		case "translate":
			return `; did you mean "slide", or "static translate"?`
		case "turn", "spin", "revolve", "rotation":
			return `; did you mean "turn"?`
		case "slide", "move", "shift":
			return `; did you mean "slide"?`
		case "swing", "sway", "rock", "oscillate":
			return `; did you mean "swing"?`
		}
	}
	return ""
}
