// The scorecard and the high scores.

import { byId, element } from "../kit/page.js";
import { counted } from "../kit/text.js";
import { badges, ballOf, nameOf, parsOf, signed, sum, toPar } from "./player.js";

/** @import { Course, HighScore, Seat, State } from "./protocol.js" */

const holesPerSheet = 9;

/**
 * @param {State} state
 * @param {Course} course
 */
export function showScorecard({ phase, seats, best }, course) {
  const pars = parsOf(course);
  const sheets = [];
  for (let first = 0; first < pars.length; first += holesPerSheet) sheets.push(sheet(seats, pars, first));
  byId("sheets", HTMLElement).replaceChildren(...sheets);
  byId("card-course", HTMLElement).textContent = course.name;
  byId("verdict", HTMLElement).replaceChildren(...(phase === "finished" ? verdict(seats, pars) : ["Scorecard"]));
  byId("records", HTMLElement).hidden = phase !== "finished";
  byId("done", HTMLElement).textContent = phase === "finished" ? "Done" : "Close";
  showHighScores(byId("card-best", HTMLOListElement), best, course, true);
}

/**
 * @param {Seat[]} seats
 * @param {number[]} pars
 */
function verdict(seats, pars) {
  const finishers = seats.filter((seat) => seat.scores.length === pars.length);
  if (finishers.length === 0) return ["Scorecard"];
  const lowest = Math.min(...finishers.map((seat) => sum(seat.scores)));
  const winners = finishers.filter((seat) => sum(seat.scores) === lowest);
  const names = winners.flatMap((seat, i) => [i === 0 ? "" : i < winners.length - 1 ? ", " : " and ", element("bdi", {}, seat.name)]);
  const verb = finishers.length === 1 ? "went round in" : winners.length === 1 ? "wins with" : "tie with";
  return [...names, ` ${verb} ${counted(lowest, "stroke")}`];
}

/**
 * Returns the table of up to nine holes. The last sheet totals the round, and the others themselves.
 * @param {Seat[]} seats
 * @param {number[]} pars
 * @param {number} first
 */
function sheet(seats, pars, first) {
  const end = Math.min(first + holesPerSheet, pars.length);
  const holes = Array.from({ length: end - first }, (_, i) => first + i);
  const last = end === pars.length;
  /** @type {(scores: number[], ...more: Node[]) => Node} */
  const total = (scores, ...more) => element("td", { className: "total" }, String(sum(last ? scores : scores.slice(first, end)) || ""), ...more);
  /** @type {(text: string | number) => Node} */
  const heading = (text) => element("th", {}, String(text));
  const head = element("thead", {},
    element("tr", {}, heading("Hole"), ...holes.map((i) => heading(i + 1)), element("th", { className: "total" }, last ? "Total" : "")),
    element("tr", {}, heading("Par"), ...holes.map((i) => element("td", {}, String(pars[i]))), total(pars)));
  const rows = seats.map((seat) => element("tr", { className: seat.left ? "left" : "" },
    element("th", { scope: "row" }, element("span", { className: "row" }, ballOf(seat), nameOf(seat))),
    ...holes.map((i) => element("td", {}, scoreOf(seat.scores[i], pars[i]))),
    total(seat.scores, ...(last && seat.scores.length > 0 ? [element("small", {}, toPar(seat, pars))] : []))));
  return element("table", {}, head, element("tbody", {}, ...rows));
}

/**
 * As on a paper card, a score under par is ringed and one over par is boxed.
 * @param {number | undefined} score
 * @param {number} par
 */
function scoreOf(score, par) {
  if (score === undefined) return "";
  return element("span", { className: `score ${score < par ? "under" : score > par ? "over" : ""}` }, String(score));
}

/**
 * @param {HTMLOListElement} list
 * @param {HighScore[]} best
 * @param {Course} course
 * @param {boolean} markFresh
 */
export function showHighScores(list, best, course, markFresh) {
  const par = sum(parsOf(course));
  list.replaceChildren(...best.map((record) => element("li", { className: markFresh && record.fresh ? "row fresh" : "row" },
    element("span", { className: "place" }, String(best.findIndex((other) => other.total === record.total) + 1)),
    nameOf(record), ...badges(record.golfer), element("time", {}, dayOf(record.date)),
    element("strong", {}, String(record.total)), element("small", {}, signed(record.total - par)))));
  if (best.length === 0) list.append(element("li", { className: "muted" }, "No one has finished a round yet."));
}

/** @param {string} date such as 2026-07-31 */
function dayOf(date) {
  const day = new Date(`${date}T12:00`);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return Number.isNaN(day.getTime()) ? "" : day.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}
