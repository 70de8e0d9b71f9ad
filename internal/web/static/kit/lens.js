// Cameras, and how they put the world on the canvas.

import { axes, clamp, distance, dot, extent, length, lerp, plus, scale, sub, unit } from "./vector.js";

/** @import { Ray, Vec } from "./vector.js" */
/** @typedef {{eye: Vec, target: Vec, fov: number}} Camera fov is in radians, across the shorter side of the picture. */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Inset CSS pixels that panels cover. */
/** @typedef {{heading: number, pitch: number, reach: number}} Bearing How a camera looks at its target. */

export const usualFov = 0.7; // radians
export const highestPitch = 1.55; // radians; looking straight down, a camera would have no heading
const farPlane = 30000; // m

/** @type {(camera: {eye: Vec, target: Vec}) => Bearing} */
export function bearing({ eye, target }) {
  const [x, y, z] = sub(target, eye);
  return { heading: Math.atan2(x, z), pitch: Math.atan2(-y, Math.hypot(x, z)), reach: length([x, y, z]) };
}

/** @type {(heading: number, pitch: number) => Vec} */
const direction = (heading, pitch) => [Math.sin(heading) * Math.cos(pitch), -Math.sin(pitch), Math.cos(heading) * Math.cos(pitch)];

/** @type {(target: Vec, from: Bearing, fov: number) => Camera} */
export const lookingAt = (target, from, fov) => ({ eye: plus(target, direction(from.heading, from.pitch), -from.reach), target, fov });

/**
 * Returns a camera part of the way between two. It swings round its target, and backs off on a long way
 * so as to pass over what lies between.
 * @type {(a: Camera, b: Camera, t: number) => Camera}
 */
export function between(a, b, t) {
  const from = bearing(a), to = bearing(b);
  const turn = Math.atan2(Math.sin(to.heading - from.heading), Math.cos(to.heading - from.heading));
  const far = Math.max(distance(a.target, b.target) - (from.reach + to.reach) / 2, 0);
  return lookingAt(lerp(a.target, b.target, t), {
    heading: from.heading + turn * t,
    pitch: from.pitch + (to.pitch - from.pitch) * t,
    reach: from.reach + (to.reach - from.reach) * t + 2 * t * (1 - t) * far,
  }, a.fov + (b.fov - a.fov) * t);
}

/** A Lens is a camera on a canvas. Its picture is centred on the part that no panel covers. */
export class Lens {
  /**
   * @param {Camera} camera
   * @param {number} width CSS pixels
   * @param {number} height
   * @param {Inset} inset
   */
  constructor(camera, width, height, inset) {
    const { right, up, forward } = axes(sub(camera.target, camera.eye));
    this.camera = camera;
    this.eye = camera.eye;
    this.right = right;
    this.up = up;
    this.forward = forward;
    this.width = width;
    this.height = height;
    this.free = [Math.max(width - inset.left - inset.right, width / 4), Math.max(height - inset.top - inset.bottom, height / 4)];
    this.centre = [(width + inset.left - inset.right) / 2, (height + inset.top - inset.bottom) / 2];
    this.focal = Math.min(...this.free) / (2 * Math.tan(camera.fov / 2));
  }

  /** Returns the matrix from the world to clip space, as four rows. */
  rows() {
    // The farther the near plane, the less do close surfaces flicker in the distance.
    const near = clamp(0.015 * distance(this.eye, this.camera.target), 0.03, 10);
    const { right, up, forward, focal, width, height, centre } = this;
    /** @type {(axis: Vec, offset?: number) => number[]} */
    const row = (axis, offset = 0) => [...axis, offset - dot(axis, this.eye)];
    return [
      row(plus(scale(right, 2 * focal / width), forward, 2 * centre[0] / width - 1)),
      row(plus(scale(up, 2 * focal / height), forward, 1 - 2 * centre[1] / height)),
      row(scale(forward, (farPlane + near) / (farPlane - near)), -2 * farPlane * near / (farPlane - near)),
      row(forward),
    ];
  }

  /** @param {Vec} point */
  depth(point) {
    return dot(sub(point, this.eye), this.forward);
  }

  /** @param {Vec} point */
  project(point) {
    const to = sub(point, this.eye), depth = this.depth(point);
    const x = this.centre[0] + this.focal * dot(to, this.right) / depth;
    const y = this.centre[1] - this.focal * dot(to, this.up) / depth;
    return { x, y, visible: depth > 0 && x >= 0 && y >= 0 && x <= this.width && y <= this.height };
  }

  /**
   * Returns the way to a pixel, with a depth of 1.
   * @param {number} x
   * @param {number} y
   */
  through(x, y) {
    return plus(plus(this.forward, this.right, (x - this.centre[0]) / this.focal), this.up, (this.centre[1] - y) / this.focal);
  }

  /** @type {(x: number, y: number) => Ray} */
  ray(x, y) {
    return { origin: this.eye, direction: unit(this.through(x, y)) };
  }

  /**
   * Returns the nearest camera that looks a given way and has all the points in its picture.
   * @param {Vec[]} points
   * @param {number} heading
   * @param {number} pitch
   * @param {number} fill The share of the picture that they may span.
   * @returns {Camera}
   */
  fit(points, heading, pitch, fill) {
    const leastReach = 1; // m
    const { right, up, forward } = axes(direction(heading, pitch));
    // Along each axis of the picture, two planes through the eye just touch the points.
    const [x, y] = [right, up].map((axis, i) => {
      const slope = fill * Math.tan(usualFov / 2) * this.free[i] / Math.min(...this.free);
      const { low, high } = extent(points, [plus(axis, forward, slope), plus(axis, forward, -slope)]);
      return { middle: (low[0] + high[1]) / 2, apex: (low[0] - high[1]) / (2 * slope) };
    });
    const depth = points.reduce((sum, p) => sum + dot(p, forward), 0) / points.length;
    const target = plus(plus(scale(right, x.middle), up, y.middle), forward, depth);
    return lookingAt(target, { heading, pitch, reach: Math.max(depth - Math.min(x.apex, y.apex), leastReach) }, usualFov);
  }
}
