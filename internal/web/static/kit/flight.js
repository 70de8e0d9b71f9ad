// The course's flythrough: the same two quintic B-splines as camera.Flight.

import { clamp, plus } from "./vector.js";

/** @import { Vec } from "./vector.js" */
/** @import { Camera } from "./lens.js" */
/** @typedef {{kind: string, hole?: number, start: number, end: number}} Shot Times are in seconds. */
/** @typedef {{field_of_view: number, step: number, positions: Vec[], targets: Vec[], shots: Shot[] | null}} FlightData */

const degree = 5;

/** @type {(t: number) => number[]} The last three weights. The first three are the same, from the other end. */
const weights = (t) => [26 + t * (50 + t * (20 + t * (-20 + t * (-20 + 10 * t)))), 1 + t * (5 + t * (10 + t * (10 + t * (5 - 5 * t)))), t ** 5];

export class Flight {
  #data;

  /** @param {FlightData} data */
  constructor(data) {
    this.#data = data;
    this.shots = data.shots ?? [];
    this.duration = (data.positions.length - degree) * data.step;
  }

  /**
   * @param {number} seconds
   * @returns {Camera}
   */
  at(seconds) {
    const { positions, targets, step } = this.#data;
    const u = clamp(seconds, 0, this.duration) / step;
    const first = Math.min(Math.floor(u), positions.length - degree - 1);
    const basis = [...weights(1 - (u - first)).reverse(), ...weights(u - first)];
    /** @type {(points: Vec[]) => Vec} */
    const blend = (points) => basis.reduce((sum, weight, i) => plus(sum, points[first + i], weight / 120), [0, 0, 0]);
    return { eye: blend(positions), target: blend(targets), fov: this.#data.field_of_view };
  }

  /**
   * @param {"opening" | "hole" | "transition" | "closing"} kind
   * @param {number} hole The hole that it shows, or that a transition leaves.
   */
  shot(kind, hole = 0) {
    return this.shots.find((shot) => shot.kind === kind && (shot.hole ?? 0) === hole);
  }

  /** @param {number} seconds */
  shotAt(seconds) {
    return this.shots.find((shot) => seconds < shot.end) ?? this.shots.at(-1);
  }
}
