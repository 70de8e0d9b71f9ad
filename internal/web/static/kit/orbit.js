// Lets the user move the camera with a mouse, a keyboard or fingers.

import { bearing, highestPitch, lookingAt } from "./lens.js";
import { isTaken } from "./page.js";
import { add, clamp, cross, distance, lerp, plus, scale } from "./vector.js";

/** @import { Stage } from "./stage.js" */
/** @typedef {{move: (x: number, y: number) => void, end: () => void, cancel: () => void}} Drag Of something other than the camera. */

const turnRate = 0.006; // radians a pixel
const lowestPitch = 0.03; // radians
const leastReach = 0.5; // m
const wheelLine = 33; // pixels
const wheelZoom = 0.0015, keyZoom = 1.6; // of the logarithm of the distance: a pixel; a second
const tapSlop = 6; // pixels
const keySpeed = 260; // pixels a second
const keyPress = 0.08; // s for which a press counts, however brief

/** What each key does, as a drag to the right and down, or as a zoom. @type {Record<string, ["turn" | "pan" | "zoom", number, number]>} */
const keyActions = {
  ArrowLeft: ["turn", 1, 0], ArrowRight: ["turn", -1, 0], ArrowUp: ["turn", 0, 0.6], ArrowDown: ["turn", 0, -0.6],
  KeyA: ["pan", 2, 0], KeyD: ["pan", -2, 0], KeyW: ["pan", 0, 2], KeyS: ["pan", 0, -2],
  "+": ["zoom", 0, -1], "=": ["zoom", 0, -1], "-": ["zoom", 0, 1], _: ["zoom", 0, 1],
};

export class Orbit {
  /** Whether the keyboard moves the camera. */
  keys = true;
  /** @type {(event: PointerEvent) => boolean} Returns true to take a drag for some other use. */
  claim = () => false;
  /** @type {(x: number, y: number) => Drag | null} Borrows a plain drag from a pixel. A tap stays a tap, and a second finger takes it back. */
  grab = () => null;
  /** @type {(x: number, y: number) => void} */
  onTap = () => {};

  #stage;
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();
  #travel = 0; // pixels since the first pointer went down
  #panning = false;
  /** @type {Drag | null} */
  #lent = null;
  /** @type {Map<string, () => void>} How to stop each key that is held. */
  #held = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    const { canvas } = stage;
    this.#stage = stage;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", (event) => {
      const tapped = this.#pointers.delete(event.pointerId) && this.#travel < tapSlop && event.button === 0;
      this.#takeBack(tapped ? "cancel" : "end");
      if (tapped) this.onTap(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("lostpointercapture", (event) => {
      if (this.#pointers.delete(event.pointerId)) this.#takeBack("cancel");
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a small turn of the wheel with Ctrl down.
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : wheelLine) * (event.ctrlKey ? 6 : 1);
      this.zoom(Math.exp(clamp(pixels * wheelZoom, -0.5, 0.5)), event.offsetX, event.offsetY);
    }, { passive: false });
    addEventListener("keydown", (event) => this.#hold(event));
    addEventListener("keyup", (event) => this.#held.get(event.code)?.());
    addEventListener("blur", () => this.#held.forEach((release) => release()));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const first = this.#pointers.size === 0;
    if (first && this.claim(event)) return;
    this.#stage.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    this.#travel = first ? 0 : Infinity;
    this.#panning = event.button !== 0 || event.shiftKey || event.ctrlKey || event.metaKey;
    this.#takeBack("cancel");
    if (first && !this.#panning) this.#lent = this.grab(event.offsetX, event.offsetY);
  }

  /** @param {"end" | "cancel"} how */
  #takeBack(how) {
    const lent = this.#lent;
    this.#lent = null;
    lent?.[how]();
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, offsetX: x, offsetY: y }) {
    const was = this.#pointers.get(pointerId);
    if (!was) return;
    const dx = x - was.x, dy = y - was.y, other = [...this.#pointers.values()].find((pointer) => pointer !== was);
    this.#pointers.set(pointerId, { x, y });
    this.#travel += Math.hypot(dx, dy);
    if (this.#travel < tapSlop) return;
    if (this.#lent) {
      this.#lent.move(x, y);
    } else if (other) {
      const before = Math.hypot(was.x - other.x, was.y - other.y), after = Math.hypot(x - other.x, y - other.y);
      this.pan(dx / 2, dy / 2);
      if (Math.min(before, after) > tapSlop) this.zoom(before / after, (x + other.x) / 2, (y + other.y) / 2);
    } else if (this.#panning) {
      this.pan(dx, dy);
    } else {
      this.turn(dx, dy);
    }
  }

  /** @param {KeyboardEvent} event */
  #hold(event) {
    const action = keyActions[event.key] ?? keyActions[event.code];
    if (!action || !this.keys || isTaken(event)) return;
    event.preventDefault();
    if (this.#held.has(event.code)) return;
    const [kind, right, down] = action;
    /** @param {number} seconds */
    const act = (seconds) => {
      if (kind === "zoom") this.zoom(Math.exp(keyZoom * down * seconds));
      else this[event.shiftKey ? "pan" : kind](right * keySpeed * seconds, down * keySpeed * seconds);
    };
    let done = keyPress;
    act(keyPress);
    const stop = this.#stage.animate((seconds) => {
      act(clamp(seconds - done, 0, 0.2));
      done = Math.max(done, seconds);
      return true;
    });
    this.#held.set(event.code, () => {
      stop();
      this.#held.delete(event.code);
    });
  }

  /** @param {Stage["camera"]} camera */
  #set(camera) {
    this.#stage.halt();
    this.#stage.camera = this.#stage.inTheOpen(camera);
    this.#stage.redraw();
  }

  /** The camera stays within this many metres of its target, and that within as many of the site. */
  get #range() {
    return 3 * Math.hypot(...this.#stage.course.size) + 80;
  }

  /** @type {(dx: number, dy: number) => void} Swings round the target, as for a drag of so many pixels. */
  turn(dx, dy) {
    const { camera } = this.#stage, { heading, pitch, reach } = bearing(camera);
    const tilted = clamp(pitch + dy * turnRate, Math.min(pitch, lowestPitch), highestPitch);
    this.#set(lookingAt(camera.target, { heading: heading - dx * turnRate, pitch: tilted, reach }, camera.fov));
  }

  /** @type {(dx: number, dy: number) => void} Slides over the ground, which follows the pointer. */
  pan(dx, dy) {
    const stage = this.#stage, { eye, target, fov } = stage.camera, { right, forward, focal } = stage.lens;
    const metres = distance(eye, target) / focal, foreshortening = Math.max(Math.abs(forward[1]), 0.4);
    const shift = plus(scale(right, -dx * metres), cross([0, 1, 0], right), dy * metres / foreshortening);
    for (const k of [0, 2]) shift[k] = clamp(target[k] + shift[k], -this.#range / 3, this.#range / 3) - target[k];
    shift[1] = stage.ground(add(target, shift)) - stage.ground(target);
    this.#set({ eye: add(eye, shift), target: add(target, shift), fov });
  }

  /**
   * Scales the distance to the target. The ground at a given pixel stays there.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoom(factor, x, y) {
    const { eye, target, fov } = this.#stage.camera, reach = distance(eye, target);
    const fixed = (x !== undefined && y !== undefined && this.#stage.pickGround(x, y, 3 * reach)) || target;
    const share = clamp(factor, Math.min(leastReach / reach, 1), Math.max(this.#range / reach, 1));
    this.#set({ eye: lerp(fixed, eye, share), target: lerp(fixed, target, share), fov });
  }
}
