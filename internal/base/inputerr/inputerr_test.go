package inputerr

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestRewordChangesKeyErrorsAndNothingElse(t *testing.T) {
	err := errors.Join(
		errors.New("name: this only looks like a key"),
		&KeyError{Key: "name", Err: errors.New("is long\nname: and has two lines")},
		&KeyError{File: "r.toml", Line: 2, Column: 7, Key: "pin.tee", Entries: []int{3}, Err: fs.ErrNotExist},
		fmt.Errorf("at last: %w (3 tries)", &KeyError{Key: "pin.tee", Entries: []int{3}, Err: errors.New("is far")}),
	)
	original := err.Error()
	got := Reword(err, func(e *KeyError) { e.Key = "<" + e.Key + ">" })
	const want = `name: this only looks like a key
<name>: is long
name: and has two lines
r.toml:2:7: <pin.tee>: file does not exist
at last: <pin.tee>, entry 3: is far (3 tries)`
	if got.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", got, want)
	}
	if !errors.Is(got, fs.ErrNotExist) || err.Error() != original {
		t.Errorf("the cause is lost, or the original changed to\n%v", err)
	}
	if err := Reword(nil, nil); err != nil {
		t.Errorf("no error became %v", err)
	}
}
