// Finds what lies along a ray, and how high the ground is.

import { solidAt } from "./cutout.js";
import { finestInstances } from "./graph.js";
import { inverse, mapDirection, mapPoint } from "./pose.js";
import { clamp, cross, dot, plus, sub } from "./vector.js";

/** @import { Land, Mesh, Part } from "./glb.js" */
/** @import { Instance } from "./graph.js" */
/** @import { Ray, Vec } from "./vector.js" */

/**
 * Returns the first point of some meshes along a ray, and the name of its node.
 * @param {Mesh[]} meshes
 * @param {Ray} ray
 * @param {(instance: Instance) => boolean} [wanted]
 * @param {boolean} [throughHoles] Whether the ray passes through the holes of cut-outs.
 */
export function pickMeshes(meshes, { origin, direction }, wanted = () => true, throughHoles = true) {
  let nearest = Infinity, name = "";
  for (const mesh of meshes) {
    for (const at of finestInstances(mesh).filter(wanted)) {
      const to = sub(at.centre, origin), along = dot(to, direction);
      if (dot(to, to) - along * along > at.radius ** 2 || along < -at.radius || along - at.radius > nearest) continue;
      const toMesh = inverse(at.matrix), ray = { origin: mapPoint(toMesh, origin), direction: mapDirection(toMesh, direction) };
      const hit = Math.min(...mesh.parts.map((part) => hitPart(part, ray, throughHoles)));
      if (hit < nearest) [nearest, name] = [hit, at.name];
    }
  }
  return nearest < Infinity ? { point: plus(origin, direction, nearest), name } : null;
}

/**
 * Returns how far along a ray it first meets a triangle (Möller and Trumbore, 1997).
 * @param {Part} part
 * @param {Ray} ray
 * @param {boolean} throughHoles
 */
function hitPart(part, { origin, direction }, throughHoles) {
  const { attributes: { POSITION: points }, indices } = part;
  /** @type {(i: number) => Vec} */
  const corner = (i) => [points[3 * indices[i]], points[3 * indices[i] + 1], points[3 * indices[i] + 2]];
  let nearest = Infinity;
  for (let i = 0; i < indices.length; i += 3) {
    const a = corner(i), ab = sub(corner(i + 1), a), ac = sub(corner(i + 2), a), from = sub(origin, a);
    const p = cross(direction, ac), k = 1 / dot(ab, p), u = dot(from, p) * k;
    if (!(u >= 0 && u <= 1)) continue;
    const q = cross(from, ab), v = dot(direction, q) * k, along = dot(ac, q) * k;
    if (v >= 0 && u + v <= 1 && along > 0 && along < nearest && (!throughHoles || solidAt(part, i, [1 - u - v, u, v]))) nearest = along;
  }
  return nearest;
}

/**
 * Returns roughly how high the ground is under a point.
 * @param {Land} land
 * @param {Vec} point
 */
export function groundUnder({ min, cell, side, heights }, point) {
  const [u, v] = [point[0], point[2]].map((x, k) => clamp((x - min[k]) / cell[k], 0, side - 1.001));
  const first = Math.floor(v) * side + Math.floor(u);
  /** @type {(i: number) => number} */
  const row = (i) => heights[i] + (heights[i + 1] - heights[i]) * (u % 1);
  return row(first) + (row(first + side) - row(first)) * (v % 1);
}

/**
 * Returns roughly where a ray meets the ground, if it does so within a distance. It is quick enough to
 * call at every move of a pointer.
 * @param {Land} land
 * @param {Ray} ray
 * @param {number} within
 */
export function pickGround(land, { origin, direction }, within) {
  const steps = 200;
  for (let i = 1; i <= steps; i++) {
    const point = plus(origin, direction, within * i / steps);
    if (point[1] < groundUnder(land, point)) return plus(point, direction, -within / steps / 2);
  }
  return null;
}
