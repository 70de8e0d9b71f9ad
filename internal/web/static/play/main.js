// The game's page. It shows whatever state the host last sent, and sends commands.

import { Orbit } from "../kit/orbit.js";
import { byId, element, isTaken, keyed, showIcons } from "../kit/page.js";
import { calm, Stage } from "../kit/stage.js";
import { capitalised, counted, describe } from "../kit/text.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { Director } from "./director.js";
import { Green } from "./green.js";
import { callRoll, clearCall, showHud } from "./hud.js";
import { Lobby } from "./lobby.js";
import { colourOf, parsOf, sum } from "./player.js";
import { Putter } from "./putter.js";
import { Replay } from "./replay.js";
import { ignoreRepeatedPresses } from "./repeats.js";
import { showHighScores, showScorecard } from "./scorecard.js";

/** @import { Status } from "./connection.js" */
/** @import { Course, Message, Command, Play, State } from "./protocol.js" */

const toastTime = 5000; // ms

class Page {
  /** @type {State | null} */
  #state = null;
  #clock = new Clock();
  /** @type {Course | null} */
  #course = null;
  /** @type {Status} */
  #status = "connected";
  #step = -1; // the serial of the step on show, or 0 with no round
  #dismissed = 0; // the serial of the final scorecard that a guest has closed
  #toastTimer = 0;
  #card = byId("card", HTMLDialogElement);
  #confirm = byId("confirm", HTMLDialogElement);
  // It connects before the scene loads, so that a slow reload still keeps its seat.
  #send = new Connection((message) => this.#receive(message), (status) => this.#showStatus(status)).send;
  #lobby = new Lobby(this.#send);
  #stage;
  #orbit;
  #director;
  #green;
  #putter;
  #replay;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#orbit = new Orbit(stage);
    this.#director = new Director(stage);
    this.#green = new Green(stage);
    this.#replay = new Replay(stage, this.#clock);
    this.#putter = new Putter(stage, this.#orbit, this.#clock, this.#send, (aim) => this.#green.showAim(aim));
    // A request for less motion gives way on a hole that can't be played without it.
    stage.clock = (now) => (calm.matches && !stage.timed ? 0 : this.#clock.at(now));
    const actions = {
      look: () => this.#director.toggle(),
      "show-card": () => this.#card.show(),
      done: () => this.#closeCard(),
      skip: () => this.#send({ type: "skip", serial: this.#step }),
      quit: () => {
        if (this.#state?.host) this.#ask(["End the game for everyone?"], "End", { type: "end" });
        else this.#ask(["Leave the game?"], "Leave", { type: "leave" });
      },
      stay: () => this.#confirm.close(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
    ignoreRepeatedPresses();
    addEventListener("keydown", (event) => this.#press(event));
  }

  async load() {
    await this.#stage.load(keyed("scene.glb"), (share) => (byId("loading", HTMLProgressElement).value = share));
    const course = (this.#course = this.#stage.course);
    document.title = `${course.name} · Puttscape`;
    byId("course-name", HTMLElement).textContent = course.name;
    byId("course-facts", HTMLElement).textContent = `${counted(course.holes.length, "hole")} · par ${sum(parsOf(course))}`;
    this.#show();
  }

  /** @param {Message} message */
  #receive({ state, aim, pong, refused }) {
    if (pong) this.#clock.sample(pong, performance.now());
    if (refused) this.#toast(`${capitalised(refused)}.`, true);
    if (aim && this.#state?.play?.serial === aim.serial) this.#putter.follow((this.#state.play.aim = aim));
    if (!state) return;
    if (this.#state && state.notice.serial !== this.#state.notice.serial) this.#toast(state.notice.text);
    this.#state = state;
    this.#clock.follow(state, performance.now());
    this.#show();
  }

  #show() {
    const [state, course] = [this.#state, this.#course];
    if (!state || !course) return;
    const { phase, play } = state;
    const idle = phase === "idle" || (phase === "finished" && play?.serial === this.#dismissed);
    this.#showCurtain();
    byId("title", HTMLElement).hidden = !idle;
    byId("idle", HTMLElement).textContent = state.host ? "No game in progress." : "No game in progress. You can join when the host opens one.";
    byId("new-game", HTMLElement).hidden = !state.host;
    byId("hud", HTMLElement).hidden = phase !== "playing";
    showHighScores(byId("title-best", HTMLOListElement), state.best, course, phase === "idle" && Boolean(state.reason));
    showNotes(".reason", state.reason ?? "");
    showNotes(".unsaved", state.unsaved ? "The high scores can't be saved: the host can't write their file." : "");
    this.#lobby.show(state);
    if (play) showScorecard(state, course);
    if (idle || !play) this.#card.close();
    else if (phase === "finished") this.#card.show();
    if (phase !== "playing") this.#confirm.close();
    if (play) showHud(state, play, course, (seat) => this.#ask(["Remove ", element("bdi", {}, seat.name), "?"], "Remove", { type: "remove", seat: seat.id }));
    this.#green.show(state);
    if ((play?.serial ?? 0) !== this.#step) this.#begin(state, course);
    else if (play) this.#putter.follow(play.aim);
  }

  /**
   * Sets a new step going.
   * @param {State} state
   * @param {Course} course
   */
  #begin({ play, seats }, course) {
    this.#step = play?.serial ?? 0;
    const seat = seats.find(({ id }) => id === play?.seat);
    const ours = play?.step === "aiming" && seat?.yours && !seat.golfer;
    this.#putter.begin(play?.aim ?? { angle: 0, strength: 0 }, ours && seat.ball ? { serial: play.serial, ball: seat.ball } : null);
    this.#orbit.keys = !ours;
    this.#director.direct(play, seat?.ball);
    this.#stage.timed = Boolean(play?.timed) && play?.step !== "scored";
    this.#replay.stop();
    clearCall();
    if (!play?.roll || !seat) return;
    const { roll } = play;
    this.#replay.start(roll, colourOf(seat), (ball, soon, piped) => this.#director.track(ball, soon, piped), () => callRoll(roll, course.holes[play.hole - 1].par));
  }

  #closeCard() {
    this.#card.close();
    if (this.#state?.phase !== "finished") return;
    if (this.#state.host) this.#send({ type: "end" });
    this.#dismissed = this.#step;
    this.#show();
  }

  /**
   * @param {(Node | string)[]} question
   * @param {string} answer
   * @param {Command} command
   */
  #ask(question, answer, command) {
    byId("question", HTMLElement).replaceChildren(...question);
    const sure = byId("sure", HTMLButtonElement);
    sure.textContent = answer;
    sure.onclick = () => {
      this.#confirm.close();
      this.#send(command);
    };
    this.#confirm.showModal();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#state?.play || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    if (this.#card.open && (key === "c" || key === "escape")) this.#closeCard();
    else if (this.#state.phase !== "playing") return;
    else if (isTaken(event)) return;
    else if (key === "c") this.#card.show();
    else if (key === "v") this.#director.toggle();
  }

  /**
   * @param {string} text
   * @param {boolean} [bad]
   */
  #toast(text, bad = false) {
    const toast = byId("toast", HTMLElement);
    toast.textContent = text;
    toast.hidden = false;
    toast.classList.toggle("bad", bad);
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), toastTime);
  }

  /** @param {Status} status */
  #showStatus(status) {
    this.#status = status;
    if (status === "reconnecting") this.#toast("Reconnecting to the host…", true);
    else byId("toast", HTMLElement).hidden = true;
    clearTimeout(this.#toastTimer); // it shows for as long as it is true
    this.#showCurtain();
  }

  #showCurtain() {
    if (this.#status === "lost") {
      this.#confirm.close();
      curtain("The host was lost", "If the connection comes back, so will this page. If Puttscape was stopped, you will need its new link.");
    } else if (this.#status === "crowded") {
      curtain("Too many people are watching", "This page will come in when there is room.");
    } else if (this.#state && this.#course) {
      byId("curtain", HTMLElement).hidden = true;
    }
  }
}

/**
 * Sets the text of a note wherever the page has a place for it.
 * @param {string} selector
 * @param {string} text
 */
function showNotes(selector, text) {
  for (const note of document.querySelectorAll(selector)) {
    if (note.textContent !== text) note.textContent = text; // or a screen reader would say it again
  }
}

/**
 * @param {string} title
 * @param {string} text
 */
function curtain(title, text) {
  byId("curtain-title", HTMLElement).textContent = title;
  byId("curtain-text", HTMLElement).textContent = text;
  byId("loading", HTMLElement).hidden = true;
  byId("curtain", HTMLElement).hidden = false;
}

/** @type {Stage | undefined} It is exported for the console and for tests. */
export let stage;

showIcons();
try {
  stage = new Stage(byId("stage", HTMLCanvasElement));
  await new Page(stage).load();
} catch (error) {
  curtain("The course can't be shown", describe(error));
}
