package webtest

// noDrawing makes WebGL's dearest calls do nothing. Shaders are still compiled, and all else runs as usual.
const noDrawing = `for (const call of ["drawArrays", "drawElementsInstanced", "blitFramebuffer", "clear", "bufferData", "texSubImage2D", "texSubImage3D", "generateMipmap"]) {
	WebGL2RenderingContext.prototype[call] = () => {};
}`

// SkipDrawing leaves the page's canvas blank from now on, also after a reload. Without a GPU, drawing is most
// of a test's cost, so it suits any that looks at no pixels.
func (p *Page) SkipDrawing() {
	p.t.Helper()
	p.Send("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": noDrawing})
	p.Eval(noDrawing, nil)
}

// ReduceMotion asks the page for less motion, as a user's system may.
func (p *Page) ReduceMotion() {
	p.t.Helper()
	p.Send("Emulation.setEmulatedMedia", map[string]any{"features": []any{map[string]string{"name": "prefers-reduced-motion", "value": "reduce"}}})
}
