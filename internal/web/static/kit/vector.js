// Points and directions, in metres with Y up.

/** @typedef {number[]} Vec Three numbers: x, y and z. */
/** @typedef {{origin: Vec, direction: Vec}} Ray */

/** @type {(a: Vec, b: Vec) => Vec} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(a: Vec, k: number) => Vec} */
export const scale = (a, k) => [a[0] * k, a[1] * k, a[2] * k];
/** @type {(a: Vec, b: Vec, k: number) => Vec} Returns a + k·b. */
export const plus = (a, b, k) => [a[0] + b[0] * k, a[1] + b[1] * k, a[2] + b[2] * k];
/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => length(sub(a, b));
/** @type {(a: Vec) => Vec} The zero vector stays as it is. */
export const unit = (a) => scale(a, 1 / (length(a) || 1));
/** @type {(a: Vec, b: Vec, t: number) => Vec} */
export const lerp = (a, b, t) => plus(a, sub(b, a), t);
/** @type {(x: number, least: number, most: number) => number} */
export const clamp = (x, least, most) => Math.min(Math.max(x, least), most);
/** @type {(t: number) => number} Runs from 0 to 1, with no speed at either end. */
export const ease = (t) => clamp(t, 0, 1) ** 2 * (3 - 2 * clamp(t, 0, 1));

/**
 * Returns the axes of a view that looks in a direction and doesn't roll.
 * @param {Vec} direction
 */
export function axes(direction) {
  const forward = unit(direction);
  const right = Math.hypot(forward[0], forward[2]) > 1e-9 ? unit(cross(forward, [0, 1, 0])) : [1, 0, 0];
  return { right, up: cross(right, forward), forward };
}

/**
 * Returns the corners of the box between two points.
 * @param {Vec} low
 * @param {Vec} high
 */
export function corners(low, high) {
  return Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((k) => ((i >> k) & 1 ? high : low)[k]));
}

/**
 * Returns the least and the greatest of points' coordinates along each of three axes.
 * @param {Vec[]} points
 * @param {Vec[]} along
 */
export function extent(points, along = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]) {
  return {
    low: along.map((axis) => points.reduce((least, p) => Math.min(least, dot(p, axis)), Infinity)),
    high: along.map((axis) => points.reduce((most, p) => Math.max(most, dot(p, axis)), -Infinity)),
  };
}
