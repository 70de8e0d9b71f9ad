// Package refusal marks the generator's errors by what could be done about them.
package refusal

import "errors"

type certain struct{ error }

func (e certain) Unwrap() error { return e.error }

// ForAnySeed marks an error as one that the recipe would meet whatever its seed. It returns nil for nil.
func ForAnySeed(err error) error {
	if err == nil {
		return nil
	}
	return certain{err}
}

// Certain reports whether no seed can build the recipe that met an error.
func Certain(err error) bool { return errors.As(err, new(certain)) }

type layoutFault struct{ error }

func (e layoutFault) Unwrap() error { return e.error }

// OfLayout marks an error as a broken rule that another layout of the same holes might keep.
func OfLayout(err error) error { return layoutFault{err} }

// BlamesLayout reports whether another layout is worth trying after an error.
func BlamesLayout(err error) bool { return errors.As(err, new(layoutFault)) }

type remedied struct{ cause, remedy string }

func (e remedied) Error() string { return e.cause + e.remedy }

// WithRemedy returns an error whose words end with what to change in the recipe.
func WithRemedy(cause, remedy string) error { return remedied{cause, remedy} }

// Cause returns the words of such an error without that end, for someone who has no recipe to change.
func Cause(err error) (string, bool) {
	e, ok := errors.AsType[remedied](err)
	return e.cause, ok
}

// A Blame makes an error about a key of the recipe, such as "pond[2]", that says where the key stands.
type Blame func(key, format string, args ...any) error
