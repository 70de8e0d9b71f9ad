// Where the camera goes at each step of a round. The player may move it from there.

import { bearing } from "../kit/lens.js";
import { add, clamp, distance, plus, scale, sub } from "../kit/vector.js";

/** @import { Hole } from "../kit/glb.js" */
/** @import { Camera } from "../kit/lens.js" */
/** @import { Stage } from "../kit/stage.js" */
/** @import { Play, Point } from "./protocol.js" */

const behind = 0.9; // m shown behind the ball, which leaves room to pull back
const minAhead = 2.2, maxAhead = 7; // m
const pitches = [0.5, 0.85, 1.3]; // radians down; the first from which least is hidden is used
const flagHeight = 1.1; // m
const glideTime = 0.9; // s
const catchUp = 4; // per second, when the ball nears the picture's edge

export class Director {
  #stage;
  /** @type {{ball: Point, way: Point, hole: Hole} | null} */
  #lie = null;
  #whole = false; // the player has asked to see the whole hole
  #trackedAt = 0;
  #step = "";

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    addEventListener("resize", () => this.#fitPanels());
  }

  /**
   * @param {Play | undefined} play
   * @param {Point | undefined} ball the active player's
   */
  direct(play, ball) {
    const stage = this.#stage;
    const inPlace = this.#step === "aiming";
    const time = this.#step ? glideTime : 0; // a page that has just loaded starts where it should be
    this.#step = play?.step ?? "idle";
    this.#fitPanels();
    this.#lie = play && ball ? { ball, way: [play.way[0], ball[1], play.way[1]], hole: stage.course.holes[play.hole - 1] } : null;
    if (!play) {
      stage.glide(stage.overview(), 2 * time);
    } else if (play.step === "flying" || play.step === "scored") {
      const shot = this.#shotOf(play);
      stage.fly(shot && { start: Math.min(shot.start + play.elapsed, shot.end), end: shot.end });
    } else if (play.step === "aiming" || !inPlace) {
      this.#look(time);
    }
  }

  /** @param {Play} play Its step is one that the flight shows. */
  #shotOf({ step, hole }) {
    const { flight } = this.#stage;
    if (step === "scored") return flight?.shot("closing");
    return hole === 1 ? flight?.shot("opening") : flight?.shot("transition", hole - 1);
  }

  /** Changes between the view from behind the ball and that of the whole hole. */
  toggle() {
    this.#whole = !this.#whole;
    this.#look(glideTime);
  }

  /**
   * Keeps a rolling ball in the picture.
   * @param {Point} ball
   */
  track(ball) {
    const stage = this.#stage, { eye, target, fov } = stage.camera, { lens } = stage;
    const now = performance.now(), seconds = Math.min((now - this.#trackedAt) / 1000, 0.25);
    this.#trackedAt = now;
    const { x, y, visible } = lens.project(ball);
    const out = Math.max(Math.abs(x - lens.centre[0]) / lens.free[0], Math.abs(y - lens.centre[1]) / lens.free[1]) * 2;
    const urgency = visible ? clamp((out - 0.75) / 0.25, 0, 1) : 1;
    const shift = scale(sub(ball, target), urgency * (1 - Math.exp(-catchUp * seconds)));
    stage.camera = stage.aboveGround({ eye: add(eye, shift), target: add(target, shift), fov });
  }

  /** Centres the picture on what the panels leave free. */
  #fitPanels() {
    // The sizes are in CSS pixels, and follow those in style.css.
    const [narrow, low] = [innerWidth <= 640, innerHeight <= 480];
    const inset = { left: 0, right: 0, top: 0, bottom: 0 };
    if (this.#step === "idle") Object.assign(inset, narrow ? { bottom: 0.35 * innerHeight } : { left: 350 });
    else Object.assign(inset, { top: narrow && !low ? 120 : 0, bottom: low ? 90 : 130 });
    this.#stage.inset = inset;
  }

  /** @param {number} time seconds */
  #look(time) {
    if (!this.#lie) return;
    const stage = this.#stage, { ball, way, hole } = this.#lie;
    if (this.#whole) return void stage.glide(stage.holeView(hole), time);
    const { heading } = bearing({ eye: ball, target: way });
    const forward = [Math.sin(heading), 0, Math.cos(heading)], side = [forward[2], 0, -forward[0]];
    const ahead = plus(ball, forward, clamp(distance(ball, way) + 0.5, minAhead, maxAhead));
    const points = [plus(ball, forward, -behind), ahead, plus(ball, side, 0.7), plus(ball, side, -0.7)];
    if (distance(ball, hole.cup) < maxAhead) points.push(hole.cup, add(hole.cup, [0, flagHeight, 0]));
    const views = pitches.map((pitch) => stage.frame(points, { heading, pitch, fill: 0.82 }));
    // The ball counts for more than all of the lane ahead of it together.
    const lane = [0.25, 0.5, 0.75, 1].map((share) => add(ball, scale(sub(way, ball), share)));
    if (distance(ball, hole.cup) < maxAhead) lane.push(hole.cup);
    let best = views[0], least = Infinity;
    for (const view of views) {
      const hidden = (this.#shows(view, ball) ? 0 : lane.length + 1) + lane.filter((point) => !this.#shows(view, point)).length;
      if (hidden < least) [best, least] = [view, hidden];
      if (hidden === 0) break;
    }
    stage.glide(best, time);
  }

  /**
   * Reports whether nothing stands between a camera and a point on the green.
   * @param {Camera} camera
   * @param {Point} point
   */
  #shows(camera, point) {
    const stage = this.#stage, present = stage.camera;
    stage.camera = camera;
    const { x, y } = stage.project(point);
    const first = stage.pick(x, y);
    stage.camera = present;
    return !first || distance(first, point) < 0.3; // a rail beside it does no harm
  }
}
