// A mesh on the GPU. Each part is drawn in one call, for all the instances that are in view.

import { dot, length } from "./vector.js";

/** @import { Mesh } from "./glb.js" */
/** @import { Store } from "./gpu.js" */

/** The attributes of a vertex and their sizes, in the order of their locations in the shaders. */
const attributes = Object.entries({ POSITION: 3, NORMAL: 3, TEXCOORD_0: 2, TANGENT: 4, COLOR_0: 4 });
export const tintLocation = 4;
const instanceFloats = 8;

/**
 * Returns the planes that bound a view, facing inwards.
 * @param {number[][]} rows Of its matrix.
 */
export function boundingPlanes([x, y, z, w]) {
  return [x, y, z].flatMap((row) => [1, -1].map((sign) => {
    const plane = w.map((value, k) => value + sign * row[k]);
    return plane.map((value) => value / length(plane));
  }));
}

export class Batch {
  #gl;
  #buffer;
  #all;
  #chosen;
  /** How many instances are in view. */
  count = 0;

  /**
   * @param {Store} store
   * @param {Mesh} mesh
   */
  constructor(store, mesh) {
    const gl = store.gl;
    this.#gl = gl;
    this.mesh = mesh;
    this.#all = mesh.instances.map((at) => Float32Array.of(...at.position, Math.sin(at.heading), ...at.size, Math.cos(at.heading)));
    this.#chosen = new Float32Array(instanceFloats * mesh.instances.length);
    this.#buffer = store.buffer(gl.ARRAY_BUFFER, this.#chosen);
    this.parts = mesh.parts.map((part) => {
      const array = store.vertexArray();
      store.buffer(gl.ELEMENT_ARRAY_BUFFER, part.indices);
      attributes.forEach(([name, size], location) => {
        const data = part.attributes[name];
        if (!data) return;
        store.buffer(gl.ARRAY_BUFFER, data);
        gl.enableVertexAttribArray(location);
        const whole = data instanceof Uint16Array;
        gl.vertexAttribPointer(location, size, whole ? gl.UNSIGNED_SHORT : gl.FLOAT, whole, 0, 0);
      });
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
      for (const half of [0, 1]) {
        gl.enableVertexAttribArray(attributes.length + half);
        gl.vertexAttribPointer(attributes.length + half, 4, gl.FLOAT, false, 4 * instanceFloats, 16 * half);
        gl.vertexAttribDivisor(attributes.length + half, 1);
      }
      const indexType = part.indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
      const draw = () => {
        gl.bindVertexArray(array);
        gl.drawElementsInstanced(gl.TRIANGLES, part.indices.length, indexType, 0, this.count);
      };
      return { batch: this, material: part.material, draw };
    });
  }

  /**
   * Chooses the instances that will be drawn.
   * @param {number[][]} planes
   */
  cull(planes) {
    let count = 0, changed = false;
    this.mesh.instances.forEach(({ centre, radius }, i) => {
      if (planes.some((plane) => dot(plane, centre) + plane[3] < -radius)) return;
      const at = instanceFloats * count++;
      if (this.#all[i].every((value, k) => value === this.#chosen[at + k])) return;
      this.#chosen.set(this.#all[i], at);
      changed = true;
    });
    this.count = count;
    if (!changed) return;
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#buffer);
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, this.#chosen, this.#gl.DYNAMIC_DRAW);
  }
}
