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

// noFrames makes the calls that draw on the canvas itself do nothing, for as long as skipsFrames is set.
const noFrames = `window.skipsFrames = true;
for (const call of ["drawArrays", "drawElementsInstanced"]) {
	const draw = WebGL2RenderingContext.prototype[call];
	WebGL2RenderingContext.prototype[call] = function (...values) {
		if (!skipsFrames || this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) draw.apply(this, values);
	};
}`

// SkipFrames leaves the canvas blank until resume is called. Shadow maps are still drawn, so later frames are whole.
func (p *Page) SkipFrames() (resume func()) {
	p.t.Helper()
	p.Eval(noFrames, nil)
	return func() { p.Eval("skipsFrames = false", nil) }
}

// ReduceMotion asks the page for less motion, as a user's system may.
func (p *Page) ReduceMotion() {
	p.t.Helper()
	p.Send("Emulation.setEmulatedMedia", map[string]any{"features": []any{map[string]string{"name": "prefers-reduced-motion", "value": "reduce"}}})
}
