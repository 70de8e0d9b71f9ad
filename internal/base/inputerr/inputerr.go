// Package inputerr holds the errors about a user's input that other packages act on, so that none of
// them has to parse a message.
package inputerr

import (
	"fmt"
	"strings"
)

// A KeyError is an error in a file of settings, or in a setting that was given some other way.
type KeyError struct {
	// File is empty if the value is not from a file. Line and Column count from 1.
	File         string
	Line, Column int
	// Key is dotted and has no indices, as in "pin.tee". It is empty if the error is about no one key.
	Key string
	// Entries numbers, from 1, the item meant in each list on the way to the value. They are printed
	// only if there is no line to point at.
	Entries []int
	Err     error
}

func (e *KeyError) Error() string {
	var text strings.Builder
	if e.File != "" {
		fmt.Fprintf(&text, "%s:%d:%d: ", e.File, e.Line, e.Column)
	}
	if e.Key != "" {
		text.WriteString(e.Key)
		if e.File == "" {
			for _, entry := range e.Entries {
				fmt.Fprintf(&text, ", entry %d", entry)
			}
		}
		text.WriteString(": ")
	}
	return text.String() + e.Err.Error()
}

func (e *KeyError) Unwrap() error { return e.Err }

// Reword returns err with a new message, in which each KeyError that it wraps or joins is printed as
// edit leaves a copy of it. The result wraps err.
func Reword(err error, edit func(*KeyError)) error {
	return Replace(err, func(e *KeyError) string {
		edited := *e
		edit(&edited)
		return edited.Error()
	})
}

// Replace returns err with a new message, in which each error of one type that it wraps or joins has
// other words. The result wraps err, or is err if nothing changes.
func Replace[E error](err error, words func(E) string) error {
	if err == nil {
		return nil
	}
	if text := message(err, words); text != err.Error() {
		return reworded{text, err}
	}
	return err
}

type reworded struct {
	message string
	err     error
}

func (e reworded) Error() string { return e.message }
func (e reworded) Unwrap() error { return e.err }

func message[E error](err error, words func(E) string) string {
	var wrapped []error
	switch e := err.(type) { //nolint:errorlint // this walks the tree itself
	case E:
		return words(e)
	case interface{ Unwrap() error }:
		wrapped = []error{e.Unwrap()}
	case interface{ Unwrap() []error }:
		wrapped = e.Unwrap()
	}
	// A wrapper prints its errors in order, between words of its own, which are kept.
	done, rest := "", err.Error()
	for _, inner := range wrapped {
		if inner == nil {
			continue
		}
		if before, after, found := strings.Cut(rest, inner.Error()); found {
			done, rest = done+before+message(inner, words), after
		}
	}
	return done + rest
}

// A LiteralError is an error in a value whose reader doesn't know where in the file it stands. The
// caller can search the file for Literal.
type LiteralError struct {
	Literal string // exactly as written
	Problem string // such as "is not a number"
}

func (e *LiteralError) Error() string { return fmt.Sprintf("%.40q %s", e.Literal, e.Problem) }
