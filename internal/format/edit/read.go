package edit

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
)

const maxTitle = 200 // letters

// Read reads a shots file, and the files that it names. It reports every mistake that shows without a course.
func Read(path string) (*List, error) {
	data, err := textfile.Read(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	l, c, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	l.openFiles(c, filepath.Dir(path))
	if c.Count() == 0 {
		l.checkTimes(c)
	}
	return l, c.Err()
}

// Resembles reports whether a TOML file is meant for a shots file, and not for a recipe or a theme.
func Resembles(path string) bool {
	data, _ := textfile.Read(path, MaxBytes)
	text, _ := textfile.Decode(data)
	return shotHeading.Match(text)
}

var shotHeading = regexp.MustCompile(`(?mi)^\s*(\[\[?\s*["']?shots?\b|shots?\s*=)`)

func parse(name string, data []byte) (*List, *tomlbind.Check, error) {
	file, err := tomlbind.Schema{Noun: "shots file"}.Parse(name, data)
	if err != nil {
		return nil, nil, err
	}
	tables, _ := file.Value("shot").([]any)
	if len(tables) > MaxShots {
		return nil, nil, fmt.Errorf("%s: it has %d shots, and the limit is %d", name, len(tables), MaxShots)
	}
	l := &List{file: file}
	badHours := readHours(file, len(tables))
	c := file.Bind(l)
	for _, bad := range badHours {
		c.Fault(bad.key, "%v", bad.err)
	}
	if len(l.Shots) == 0 && c.Count() == 0 {
		return nil, nil, fmt.Errorf("%s: it lists no shots; each starts with the line [[shot]]", name)
	}
	checkRanges(c, l)
	// An unknown key is often a needed one misspelled, whose lack would be reported too.
	sound := c.Count() == 0
	for i := range l.Shots {
		if key := tomlbind.Item("shot", i); c.Usable(key) {
			l.checkShot(c, i, sound)
		}
	}
	return l, c, nil
}

type badHour struct {
	key string
	err error
}

// readHours turns each hour into a number before the file is bound, since it may be written as one or as "18:30".
func readHours(file *tomlbind.File, shots int) (bad []badHour) {
	tables := []string{""}
	for i := range shots {
		tables = append(tables, tomlbind.Item("shot", i))
	}
	for _, key := range tables {
		table, _ := file.Value(key).(map[string]any)
		if table["hour"] == nil {
			continue
		}
		hour, err := lighting.ParseHour(fmt.Sprint(table["hour"]))
		if table["hour"] = hour; err != nil {
			bad = append(bad, badHour{tomlbind.Sub(key, "hour"), err})
		}
	}
	return bad
}

func checkRanges(c *tomlbind.Check, l *List) {
	tomlbind.Walk(l, func(f tomlbind.Field) {
		var least, most float64
		if _, err := fmt.Sscanf(f.Tag.Get("range"), "%g,%g", &least, &most); err != nil {
			return
		}
		if v := reflect.Indirect(f.Value); v.CanFloat() && !(v.Float() >= least && v.Float() <= most) {
			c.Reject(f.Key, fmt.Sprintf("must be from %g to %g, not %g", least, most, v.Float()))
		}
	})
}

// kinds holds the key that makes each kind of shot, and the keys that only some kinds take.
var kinds = []struct {
	key   string
	takes []string
}{
	{"flight", []string{"from", "to", "lens"}},
	{"orbit", []string{"bearing", "turn", "distance", "height", "ease", "time", "lens"}},
	{"keys", []string{"ease", "time", "lens"}},
	{"file", []string{"camera", "clip", "from", "to", "time", "lens"}},
}

// checkShot checks that a shot's keys go together. With complete, it reports those that are missing too.
func (l *List) checkShot(c *tomlbind.Check, i int, complete bool) {
	s, key := &l.Shots[i], tomlbind.Item("shot", i)
	has := func(name string) bool { return l.file.Has(tomlbind.Sub(key, name)) }
	var given []string
	for _, kind := range kinds {
		if has(kind.key) {
			given = append(given, kind.key)
		}
	}
	switch {
	case len(given) > 1:
		c.Reject(tomlbind.Sub(key, given[1]), "a shot can't have both "+given[0]+" and "+given[1]+"; start another with [[shot]]")
		return
	case len(given) == 1 && given[0] != "keys" && s.Flight+s.Orbit+s.File == "":
		c.Reject(tomlbind.Sub(key, given[0]), "can't be empty")
		return
	case len(given) == 1:
	case has("from") || has("to"):
		s.Flight, given = Whole, []string{"flight"}
	case s.Title+s.Subtitle != "":
		given = []string{"title alone"}
	default:
		if complete {
			c.Reject(key, "needs one of flight, orbit, keys, file or title, to say what it shows")
		}
		return
	}
	takers := map[string][]string{}
	for _, kind := range kinds {
		for _, name := range kind.takes {
			takers[name] = append(takers[name], kind.key)
		}
	}
	for name, those := range takers { // the faults are sorted by their place in the file
		if has(name) && !slices.Contains(those, given[0]) {
			c.Reject(tomlbind.Sub(key, name), "is for a shot with "+strings.Join(those, " or ")+", not with "+given[0])
		}
	}
	l.checkTexts(c, i)
	if has("keys") && complete {
		s.checkKeys(c, key)
	}
}

var (
	plainName  = regexp.MustCompile(`^[A-Za-z0-9_]{1,40}$`)
	braced     = regexp.MustCompile(`\{(\w{1,12})\}`)
	titleFacts = []string{"name", "holes", "par"} // what a title may hold in braces
)

func (l *List) checkTexts(c *tomlbind.Check, i int) {
	s, key := &l.Shots[i], tomlbind.Item("shot", i)
	if s.Name != "" && !plainName.MatchString(s.Name) {
		c.Fault(key+".name", "names a clip, so it must be up to 40 of A-Z, a-z, 0-9 and _, not %.60q", s.Name)
	}
	for other := range l.Shots {
		if s.Name != "" && other != i && l.name(other) == s.Name && (other < i || l.Shots[other].Name == "") {
			c.Fault(key+".name", "shot %d is called %.60q too", other+1, s.Name)
			break
		}
	}
	for name, text := range map[string]string{"title": s.Title, "subtitle": s.Subtitle} {
		if n := utf8.RuneCountInString(text); n > maxTitle {
			c.Fault(tomlbind.Sub(key, name), "has %d letters, and the limit is %d", n, maxTitle)
		}
		// Other words in braces are the artist's own.
		for _, word := range braced.FindAllStringSubmatch(text, -1) {
			if meant, likely := spelling.Nearest(word[1], titleFacts); likely && meant != word[1] {
				c.Fault(tomlbind.Sub(key, name), "%s stands for nothing; did you mean {%s}?", word[0], meant)
				break
			}
		}
	}
}

// name returns a shot's name, or else its number.
func (l *List) name(i int) string {
	if name := l.Shots[i].Name; name != "" {
		return name
	}
	return fmt.Sprintf("%02d", i+1)
}

func (s *Shot) checkKeys(c *tomlbind.Check, shot string) {
	if len(s.Keys) < 1 || len(s.Keys) > MaxKeys {
		c.Reject(shot+".keys", fmt.Sprintf("must hold from 1 to %d keys, not %d", MaxKeys, len(s.Keys)))
		return
	}
	last, lastAt := 0, 0.0
	for i, k := range s.Keys {
		key := tomlbind.Item(shot+".keys", i)
		switch {
		case k.Eye == nil || k.Target == nil:
			c.Reject(key, "needs both an eye and a target, each as [x, y, z]")
		case *k.Eye == *k.Target:
			c.Reject(key+".target", "must be apart from the eye")
		case k.At == nil:
		case i > 0 && *k.At < lastAt+leastKeyGap*float64(i-last):
			c.Reject(key+".at", fmt.Sprintf("must be later than key %d at %g s, by %g s or more for each key", last+1, lastAt, leastKeyGap))
		case s.Seconds != nil && *k.At > *s.Seconds:
			c.Reject(key+".at", fmt.Sprintf("is after the shot's end at %g s", *s.Seconds))
		default:
			last, lastAt = i, *k.At
		}
	}
	if left := len(s.Keys) - 1 - last; s.Seconds != nil && *s.Seconds < lastAt+leastKeyGap*float64(left) {
		c.Fault(shot+".seconds", "leaves no time for the keys after key %d", last+1)
	}
}

// openFiles reads the typeface and the cameras, whose paths start from the file's folder.
func (l *List) openFiles(c *tomlbind.Check, dir string) {
	beside := func(name string) string {
		if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}
	if l.Font != "" {
		l.Font = beside(l.Font)
		if _, err := typeface.Open(l.Font); err != nil {
			c.Fault("font", "%v", err)
		}
	}
	opened := map[string]*model.Camera{}
	for i := range l.Shots {
		s, key := &l.Shots[i], tomlbind.Item("shot", i)+".file"
		if s.File == "" || !c.Usable(tomlbind.Item("shot", i)) {
			continue
		}
		var err error
		id := fmt.Sprintf("%q %q %q", s.File, s.Camera, s.Clips)
		if s.animated = opened[id]; s.animated == nil {
			s.animated, err = model.OpenCamera(beside(s.File), s.Camera, s.Clips)
		}
		if opened[id] = s.animated; err != nil {
			c.Fault(key, "%.200q: %v", s.File, err)
		}
	}
}
