// The room's clock, which the host owns. The page finds how far its own is from the host's as NTP does
// (RFC 5905): it times round trips, and trusts the quickest of the last few.

import { clamp } from "../kit/vector.js";

/** @import { Pong, State } from "./protocol.js" */

const keptSamples = 16;
const jitter = 0.005; // s; browsers blur their clocks

export class Clock {
  /** @type {{offset: number, delay: number}[]} In seconds. The true offset is within half the delay of each. */
  #samples = [];
  #offset = 0; // s from the page's time to the host's
  /** @type {State["clock"]} */
  #course = { lead: 0, gain: 0, from: 0, to: 0 };

  /**
   * @param {Pong} pong
   * @param {number} now when it came, in ms
   */
  sample({ ping, received, sent }, now) {
    const out = received - ping, back = now / 1000 - sent, latest = { offset: (out - back) / 2, delay: out + back };
    // A page's clock may stop while its device sleeps. What was measured before that then disagrees, and is dropped.
    const agreeing = this.#samples.filter(({ offset, delay }) => Math.abs(offset - latest.offset) <= (delay + latest.delay) / 2 + jitter);
    this.#samples = [...agreeing, latest].slice(-keptSamples);
    this.#offset = this.#samples.reduce((best, other) => (other.delay < best.delay ? other : best)).offset;
  }

  /**
   * @param {Pick<State, "now" | "clock">} state
   * @param {number} now when it came, in ms
   */
  follow(state, now) {
    this.#course = state.clock;
    if (this.#samples.length === 0) this.#offset = state.now - now / 1000;
  }

  /**
   * Returns the course's time in seconds. It is the twin of clock.at in internal/web/game.
   * @param {number} now an instant of performance.now()
   */
  at(now) {
    const { lead, gain, from, to } = this.#course, hostTime = now / 1000 + this.#offset;
    return hostTime + lead + (to > from ? gain * clamp((hostTime - from) / (to - from), 0, 1) : 0);
  }
}
