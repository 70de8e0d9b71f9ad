// The list of holes, and the numbered pins that stand on their tees.

import { byId, element } from "../kit/page.js";
import { add, distance } from "../kit/vector.js";
import { length } from "./units.js";

/** @import { Hole } from "../kit/glb.js" */
/** @import { Stage } from "../kit/stage.js" */

const minPinGap = 24; // pixels; a pin that is nearer to an earlier one is hidden

/** @type {(hole: Hole) => number} */
const playingLength = ({ line }) => line.reduce((sum, p, i) => sum + distance(p, line[Math.max(i - 1, 0)]), 0);

export class Holes {
  #stage;
  #onChoose;
  /** @type {{hole: Hole, row: HTMLElement, pin: HTMLElement}[]} */
  #entries = [];
  /** The number of the hole that is marked, or 0. */
  current = 0;

  /**
   * @param {Stage} stage
   * @param {(number: number) => void} onChoose
   */
  constructor(stage, onChoose) {
    this.#stage = stage;
    this.#onChoose = onChoose;
    stage.onDraw(() => this.#placePins());
    // The wheel is passed to the canvas, so that zooming continues over a pin.
    byId("pins", HTMLElement).addEventListener("wheel", (event) => {
      event.preventDefault();
      stage.canvas.dispatchEvent(new WheelEvent("wheel", event));
    }, { passive: false });
  }

  /** Lists the holes of the stage's course. */
  show() {
    this.#entries = this.#stage.course.holes.map((hole) => {
      const onclick = () => this.#onChoose(hole.number), number = () => element("span", { className: "number" }, String(hole.number));
      const facts = element("span", { className: "muted" }, `${length(playingLength(hole), 1)} · par ${hole.par}`);
      return {
        hole,
        row: element("button", { className: "quiet", title: hole.name, onclick }, number(), element("span", { className: "name" }, hole.name), facts),
        pin: element("button", { className: "pin", title: hole.name, tabIndex: -1, hidden: true, onclick }, number()),
      };
    });
    byId("hole-list", HTMLElement).replaceChildren(...this.#entries.map(({ row }) => element("li", {}, row)));
    byId("pins", HTMLElement).replaceChildren(...this.#entries.map(({ pin }) => pin));
    const was = this.current;
    this.current = 0;
    this.mark(was <= this.#entries.length ? was : 0);
  }

  /** @param {number} number 0 for none */
  mark(number) {
    if (number === this.current) return;
    this.current = number;
    for (const { hole, row, pin } of this.#entries) row.ariaCurrent = pin.ariaCurrent = String(hole.number === number);
    this.#entries[number - 1]?.row.scrollIntoView({ block: "nearest" });
  }

  #placePins() {
    const { lens } = this.#stage;
    /** @type {{x: number, y: number}[]} */
    const taken = [];
    for (const { hole, pin } of this.#entries) {
      const at = lens.project(add(hole.tee, [0, 0.05, 0]));
      pin.hidden = !at.visible || taken.some(({ x, y }) => Math.hypot(x - at.x, y - at.y) < minPinGap);
      if (pin.hidden) continue;
      taken.push(at);
      pin.style.translate = `${Math.round(at.x)}px ${Math.round(at.y)}px`;
    }
  }
}
