package webtest

import "testing"

// For returns the same browser for a subtest. The windows that it opens close when the subtest ends.
func (b *Chromium) For(t testing.TB) *Chromium {
	shared := *b
	shared.t = t
	return &shared
}

// For returns the same window for a subtest, so that a step that fails ends only the subtest.
func (p *Page) For(t testing.TB) *Page {
	shared := *p
	shared.t = t
	return &shared
}
