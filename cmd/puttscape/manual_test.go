package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// repository is the project's files, by slash-separated names from its top.
var repository = os.DirFS(filepath.Join("..", ".."))

// A manualPage is the README or a page of the docs.
type manualPage struct {
	name   string
	prose  string // all but its blocks
	blocks []codeBlock
}

// A codeBlock is fenced, or else is indented and has no language.
type codeBlock struct{ language, text string }

var (
	blockPattern = regexp.MustCompile("(?m)^```(\\w*)\n((?s:.*?))^```\n|^\n((?:    .*\n)+)")
	spanPattern  = regexp.MustCompile("`([^`]+)`")
	linkPattern  = regexp.MustCompile(`\]\(([^)]+)\)`)
)

func readRepository(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func readPage(t *testing.T, name string) manualPage {
	text := readRepository(t, name)
	p := manualPage{name: name, prose: blockPattern.ReplaceAllString(text, "\n")}
	for _, m := range blockPattern.FindAllStringSubmatch(text, -1) {
		p.blocks = append(p.blocks, codeBlock{m[1], m[2] + m[3]})
	}
	if strings.Contains(p.prose, "```") {
		t.Errorf("%s has a block that this test can't read", name)
	}
	return p
}

func manual(t *testing.T) (pages []manualPage) {
	names, err := fs.Glob(repository, "docs/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("there are no docs: %v", err)
	}
	for _, name := range append([]string{"README.md"}, names...) {
		pages = append(pages, readPage(t, name))
	}
	return pages
}

// captures returns the first group of each match.
func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

// anchors returns the names that GitHub gives the page's headings.
func (p manualPage) anchors() (names []string) {
	for _, heading := range captures(regexp.MustCompile(`(?m)^#+ (.*)`), p.prose) {
		plain := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading), "")
		names = append(names, strings.ReplaceAll(plain, " ", "-"))
	}
	return names
}

// follow returns the file and the anchor that a link on the page leads to.
func (p manualPage) follow(link string) (name, anchor string) {
	if name, anchor, _ = strings.Cut(link, "#"); name == "" {
		return p.name, anchor
	}
	return path.Join(path.Dir(p.name), name), anchor
}

func TestManualLinksLeadSomewhereAndReachEverything(t *testing.T) {
	linkedFrom := map[string][]string{}
	for _, p := range manual(t) {
		for _, link := range captures(linkPattern, p.prose) {
			if strings.HasPrefix(link, "https://") {
				continue // tests reach no other machine
			}
			name, anchor := p.follow(link)
			linkedFrom[name] = append(linkedFrom[name], p.name)
			if _, err := fs.Stat(repository, name); err != nil {
				t.Errorf("%s links to %s, which is not there", p.name, link)
			} else if anchor != "" && !slices.Contains(readPage(t, name).anchors(), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", p.name, link)
			}
		}
	}
	err := fs.WalkDir(repository, "docs", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || d.IsDir() || d.Name()[0] == '.':
		case path.Ext(name) == ".md" && !slices.Contains(linkedFrom[name], "README.md"):
			t.Errorf("the README doesn't link to %s", name)
		case linkedFrom[name] == nil:
			t.Errorf("no page uses %s", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// goSource returns the text of the files in a folder that match a pattern.
func goSource(t *testing.T, dir, pattern string) (text string) {
	names, _ := fs.Glob(repository, path.Join(dir, pattern)) // the patterns are sound
	for _, name := range names {
		text += readRepository(t, name)
	}
	return text
}

func TestManualNamesOnlyCodeThatExists(t *testing.T) {
	sourcePath := regexp.MustCompile(`^(?:internal|cmd|samples|\.ci)/[\w./-]+$`)
	goName := regexp.MustCompile(`\b(course|export|packing|terrain|camera|life|geom|samples)\.([A-Z]\w*)`)
	for _, p := range manual(t) {
		code := captures(spanPattern, p.prose)
		for _, b := range p.blocks {
			if b.language == "go" {
				code = append(code, b.text)
			}
		}
		for _, text := range code {
			if _, err := fs.Stat(repository, path.Clean(text)); err != nil && sourcePath.MatchString(text) {
				t.Errorf("%s names %s, which is not there", p.name, text)
			}
			for _, m := range goName.FindAllStringSubmatch(text, -1) {
				if !declares(t, m[1], m[2]) {
					t.Errorf("%s names %s, which is not declared", p.name, m[0])
				}
			}
		}
	}
}

func declares(t *testing.T, dir, name string) bool {
	return regexp.MustCompile(`(?m)^(func|type|var|const) ` + name + `\b`).MatchString(goSource(t, dir, "*.go"))
}
