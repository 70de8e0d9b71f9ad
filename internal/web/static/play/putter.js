// The controls of a putt, for mouse, touch and keyboard.

import { byId, icon, isTaken } from "../kit/page.js";
import { clamp } from "../kit/vector.js";
import { isSecondPress } from "./repeats.js";

/** @import { Orbit } from "../kit/orbit.js" */
/** @import { Stage } from "../kit/stage.js" */
/** @import { Clock } from "./clock.js" */
/** @import { Aim, Point, Send } from "./protocol.js" */

const degree = Math.PI / 180;
const minStrength = 0.01; // of full strength
const sharePeriod = 50; // ms between messages of aim
const grabRadius = 56; // px round the ball in which a drag is a pull
const deadZone = 14; // px of pull that can be let go without a putt

export class Putter {
  /** @type {Aim} */
  #aim = { angle: 0, strength: 0 };
  /** @type {{serial: number, ball: Point} | null} The turn, while it is this page's. */
  #turn = null;
  /** @type {{pointer: number, x: number, y: number, before: Aim, taut: boolean, pulled: boolean} | null} */
  #pull = null;
  #struck = false; // this step's putt has been sent
  #sharing = 0;
  #slider = byId("strength", HTMLInputElement);
  #stage;
  #clock;
  #send;
  #onAim;

  /**
   * @param {Stage} stage
   * @param {Orbit} orbit
   * @param {Clock} clock
   * @param {Send} send
   * @param {(aim: Aim) => void} onAim
   */
  constructor(stage, orbit, clock, send, onAim) {
    this.#stage = stage;
    this.#clock = clock;
    this.#send = send;
    this.#onAim = onAim;
    orbit.claim = (event) => this.#grab(event);
    orbit.onTap = (x, y) => {
      if (!isSecondPress()) this.#change({ angle: this.#angleTo(x, y) });
    };
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#lift(event));
    addEventListener("pointercancel", () => this.#release(false));
    addEventListener("keydown", (event) => this.#press(event));
    this.#slider.oninput = () => this.#change({ strength: this.#slider.valueAsNumber / 100 });
    byId("putt", HTMLButtonElement).onclick = () => this.#putt();
    this.#bindTurnButton("left", degree);
    this.#bindTurnButton("right", -degree);
  }

  /**
   * Starts a step of the game. There is a turn if the step is this page's to play.
   * @param {Aim} aim
   * @param {{serial: number, ball: Point} | null} turn
   */
  begin(aim, turn) {
    this.#turn = turn;
    this.#struck = false;
    this.#pull = null;
    this.#stage.canvas.style.cursor = "";
    this.#slider.disabled = !turn;
    byId("putt", HTMLButtonElement).ariaDisabled = null;
    byId("putter", HTMLElement).classList.toggle("watching", !turn);
    this.#show(aim);
  }

  /**
   * Shows the aim that the host reports, unless it is only an echo of this page's.
   * @param {Aim} aim
   */
  follow(aim) {
    if (!this.#turn && !this.#struck) this.#show(aim);
  }

  /** @param {Aim} aim */
  #show({ angle, strength }) {
    this.#aim = { angle, strength };
    this.#slider.valueAsNumber = strength * 100;
    this.#slider.style.setProperty("--share", String(strength));
    byId("percent", HTMLElement).textContent = `${Math.round(strength * 100)}%`;
    this.#onAim(this.#aim);
  }

  /** @param {Partial<Aim>} change */
  #change({ angle = this.#aim.angle, strength = this.#aim.strength }) {
    if (!this.#turn) return;
    this.#show({ angle: Math.atan2(Math.sin(angle), Math.cos(angle)), strength: clamp(strength, minStrength, 1) });
    if (this.#sharing) return;
    this.#sharing = setTimeout(() => {
      this.#sharing = 0;
      if (this.#turn) this.#send({ type: "aim", serial: this.#turn.serial, ...this.#aim });
    }, sharePeriod);
  }

  /** Sends the putt, and locks the controls so that they show it until the host's roll comes. */
  #putt() {
    if (!this.#turn) return;
    this.#send({ type: "putt", serial: this.#turn.serial, pressed: this.#clock.at(performance.now()), ...this.#aim });
    this.#turn = null;
    this.#struck = this.#slider.disabled = true;
    byId("putt", HTMLButtonElement).ariaDisabled = "true";
  }

  /**
   * Returns the angle from the ball to what a point of the screen shows at the ball's level.
   * @param {number} x
   * @param {number} y
   */
  #angleTo(x, y) {
    const ball = this.#turn?.ball;
    const point = ball && this.#stage.pickPlane(x, y, ball[1]);
    return point ? Math.atan2(ball[2] - point[2], point[0] - ball[0]) : undefined;
  }

  /** @param {PointerEvent} event */
  #reaches(event) {
    const ball = this.#turn && this.#stage.project(this.#turn.ball);
    return ball?.visible && Math.hypot(event.clientX - ball.x, event.clientY - ball.y) <= grabRadius;
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (this.#pull) {
      this.#release(false); // a second finger or button calls the putt off
      return true;
    }
    if (event.button !== 0 || !this.#reaches(event)) return false;
    this.#stage.halt();
    this.#pull = { pointer: event.pointerId, x: event.clientX, y: event.clientY, before: this.#aim, taut: false, pulled: false };
    return true;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const pull = this.#pull;
    this.#stage.canvas.style.cursor = pull ? "grabbing" : this.#reaches(event) ? "grab" : "";
    if (!this.#turn || event.pointerId !== pull?.pointer) return;
    const [dx, dy] = [pull.x - event.clientX, pull.y - event.clientY];
    const length = Math.hypot(dx, dy);
    pull.taut = length > deadZone;
    pull.pulled ||= pull.taut;
    if (!pull.taut) return this.#change(pull.before);
    const ball = this.#stage.project(this.#turn.ball);
    const fullPull = Math.min(0.45 * innerWidth, 0.3 * innerHeight);
    // A step of one pixel gives the direction, and can't pass the horizon as the whole pull might.
    this.#change({ angle: this.#angleTo(ball.x + dx / length, ball.y + dy / length), strength: (length - deadZone) / fullPull });
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, clientX: x, clientY: y }) {
    const pull = this.#pull, turn = this.#turn;
    if (!turn || pointerId !== pull?.pointer) return;
    this.#release(pull.taut);
    // On a short putt the cup is within the grab radius, and a tap on it must still aim.
    const ball = this.#stage.project(turn.ball);
    if (!pull.pulled && Math.hypot(x - ball.x, y - ball.y) > deadZone) this.#change({ angle: this.#angleTo(x, y) });
  }

  /** @param {boolean} strike */
  #release(strike) {
    if (!this.#pull) return;
    if (strike) this.#putt();
    else this.#change(this.#pull.before);
    this.#pull = null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // The slider gives up its arrow keys, so that left and right always aim.
    const onSlider = event.target === this.#slider && !(event.ctrlKey || event.metaKey || event.altKey);
    if ((isTaken(event) && !onSlider) || document.querySelector("dialog[open]")) return;
    const strikes = event.key === " " || event.key === "Enter";
    // Even between turns, these must not press the button that was last clicked.
    if (strikes) event.preventDefault();
    if (!this.#turn || (strikes && event.repeat)) return;
    const { angle, strength } = this.#aim;
    const turn = (event.shiftKey ? 0.2 : event.repeat ? 2 : 1) * degree;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.#change({ angle: angle + turn }),
      ArrowRight: () => this.#change({ angle: angle - turn }),
      ArrowUp: () => this.#change({ strength: strength + 0.01 }),
      ArrowDown: () => this.#change({ strength: strength - 0.01 }),
      PageUp: () => this.#change({ strength: strength + 0.1 }),
      PageDown: () => this.#change({ strength: strength - 0.1 }),
      Escape: () => this.#release(false),
      Enter: () => this.#putt(),
      " ": () => this.#putt(),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  }

  /**
   * Makes a button turn the aim, and go on turning while it is held.
   * @param {"left" | "right"} id
   * @param {number} angle
   */
  #bindTurnButton(id, angle) {
    const [delay, period] = [300, 25]; // ms
    const button = byId(id, HTMLButtonElement);
    const turn = () => this.#change({ angle: this.#aim.angle + angle });
    let timer = 0;
    const repeat = () => {
      turn();
      timer = setTimeout(repeat, period);
    };
    button.append(icon("undo"));
    button.onclick = turn;
    button.onpointerdown = () => {
      clearTimeout(timer);
      timer = setTimeout(repeat, delay);
    };
    button.oncontextmenu = (event) => event.preventDefault();
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => clearTimeout(timer);
  }
}
