// A mesh on the GPU. Each part is drawn in one call for all the instances that are in view, and in a
// second if some are mirrored.

import { dot, length } from "./vector.js";

/** @import { Mesh } from "./glb.js" */
/** @import { Instance } from "./graph.js" */
/** @import { Vec } from "./vector.js" */
/** @import { Store } from "./gpu.js" */

/** The attributes of a vertex and their sizes, in the order of their locations in the shaders. */
const attributes = Object.entries({ POSITION: 3, NORMAL: 3, TEXCOORD_0: 2, TANGENT: 4, COLOR_0: 4 });
export const vertexColourLocation = 4;
const matrixRows = 3, instanceFloats = 4 * matrixRows;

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

/** @type {(plane: number[], centre: Vec, radius: number) => boolean} Reports whether a sphere is wholly behind a plane. */
export const outside = (plane, centre, radius) => dot(plane, centre) + plane[3] < -radius;

export class Batch {
  #gl;
  #buffer;
  #chosen;
  /** How many of the instances in view are mirrored. They come last. */
  #mirrored = 0;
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
        const whole = data instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.UNSIGNED_SHORT;
        const type = data instanceof Float32Array ? gl.FLOAT : whole;
        gl.vertexAttribPointer(location, size, type, type !== gl.FLOAT, 0, 0);
      });
      this.#readInstancesFrom(0);
      const indexType = part.indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
      const draw = () => {
        const unmirrored = this.count - this.#mirrored;
        gl.bindVertexArray(array);
        gl.drawElementsInstanced(gl.TRIANGLES, part.indices.length, indexType, 0, unmirrored);
        if (this.#mirrored === 0) return;
        this.#readInstancesFrom(unmirrored);
        gl.frontFace(gl.CW);
        gl.drawElementsInstanced(gl.TRIANGLES, part.indices.length, indexType, 0, this.#mirrored);
        gl.frontFace(gl.CCW);
        this.#readInstancesFrom(0);
      };
      return { batch: this, material: part.material, draw };
    });
  }

  /** @param {Mesh} mesh One with the same arrays, whose materials and instances are drawn from now on. */
  adopt(mesh) {
    this.mesh = mesh;
    this.parts.forEach((part, i) => (part.material = mesh.parts[i].material));
    if (this.#chosen.length < instanceFloats * mesh.instances.length) this.#chosen = new Float32Array(instanceFloats * mesh.instances.length);
    return this;
  }

  /** @param {number} first The instance at which the bound vertex array is to start. */
  #readInstancesFrom(first) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    for (let row = 0; row < matrixRows; row++) {
      gl.enableVertexAttribArray(attributes.length + row);
      gl.vertexAttribPointer(attributes.length + row, 4, gl.FLOAT, false, 4 * instanceFloats, 4 * (instanceFloats * first + 4 * row));
      gl.vertexAttribDivisor(attributes.length + row, 1);
    }
  }

  /**
   * Chooses the instances that will be drawn: those that are wanted and lie within some planes.
   * @param {number[][]} planes
   * @param {(instance: Instance) => boolean} wanted
   */
  cull(planes, wanted) {
    const seen = this.mesh.instances.filter((at) => wanted(at) && !planes.some((plane) => outside(plane, at.centre, at.radius)));
    this.count = seen.length;
    this.#mirrored = 0;
    let unmirrored = 0, changed = false;
    for (const { rows, mirrored } of seen) {
      const at = instanceFloats * (mirrored ? this.count - ++this.#mirrored : unmirrored++);
      if (rows.every((value, k) => value === this.#chosen[at + k])) continue;
      this.#chosen.set(rows, at);
      changed = true;
    }
    if (!changed) return;
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#buffer);
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, this.#chosen, this.#gl.DYNAMIC_DRAW);
  }
}
