// Landmarks as a camera must treat them: each is a box, and one that is played through has a passage along its Z.

import { add, lerp, sub } from "./vector.js";

/** @import { Vec } from "./vector.js" */
/**
 * @typedef {object} Landmark
 * @property {Vec} position The middle of its floor.
 * @property {number} heading Radians about Y.
 * @property {Vec} size Along its own axes.
 * @property {number[]} [passage] Its width and height.
 */

/** Metres that a camera keeps from a landmark's outside. A windmill's sails turn within this. */
export const berth = 0.45;
const elbowRoom = 0.2; // m that it keeps from a passage's walls and roof
const jamb = 0.15; // m by which a line of sight must clear a passage's side, since a door's frame may stand out
const underFloor = 0.1; // m that still count as on the floor

/** @type {(v: Vec, angle: number) => Vec} Turns about Y. */
const turned = ([x, y, z], angle) => [x * Math.cos(angle) + z * Math.sin(angle), y, z * Math.cos(angle) - x * Math.sin(angle)];

/** @type {(landmark: Landmark, point: Vec) => Vec} */
export const toLocal = ({ position, heading }, point) => turned(sub(point, position), -heading);

/** @type {(landmark: Landmark, local: Vec) => Vec} */
export const toWorld = ({ position, heading }, local) => add(turned(local, heading), position);

/** @type {(landmark: Landmark, local: Vec, spare?: number) => boolean} Reports whether a point is in line with the passage. */
const inLine = ({ passage }, [x, y], spare = 0) => passage !== undefined && Math.abs(x) <= passage[0] / 2 - spare && y >= -underFloor && y <= passage[1];

/** @type {(landmark: Landmark, point: Vec, beyond?: number) => boolean} Reports whether a point is in a passage, or some metres beyond an end. */
export function inPassage(landmark, point, beyond = 0) {
  const local = toLocal(landmark, point);
  return inLine(landmark, local) && Math.abs(local[2]) <= landmark.size[2] / 2 + beyond;
}

/** @type {(eye: Vec, landmark: Landmark) => Vec} Returns the nearest place for a camera that is outside a landmark, or in its passage. */
export function keptOut(eye, landmark) {
  const { size, passage } = landmark, [x, y, z] = toLocal(landmark, eye);
  const side = size[0] / 2 + berth, top = size[1] + berth, end = size[2] / 2 + berth;
  if (Math.abs(x) >= side || y >= top || Math.abs(z) >= end) return eye;
  const ways = [[x < 0 ? -side : side, y, z], [x, top, z], [x, y, z < 0 ? -end : end]];
  if (passage) ways.push([Math.sign(x) * Math.min(Math.abs(x), passage[0] / 2 - elbowRoom), Math.min(y, passage[1] - elbowRoom), z]);
  /** @type {(way: Vec) => number} */
  const shift = (way) => Math.hypot(way[0] - x, way[1] - y, way[2] - z);
  return toWorld(landmark, ways.reduce((best, way) => (shift(way) < shift(best) ? way : best)));
}

/** @type {(landmark: Landmark, a: Vec, b: Vec) => boolean} Reports whether a landmark's walls stand between two points. */
export function walledOff(landmark, a, b) {
  const { size } = landmark, from = toLocal(landmark, a), to = toLocal(landmark, b);
  const low = [-size[0] / 2, -underFloor / 2, -size[2] / 2], high = [size[0] / 2, size[1], size[2] / 2];
  let enters = 0, leaves = 1;
  for (const k of [0, 1, 2]) {
    const shares = [low[k], high[k]].map((face) => (face - from[k]) / (to[k] - from[k]));
    enters = Math.max(enters, Math.min(...shares));
    leaves = Math.min(leaves, Math.max(...shares));
  }
  // The passage is convex, so a line that has both ends in it stays in it.
  return enters < leaves && ![enters, leaves].every((share) => inLine(landmark, lerp(from, to, share), jamb));
}
