// What the game adds to the scene: the balls at rest, the aim and the transporters' hints.

import { byId, element } from "../kit/page.js";
import { add, clamp, distance, lerp, plus } from "../kit/vector.js";
import { colourOf } from "./player.js";

/** @import { Stage } from "../kit/stage.js" */
/** @import { Aim, Point, State } from "./protocol.js" */

export const ballRadius = 0.0215; // m
const hintColour = "#d9a8ff";

/** @type {(point: Point, metres?: number) => Point} */
export const above = (point, metres = ballRadius) => add(point, [0, metres, 0]);

export class Green {
  #stage;
  #tags = byId("tags", HTMLElement);
  /** @type {Map<string, {at: Point, tag: HTMLElement}>} */
  #labels = new Map();
  /** @type {{at: Point, colour: string} | null} The ball that is being aimed. */
  #addressed = null;
  /** @type {Aim} */
  #aim = { angle: 0, strength: 0 };
  #shown = "";

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.onDraw(() => this.#placeLabels());
  }

  #placeLabels() {
    for (const { at, tag } of this.#labels.values()) {
      const { x, y, visible } = this.#stage.project(at);
      tag.hidden = !visible;
      tag.style.translate = `${x}px ${y}px`;
    }
  }

  /** @param {State} state */
  show({ seats, play }) {
    const { marks } = this.#stage;
    for (const id of marks.keys()) if (!id.startsWith("roll")) marks.delete(id);
    this.#labels.clear();
    this.#tags.replaceChildren();
    this.#addressed = null;
    const active = seats.find((seat) => seat.id === play?.seat);
    for (const seat of seats) {
      if (seat === active || !seat.ball || (active?.ball && distance(seat.ball, active.ball) < ballRadius)) continue;
      marks.set(`ball ${seat.id}`, { kind: "ball", at: above(seat.ball), radius: ballRadius, colour: colourOf(seat), least: 8, opacity: 0.85 });
      if (play?.step === "aiming") this.#label(seat.ball, seat.name, colourOf(seat));
    }
    if (play?.step === "aiming" && active?.ball) this.#addressed = { at: active.ball, colour: colourOf(active) };
    if (play?.step === "aiming" || play?.step === "rolling") this.#showTransporters(play.transporters.filter(({ pipe }) => !pipe));
    this.#placeLabels();
    this.showAim(this.#aim);
  }

  /**
   * Names a place, unless it has a name already.
   * @param {Point} at
   * @param {string} text
   * @param {string} colour
   */
  #label(at, text, colour) {
    if (this.#labels.has(String(at))) return;
    const tag = this.#tags.appendChild(element("bdi", {}, text));
    tag.style.color = colour;
    this.#labels.set(String(at), { at, tag });
  }

  /**
   * Draws an arch from each transporter to where it leads. Those of a pair differ in height.
   * @param {{from: Point, to: Point}[]} transporters
   */
  #showTransporters(transporters) {
    const pieces = 24;
    transporters.forEach(({ from, to }, i) => {
      const rise = clamp(distance(from, to) * (i % 2 ? 0.24 : 0.14), 0.2, 1.5);
      const points = Array.from({ length: pieces + 1 }, (_, k) => above(lerp(from, to, k / pieces), 4 * rise * (k / pieces) * (1 - k / pieces)));
      this.#stage.marks.set(`arch ${i}`, { kind: "line", points, width: 0.025, least: 2.5, dash: 0.09, arrow: true, colour: hintColour, opacity: 0.9 });
      this.#stage.marks.set(`exit ${i}`, { kind: "ring", at: to, radius: 0.14, width: 0.025, least: 2, colour: hintColour });
    });
  }

  /** @param {Aim} aim */
  showAim(aim) {
    this.#aim = aim;
    const { marks } = this.#stage;
    if (this.#addressed) {
      const { at, colour } = this.#addressed, ring = 0.11; // m
      /** @type {(metres: number) => Point} */
      const ahead = (metres) => plus(above(at), [Math.cos(aim.angle), 0, -Math.sin(aim.angle)], metres);
      const reach = ring + 0.2 + 1.9 * aim.strength;
      marks.set("ball", { kind: "ball", at: above(at), radius: ballRadius, colour, least: 12 });
      marks.set("ring", { kind: "ring", at, radius: ring, width: 0.012, least: 2, colour, opacity: 0.9 });
      if (aim.strength > 0) {
        marks.set("sight", { kind: "line", points: [ahead(reach), ahead(reach + 1)], width: 0.01, least: 1.5, dash: 0.05, colour, opacity: 0.6 });
        marks.set("aim", { kind: "line", points: [ahead(ring), ahead(reach)], width: 0.035, least: 5, arrow: true, colour });
      }
    }
    // Many states change no mark, and a frame is slow without a GPU.
    const shown = JSON.stringify([...marks]);
    if (shown !== this.#shown) this.#stage.redraw();
    this.#shown = shown;
  }
}
