// Package highscore keeps the finished rounds of a course in a file, one line of JSON a round. Lines
// are only ever added, so no round is lost to a new course, a newer format, a damaged line or a
// second game that shares the file.
package highscore

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

// FileName is the usual name of the file, in a course folder.
const FileName = "high-scores.jsonl"

const (
	format    = 1
	formatKey = `"puttscape_scores"`
	maxBytes  = 64 << 20
	maxScore  = 1 << 20 // on one hole; far past any stroke limit, and no total overflows
)

// A Round is one player's finished round.
type Round struct {
	Name   string `json:"name"`
	Golfer string `json:"golfer,omitempty"` // a computer golfer's level
	Date   string `json:"date"`             // such as 2026-07-31
	Scores []int  `json:"scores"`           // one for each hole
}

// Total returns the sum of the round's scores.
func (r Round) Total() (sum int) {
	for _, score := range r.Scores {
		sum += score
	}
	return sum
}

type line struct {
	Format int    `json:"puttscape_scores"`
	Holes  string `json:"holes"`
	Round
}

// A Store holds the rounds that were played on one set of holes.
type Store struct {
	path   string
	holes  string // their fingerprint
	count  int
	rounds []Round // oldest first
}

// Open reads the rounds of some holes from a file, which need not exist. The warnings name the
// lines that could not be read.
func Open(path string, holes []hole.Hole) (s *Store, warnings []string, err error) {
	s = &Store{path: path, holes: fingerprint(holes), count: len(holes)}
	text, err := s.read()
	if err != nil {
		return nil, nil, err
	}
	number := 0
	for text := range bytes.Lines(text) {
		number++
		if fault := s.parseLine(text); fault != "" {
			warnings = append(warnings, fmt.Sprintf("%s:%d:1: %s, so it is passed over", path, number, fault))
		}
	}
	return s, warnings, nil
}

// read returns the file's text, if it is empty or one of ours.
func (s *Store) read() ([]byte, error) {
	if _, err := os.Stat(s.path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := textfile.Read(s.path, maxBytes)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if len(bytes.TrimSpace(text)) > 0 && !bytes.Contains(text, []byte(formatKey)) {
		return nil, fmt.Errorf("%s: this is not a file of high scores in UTF-8; move it, or keep the scores in another", s.path)
	}
	return text, nil
}

// parseLine adds the round on a line if it is of the store's holes, or says what is wrong with the line.
func (s *Store) parseLine(text []byte) (fault string) {
	var l line
	err := json.Unmarshal(text, &l)
	switch {
	case len(bytes.TrimSpace(text)) == 0:
	case l.Format > format:
		return "this round was written by a newer Puttscape"
	case err != nil || l.Format < 1 || l.Holes == "":
		return "this line is not a round"
	case l.Holes != s.holes:
	case len(l.Scores) != s.count || slices.Min(l.Scores) < 1 || slices.Max(l.Scores) > maxScore:
		return fmt.Sprintf("this round does not have %d scores of 1 or more", s.count)
	default:
		s.rounds = append(s.rounds, l.Round)
	}
	return ""
}

// CheckWritable reports why Add would fail, as far as can be told without adding a round. It makes the
// file's folder if need be, but not the file.
func (s *Store) CheckWritable() error {
	if _, err := os.Lstat(s.path); err == nil {
		return s.append(nil)
	}
	probe, err := safefile.Create(s.path)
	if err == nil {
		probe.Discard()
	}
	return err
}

// Add records rounds. If they can't be written, the store still holds them while it is open.
func (s *Store) Add(rounds ...Round) error {
	if len(rounds) == 0 {
		return nil
	}
	s.rounds = append(s.rounds, rounds...)
	before, err := s.read()
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if len(before) > 0 && before[len(before)-1] != '\n' {
		text.WriteByte('\n')
	}
	for _, r := range rounds {
		if err := json.NewEncoder(&text).Encode(line{format, s.holes, r}); err != nil {
			return err
		}
	}
	return s.append(text.Bytes())
}

// append writes to the end of the file, and through to the disk.
func (s *Store) append(text []byte) error {
	f, err := os.OpenFile(s.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		_, err = f.Write(text)
		if info, _ := f.Stat(); info == nil || info.Mode().IsRegular() { // the null device can't be synced
			err = cmp.Or(err, f.Sync())
		}
		err = cmp.Or(err, f.Close())
	}
	if err != nil {
		return fmt.Errorf("%s: can't write it: %w", s.path, safefile.Cause(err))
	}
	return nil
}

// An Entry is a round's place in the table.
type Entry struct {
	Round
	Index int // among the store's rounds, oldest first
}

// Len returns how many rounds the store holds.
func (s *Store) Len() int { return len(s.rounds) }

// Best returns up to n rounds, the lowest first, and the earlier first of two that tie. Each level of
// computer golfer appears once at most, or it would soon fill the table.
func (s *Store) Best(n int) []Entry {
	var all []Entry
	for i, r := range s.rounds {
		all = append(all, Entry{r, i})
	}
	slices.SortStableFunc(all, func(a, b Entry) int { return a.Total() - b.Total() })
	seen := map[string]bool{}
	all = slices.DeleteFunc(all, func(e Entry) bool {
		again := e.Golfer != "" && seen[e.Golfer]
		seen[e.Golfer] = true
		return again
	})
	return all[:min(n, len(all))]
}

// fingerprint hashes the geometry that affects play, to the millimetre. It is part of the file's
// format: any change to it would orphan every saved round. So movements, ledges and pipes add to the
// hash only where a hole has them.
func fingerprint(holes []hole.Hole) string {
	sum := sha256.New()
	points := func(label string, points ...geom.Vec3) {
		fmt.Fprint(sum, label)
		for _, p := range points {
			fmt.Fprintf(sum, " %d %d %d", thousandths(p.X), thousandths(p.Y), thousandths(p.Z))
		}
		fmt.Fprintln(sum)
	}
	for _, h := range holes {
		points("hole", h.Tee, h.Cup)
		for _, t := range h.Tiles {
			points(fmt.Sprintf("tile %d %s %d %d", t.ID, t.Surface, t.Target, t.Neighbours), t.Vertices...)
		}
		for _, o := range h.Objects {
			points("object", o.Outline...)
		}
		for _, l := range h.Ledges {
			points("ledge", l.From, l.To)
		}
		flies := len(h.Ledges) > 0
		for _, t := range h.Tiles {
			if len(t.Pipe) > 0 {
				points(fmt.Sprintf("pipe %d", t.ID), t.Pipe...)
				flies = true
			}
		}
		for i, o := range h.Objects {
			if m := o.Movement; m != nil {
				label := fmt.Sprintf("movement %d %s %d %d %d", i, m.Kind, thousandths(m.Period), thousandths(m.Phase), thousandths(m.Amplitude))
				points(label, m.Pivot, m.Axis)
			} else if !flies {
				continue // a rolling ball meets only its outline
			}
			for _, f := range o.Faces {
				points("face", f.Vertices...)
			}
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

func thousandths(x float64) int64 { return int64(math.Round(x * 1000)) }
