// Transforms and keyed motion. The rules are those of internal/geo/pose, which a test holds this to.

import { add, clamp, cross, dot, lerp, plus, scale, sub } from "./vector.js";

/** @import { Vec } from "./vector.js" */
/** @typedef {number[]} Quat A unit quaternion: x, y, z and w. */
/** @typedef {{translation: Vec, rotation: Quat, scale: Vec}} Transform Scaled, then rotated, then moved. */
/** @typedef {Vec[]} Matrix An affine map, as four columns: the images of the three axes and of the origin. */
/**
 * @typedef {object} Channel The keys of one part of a transform. They start at 0 and span at least one period.
 * @property {keyof Transform} path
 * @property {number} [period] Seconds. Without one, the keys play once.
 * @property {ArrayLike<number>} times
 * @property {ArrayLike<number>} values
 */

/** @type {Matrix} */
export const identity = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]];

/** @type {(q: Quat, v: Vec) => Vec} */
const rotate = (q, v) => plus(v, cross(q, plus(cross(q, v), v, q[3])), 2);

/** @type {(t: Transform) => Matrix} */
export const matrixOf = (t) => [...t.scale.map((size, k) => rotate(t.rotation, scale(identity[k], size))), t.translation];

/** @type {(m: Matrix, v: Vec) => Vec} */
export const mapDirection = (m, v) => plus(plus(scale(m[0], v[0]), m[1], v[1]), m[2], v[2]);

/** @type {(m: Matrix, p: Vec) => Vec} */
export const mapPoint = (m, p) => add(mapDirection(m, p), m[3]);

/** @type {(outer: Matrix, inner: Matrix) => Matrix} Returns the map that applies inner and then outer. */
export const multiply = (outer, inner) => inner.map((column, k) => (k < 3 ? mapDirection : mapPoint)(outer, column));

/** @type {(m: Matrix) => number} It is negative for a map that mirrors. */
export const determinant = (m) => dot(m[0], cross(m[1], m[2]));

/** @type {(m: Matrix) => Matrix} Its numbers are not finite if the map flattens space. */
export function inverse(m) {
  const rows = [cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])].map((row) => scale(row, 1 / determinant(m)));
  const axes = [0, 1, 2].map((k) => rows.map((row) => row[k]));
  return [...axes, sub([0, 0, 0], mapDirection(axes, m[3]))];
}

/** @type {(from: Quat, to: Quat, t: number) => Quat} Turns at a steady rate along the shorter arc. */
function slerp(from, to, t) {
  const cosine = dot(from, to) + from[3] * to[3], angle = Math.acos(Math.min(Math.abs(cosine), 1)), sine = Math.sin(angle);
  const [a, b] = sine > 1e-6 ? [Math.sin((1 - t) * angle) / sine, Math.sin(t * angle) / sine] : [1 - t, t];
  return from.map((x, k) => a * x + (cosine < 0 ? -b : b) * to[k]);
}

/** @type {(channel: Channel, time: number) => number[]} */
function sample({ path, period, times, values }, time) {
  const phase = period ? (time % period + period) % period : clamp(time, 0, times[times.length - 1]), width = values.length / times.length;
  let before = 0, after = times.length - 1;
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (times[middle] <= phase) before = middle;
    else after = middle;
  }
  /** @type {(key: number) => number[]} */
  const value = (key) => Array.from({ length: width }, (_, k) => values[key * width + k]);
  return (path === "rotation" ? slerp : lerp)(value(before), value(after), (phase - times[before]) / (times[after] - times[before]));
}

/** @type {(rest: Transform, channels: Channel[], time: number) => Transform} Returns a transform at a time in seconds. */
export function poseAt(rest, channels, time) {
  const posed = { ...rest };
  for (const channel of channels) posed[channel.path] = sample(channel, time);
  return posed;
}
