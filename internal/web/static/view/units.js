// The designer's unit of length. The page works in metres, and converts only what it shows.

import { byId } from "../kit/page.js";

/** @typedef {{symbol: string, metres: number}} Unit */

/** That of the course that is shown. */
export const unit = { symbol: "m", metres: 1 };

/** @type {(metres: number, digits?: number) => string} */
export const length = (metres, digits = 0) => `${(metres / unit.metres).toFixed(digits)} ${unit.symbol}`;

/** Returns the round length in metres that an arrow key moves a thing by: a stride, or else a nudge. @param {boolean} stride */
export function keyStep(stride) {
  const [short, long] = unit.metres === 1 ? [0.25, 1] : [1, 3];
  return (stride ? long : short) * unit.metres;
}

/** @param {Unit} shown Sets the unit, and the words of the page that name it. */
export function showUnit(shown) {
  Object.assign(unit, shown);
  const mostRelief = Math.floor(100 / unit.metres), relief = byId("relief", HTMLInputElement);
  relief.max = String(mostRelief);
  relief.dataset.rule = `must be from 0 to ${mostRelief} ${unit.symbol}`;
  byId("relief-name", HTMLElement).textContent = `Relief, ${unit.symbol}`;
  byId("stride", HTMLElement).textContent = length(keyStep(true));
}
