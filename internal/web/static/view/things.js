// The things of the course that can be edited, and which of them a pixel shows.

import { keyed } from "../kit/page.js";
import { capitalised } from "../kit/text.js";
import { add, clamp, distance, plus } from "../kit/vector.js";
import { length } from "./units.js";

/** @import { Stage } from "../kit/stage.js" */
/** @import { Vec } from "../kit/vector.js" */
/**
 * @typedef {object} Thing As internal/web/viewer sends it.
 * @property {string} id In the palette, its kind.
 * @property {string} group
 * @property {string} label
 * @property {number} [number] Of a hole.
 * @property {Vec} at Its middle, about which it turns.
 * @property {number} radius
 * @property {number} [height]
 * @property {number} [facing] Degrees clockwise from -Z.
 * @property {Vec[][]} [outline]
 * @property {string[]} [carries] The nodes that move with its own.
 */
/** @typedef {{edition: number, since: number, things: Thing[], gone: string[], palette: Thing[]}} Listing */

const buriedDepth = 2; // m along a ray by which a thing may lie behind the rough ground, and still count as seen

/** @type {(thing: Thing) => string} */
export const titleOf = ({ number, label, id }) => (number ? `Hole ${number} · ${label}` : `${capitalised(label)} · ${id}`);

/** @type {(number: number) => string} */
export const holeID = (number) => `hole_${String(number).padStart(2, "0")}`;

/** @type {(a: Vec, b: Vec) => number} */
export const planDistance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** @type {(stage: Stage, point: Vec) => Vec} */
export const grounded = (stage, point) => [point[0], stage.ground(point), point[2]];

/**
 * Returns the point that a pixel shows of a surface at some height over the ground.
 * @type {(stage: Stage, x: number, y: number, height?: number) => Vec | null}
 */
export function groundAt(stage, x, y, height = 0) {
  const stride = 0.5, halvings = 10; // m; a count
  const { origin, direction } = stage.ray(x, y), farthest = distance(origin, [0, 0, 0]) + Math.hypot(...stage.course.size);
  const under = (/** @type {number} */ along) => origin[1] + along * direction[1] < stage.ground(plus(origin, direction, along)) + height;
  let far = stride;
  while (far < farthest && !under(far)) far += stride;
  if (far >= farthest) return null;
  for (let i = 1; i <= halvings; i++) if (under(far - stride / 2 ** i)) far -= stride / 2 ** i;
  return plus(origin, direction, far);
}

/** @type {(lines: Vec[][], point: Vec) => boolean} By the even-odd rule, in plan. */
export function encloses(lines, [x, , z]) {
  const crosses = (/** @type {Vec} */ a, /** @type {Vec} */ b) => a[2] > z !== b[2] > z && x < a[0] + (b[0] - a[0]) * (z - a[2]) / (b[2] - a[2]);
  return lines.flatMap((line) => line.slice(1).filter((p, i) => crosses(line[i], p))).length % 2 === 1;
}

export class Things {
  /** The edition that they are of. */
  edition = 0;
  /** @type {Map<string, Thing>} */
  byID = new Map();
  /** @type {Thing[]} */
  palette = [];
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @returns {Promise<Listing>} What has changed since this edition, or else everything. */
  async fetch() {
    const response = await fetch(keyed(`things.json?since=${this.edition}`));
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /** @param {Listing} listing */
  take({ edition, since, things, gone, palette }) {
    if (edition <= this.edition) return;
    if (!since) this.byID.clear();
    for (const id of gone) this.byID.delete(id);
    for (const thing of things) this.byID.set(thing.id, thing);
    this.edition = edition;
    this.palette = palette;
  }

  /** @type {(name: string) => Thing | undefined} Returns the thing that a node is a part of. */
  #owner(name) {
    for (let end = name.length; end > 0; end = name.lastIndexOf("_", end - 1)) {
      const thing = this.byID.get(name.slice(0, end));
      if (thing) return thing;
    }
    return undefined;
  }

  /**
   * Returns the thing that a pixel shows, and the point of it there.
   * @param {number} x
   * @param {number} y
   * @param {number} slop Pixels by which a small thing may be missed.
   * @returns {{thing: Thing, point: Vec} | null}
   */
  pick(x, y, slop) {
    const stage = this.#stage, { eye } = stage.camera, ground = groundAt(stage, x, y);
    const seen = (/** @type {Vec} */ point) => !ground || distance(eye, point) < distance(eye, ground) + buriedDepth;
    const hit = stage.pickNode(x, y, (name) => (this.#owner(name)?.group ?? "water") !== "water"), thing = hit && this.#owner(hit.name);
    if (hit && thing && seen(hit.point)) return { thing, point: hit.point };
    const all = [...this.byID.values()];
    /** @type {(groups: string[], miss: number) => {thing: Thing, point: Vec} | null} */
    const near = (groups, miss) => this.#nearest(all.filter((t) => groups.includes(t.group) && seen(t.at)), x, y, miss);
    const water = () => {
      const found = all.find(({ group, at, outline = [] }) => group === "water"
        && [ground, stage.pickPlane(x, y, at[1])].some((point) => point && seen(point) && encloses(outline, point)));
      return found && ground ? { thing: found, point: ground } : null;
    };
    // Flowers and reeds are merged into patches, and have no nodes of their own.
    return near(["props"], slop) ?? near(["reeds"], 0) ?? water() ?? near(["shrubs", "flowers", "reeds", "trees"], slop);
  }

  /** @type {(things: Thing[], x: number, y: number, slop: number) => {thing: Thing, point: Vec} | null} Finds the upright that passes nearest a pixel. */
  #nearest(things, x, y, slop) {
    const { lens } = this.#stage, widest = 0.5; // m from the upright
    let best = null, least = 1;
    for (const thing of things) {
      const { at, height = 0, radius } = thing, foot = lens.project(at), top = lens.project(add(at, [0, height, 0]));
      const share = clamp((y - foot.y) / (top.y - foot.y || 1), 0, 1), reach = Math.min(radius, widest) * lens.focal / lens.depth(at) + slop;
      const miss = Math.hypot(x - foot.x - share * (top.x - foot.x), y - foot.y - share * (top.y - foot.y)) / reach;
      if (foot.visible && miss < least) [best, least] = [{ thing, point: add(at, [0, share * height, 0]) }, miss];
    }
    return best;
  }

  /** @type {(point: Vec) => Thing[]} Returns all but the ground cover, nearest first. */
  round(point) {
    const things = [...this.byID.values()].filter(({ group }) => group !== "flowers" && group !== "reeds");
    return things.sort((a, b) => planDistance(a.at, point) - planDistance(b.at, point));
  }

  /** @type {(point: Vec) => string} Says where a point is, for those who can't see it. */
  whereabouts(point) {
    const gaps = this.#stage.course.holes.map(({ line }) => Math.min(...line.map((p) => planDistance(p, point)))), least = Math.min(...gaps);
    return `${length(least, least < 10 ? 1 : 0)} from hole ${gaps.indexOf(least) + 1}`;
  }
}
