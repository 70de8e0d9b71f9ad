// The shadows of the sun or the moon. Still things are drawn into a shadow map only when it
// must cover other ground. If anything moves they are kept in a copy, over which the moving things are
// drawn for each pose.

import { boundingPlanes, outside } from "./batch.js";
import { movingCaster, stillCaster } from "./casters.js";
import { drawOn } from "./gpu.js";
import { axes, corners, distance, dot, extent, plus, scale, sub } from "./vector.js";

/** @import { Casters } from "./casters.js" */
/** @import { Model } from "./glb.js" */
/** @import { Store, Target } from "./gpu.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Vec } from "./vector.js" */
/**
 * @typedef {object} Cascade One of the two shadow maps.
 * @property {Target} map What the shaders read.
 * @property {Target} still The still things alone. It is the map itself if nothing moves.
 * @property {number[][]} [rows] Its view, once it has one.
 * @property {number} [time] That of the pose which it holds.
 */

const farMargin = 25; // m of the plain, so that the nearest woods have shadows too
const leastRadius = 6; // m that the near map covers
/** A view that has no point in it. */
const nowhere = [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 1];

/** @type {(along: Vec[], low: Vec, high: Vec) => number[][]} The rows of a parallel view of a box. */
export const parallelView = (along, low, high) => [
  ...along.map((axis, k) => [...scale(axis, 2 / (high[k] - low[k])), (low[k] + high[k]) / (low[k] - high[k])]), [0, 0, 0, 1],
];

/** @type {(model: Model, lens: Lens, flags: boolean) => boolean} Reports whether a moving thing, or its shadow, may be in view. */
export function showsMotion({ graph, bounds, light: { towards } }, lens, flags) {
  const planes = boundingPlanes(lens.rows()), lowestSun = 0.05;
  return graph.moving.some(({ centre, radius, flutters }) => {
    if (flutters && !flags) return false;
    const shadowEnd = plus(centre, towards, (bounds.low[1] - centre[1] - radius) / Math.max(towards[1], lowestSun));
    return !planes.some((plane) => outside(plane, centre, radius) && outside(plane, shadowEnd, radius));
  });
}

export class Shadows {
  #gl;
  #still;
  #moving;
  #along;
  #whole;
  #near;
  #far;
  #graph;
  #focus = { centre: [0, 0, 0], radius: 0 };

  /**
   * @param {Store} store
   * @param {Model} model
   * @param {Casters} casters
   * @param {number} side Of each map, in texels.
   */
  constructor(store, model, casters, side) {
    this.#gl = store.gl;
    this.#still = casters.only(stillCaster);
    this.#moving = casters.only(movingCaster);
    this.#graph = model.graph;
    const { right, up, forward } = axes(scale(model.light.towards, -1)), margin = [farMargin, 1, farMargin];
    this.#along = [right, up, forward];
    this.#whole = extent(corners(sub(model.bounds.low, margin), plus(model.bounds.high, margin, 1)), this.#along);
    /** @type {() => Cascade} */
    const cascade = () => {
      const map = store.target("shadow", side);
      return { map, still: model.graph.moving.length > 0 ? store.target("shadow", side) : map };
    };
    this.#near = cascade();
    this.#far = cascade();
    const farView = this.#aim(this.#far, parallelView(this.#along, this.#whole.low, this.#whole.high));
    const size = sub(this.#whole.high, this.#whole.low);
    this.uniforms = {
      farShadow: this.#far.map.texture, farView, nearShadow: this.#near.map.texture, nearView: nowhere,
      shadowSide: side, shadowTexels: [0, Math.max(size[0], size[1]) / side],
    };
  }

  /**
   * Moves the near map to what a lens sees from close by, if it has strayed.
   * @param {Lens} lens
   */
  follow(lens) {
    const reach = distance(lens.eye, lens.camera.target), was = this.#focus;
    const radius = Math.max(0.8 * reach, leastRadius), centre = plus(lens.eye, lens.forward, Math.max(reach, 0.6 * radius));
    if (distance(centre, was.centre) < was.radius / 4 && Math.abs(Math.log2(radius / was.radius)) < 0.5) return;
    // With sizes in steps and whole texels between places, shadows' edges don't crawl as the map moves.
    const half = 2 ** (Math.round(2 * Math.log2(radius)) / 2), texel = 2 * half / this.#near.map.width;
    const [x, y] = this.#along.map((axis) => Math.round(dot(centre, axis) / texel) * texel);
    const rows = parallelView(this.#along, [x - half, y - half, this.#whole.low[2]], [x + half, y + half, this.#whole.high[2]]);
    this.uniforms.nearView = this.#aim(this.#near, rows);
    this.uniforms.shadowTexels[0] = texel;
    this.#focus = { centre, radius: half };
  }

  /**
   * Brings the shadows of moving things up to the graph's present pose.
   * @param {boolean} seen Whether any is in view. If not, an earlier pose will do.
   */
  update(seen) {
    const gl = this.#gl, { time } = this.#graph;
    for (const cascade of [this.#near, this.#far]) {
      const { map, still, rows } = cascade, side = map.width;
      if (map === still || !rows || cascade.time === time || (!seen && cascade.time !== undefined)) continue;
      drawOn(gl, map);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, still.framebuffer);
      gl.blitFramebuffer(0, 0, side, side, 0, 0, side, side, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
      this.#moving.draw(rows);
      cascade.time = time;
    }
  }

  /** Draws the still things again, where they now are. */
  redraw() {
    for (const cascade of [this.#near, this.#far]) if (cascade.rows) this.#aim(cascade, cascade.rows);
  }

  /** @type {(cascade: Cascade, rows: number[][]) => number[]} Draws the still things in a new view, and returns its matrix. */
  #aim(cascade, rows) {
    drawOn(this.#gl, cascade.still);
    this.#still.draw(rows);
    cascade.rows = rows;
    cascade.time = undefined;
    return rows.flat();
  }
}
