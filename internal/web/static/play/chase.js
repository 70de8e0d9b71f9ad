// Where a camera stands to watch a ball at a landmark.

import { berth, toLocal, toWorld, walledOff } from "../kit/landmark.js";
import { clamp, plus, unit } from "../kit/vector.js";

/** @import { Landmark } from "../kit/landmark.js" */
/** @import { Point } from "./protocol.js" */

const chaseDistance = 2.4, chaseHeight = 1; // m
const outsideDistance = 2.5, outsideHeight = 2; // m

/**
 * Returns a place on a passage's middle line from which to see a ball.
 * @param {Landmark} landmark
 * @param {Point} ball
 * @param {number} side 1 to stand towards the landmark's front from the ball, or -1 towards its back
 */
export function chaseEye(landmark, ball, side) {
  const along = toLocal(landmark, ball)[2], behind = toWorld(landmark, [0, chaseHeight, along + side * chaseDistance]);
  if (!walledOff(landmark, behind, ball)) return behind;
  // The ball is round a corner, and shows only from the mouth that is nearer to it.
  return toWorld(landmark, [0, outsideHeight, Math.sign(along) * (landmark.size[2] / 2 + berth)]);
}

/** @type {(landmark: Landmark, ball: Point) => Point} Returns a place from which a ball shows with a landmark behind it. */
export function outsideEye(landmark, ball) {
  const local = toLocal(landmark, ball), { size } = landmark;
  const [x, z] = [0, 2].map((k) => local[k] - clamp(local[k], -size[k] / 2, size[k] / 2));
  return toWorld(landmark, plus(plus(local, unit([x, 0, z]), outsideDistance), [0, 1, 0], outsideHeight));
}
