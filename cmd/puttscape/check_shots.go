package main

import (
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/edit"
)

// A checkedShots is one sound shots file in the result of check.
type checkedShots struct {
	File    string  `json:"file"`
	Shots   int     `json:"shots"`
	Seconds float64 `json:"seconds,omitempty"` // only with a course
}

// addShots checks a shots file, on a course if the command line names one.
func (r *checkResult) addShots(c *call, name string) {
	list, err := edit.Read(name)
	var seconds float64
	if err == nil && c.IsSet("course") {
		var saved *course.Course
		if saved, err = course.Load(c.String("course")); err == nil {
			seconds, err = export.CheckShots(c.ctx, saved, name, func(warning string) { r.Warnings = append(r.Warnings, warning) })
		}
	}
	if r.addErrors(err); err == nil {
		r.Shots = append(r.Shots, checkedShots{name, len(list.Shots), seconds})
	}
}

func (s checkedShots) print(c *console) {
	if s.Seconds == 0 {
		c.printf("%s: %s; add --course DIR to try them on a course\n", oneLine(s.File), spelling.Counted(s.Shots, "shot"))
		return
	}
	c.printf("%s: %s, lasting %.1f s\n", oneLine(s.File), spelling.Counted(s.Shots, "shot"), s.Seconds)
}
