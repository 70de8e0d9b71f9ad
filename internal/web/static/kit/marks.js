// Balls, lines and rings that a page draws in the scene. They show faintly through whatever hides them.

import { Program, Store } from "./gpu.js";
import { add, cross, distance, dot, lerp, plus, sub, unit } from "./vector.js";

/** @import { Lens } from "./lens.js" */
/** @import { Vec } from "./vector.js" */
/** @typedef {{colour: string, opacity?: number, least?: number, over?: boolean}} Look A colour is "#rrggbb"; least is a width in pixels; what is over is never hidden. */
/** @typedef {Look & {kind: "ball", at: Vec, radius: number, height?: number}} Ball height is over the surface that takes its shadow, and negative if none does. */
/** @typedef {Look & {kind: "line", points: Vec[], width: number, dash?: number, arrow?: boolean}} Line */
/** @typedef {Look & {kind: "ring", at: Vec, radius: number, width: number}} Ring */
/** @typedef {Ball | Line | Ring} Mark */

const shapes = { ribbon: 0, ring: 1, ball: 2, blot: 3 };
const hiddenOpacity = 0.3;
const shadowSpread = 0.8; // m of height at which a ball's shadow is twice as wide, and half as dark
const vertexFloats = 11;

const source = {
  vertex: `
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 shapeIn; // a spot on the shape, its kind, and its dashes or inner radius
layout(location = 2) in vec4 colourIn;
uniform mat4 view;
uniform vec3 eye;
out vec4 shape, colour;

void main() {
  shape = shapeIn;
  colour = colourIn;
  // Nearer the eye it covers the same pixels, and no longer sinks into the ground that it lies on.
  float far = distance(eye, position);
  gl_Position = view * vec4(mix(position, eye, min(0.012 + 0.04 / far, 0.5)), 1);
}`,
  fragment: `
uniform float opacity;
uniform vec3 light; // towards the sun, on the camera's axes
in vec4 shape, colour;
out vec4 pixel;

void main() {
  float r = length(shape.xy), blur = fwidth(r) + 1e-5, disc = clamp((1.0 - r) / blur, 0.0, 1.0), cover = 1.0;
  int kind = int(shape.z + 0.5);
  vec3 paint = colour.rgb;
  if (kind == ${shapes.ribbon}) {
    cover = shape.w > 0.0 ? step(fract(shape.x / shape.w * 0.5), 0.55) : 1.0;
  } else if (kind == ${shapes.ring}) {
    cover = disc * clamp((r - shape.w) / blur + 1.0, 0.0, 1.0);
  } else if (kind == ${shapes.ball}) {
    vec3 normal = vec3(shape.xy, sqrt(max(1.0 - r * r, 0.0)));
    paint *= 0.62 + 0.12 * normal.y + 0.38 * smoothstep(-0.4, 0.9, dot(normal, light));
    paint += 0.55 * pow(max(dot(normal, normalize(light + vec3(0, 0, 1))), 1e-4), 40.0);
    cover = disc;
  } else {
    cover = 1.0 - smoothstep(0.3, 1.0, r);
  }
  pixel = vec4(min(paint, 1.0), 1) * cover * colour.a * opacity;
}`,
};

/** @type {(look: Look) => number[]} */
const rgba = ({ colour, opacity = 1 }) => [...[1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16) / 255), opacity];

/** A Sketch gathers the triangles of marks, as one lens sees them. */
class Sketch {
  /** @type {number[]} */
  numbers = [];

  /** @param {Lens} lens */
  constructor(lens) {
    this.lens = lens;
  }

  /** @type {(metres: number, look: Look, at: Vec) => number} Widens what would be too thin to see. */
  width(metres, { least = 0 }, at) {
    return Math.max(metres, least * this.lens.depth(at) / this.lens.focal);
  }

  /** @type {(centre: Vec, x: Vec, y: Vec, radius: number, shape: number, inner: number, colour: number[]) => void} */
  square(centre, x, y, radius, shape, inner, colour) {
    for (const [u, v] of [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]]) {
      this.numbers.push(...plus(plus(centre, x, u * radius), y, v * radius), u, v, shape, inner, ...colour);
    }
  }

  /** @param {Ball} ball */
  ball(ball) {
    const radius = this.width(2 * ball.radius, ball, ball.at) / 2, foot = sub(ball.at, [0, ball.radius, 0]);
    const { height = 0, opacity = 1 } = ball, spread = 1 + height / shadowSpread;
    if (height >= 0) this.square(sub(foot, [0, height, 0]), [1, 0, 0], [0, 0, 1], 1.5 * radius * spread, shapes.blot, 0, [0, 0, 0, 0.5 * opacity / spread]);
    this.square(add(foot, [0, radius, 0]), this.lens.right, this.lens.up, radius, shapes.ball, 0, rgba(ball));
  }

  /** @param {Ring} ring */
  ring(ring) {
    this.square(ring.at, [1, 0, 0], [0, 0, 1], ring.radius, shapes.ring, 1 - this.width(ring.width, ring, ring.at) / ring.radius, rgba(ring));
  }

  /** @param {Line} line */
  line(line) {
    const points = line.points.filter((p, i) => i === 0 || distance(p, line.points[i - 1]) > 1e-6), colour = rgba(line);
    if (points.length < 2) return;
    const tip = points[points.length - 1], headWidth = 3.2 * this.width(line.width, line, tip);
    if (line.arrow) shorten(points, 1.3 * headWidth);
    let along = 0;
    const ribs = points.map((p, i) => {
      const before = points[Math.max(i - 1, 0)], after = points[i + 1] ?? (line.arrow ? tip : p);
      along += distance(before, p);
      return { p, along, side: unit(cross(add(unit(sub(p, before)), unit(sub(after, p))), sub(p, this.lens.eye))) };
    });
    for (let i = 1; i < ribs.length; i++) {
      for (const [end, sign] of [[1, -1], [0, -1], [0, 1], [1, -1], [0, 1], [1, 1]]) {
        const { p, side, along } = ribs[i - end];
        this.numbers.push(...plus(p, side, sign * this.width(line.width, line, p) / 2), along, 0, shapes.ribbon, line.dash ?? 0, ...colour);
      }
    }
    if (!line.arrow) return;
    const { p, side } = ribs[ribs.length - 1];
    for (const corner of [plus(p, side, headWidth / 2), plus(p, side, -headWidth / 2), tip]) this.numbers.push(...corner, 0, 0, shapes.ribbon, 0, ...colour);
  }
}

/** @type {(points: Vec[], metres: number) => void} Takes a length off the end of a line. */
function shorten(points, metres) {
  while (points.length > 1) {
    const last = /** @type {Vec} */ (points.pop()), before = points[points.length - 1], gap = distance(before, last);
    if (gap > metres) {
      points.push(lerp(last, before, metres / gap));
      return;
    }
    metres -= gap;
  }
}

export class MarkPainter {
  #gl;
  #program;
  #array;
  #buffer;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const store = new Store(gl);
    this.#gl = gl;
    this.#program = new Program(gl, source);
    this.#array = store.vertexArray();
    this.#buffer = store.buffer(gl.ARRAY_BUFFER);
    [[3, 0], [4, 3], [4, 7]].forEach(([size, first], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * vertexFloats, 4 * first);
    });
  }

  /**
   * @param {Mark[]} marks
   * @param {Lens} lens
   * @param {Vec} sun
   */
  draw(marks, lens, sun) {
    const gl = this.#gl;
    this.#drawSome(marks.filter(({ over }) => !over), lens, sun, [[gl.GREATER, hiddenOpacity], [gl.LEQUAL, 1]]);
    this.#drawSome(marks.filter(({ over }) => over), lens, sun, [[gl.ALWAYS, 1]]);
    gl.depthFunc(gl.LEQUAL);
  }

  /** @type {(marks: Mark[], lens: Lens, sun: Vec, passes: number[][]) => void} Each pass has a depth test and an opacity. */
  #drawSome(marks, lens, sun, passes) {
    const gl = this.#gl, sketch = new Sketch(lens);
    for (const mark of marks) {
      if (mark.kind === "line") sketch.line(mark);
      if (mark.kind === "ring") sketch.ring(mark);
    }
    for (const ball of marks.filter((mark) => mark.kind === "ball").sort((a, b) => lens.depth(b.at) - lens.depth(a.at))) sketch.ball(ball);
    if (sketch.numbers.length === 0) return;
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(sketch.numbers), gl.DYNAMIC_DRAW);
    gl.disable(gl.CULL_FACE);
    const light = [dot(sun, lens.right), dot(sun, lens.up), -dot(sun, lens.forward)];
    for (const [test, opacity] of passes) {
      gl.depthFunc(test);
      this.#program.use({ view: lens.rows().flat(), eye: lens.eye, light, opacity });
      gl.drawArrays(gl.TRIANGLES, 0, sketch.numbers.length / vertexFloats);
    }
  }
}
