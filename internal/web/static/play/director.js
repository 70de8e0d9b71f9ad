// Where the camera goes at each step of a round. The player may move it from there.

import { inPassage, toLocal, walledOff } from "../kit/landmark.js";
import { bearing, usualFov } from "../kit/lens.js";
import { add, clamp, distance, lerp, plus, scale, sub } from "../kit/vector.js";
import { chaseEye, outsideEye } from "./chase.js";

/** @import { Hole } from "../kit/glb.js" */
/** @import { Landmark } from "../kit/landmark.js" */
/** @import { Camera } from "../kit/lens.js" */
/** @import { Stage } from "../kit/stage.js" */
/** @import { Play, Point } from "./protocol.js" */

const behind = 0.9; // m shown behind the ball, which leaves room to pull back
const minAhead = 2.2, maxAhead = 7; // m
const pitches = [0.5, 0.85, 1.3]; // radians down; the first from which least is hidden is used
const flagHeight = 1.1; // m
const glideTime = 0.9; // s
const catchUp = 4; // per second, when the ball nears the picture's edge
const chaseRate = 5; // per second, at which the camera falls in behind a ball at a passage
const doorstep = 3; // m from a passage within which a player may look along it

export class Director {
  #stage;
  /** @type {{ball: Point, way: Point, hole: Hole} | null} */
  #lie = null;
  #whole = false; // the player has asked to see the whole hole
  #trackedAt = 0;
  #step = "";
  /** @type {{landmark: Landmark, side: number} | null} The passage through which the ball is being followed, and the camera's side of the ball along it. */
  #chase = null;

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
    this.#chase = null;
    this.#fitPanels();
    this.#lie = play && ball ? { ball, way: [play.way[0], ball[1], play.way[1]], hole: stage.course.holes[play.hole - 1] } : null;
    if (!play) {
      stage.glide(stage.overview(), 2 * time);
    } else if (play.step === "flying" || play.step === "scored") {
      const shot = this.#shotOf(play);
      if (shot && play.shortcut && stage.flight) stage.glide(stage.flight.at(shot.end), Math.max(play.shortcut - play.elapsed, 0));
      else stage.fly(shot && { start: Math.min(shot.start + play.elapsed, shot.end), end: shot.end });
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
   * Keeps a rolling ball in the picture, with no wall in the way.
   * @param {Point} ball
   * @param {Point[]} soon where it is about to go
   * @param {boolean} [piped] whether it is in a pipe, where it shows too faintly to be found at the picture's edge
   */
  track(ball, soon, piped = false) {
    const stage = this.#stage, now = performance.now(), seconds = Math.min((now - this.#trackedAt) / 1000, 0.25);
    this.#trackedAt = now;
    this.#chase = this.#whole ? null : this.#chaseOf([ball, ...soon]);
    if (!this.#chase) stage.camera = this.#panned(ball, seconds, piped);
    if (this.#whole) return;
    /** @type {(eye: Point, point: Point) => Landmark | undefined} */
    const between = (eye, point) => stage.course.landmarks.find((landmark) => walledOff(landmark, eye, point));
    if (this.#chase) {
      const { eye, target, fov } = stage.camera, wanted = chaseEye(this.#chase.landmark, ball, this.#chase.side);
      const share = 1 - Math.exp(-chaseRate * seconds);
      stage.halt();
      // The aim closes faster than the eye, or the ball would run out of the picture.
      stage.camera = stage.inTheOpen({ eye: lerp(eye, wanted, share), target: lerp(ball, target, (1 - share) ** 2), fov });
      if (between(stage.camera.eye, ball)) stage.camera = stage.inTheOpen({ eye: wanted, target: ball, fov });
    }
    // A ball that only passes behind a corner is not worth a cut.
    const wall = between(stage.camera.eye, soon.at(-1) ?? ball) && between(stage.camera.eye, ball);
    if (!wall) return;
    stage.halt();
    this.#chase = null;
    stage.camera = stage.inTheOpen({ eye: outsideEye(wall, ball), target: ball, fov: stage.camera.fov });
  }

  /** @param {Point[]} path Returns the chase, if the ball's way or the camera is in a passage. */
  #chaseOf(path) {
    const { camera: { eye }, course } = this.#stage, under = this.#chase;
    const landmark = course.landmarks.find((candidate) => [eye, ...path].some((point) => inPassage(candidate, point)));
    if (!landmark) return null;
    return under?.landmark === landmark ? under : { landmark, side: toLocal(landmark, eye)[2] > toLocal(landmark, path[0])[2] ? 1 : -1 };
  }

  /** @type {(ball: Point, seconds: number, centred: boolean) => Camera} Returns the camera, slid towards a ball that nears the picture's edge or is to be centred. */
  #panned(ball, seconds, centred) {
    const stage = this.#stage, { eye, target, fov } = stage.camera, { lens } = stage;
    const { x, y, visible } = lens.project(ball);
    const out = Math.max(Math.abs(x - lens.centre[0]) / lens.free[0], Math.abs(y - lens.centre[1]) / lens.free[1]) * 2;
    const urgency = visible && !centred ? clamp((out - 0.75) / 0.25, 0, 1) : 1;
    const shift = scale(sub(ball, target), urgency * (1 - Math.exp(-catchUp * seconds)));
    // The eye doesn't go down with the ball, since it may still be over the upper green.
    return stage.inTheOpen({ eye: add(eye, [shift[0], Math.max(shift[1], 0), shift[2]]), target: add(target, shift), fov });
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
    views.splice(1, 0, ...this.#passageViews(ball, forward));
    // The ball counts for more than all of the lane ahead of it together.
    const lane = [0.25, 0.5, 0.75, 1].map((share) => add(ball, scale(sub(way, ball), share)));
    if (distance(ball, hole.cup) < maxAhead) lane.push(hole.cup);
    let best = views[0], least = Infinity;
    for (const view of views) {
      // A view that a landmark has pushed aside may have lost part of what it framed.
      const lens = stage.lensOf(view), cropped = lens.project(ahead).visible ? 0 : lane.length / 2;
      const showsBall = lens.project(ball).visible && stage.sees(view.eye, ball);
      const hidden = (showsBall ? 0 : 2 * lane.length) + cropped + lane.filter((point) => !stage.sees(view.eye, point)).length;
      if (hidden < least) [best, least] = [view, hidden];
      if (hidden === 0) break;
    }
    stage.glide(best, time);
  }

  /** @type {(ball: Point, forward: Point) => Camera[]} Returns a low view along each passage that a ball lies in or near. */
  #passageViews(ball, forward) {
    const stage = this.#stage, lead = 0.35; // m ahead of the ball that is in the middle of the picture
    return stage.course.landmarks.filter((landmark) => inPassage(landmark, ball, doorstep)).map((landmark) => {
      const side = toLocal(landmark, add(ball, forward))[2] < toLocal(landmark, ball)[2] ? 1 : -1;
      return stage.inTheOpen({ eye: chaseEye(landmark, ball, side), target: plus(ball, forward, lead), fov: usualFov });
    });
  }
}
