// The glow round what is brighter than white. A frame that has it is drawn in linear light, and then developed
// on to the canvas. It follows bloom.go in internal/gfx/render.

import { toneCurve } from "./daylight.js";
import { cover, drawOn, fullScreenVertex, Program, Store } from "./gpu.js";

/** @import { Target } from "./gpu.js" */

const smallest = 12; // pixels in the height of the pyramid's top, so that a glow is the same share of any picture

const head = `${toneCurve}
uniform sampler2D source;
in vec2 texCoord;
out vec4 pixel;
`;

// Four filtered reads make the kernel (1, 3, 3, 1)/8 along both axes.
const halve = `${head}
uniform bool onlyExcess;

vec3 read(float x, float y) {
  const float threshold = 0.9, ceiling = 12.0;
  vec3 light = texture(source, texCoord + 0.75 * vec2(x, y) / vec2(textureSize(source, 0))).rgb;
  if (any(isnan(light)) || any(isinf(light))) return vec3(0); // or one bad pixel would blacken the whole pyramid
  float peak = max(peakOf(light), threshold);
  return onlyExcess ? light * (min(peak, ceiling) - threshold) / peak : light;
}

void main() { pixel = vec4(read(-1.0, -1.0) + read(1.0, -1.0) + read(-1.0, 1.0) + read(1.0, 1.0), 4) / 4.0; }`;

const spread = `${head}
const float spread = 0.72; // the share of the glow that each level leaves to the wider ones

void main() { pixel = spread * vec4(texture(source, texCoord).rgb, 1); }`;

// The depth goes with the picture, so that the marks that are drawn over it are hidden as by day.
const develop = `${head}
uniform sampler2D glow, depth;
uniform float strength;

void main() {
  pixel = vec4(tone(texture(source, texCoord).rgb + strength * texture(glow, texCoord).rgb), 1);
  gl_FragDepth = texture(depth, texCoord).r;
}`;

export class Bloom {
  #gl;
  #store;
  #programs;
  /** @type {{samples: Omit<Target, "texture">, depth: Target, levels: Target[]} | null} The first level is the whole frame. */
  #targets = null;

  /** @type {(gl: WebGL2RenderingContext) => boolean} Reports whether a GPU can draw light that is brighter than white. */
  static possible = (gl) => !!gl.getExtension("EXT_color_buffer_float");

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#store = new Store(gl);
    this.#programs = [halve, spread, develop].map((fragment) => new Program(gl, { vertex: fullScreenVertex, fragment }));
  }

  free() {
    this.#store.free();
    this.#targets = null;
  }

  /** Sends what is drawn next to a target of linear light, as large as the canvas. */
  begin() {
    const store = this.#store, { drawingBufferWidth: width, drawingBufferHeight: height } = this.#gl;
    if (this.#targets?.samples.width !== width || this.#targets.samples.height !== height) {
      store.free();
      const levels = [store.target("light", width, height)];
      for (let last = levels[0]; levels.length === 1 || last.height > 2 * smallest; levels.push(last)) {
        last = store.target("light", Math.ceil(last.width / 2), Math.ceil(last.height / 2));
      }
      this.#targets = { samples: store.multisampled(width, height), depth: store.target("depth", width, height), levels };
    }
    drawOn(this.#gl, this.#targets.samples);
  }

  /** @param {number} strength The share of the excess that is added, as the frame goes to the canvas. */
  finish(strength) {
    if (!this.#targets) return;
    const gl = this.#gl, { samples, depth, levels } = this.#targets, { width, height } = samples, [halving, spreading, developing] = this.#programs;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, samples.framebuffer);
    for (const { framebuffer, bit } of [{ ...levels[0], bit: gl.COLOR_BUFFER_BIT }, { ...depth, bit: gl.DEPTH_BUFFER_BIT }]) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, bit, gl.NEAREST);
    }
    /** @type {(target: Target | null, program: Program, uniforms: import("./gpu.js").Uniforms) => void} */
    const pass = (target, program, uniforms) => {
      drawOn(gl, target);
      program.use(uniforms);
      cover(gl);
    };
    for (let i = 1; i < levels.length; i++) pass(levels[i], halving, { source: levels[i - 1].texture, onlyExcess: i === 1 });
    gl.enable(gl.BLEND);
    for (let i = levels.length - 1; i > 1; i--) pass(levels[i - 1], spreading, { source: levels[i].texture });
    gl.disable(gl.BLEND);
    pass(null, developing, { source: levels[0].texture, glow: levels[1].texture, depth: depth.texture, strength });
  }
}
