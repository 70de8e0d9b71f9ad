package main

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A message with its own "m" would stay in metres for a designer who works in feet. See geo/frame for how to give a length.
func TestNoMessageForTheDesignerHasItsOwnUnit(t *testing.T) {
	metric := regexp.MustCompile(`(\d|%[-+#.\d]*[dfgv]) (m|m²|m³|km|metres?)([^\pL\d]|$)`)
	for _, dir := range []string{"gen", "draw/plan", "web/viewer", "batch"} {
		err := filepath.WalkDir(filepath.Join("../../internal", dir), func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			text, err := os.ReadFile(name)
			var s scanner.Scanner
			file := token.NewFileSet().AddFile(name, -1, len(text))
			s.Init(file, text, nil, 0)
			for at, kind, literal := s.Scan(); kind != token.EOF; at, kind, literal = s.Scan() {
				if kind == token.STRING && metric.MatchString(literal) {
					t.Errorf("%s: %s", file.Position(at), literal)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
