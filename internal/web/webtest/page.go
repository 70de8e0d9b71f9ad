package webtest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience bounds each step. It is long because a busy machine with no GPU takes seconds over a frame.
const patience = 3 * time.Minute

// A Page is a browser window with storage of its own. A step that fails ends the test.
type Page struct {
	t   testing.TB
	ctx context.Context
	// Close shuts the window.
	Close func()
}

// Open loads an address in a new window. Its uncaught exceptions, its errors on the console and its
// breaches of the content security policy all fail the test.
func (b *Chromium) Open(address string, width, height int) *Page {
	b.t.Helper()
	return b.open(address, chromedp.EmulateViewport(int64(width), int64(height)))
}

// OpenPhone is Open for a phone with a touch screen.
func (b *Chromium) OpenPhone(address string, width, height int) *Page {
	b.t.Helper()
	return b.open(address, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (b *Chromium) open(address string, screen chromedp.Action[chromedp.Void]) *Page {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	messages := chromedp.Console(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// A refused request is logged as an error too, but may be just what the test is about.
			if m.IsException() || m.Type == "error" && m.Source != "network" {
				b.t.Errorf("the page reports: %v", m)
				cancel()
			}
		}
	})
	p := &Page{b.t, ctx, func() { cancel(); reader.Wait() }}
	b.t.Cleanup(p.Close)
	run(p, "opening "+address, chromedp.Steps(screen, chromedp.Navigate(address)))
	return p
}

func run[T any](p *Page, doing string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", doing, err)
	}
	return value
}

// Eval runs a JavaScript expression, awaits its value, and decodes that into out unless out is nil.
func (p *Page) Eval(expression string, out any) {
	p.t.Helper()
	if out == nil {
		run(p, expression, chromedp.Evaluate[chromedp.Void](expression, chromedp.EvalAwaitPromise))
	} else if err := json.Unmarshal(run(p, expression, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise)), out); err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
}

// Wait returns once a JavaScript expression is true.
func (p *Page) Wait(condition string) {
	p.t.Helper()
	const interval = 50 * time.Millisecond
	for start := time.Now(); time.Since(start) < patience; time.Sleep(interval) {
		var met bool
		if p.Eval("Boolean("+condition+")", &met); met {
			return
		}
	}
	p.t.Fatalf("%s never came true; the page says:\n%s", condition, p.Text("body"))
}

// Text returns the visible text of the first element that a selector matches.
func (p *Page) Text(selector string) (text string) {
	p.t.Helper()
	p.Eval(fmt.Sprintf("document.querySelector(%q).innerText", selector), &text)
	return text
}

// Click waits for an element to show, and clicks its middle with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("document.querySelector(%q)?.checkVisibility({visibilityProperty: true})", selector))
	var at [2]float64
	p.Eval(fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector), &at)
	p.ClickAt(at[0], at[1])
}

// ClickAt clicks a point of the window.
func (p *Page) ClickAt(x, y float64) {
	p.t.Helper()
	run(p, "clicking", chromedp.MouseClickXY(x, y))
}

// Fill gives a field or a menu a value, with the events that a person's editing sends.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	quoted, _ := json.Marshal(value) // any string can be
	p.Eval(fmt.Sprintf(`(e => {
		e.value = %s;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
	})(document.querySelector(%q))`, quoted, selector), nil)
}

// Press presses and lets go a key, named as in a KeyboardEvent: "a", " ", "Enter" or "ArrowLeft".
func (p *Page) Press(key string) {
	p.t.Helper()
	keys := key
	for r, known := range kb.Keys {
		if len(key) > 1 && known.Key == key {
			keys = string(r)
		}
	}
	run(p, "pressing "+key, chromedp.KeyEvent(keys))
}

// Drag moves the mouse from one point to another with its main button down.
func (p *Page) Drag(x0, y0, x1, y1 float64) {
	p.t.Helper()
	const steps = 3
	run(p, "dragging", chromedp.DragAndDropXY(x0, y0, x1, y1, steps))
}

// Send gives the page a command of the DevTools protocol, for input that has no method here.
func (p *Page) Send(method string, parameters map[string]any) {
	p.t.Helper()
	run(p, method, chromedp.Func(func(ctx context.Context, t *chromedp.Target) error { return t.Call(ctx, method, parameters, nil) }))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	run(p, "reloading", chromedp.Reload())
}

// Screenshot returns what the window shows.
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	picture, err := png.Decode(bytes.NewReader(run(p, "taking a screenshot", chromedp.CaptureScreenshot())))
	if err != nil {
		p.t.Fatal(err)
	}
	return picture
}
