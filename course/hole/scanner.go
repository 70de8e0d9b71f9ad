package hole

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a run of characters between spaces.
type token struct {
	text string // empty at the end of the file
	at   place
	// breaks counts the line ends since the token before: 1 starts a line, and 2 follows a blank line
	// or a comment.
	breaks int
}

// word returns the token as a keyword is spelled.
func (t token) word() string { return strings.ToLower(strings.TrimRight(t.text, ":,;")) }

// A scanner is a position in a text. To look ahead, copy it.
type scanner struct {
	rest string
	at   place
}

// take moves past the next n bytes and returns them.
func (s *scanner) take(n int) string {
	taken := s.rest[:n]
	for _, r := range taken {
		if s.at.column++; r == '\n' {
			s.at = place{s.at.line + 1, 1}
		}
	}
	s.rest = s.rest[n:]
	return taken
}

// skipLine moves to the end of the line.
func (s *scanner) skipLine() {
	line, _, _ := strings.Cut(s.rest, "\n")
	s.take(len(line))
}

// skip moves past spaces and comments, and returns how many lines ended among them.
func (s *scanner) skip() int {
	line := s.at.line
	for {
		s.take(len(s.rest) - len(strings.TrimLeftFunc(s.rest, isBlank)))
		if !strings.HasPrefix(s.rest, "#") && !strings.HasPrefix(s.rest, "//") {
			return s.at.line - line
		}
		s.skipLine()
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' }

// next returns the next token and moves past it.
func (s *scanner) next() token {
	breaks := s.skip()
	at := s.at
	for i, r := range s.rest {
		if isBlank(r) || r == '#' || i > 0 && (r == '"' || r == '“') && takesName(token{text: s.rest[:min(i, 8)]}.word()) {
			return token{s.take(i), at, breaks}
		}
	}
	return token{s.take(len(s.rest)), at, breaks}
}

// peek returns the next token.
func (s *scanner) peek() token {
	ahead := *s
	return ahead.next()
}

func takesName(word string) bool { return word == "name" || word == "course" }

// atRecord reports whether a record comes next, as opposed to prose that happens to use a keyword.
func (s *scanner) atRecord() bool {
	ahead := *s
	word := ahead.next().word()
	numbers, known := leastNumbers(word)
	switch {
	case isSoftKeyword(word):
		numbers = 6 // two points
	case !known:
		return false
	case takesName(word):
		return closers(firstRune(ahead.next().text)) != ""
	case word == "transformation":
		mode := ahead.next().word()
		return mode == "static" || MovementKind(mode).known() && ahead.atNumbers(1)
	}
	return ahead.atNumbers(numbers)
}

// atNumbers reports whether n numbers come next.
func (s *scanner) atNumbers(n int) bool {
	ahead := *s
	for range n {
		if !looksNumeric(ahead.next().text) {
			return false
		}
	}
	return true
}

// atKeywordLine reports whether the next token is a keyword at the start of a line.
func (s *scanner) atKeywordLine() bool {
	t := s.peek()
	return t.breaks > 0 && isKeyword(t.word())
}

// closers returns the quotation marks that may close an opening one, or "" if it is none.
func closers(opening rune) string {
	switch opening {
	case '"', '“', '”', '„', '«', '»':
		return "\"“”«»"
	case '\'', '‘', '’':
		return "'‘’"
	}
	return ""
}

// quoted reads a name in quotation marks, if one comes next. Two straight marks stand for one.
func (s *scanner) quoted() (name string, ok bool) {
	ahead := *s
	ahead.skip()
	opening, size := utf8.DecodeRuneInString(ahead.rest)
	marks := closers(opening)
	if marks == "" {
		return "", false
	}
	ahead.take(size)
	if opening == '"' {
		// Between straight marks, curly ones are part of the name.
		if name, ok = ahead.upTo(`"`); ok {
			*s = ahead
			return name, true
		}
	}
	if name, ok = ahead.upTo(marks); ok {
		*s = ahead
	}
	return name, ok
}

// upTo reads up to the mark that closes a name, and stays where it is if there is none. People leave
// marks inside a name, so the closing one is the first that the rest of the line makes sense after.
func (s *scanner) upTo(marks string) (string, bool) {
	var name []rune
	var last scanner // after the last mark that might close the name
	length := -1     // of the name before that mark
	for ahead := *s; ahead.rest != "" && len(name) <= 4*maxNameLength; {
		if ahead.rest[0] == '\n' && (length >= 0 || ahead.atKeywordLine()) {
			break
		}
		r, size := utf8.DecodeRuneInString(ahead.rest)
		ahead.take(size)
		switch {
		case r == '"' && strings.HasPrefix(ahead.rest, `"`):
			ahead.take(1)
		case strings.ContainsRune(marks, r):
			last, length = ahead, len(name)
			if t := ahead.peek(); t.text == "" || t.breaks > 0 || looksNumeric(t.text) || isKeyword(t.word()) || ahead.atRecord() {
				ahead.rest = ""
			}
		}
		name = append(name, r)
	}
	if length < 0 {
		return "", false
	}
	*s = last
	return string(name[:length]), true
}

// bare reads the words of a name that has no quotation marks: up to the end of its line, or a record.
func (s *scanner) bare() (words []string) {
	for {
		if s.atOrdinal() {
			s.take(strings.IndexByte(s.rest, '#') + 1)
			words = append(words, "#"+s.next().text)
			continue
		}
		t := s.peek()
		if t.text == "" || len(words) == 0 && s.atKeywordLine() || len(words) > 0 && (t.breaks > 0 || s.atRecord()) {
			return words
		}
		words = append(words, s.next().text)
	}
}

// atOrdinal reports whether the line goes on with a # that means "number", as in Hole #3.
func (s *scanner) atOrdinal() bool {
	rest, marked := strings.CutPrefix(strings.TrimLeft(s.rest, " \t"), "#")
	return marked && rest != "" && '0' <= rest[0] && rest[0] <= '9'
}
