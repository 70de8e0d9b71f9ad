// The site plan, as a sheet that can be dragged and zoomed.

import { byId, isTaken, keyed } from "../kit/page.js";
import { clamp } from "../kit/vector.js";

/** @import { Stage } from "../kit/stage.js" */

const margin = 12; // pixels round the whole sheet
const maxZoom = 16;
/** What each key does, as a drag and a zoom. @type {Record<string, number[]>} */
const keyActions = {
  ArrowLeft: [60, 0, 1], ArrowRight: [-60, 0, 1], ArrowUp: [0, 60, 1], ArrowDown: [0, -60, 1],
  "+": [0, 0, 1.3], "=": [0, 0, 1.3], "-": [0, 0, 1 / 1.3],
};

export class Plan {
  #stage;
  #viewport = byId("plan", HTMLElement);
  #sheet = byId("plan-sheet", HTMLImageElement);
  #edition = 0;
  #zoom = 1;
  /** Pixels from the middle of the free part of the window to the middle of the sheet. */
  #offset = [0, 0];
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    const viewport = this.#viewport;
    this.#stage = stage;
    this.#sheet.onload = () => this.place();
    viewport.onpointerdown = (event) => {
      viewport.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    };
    viewport.onpointermove = (event) => this.#drag(event);
    viewport.onpointerup = viewport.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    viewport.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#move(0, 0, Math.exp(clamp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002), -0.4, 0.4)), [event.x, event.y]);
    }, { passive: false });
    addEventListener("keydown", (event) => {
      const action = keyActions[event.key];
      if (action && this.open && !isTaken(event)) this.#move(action[0], action[1], action[2], stage.lens.centre);
    });
  }

  get open() {
    return !this.#viewport.hidden;
  }

  set open(open) {
    this.#viewport.hidden = !open;
    this.show(this.#edition);
  }

  /** @param {number} edition Its plan is fetched once it can be seen. */
  show(edition) {
    const address = keyed(`plan.svg?edition=${edition}`).href;
    this.#edition = edition;
    if (this.open && this.#sheet.src !== address) this.#sheet.src = address;
  }

  /** Shows the whole sheet. */
  fit() {
    this.#zoom = 1;
    this.place();
  }

  /** @param {PointerEvent} now */
  #drag(now) {
    const was = this.#pointers.get(now.pointerId), other = [...this.#pointers.values()].find((pointer) => pointer !== was);
    if (!was) return;
    this.#pointers.set(now.pointerId, now);
    /** @type {(a: PointerEvent) => number} */
    const spread = (a) => (other ? Math.hypot(a.x - other.x, a.y - other.y) || 1 : 1);
    const pivot = other ?? now, share = other ? 0.5 : 1;
    this.#move(share * (now.x - was.x), share * (now.y - was.y), spread(now) / spread(was), [(now.x + pivot.x) / 2, (now.y + pivot.y) / 2]);
  }

  /** @type {(dx: number, dy: number, factor: number, about: number[]) => void} */
  #move(dx, dy, factor, about) {
    const { centre } = this.#stage.lens, zoom = clamp(this.#zoom * factor, 1, maxZoom);
    this.#offset = [dx, dy].map((drag, k) => {
      const fixed = about[k] - centre[k];
      return fixed + (this.#offset[k] + drag - fixed) * zoom / this.#zoom;
    });
    this.#zoom = zoom;
    this.place();
  }

  /** Lays the sheet out. It is sized rather than scaled, so that it is drawn sharp at any zoom. */
  place() {
    const { centre, free } = this.#stage.lens, { naturalWidth, naturalHeight, style } = this.#sheet;
    if (!naturalWidth) return;
    const scale = this.#zoom * Math.min((free[0] - 2 * margin) / naturalWidth, (free[1] - 2 * margin) / naturalHeight);
    const size = [naturalWidth * scale, naturalHeight * scale];
    this.#offset = this.#offset.map((x, k) => {
      const slack = Math.max((size[k] - free[k]) / 2 + margin, 0);
      return clamp(x, -slack, slack);
    });
    const [left, top] = this.#offset.map((x, k) => `${centre[k] + x - size[k] / 2}px`);
    Object.assign(style, { left, top, width: `${size[0]}px`, height: `${size[1]}px` });
  }
}
