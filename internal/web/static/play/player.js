// How players and their scores are shown.

import { element } from "../kit/page.js";

/** @import { Course, Seat } from "./protocol.js" */

// Each stands out on grass, and they differ in lightness as well as in hue.
const colours = ["#ffffff", "#ffd23f", "#ff6b8b", "#4db8ff"];

/** @param {Seat} seat */
export const colourOf = (seat) => colours[seat.colour];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

/** @param {Course} course */
export const parsOf = (course) => course.holes.map((hole) => hole.par);

/** @param {number} over strokes over par */
export const signed = (over) => (over === 0 ? "E" : over > 0 ? `+${over}` : `−${-over}`);

/**
 * Reports whether a player left before finishing a number of holes, and so has no total for them.
 * @param {Seat} seat
 * @param {number} holes
 */
export const leftBefore = (seat, holes) => seat.left && seat.scores.length < holes;

/**
 * Returns how a player stands against the par of the holes that they have finished.
 * @param {Seat} seat
 * @param {number[]} pars
 */
export const toPar = (seat, pars) => signed(sum(seat.scores) - sum(pars.slice(0, seat.scores.length)));

/** @param {Seat} seat */
export function ballOf(seat) {
  const ball = element("span", { className: "ball" });
  ball.style.backgroundColor = colourOf(seat);
  return ball;
}

/**
 * Returns a name in an element that isolates its text direction.
 * @param {{name: string}} player
 */
export const nameOf = ({ name }) => element("bdi", { className: "name", title: name }, name);

/** @param {string} text */
export const badges = (text) => (text ? [element("span", { className: "badge" }, text)] : []);

/**
 * Returns what a golfer calls a score.
 * @param {number} score
 * @param {number} par
 */
export function callOf(score, par) {
  if (score === 1) return "Hole in one!";
  return ["Albatross!", "Eagle!", "Birdie!", "Par", "Bogey", "Double bogey"][score - par + 3] ?? `In for ${score}`;
}
