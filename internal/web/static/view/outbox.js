// The edits that this page has made and does not yet show. They go to the server in order, so the user need not wait.

import { combined, still } from "./outline.js";
import { post } from "./server.js";

/** @import { Shift } from "./outline.js" */
/** @import { State } from "./server.js" */
/**
 * @typedef {object} Gesture As internal/web/viewer takes it. Places are X and Z in the world.
 * @property {"shift" | "remove" | "place" | "draw" | "swap" | "easier" | "harder"} verb
 * @property {string} [id]
 * @property {string} [kind]
 * @property {number[]} [by]
 * @property {number[]} [at]
 * @property {number} [turn]
 * @property {number} [radius]
 * @property {number[][]} [line]
 * @property {number} [number]
 */
/**
 * @typedef {object} Entry
 * @property {Gesture | null} gesture null for an undo or a redo
 * @property {number} basis The edition that it is made on. It makes the next.
 * @property {number} done How many steps are applied after it.
 * @property {number} count How many there are in all.
 * @property {boolean} sent
 */

/** @type {(entry: Entry) => boolean} Reports whether an id may mean something else after an entry. */
export const renames = ({ gesture: g }) => !g || g.verb === "draw" || (g.verb !== "shift" && !!g.id?.startsWith("hole_"));

export class Outbox {
  /** @type {Entry[]} */
  entries = [];
  /** @type {(entry: Entry, added: string) => void} Is told the id of anything that was added. */
  onAccepted = () => {};
  /** @type {(entry: Entry, error: unknown, followers: Entry[]) => void} Its followers counted on it, and are withdrawn too. */
  onRefused = () => {};
  #shown = { basis: -1, done: 0, count: 0 };
  #line = Promise.resolve();

  constructor() {
    // The server finishes what it has been sent, whatever becomes of the page.
    addEventListener("beforeunload", (event) => {
      if (this.entries.some(({ sent }) => !sent)) event.preventDefault();
    });
  }

  /** The history as it will be once every entry is applied. */
  get expected() {
    return this.entries.at(-1) ?? this.#shown;
  }

  /** Whether no gesture can be made on what is shown. */
  get blocked() {
    return this.entries.some(renames);
  }

  /** @type {(id: string) => Shift} */
  shiftOf(id) {
    return this.entries.reduce((sum, { gesture: g }) => (g?.verb === "shift" && g.id === id ? combined(sum, { by: g.by ?? [0, 0], turn: g.turn ?? 0 }) : sum), still);
  }

  /** @type {(state: State) => Entry[]} Takes note of the edition that is shown, and returns the entries that it has overtaken. */
  show({ edition, edits: { done, count } }) {
    const overtaken = this.entries.filter(({ basis }) => basis < edition);
    this.entries = this.entries.slice(overtaken.length);
    this.#shown = { basis: edition - 1, done, count };
    return overtaken;
  }

  /** @param {Gesture} gesture */
  send(gesture) {
    const done = this.expected.done + 1;
    this.#add(gesture, done, done);
  }

  /** @type {(to: number) => boolean} Undoes or redoes until so many steps are applied, if there are so many. */
  travel(to) {
    const { done, count } = this.expected, possible = to >= 0 && to <= count && to !== done;
    if (possible) this.#add(null, to, count);
    return possible;
  }

  /** @type {(gesture: Gesture | null, done: number, count: number) => void} */
  #add(gesture, done, count) {
    const entry = { gesture, basis: this.expected.basis + 1, done, count, sent: false };
    this.entries.push(entry);
    this.#line = this.#line.then(() => this.#post(entry));
  }

  /** @param {Entry} entry */
  async #post(entry) {
    if (!this.entries.includes(entry)) return;
    const { gesture, basis: edition, done: to } = entry;
    entry.sent = true;
    try {
      const { id } = await (await (gesture ? post("edit", { ...gesture, edition }) : post("history", { to, edition }))).json();
      this.onAccepted(entry, id);
    } catch (error) {
      const followers = this.entries.filter(({ sent }) => !sent);
      this.entries = this.entries.filter((other) => other !== entry && other.sent);
      this.onRefused(entry, error, followers);
    }
  }
}
