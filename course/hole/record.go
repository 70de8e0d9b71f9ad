package hole

import (
	"github.com/puttscape/puttscape/internal/base/spelling"
)

// A record is a keyword and its values.
type record struct {
	keyword string // for a transformation, "translate", "rotate" or a MovementKind
	at, end place
	spaced  bool // a blank line or a comment comes before it
	text    string
	numbers []number
	broken  bool // it has been reported, and its numbers can't be trusted
}

// id returns the record's first number, which for most is a tile's ID, or 0 if it has none.
func (r record) id() int {
	if len(r.numbers) == 0 {
		return 0
	}
	return int(r.numbers[0].value)
}

func (r record) isTile() bool { return r.keyword == "tile" || r.keyword == "portal" }

// leastNumbers reports whether a word is a keyword, and how many numbers are sure to follow it.
func leastNumbers(word string) (int, bool) {
	switch word {
	case "begin_hole", "end_hole", "begin_object", "end_object", "course", "name", "transformation":
		return 0, true
	case "par", "surface", "intersect":
		return 1, true
	case "tile", "portal", "tee", "cup", "poly", "bbox":
		return 4, true
	}
	return 0, false
}

// meantKeyword returns the keyword that a word is a likely slip for, or "".
func meantKeyword(word string) string {
	keyword, likely := spelling.Nearest(word, []string{
		"tile", "tee", "cup", "par", "name", "surface", "portal", "course", "begin_hole", "end_hole",
		"begin_object", "end_object", "poly", "bbox", "intersect", "transformation", "kind", "ledge", "pipe",
	})
	if !likely {
		return ""
	}
	return keyword
}

func isKeyword(word string) bool {
	_, known := leastNumbers(word)
	return known
}

// isSoftKeyword reports whether a word starts a record only when numbers follow it. Such words came to the
// format late, and older files may have them in titles and names.
func isSoftKeyword(word string) bool { return word == "ledge" || word == "pipe" }
