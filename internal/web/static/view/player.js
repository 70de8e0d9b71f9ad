// Plays and scrubs the flythrough.

import { byId, element, icon } from "../kit/page.js";
import { calm } from "../kit/stage.js";
import { setText } from "./messages.js";

/** @import { Shot } from "../kit/flight.js" */
/** @import { Camera } from "../kit/lens.js" */
/** @import { Stage } from "../kit/stage.js" */

/** @type {(seconds: number) => string} */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export class Player {
  #stage;
  #onHole;
  #button = byId("play", HTMLButtonElement);
  #scrub = byId("scrub", HTMLInputElement);
  #time = 0;
  /** @type {Promise<boolean> | null} The camera's move, while it plays. */
  #playing = null;
  /** @type {{time: number, camera: Camera | null, at: number}} The flight's last frame, and when it was last on show. */
  #frame = { time: 0, camera: null, at: performance.now() };

  /**
   * @param {Stage} stage
   * @param {(number: number) => void} onHole It is told which hole the flight is at, or 0.
   */
  constructor(stage, onHole) {
    this.#stage = stage;
    this.#onHole = onHole;
    this.#button.onclick = () => this.toggle();
    this.#scrub.oninput = () => this.#seek(this.#scrub.valueAsNumber);
    this.#showPlaying();
    stage.clock = (now) => this.#poseTime(now);
  }

  /**
   * Returns the flight's time while the camera is the flight's. Once the camera leaves, the time runs on from there.
   * @param {number} now ms
   */
  #poseTime(now) {
    const frame = this.#frame;
    if (frame.camera === this.#stage.camera) frame.at = now;
    return frame.time + (calm.matches ? 0 : (now - frame.at) / 1000);
  }

  /** Shows the stage's flight, at the time that the previous one had reached. */
  show() {
    const { flight } = this.#stage;
    byId("flight", HTMLElement).hidden = !flight;
    if (!flight) return;
    this.#scrub.max = String(flight.duration);
    byId("shots", HTMLElement).replaceChildren(...flight.shots.map((shot) => {
      const segment = element("span", { className: shot.kind });
      segment.style.flexGrow = String(shot.end - shot.start);
      return segment;
    }));
    this.cue(Math.min(this.#time, flight.duration));
    if (this.#playing) this.#play();
  }

  toggle() {
    if (this.#playing) this.#stage.halt();
    else this.#play();
  }

  /** @param {number} time Where to play from next. The camera stays. */
  cue(time) {
    const { flight } = this.#stage;
    if (!flight) return;
    const title = this.#title(time > 0 ? flight.shotAt(time) : undefined);
    this.#time = this.#scrub.valueAsNumber = time;
    this.#scrub.ariaValueText = `${clock(time)}, ${title}`;
    setText(byId("shot", HTMLElement), title);
    setText(byId("clock", HTMLElement), `${clock(time)} / ${clock(flight.duration)}`);
  }

  /** @param {Shot | undefined} shot */
  #title(shot) {
    const { holes } = this.#stage.course, number = shot?.hole ?? 0, hole = holes[number - 1];
    if (shot?.kind === "hole" && hole) return `Hole ${number} · ${hole.name} · par ${hole.par}`;
    if (shot?.kind === "transition") return `On to hole ${number + 1}`;
    return shot ? (shot.kind === "opening" ? "Opening" : "Closing") : "Flythrough";
  }

  /** @param {number} time */
  #showTime(time) {
    const shot = this.#stage.flight?.shotAt(time);
    this.cue(time);
    this.#frame = { time, camera: this.#stage.camera, at: performance.now() };
    this.#onHole((shot?.hole ?? 0) + (shot?.kind === "transition" ? 1 : 0));
  }

  /** @param {number} time */
  #seek(time) {
    const stage = this.#stage;
    if (!stage.flight) return;
    stage.camera = stage.flight.at(time);
    stage.redraw();
    this.#showTime(time);
    if (this.#playing && time < stage.flight.duration) this.#play();
    else stage.halt();
  }

  #play() {
    const end = this.#stage.flight?.duration ?? 0, start = this.#time < end - 0.1 ? this.#time : 0;
    const move = this.#stage.fly({ start, end }, (time) => this.#showTime(time));
    this.#playing = move;
    this.#showPlaying();
    move.then(() => {
      if (this.#playing === move) this.#playing = null;
      this.#showPlaying();
    });
  }

  #showPlaying() {
    const playing = this.#playing !== null;
    this.#button.replaceChildren(icon(playing ? "pause" : "play"));
    this.#button.title = this.#button.ariaLabel = playing ? "Pause" : "Play the flythrough";
    byId("pins", HTMLElement).hidden = playing;
  }
}
