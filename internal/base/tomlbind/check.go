package tomlbind

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// MaxFaults is how many faults are reported of one file.
const MaxFaults = 50

// A Check gathers the faults of a struct's values, so that all are reported at once.
type Check struct {
	file   *File
	value  reflect.Value
	faults []fault
	// unusable holds the keys whose values could not be read. Further faults of theirs are dropped.
	unusable []string
}

type fault struct {
	offset int // negative if the value is not from the file
	err    error
}

// NewCheck starts a check of the struct that ptr points to. file is where it was read from, or nil.
func NewCheck(file *File, ptr any) *Check {
	return &Check{file: file, value: reflect.ValueOf(ptr).Elem()}
}

// Fault reports a bad value. The message is printed after the key and a colon.
func (c *Check) Fault(key, format string, args ...any) {
	if c.Usable(key) {
		offset := c.file.offset(c.value, key)
		c.faults = append(c.faults, fault{offset, c.file.errorAt(offset, key, fmt.Errorf(format, args...))})
	}
}

// Reject reports a value that can't be used at all, and drops later faults of its key.
func (c *Check) Reject(key, message string) {
	if !c.full() && !slices.ContainsFunc(c.unusable, func(other string) bool { return within(key, other) }) {
		c.reject(key, c.file.offset(c.value, key), message)
	}
}

// reject is Reject at a known offset. The key is empty if the fault is that it is unknown.
func (c *Check) reject(key string, offset int, message string) {
	c.faults = append(c.faults, fault{offset, c.file.errorAt(offset, key, errors.New(message))})
	if key != "" {
		c.unusable = append(c.unusable, key)
	}
}

// Pass reports the faults of another file that a key names, which have their own places.
func (c *Check) Pass(key string, err error) {
	c.faults = append(c.faults, fault{c.file.offset(c.value, key), err})
}

// Skip drops later faults of a key, which would only follow from one that is reported.
func (c *Check) Skip(key string) { c.unusable = append(c.unusable, key) }

// Usable reports whether a key's value was read, and all that is in it.
func (c *Check) Usable(key string) bool {
	return !c.full() && !slices.ContainsFunc(c.unusable, func(other string) bool { return within(key, other) || within(other, key) })
}

// Count returns the number of faults so far.
func (c *Check) Count() int { return len(c.faults) }

func (c *Check) full() bool { return len(c.faults) > MaxFaults }

// Err returns the faults in the order of the file, one a line, or nil if there are none.
func (c *Check) Err() error {
	slices.SortStableFunc(c.faults, func(a, b fault) int { return cmp.Compare(a.offset, b.offset) })
	var errs []error
	for _, f := range c.faults[:min(len(c.faults), MaxFaults)] {
		errs = append(errs, f.err)
	}
	if c.full() {
		errs = append(errs, fmt.Errorf("there are more faults than these %d", MaxFaults))
	}
	return errors.Join(errs...)
}
