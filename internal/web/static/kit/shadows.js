// The sun's shadows, and the shelter that things give from the sky. The scene stands still, so a map is
// drawn again only when it must cover other ground.

import { boundingPlanes } from "./batch.js";
import { cover, drawOn, Store } from "./gpu.js";
import { axes, corners, distance, dot, extent, plus, scale, sub } from "./vector.js";

/** @import { Batch } from "./batch.js" */
/** @import { Model } from "./glb.js" */
/** @import { Program, Target } from "./gpu.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Vec } from "./vector.js" */

const farMargin = 25; // m of the plain, so that the nearest woods have shadows too
const leastRadius = 6; // m that the near map covers
/** A view that has no point in it. */
const nowhere = [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 1];

/** @type {(along: Vec[], low: Vec, high: Vec) => number[][]} The rows of a parallel view of a box. */
const parallelView = (along, low, high) => [
  ...along.map((axis, k) => [...scale(axis, 2 / (high[k] - low[k])), (low[k] + high[k]) / (low[k] - high[k])]), [0, 0, 0, 1],
];

export class Shadows {
  #gl;
  #programs;
  #batches;
  #along;
  #whole;
  #near;
  #focus = { centre: [0, 0, 0], radius: 0 };

  /**
   * @param {Store} store
   * @param {{depth: Program, shelter: Program}} programs
   * @param {Model} model
   * @param {Batch[]} batches
   * @param {number} side Of each map, in texels.
   */
  constructor(store, programs, model, batches, side) {
    this.#gl = store.gl;
    this.#programs = programs;
    this.#batches = batches;
    const { right, up, forward } = axes(scale(model.sky.sun, -1)), margin = [farMargin, 1, farMargin];
    this.#along = [right, up, forward];
    this.#whole = extent(corners(sub(model.bounds.low, margin), plus(model.bounds.high, margin, 1)), this.#along);
    this.#near = store.target("shadow", side);
    const far = store.target("shadow", side), size = sub(this.#whole.high, this.#whole.low);
    const farView = this.#draw(far, parallelView(this.#along, this.#whole.low, this.#whole.high), batches);
    this.uniforms = {
      farShadow: far.texture, farView, nearShadow: this.#near.texture, nearView: nowhere,
      shadowSide: side, shadowTexels: [0, Math.max(size[0], size[1]) / side],
      ...this.#shelter(store, model, side / 2),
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
    const half = 2 ** (Math.round(2 * Math.log2(radius)) / 2), texel = 2 * half / this.#near.side;
    const [x, y] = this.#along.map((axis) => Math.round(dot(centre, axis) / texel) * texel);
    const rows = parallelView(this.#along, [x - half, y - half, this.#whole.low[2]], [x + half, y + half, this.#whole.high[2]]);
    this.uniforms.nearView = this.#draw(this.#near, rows, this.#batches);
    this.uniforms.shadowTexels[0] = texel;
    this.#focus = { centre, radius: half };
  }

  /** @type {(target: Target, rows: number[][], batches: Batch[]) => number[]} Returns the view's matrix. */
  #draw(target, rows, batches) {
    const gl = this.#gl, planes = boundingPlanes(rows), view = rows.flat();
    drawOn(gl, target);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    this.#programs.depth.use({ view });
    for (const batch of batches) {
      batch.cull(planes);
      for (const part of batch.parts) if (batch.count && !part.material.blend) part.draw();
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
    return view;
  }

  /**
   * @param {Store} store
   * @param {Model} model
   * @param {number} side
   */
  #shelter(store, { bounds, course }, side) {
    const margin = 14; // m round the site
    const x = course.size[0] / 2 + margin, z = course.size[1] / 2 + margin;
    const low = [-x, -z, -bounds.high[1] - 1], high = [x, z, 1 - bounds.low[1]];
    const rows = parallelView([[1, 0, 0], [0, 0, 1], [0, -1, 0]], low, high), size = sub(high, low);
    const scratch = new Store(this.#gl), floor = scratch.target("depth", side), roof = scratch.target("depth", side);
    this.#draw(floor, rows, this.#batches.filter(({ mesh }) => !["plants", "props", "woods"].includes(mesh.group)));
    this.#draw(roof, rows, this.#batches);
    const map = store.target("colour", side);
    drawOn(this.#gl, map);
    this.#programs.shelter.use({ floorMap: floor.texture, roofMap: roof.texture, size });
    cover(this.#gl);
    scratch.free();
    return { shelterMap: map.texture, shelterView: rows.flat(), shelterDepth: size[2] };
  }
}
