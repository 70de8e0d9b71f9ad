// Draws the depth of what casts shadows. The finest level of detail casts every shadow.

import { boundingPlanes } from "./batch.js";

/** @import { Batch } from "./batch.js" */
/** @import { Material, Mesh } from "./glb.js" */
/** @import { Uniforms, Variants } from "./gpu.js" */
/** @import { Instance } from "./graph.js" */
/** @typedef {{gl: WebGL2RenderingContext, depth: Variants, materials: Map<Material, Uniforms>}} Means */

/** @type {(instance: Instance) => boolean} */
export const stillCaster = (instance) => instance.level === 0 && !instance.moves;
/** @type {(instance: Instance) => boolean} */
export const movingCaster = (instance) => instance.level === 0 && instance.moves;

/** @type {(material: Material) => boolean} What frays is a coat on the ground or on rock, or a tuft, and too low to matter. */
const casts = (material) => !material.blend && !(material.frays && !material.twoSided);

export class Casters {
  #means;
  #batches;
  #wanted;

  /**
   * @param {Means} means
   * @param {Batch[]} batches
   * @param {(instance: Instance, mesh: Mesh) => boolean} wanted
   */
  constructor(means, batches, wanted = (_, mesh) => !["skyline", "water"].includes(mesh.group)) {
    this.#means = means;
    this.#batches = batches.filter(({ mesh }) => mesh.instances.some((instance) => wanted(instance, mesh)));
    this.#wanted = wanted;
  }

  /** @type {(wanted: (instance: Instance, mesh: Mesh) => boolean) => Casters} Returns some of these casters. */
  only(wanted) {
    return new Casters(this.#means, this.#batches, (instance, mesh) => this.#wanted(instance, mesh) && wanted(instance, mesh));
  }

  /** @param {number[][]} rows Of a view, whose depth is drawn on the present target. */
  draw(rows) {
    const { gl, depth, materials } = this.#means, sides = boundingPlanes(rows).slice(0, 4);
    const parallel = rows[3].slice(0, 3).every((x) => x === 0);
    for (const batch of this.#batches) batch.cull(sides, (instance) => this.#wanted(instance, batch.mesh));
    const parts = this.#batches.flatMap((batch) => (batch.count ? batch.parts : [])).filter(({ material }) => casts(material));
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(parallel ? 1 : 1.5, 2);
    for (const CUTOUT of [false, true]) {
      const chosen = parts.filter(({ material }) => material.cutoff > 0 === CUTOUT);
      if (chosen.length === 0) continue;
      const program = depth.with({ CUTOUT });
      program.use({ view: rows.flat(), parallel });
      for (const { material, draw } of chosen) {
        if (CUTOUT) program.use(materials.get(material) ?? {});
        draw();
      }
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}
