// Where a thing would be after a gesture, and the lines that show it.

import { identity, mapDirection, mapPoint } from "../kit/pose.js";
import { add, plus, sub } from "../kit/vector.js";
import { grounded } from "./things.js";

/** @import { Mark } from "../kit/marks.js" */
/** @import { Matrix } from "../kit/pose.js" */
/** @import { Stage } from "../kit/stage.js" */
/** @import { Vec } from "../kit/vector.js" */
/** @import { Thing } from "./things.js" */
/** @typedef {{by: number[], turn: number}} Shift Metres along X and Z, and degrees clockwise about the middle. */

export const colours = { chosen: "#ffffff", fits: "#9be27a", refused: "#ff6b55", waiting: "#ffd45e" };
export const turnStep = 15; // degrees for a key or a button
const degree = Math.PI / 180;
/** @type {Shift} */
export const still = { by: [0, 0], turn: 0 };
const leastRadius = 0.25, circleSides = 36; // m; a count

/** @type {(a: Shift, b: Shift) => Shift} */
export const combined = (a, b) => ({ by: [a.by[0] + b.by[0], a.by[1] + b.by[1]], turn: a.turn + b.turn });

/** @type {(shift: Shift) => boolean} */
export const isStill = ({ by, turn }) => Math.hypot(...by) < 0.005 && turn % 360 === 0;

/** @type {(degrees: number) => Vec} Returns the level direction so far clockwise from -Z. */
export const towards = (degrees) => [Math.sin(degrees * degree), 0, -Math.cos(degrees * degree)];

/** @type {(direction: Vec) => number} The inverse of towards. */
export const headingOf = ([x, , z]) => Math.atan2(x, -z) / degree;

/**
 * Returns the map from where a thing stands to where a shift would take it. The ground there is not yet
 * graded, so what is wide floats a little over it.
 * @type {(stage: Stage, thing: Thing, shift: Shift) => Matrix}
 */
export function motionOf(stage, { at, group }, shift) {
  const float = 0.3; // m
  const to = grounded(stage, add(at, [shift.by[0], 0, shift.by[1]]));
  if (isStill(shift)) to[1] = at[1];
  else if (group === "holes") to[1] += Math.max(at[1] - stage.ground(at), 0) + float;
  else if (group === "water") to[1] += float;
  const axes = [towards(shift.turn + 90), [0, 1, 0], towards(shift.turn + 180)];
  return [...axes, sub(to, mapDirection(axes, at))];
}

/** @type {(centre: Vec, radius: number) => Vec[]} */
export const circle = (centre, radius) => Array.from({ length: circleSides + 1 }, (_, i) => plus(centre, towards(360 * i / circleSides), radius));

/** @type {(thing: Thing, motion?: Matrix) => Vec[][]} Returns the lines round a thing, after any motion. */
export function linesOf({ at, radius, outline }, motion = identity) {
  return (outline ?? [circle(at, Math.max(radius, leastRadius))]).map((line) => line.map((p) => mapPoint(motion, p)));
}

/**
 * Returns lines that nothing hides, with a dark casing that shows them on turf, sand and snow alike.
 * @type {(lines: Vec[][], colour: string, look?: {least?: number, opacity?: number, dash?: number}) => Mark[]}
 */
export function strokes(lines, colour, { least = 3, opacity = 1, dash } = {}) {
  return [{ colour: "#0b130f", least: least + 3, opacity: 0.55 * opacity }, { colour, least, opacity }]
    .flatMap((look) => lines.map((points) => ({ kind: /** @type {const} */ ("line"), points, width: 0, dash, over: true, ...look })));
}

/** @type {(at: Vec, colour: string, pixels?: number) => Mark} */
export const dot = (at, colour, pixels = 12) => ({ kind: "ball", at, radius: 0.01, height: -1, colour, least: pixels, over: true });
