// What is shown round the edges during a round: the hole, the players and whose turn it is.

import { byId, element, icon } from "../kit/page.js";
import { badges, ballOf, callOf, colourOf, leftBefore, nameOf, parsOf, toPar } from "./player.js";

/** @import { Course, Play, Roll, Seat, State } from "./protocol.js" */

/**
 * @param {State} state
 * @param {Play} play
 * @param {Course} course
 * @param {(seat: Seat) => void} remove asks to take a player out of the game
 */
export function showHud({ seats, host }, play, course, remove) {
  const hole = course.holes[play.hole - 1];
  byId("hole-number", HTMLElement).textContent = String(play.hole);
  byId("hole-name", HTMLElement).textContent = hole.name;
  byId("hole-facts", HTMLElement).textContent = `Par ${hole.par} · hole ${play.hole} of ${course.holes.length}`;
  byId("players", HTMLElement).replaceChildren(...seats.map((seat) => {
    const row = playerRow(seat, play, course);
    if (host && !seat.left && seats.length > 1) {
      row.append(element("button", { className: "quiet icon", title: `Remove ${seat.name}`, ariaLabel: `Remove ${seat.name}`, onclick: () => remove(seat) }, icon("close")));
    }
    return row;
  }));
  const quit = byId("quit", HTMLButtonElement);
  quit.hidden = !host && !seats.some((seat) => seat.yours);
  quit.title = quit.ariaLabel = host ? "End the game" : "Leave the game";
  byId("skip", HTMLElement).hidden = !host || play.step !== "flying";

  const active = seats.find((seat) => seat.id === play.seat);
  const putter = byId("putter", HTMLElement);
  putter.hidden = play.step !== "aiming";
  if (!active) return;
  const alone = seats.filter((seat) => seat.yours && !seat.golfer).length === 1;
  const words = !active.yours || active.golfer ? [nameOf(active), " is lining up"] : alone ? ["Your turn"] : [nameOf(active), " to putt"];
  byId("turn", HTMLElement).replaceChildren(ballOf(active), ...words);
  const stroke = active.strokes + 1;
  byId("stroke", HTMLElement).textContent = stroke === play.limit ? "Last stroke" : `Stroke ${stroke} of ${play.limit}`;
  byId("timing", HTMLElement).hidden = !play.timed;
  putter.style.setProperty("--player", colourOf(active));
}

/**
 * @param {Seat} seat
 * @param {Play} play
 * @param {Course} course
 */
function playerRow(seat, play, course) {
  const score = seat.scores[play.hole - 1];
  const strokes = score ?? seat.strokes + Number(play.step === "rolling" && seat.id === play.seat);
  const className = `row ${seat.left ? "left" : seat.id === play.seat ? "active" : ""}`;
  const row = element("li", { className }, ballOf(seat), nameOf(seat), ...badges(seat.left ? "left" : seat.away ? "away" : ""));
  if (leftBefore(seat, course.holes.length)) return row;
  row.append(
    element("strong", { title: "Strokes on this hole" }, ...(score ? [icon("check")] : []), String(strokes)),
    element("small", { title: "The round against par" }, toPar(seat, parsOf(course))));
  return row;
}

/**
 * Says what came of a roll, if it is worth a word.
 * @param {Roll} roll
 * @param {number} par
 */
export function callRoll({ end, score, fell, relieved }, par) {
  const [call, note] =
    end === "holed" ? [callOf(score, par), ""]
    : score ? ["Picked up", `The stroke limit is reached, and scores ${score}`]
    : end === "lost" ? [fell ? "Off the green" : "Lost ball", "One penalty stroke"]
    : relieved ? ["Free drop", "Moved clear of the obstacle, with no penalty"]
    : ["", ""];
  if (call) byId("call", HTMLElement).replaceChildren(element("strong", {}, call), note);
}

export function clearCall() {
  byId("call", HTMLElement).replaceChildren();
}
