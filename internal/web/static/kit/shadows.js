// The sun's shadows, and the occlusion of the sky. Still things are drawn into a shadow map only when it
// must cover other ground. If anything moves they are kept in a copy, over which the moving things are
// drawn for each pose. The finest level of detail casts every shadow.

import { boundingPlanes, outside } from "./batch.js";
import { cover, drawOn, Store } from "./gpu.js";
import { axes, corners, distance, dot, extent, plus, scale, sub } from "./vector.js";

/** @import { Batch } from "./batch.js" */
/** @import { Model } from "./glb.js" */
/** @import { Program, Target } from "./gpu.js" */
/** @import { Instance } from "./graph.js" */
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
const parallelView = (along, low, high) => [
  ...along.map((axis, k) => [...scale(axis, 2 / (high[k] - low[k])), (low[k] + high[k]) / (low[k] - high[k])]), [0, 0, 0, 1],
];

/** @type {(instance: Instance) => boolean} */
const stillCaster = (instance) => instance.level === 0 && !instance.moves;
/** @type {(instance: Instance) => boolean} */
const movingCaster = (instance) => instance.level === 0 && instance.moves;

/** @type {(model: Model, lens: Lens, flags: boolean) => boolean} Reports whether a moving thing, or its shadow, may be in view. */
export function showsMotion({ graph, bounds, sky }, lens, flags) {
  const planes = boundingPlanes(lens.rows()), lowestSun = 0.05;
  return graph.moving.some(({ centre, radius, flutters }) => {
    if (flutters && !flags) return false;
    const shadowEnd = plus(centre, sky.sun, (bounds.low[1] - centre[1] - radius) / Math.max(sky.sun[1], lowestSun));
    return !planes.some((plane) => outside(plane, centre, radius) && outside(plane, shadowEnd, radius));
  });
}

export class Shadows {
  #gl;
  #programs;
  #batches;
  #along;
  #whole;
  #near;
  #far;
  #graph;
  #focus = { centre: [0, 0, 0], radius: 0 };

  /**
   * @param {Store} store
   * @param {{depth: Program, skyOcclusion: Program}} programs
   * @param {Model} model
   * @param {Batch[]} batches
   * @param {number} side Of each map, in texels.
   */
  constructor(store, programs, model, batches, side) {
    this.#gl = store.gl;
    this.#programs = programs;
    this.#batches = batches;
    this.#graph = model.graph;
    const { right, up, forward } = axes(scale(model.sky.sun, -1)), margin = [farMargin, 1, farMargin];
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
      ...this.#skyOcclusion(store, model, side / 2),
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
    const half = 2 ** (Math.round(2 * Math.log2(radius)) / 2), texel = 2 * half / this.#near.map.side;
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
      const { map, still, rows } = cascade, { side } = map;
      if (map === still || !rows || cascade.time === time || (!seen && cascade.time !== undefined)) continue;
      drawOn(gl, map);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, still.framebuffer);
      gl.blitFramebuffer(0, 0, side, side, 0, 0, side, side, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
      this.#draw(rows, this.#batches, movingCaster);
      cascade.time = time;
    }
  }

  /** @type {(cascade: Cascade, rows: number[][]) => number[]} Draws the still things in a new view, and returns its matrix. */
  #aim(cascade, rows) {
    drawOn(this.#gl, cascade.still);
    this.#draw(rows, this.#batches, stillCaster);
    cascade.rows = rows;
    cascade.time = undefined;
    return rows.flat();
  }

  /** @type {(rows: number[][], batches: Batch[], casts: (instance: Instance) => boolean) => void} Draws depth on the present target. */
  #draw(rows, batches, casts) {
    const gl = this.#gl, planes = boundingPlanes(rows).slice(0, 4), view = rows.flat(); // the sides alone
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    this.#programs.depth.use({ view });
    for (const batch of batches.filter(({ mesh }) => !["skyline", "water"].includes(mesh.group))) {
      batch.cull(planes, casts);
      for (const part of batch.parts) if (batch.count && !part.material.blend) part.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  /**
   * @param {Store} store
   * @param {Model} model
   * @param {number} side
   */
  #skyOcclusion(store, { bounds, course }, side) {
    const margin = 14; // m round the site
    const x = course.size[0] / 2 + margin, z = course.size[1] / 2 + margin;
    const low = [-x, -z, -bounds.high[1] - 1], high = [x, z, 1 - bounds.low[1]];
    const rows = parallelView([[1, 0, 0], [0, 0, 1], [0, -1, 0]], low, high), size = sub(high, low);
    const scratch = new Store(this.#gl), floor = scratch.target("depth", side), roof = scratch.target("depth", side);
    drawOn(this.#gl, floor);
    this.#draw(rows, this.#batches.filter(({ mesh }) => !["plants", "props", "woods"].includes(mesh.group)), stillCaster);
    drawOn(this.#gl, roof);
    this.#draw(rows, this.#batches, stillCaster);
    const map = store.target("colour", side);
    drawOn(this.#gl, map);
    this.#programs.skyOcclusion.use({ floorMap: floor.texture, roofMap: roof.texture, size });
    cover(this.#gl);
    scratch.free();
    return { skyMap: map.texture, skyView: rows.flat(), skyDepth: size[2] };
  }
}
