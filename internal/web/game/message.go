package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/internal/sim/match"
)

// A command is a message from a page. Its type says which of the other fields count.
type command struct {
	Type   string `json:"type"`
	Seat   int    `json:"seat"`   // a seat's ID
	Name   string `json:"name"`   // of a player
	Golfer string `json:"golfer"` // a computer golfer's level, or "" for a person
	Serial int    `json:"serial"` // of the step that it answers, so that a late command can't fall on the next
	Seq    int    `json:"seq"`    // counts a page's commands from 1; 0 asks for no acknowledgement
	match.Aim
	// Pressed is the course's time at which the player putted, as the page had it.
	Pressed *float64 `json:"pressed"`
	// Ping is the page's own time, and asks for a pong.
	Ping *float64 `json:"ping"`
}

var errCommand = errors.New("the message was not understood")

func parseCommand(text []byte) (c command, err error) {
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	if !json.Valid(text) || d.Decode(&c) != nil {
		return command{}, errCommand
	}
	return c, nil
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
	Pong    *pong    `json:"pong,omitempty"`
	Refused string   `json:"refused,omitempty"`
	Ack     int      `json:"ack,omitempty"` // the Seq up to which the page's commands are handled
}

type liveAim struct {
	Serial int `json:"serial"`
	match.Aim
}
