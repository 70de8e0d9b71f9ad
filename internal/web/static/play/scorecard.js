// The scorecard and the high scores.

import { byId, element } from "../kit/page.js";
import { counted } from "../kit/text.js";
import { badges, ballOf, leftBefore, nameOf, parsOf, signed, sum, toPar } from "./player.js";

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
  /** @type {(scores: number[]) => string} */
  const total = (scores) => String(sum(last ? scores : scores.slice(first, end)) || "");
  /** @type {(tag: "th" | "td", label: Node, cells: (Node | string)[], total: string, toPar?: string) => HTMLElement} */
  const row = (tag, label, cells, total, toPar = "") => element("tr", {},
    element("th", { scope: "row" }, label), ...cells.map((cell) => element(tag, {}, cell)),
    element(tag, { className: "total" }, total), element(tag, { className: "to-par" }, toPar));
  const head = element("thead", {},
    row("th", new Text("Hole"), holes.map((i) => String(i + 1)), last ? "Total" : `${first + 1}–${end}`),
    row("td", new Text("Par"), holes.map((i) => String(pars[i])), total(pars)));
  const rows = seats.map((seat) => {
    const name = element("span", { className: "row" }, ballOf(seat), nameOf(seat));
    const scores = holes.map((i) => scoreOf(seat.scores[i], pars[i]));
    // The total of fewer holes would look like the best.
    if (leftBefore(seat, end)) return Object.assign(row("td", name, scores, "Left"), { className: "left" });
    return row("td", name, scores, total(seat.scores), last && seat.scores.length > 0 ? toPar(seat, pars) : "");
  });
  const table = element("table", {}, head, element("tbody", {}, ...rows));
  table.style.setProperty("--holes", String(Math.min(pars.length, holesPerSheet)));
  return table;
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
