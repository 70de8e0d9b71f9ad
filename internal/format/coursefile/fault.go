package coursefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site"
)

// malformed words an error of the JSON decoder.
func (l *loader) malformed(err error) error {
	offset, message := -1, err.Error()
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(e.Offset) - 1
	} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := e.Field[strings.LastIndexByte(e.Field, '.')+1:]
		offset, message = int(e.Offset)-1, fmt.Sprintf("%q can't be this JSON %.40s", field, e.Value)
	} else if e, ok := errors.AsType[*inputerr.LiteralError](err); ok {
		offset = bytes.Index(l.text, []byte(e.Literal)) // the decoder gives no offset for a vector's error
	}
	return l.damaged(offset, message)
}

// invalid puts before a *site.Fault the place of its value.
func (l *loader) invalid(err error) error {
	offset := -1
	if fault, ok := errors.AsType[*site.Fault](err); ok {
		offset = findInJSON(l.text, tomlbind.Steps(fault.Key))
	}
	return l.damaged(offset, err.Error())
}

func (l *loader) damaged(offset int, message string) error {
	place := l.path(folder.Index)
	if offset >= 0 {
		line, column := tomlbind.LineAndColumn(l.text, offset)
		place += fmt.Sprintf(":%d:%d", line, column)
	}
	return fmt.Errorf("%s: the course is damaged: %s; %s", place, message, remakeHint)
}

// findInJSON returns the offset of a value in valid JSON, or of the nearest value round it that is there.
func findInJSON(text []byte, steps []tomlbind.Step) int {
	d := json.NewDecoder(bytes.NewReader(text))
	here := func() int { return len(text) - len(bytes.TrimLeft(text[d.InputOffset():], " \t\n,:")) }
	offset := -1
	for _, step := range steps {
		opening, _ := d.Token()
		if opening != json.Delim('{') && opening != json.Delim('[') {
			return offset
		}
		for i := 0; ; i++ {
			if !d.More() {
				return offset
			}
			if opening == json.Delim('{') {
				if name, _ := d.Token(); name == step.Name {
					break
				}
			} else if i == step.Index {
				break
			}
			if d.Decode(new(json.RawMessage)) != nil {
				return offset
			}
		}
		offset = here()
	}
	return offset
}
