package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/match"
)

// An order is a message from a page. Its type says which of the other fields count.
type order struct {
	Type   string `json:"type"`
	Seat   int    `json:"seat"`   // a seat's ID
	Name   string `json:"name"`   // of a player
	Golfer string `json:"golfer"` // a computer golfer's level, or "" for a person
	Serial int    `json:"serial"` // of the step that it answers, so that a late order can't fall on the next
	match.Aim
}

var errOrder = errors.New("the message was not understood")

func parseOrder(text []byte) (o order, err error) {
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	if !json.Valid(text) || d.Decode(&o) != nil {
		return order{}, errOrder
	}
	return o, nil
}

const maxName = 24 // characters

// cleanName returns a name on one line, without the characters that could reorder the text round it.
// Markup stays as it is, since a name is only ever shown as text.
func cleanName(name string) string {
	letters := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	}), " "))
	name = strings.TrimSpace(string(letters[:min(len(letters), maxName)]))
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }) {
		return "" // nothing of it would show
	}
	return name
}

// A message goes to a page, with one of its fields set. With none it is a heartbeat.
type message struct {
	State   *state   `json:"state,omitempty"`
	Aim     *liveAim `json:"aim,omitempty"`
	Refused string   `json:"refused,omitempty"`
}

type liveAim struct {
	Serial int `json:"serial"`
	match.Aim
}

// A state is all that one page needs to show the game, so a page that misses one, or reloads, loses nothing.
type state struct {
	Phase    phase       `json:"phase"`
	Host     bool        `json:"host"`           // the page is the host's
	Link     string      `json:"link,omitempty"` // for guests; only the host is told
	Patience float64     `json:"patience"`       // seconds of silence after which the host is lost
	Seats    []seatState `json:"seats"`
	Play     *playState  `json:"play,omitempty"`
	Best     []record    `json:"best"`
	Notice   notice      `json:"notice"`
}

type seatState struct {
	ID      int        `json:"id"`
	Name    string     `json:"name"`
	Named   bool       `json:"named"` // the name was given, not made up
	Golfer  string     `json:"golfer"`
	Colour  int        `json:"colour"`
	Remote  bool       `json:"remote"`
	Yours   bool       `json:"yours"`
	Away    bool       `json:"away"`
	Left    bool       `json:"left"`
	Scores  []int      `json:"scores"`
	Strokes int        `json:"strokes"`
	Ball    *geom.Vec3 `json:"ball,omitempty"` // while it is on the green
}

type playState struct {
	Serial  int       `json:"serial"`
	Step    step      `json:"step"`
	Elapsed float64   `json:"elapsed"` // seconds of the step
	Hole    int       `json:"hole"`    // from 1
	Limit   int       `json:"limit"`
	Seat    int       `json:"seat"` // the ID of the player who aims, or whose ball rolls
	Aim     match.Aim `json:"aim"`
	Way     geom.Vec2 `json:"way"` // where the player faces
	Roll    *roll     `json:"roll,omitempty"`

	Transporters []match.Transporter `json:"transporters"`
}

type record struct {
	Name   string `json:"name"`
	Golfer string `json:"golfer"`
	Date   string `json:"date"`
	Total  int    `json:"total"`
	Fresh  bool   `json:"fresh"` // it is from the game just finished
}

// A notice is the latest news, which a page shows once.
type notice struct {
	Serial int    `json:"serial"`
	Text   string `json:"text"`
}
