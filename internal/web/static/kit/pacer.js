// Keeps a slow GPU responsive: it is never given a backlog, and it draws fewer pixels while things move.

import { clamp } from "./vector.js";

const slowFrame = 40; // ms, from sending a frame until it is drawn
const stalledFrame = 100; // ms
const leastShare = 0.3;

export class Pacer {
  #gl;
  /** @type {{fence: WebGLSync, sent: number, busy: number, share: number}[]} */
  #unfinished = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    /** Whether the GPU is really the processor. */
    this.software = /swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    /** The share of the canvas's width and height at which to draw while things move. */
    this.share = this.software ? 0.4 : 1;
  }

  get idle() {
    return this.#unfinished.length === 0;
  }

  /** Takes note of the frames that are finished, and reports whether there is room for another. */
  ready() {
    const gl = this.#gl, now = performance.now();
    this.#unfinished = this.#unfinished.filter((frame) => {
      const age = now - frame.sent;
      if (gl.getSyncParameter(frame.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
        frame.busy = age;
        return true;
      }
      gl.deleteSync(frame.fence);
      // A screen that is slow to ask is no sign of a slow GPU, so the time is that when it was last seen at work.
      if (frame.share === this.share) this.#adapt(age > stalledFrame ? age : frame.busy);
      return false;
    });
    // Browsers report a frame late, so a quick GPU would starve if it were given one at a time.
    return this.#unfinished.length < (this.software ? 1 : 3);
  }

  /** @param {number} share That at which a frame has just been drawn. */
  sent(share) {
    const fence = this.#gl.fenceSync(this.#gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.#unfinished.push({ fence, sent: performance.now(), busy: 0, share });
    this.#gl.flush();
  }

  /** Frames that were quick, less those that were slow. Resizing the canvas has a cost, so it waits for a run. */
  #run = 0;

  /** @param {number} took ms */
  #adapt(took) {
    const step = 1.2, slowRun = -6, quickRun = 60;
    if (took > slowFrame) this.#run = Math.min(this.#run, 0) - (took > stalledFrame ? 3 : 1);
    else this.#run += took < slowFrame / 2 ? 1 : 0;
    if (this.#run > slowRun && this.#run < quickRun) return;
    this.share = clamp(this.#run < 0 ? this.share / step : this.share * step, leastShare, 1);
    this.#run = 0;
  }
}
