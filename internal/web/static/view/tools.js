// The gestures that are made over several presses. Each tool holds one until it is confirmed or cancelled.

import { mapPoint } from "../kit/pose.js";
import { capitalised, counted } from "../kit/text.js";
import { add, sub } from "../kit/vector.js";
import { circle, colours, combined, dot, headingOf, isStill, linesOf, motionOf, still, strokes } from "./outline.js";
import { encloses, groundAt, grounded, holeID, planDistance, titleOf } from "./things.js";
import { length } from "./units.js";

/** @import { Mark } from "../kit/marks.js" */
/** @import { Stage } from "../kit/stage.js" */
/** @import { Vec } from "../kit/vector.js" */
/** @import { Gesture, Outbox } from "./outbox.js" */
/** @import { Thing, Things } from "./things.js" */
/** @typedef {{stage: Stage, things: Things, outbox: Outbox}} Scene */
/** @typedef {(x: number, y: number) => void} Follow Follows a pointer that is dragged. */

export class Tool {
  /** What it is called, and how it is used by a pointer and by keys. */
  title = "";
  hints = { pointer: "", keys: "" };
  /** @type {string[]} The ids of the bar's controls that it takes. */
  controls = [];
  /** Whether the end of a drag confirms it. */
  confirmsOnRelease = true;
  /** @type {number | undefined} The hole's number that it asks for, if it does. */
  number;
  /** @type {number | undefined} Where its front points, in degrees clockwise from -Z, if it can be turned. */
  facing;
  /** @type {Vec} The point that the keys move. */
  focus = [0, 0, 0];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @returns {Gesture | null} null while there is nothing to confirm */
  get gesture() {
    return null;
  }

  /** @type {() => string} Says how far it has got. */
  progress = () => "";
  /** @type {(colour: string, outline: Vec[][]) => Mark[]} The outline is the server's, of what a line would become. */
  marks = () => [];
  /** @type {(x: number, y: number, slop: number) => Follow | null} Offers it a drag. */
  grab = () => null;
  /** @type {(x: number, y: number, slop: number) => "confirm" | "used" | "pass"} */
  tap = () => "pass";
  /** @type {Follow | undefined} */
  hover;
  /** @type {((step: Vec) => void) | undefined} */
  nudge;
  /** @type {((degrees: number) => void) | undefined} */
  turn;
  /** @type {() => () => void} Returns what puts the tool back as it now is. */
  snapshot = () => () => {};
}

/** Moves and turns the thing that is selected. */
export class Move extends Tool {
  shift = still;
  hints = { pointer: "Drag it, or drag its handle to turn it.", keys: "Arrows move it, R turns it, Enter confirms." };

  /**
   * @param {Scene} scene
   * @param {Thing} thing
   * @param {number} facing Where its handle starts, if it has no front.
   */
  constructor(scene, thing, facing) {
    super(scene);
    this.thing = thing;
    this.rest = facing;
    this.retake(thing);
  }

  /** @param {Thing} thing The same one, in a later edition. */
  retake(thing) {
    this.thing = thing;
    // The handle of a hole stands out to its side, where it hides none of it.
    const hole = this.scene.stage.course.holes[(thing.number ?? 0) - 1];
    this.rest = thing.facing ?? (hole ? headingOf(sub(hole.cup, hole.tee)) + 90 : this.rest);
    this.title = titleOf(thing);
    this.set(this.shift);
  }

  /** The shift, after those of the thing that the server has yet to make. */
  get whole() {
    return combined(this.scene.outbox.shiftOf(this.thing.id), this.shift);
  }

  get motion() {
    return motionOf(this.scene.stage, this.thing, this.whole);
  }

  /** @param {import("./outline.js").Shift} shift */
  set(shift) {
    this.shift = shift;
    this.focus = mapPoint(this.motion, this.thing.at);
    this.facing = this.rest + this.whole.turn;
    const idle = ["edit-delete", ...(this.thing.number ? ["edit-easier", "edit-harder", "edit-swap"] : [])];
    this.controls = ["edit-left", "edit-right", ...(isStill(shift) ? idle : ["edit-confirm"]), "edit-cancel"];
  }

  /** @returns {Gesture | null} */
  get gesture() {
    return isStill(this.shift) ? null : { verb: "shift", id: this.thing.id, ...this.shift };
  }

  progress = () => {
    const { by, turn } = this.shift, metres = Math.hypot(...by), degrees = (turn % 360 + 540) % 360 - 180;
    const parts = [metres >= 0.005 && `moved ${length(metres, 2)}`, degrees && `turned ${Math.abs(degrees)}° ${degrees > 0 ? "right" : "left"}`];
    return capitalised(parts.filter(Boolean).join(", "));
  };

  /** @type {Tool["marks"]} */
  marks = (colour) => {
    const { stage } = this.scene, lines = linesOf(this.thing, this.motion);
    if (isStill(this.shift)) return strokes(lines, colour);
    const before = linesOf(this.thing, motionOf(stage, this.thing, this.scene.outbox.shiftOf(this.thing.id)));
    return [...strokes(before, colours.chosen, { least: 1.5, opacity: 0.6, dash: 0.2 }), ...strokes(lines, colour, { least: 4 })];
  };

  /** @type {Tool["grab"]} */
  grab = (x, y, slop) => {
    const { stage, things } = this.scene, { thing, focus, shift } = this, hit = things.pick(x, y, slop), level = stage.pickPlane(x, y, focus[1]);
    const middle = stage.project(focus), within = (level && encloses(linesOf(thing, this.motion), level)) || Math.hypot(middle.x - x, middle.y - y) < 2 * slop;
    const own = hit && [thing.id, ...thing.carries ?? []].includes(hit.thing.id), held = own ? hit.point : within && level;
    if (!held) return null;
    // The point that was pressed stays under the pointer, as high over the ground as it was.
    const height = Math.min(held[1] - stage.ground(held), (stage.camera.eye[1] - stage.ground(held)) / 2), from = groundAt(stage, x, y, height) ?? held;
    return (toX, toY) => {
      const to = groundAt(stage, toX, toY, height);
      if (to) this.set(combined(shift, { by: [to[0] - from[0], to[2] - from[2]], turn: 0 }));
    };
  };

  nudge = (/** @type {Vec} */ step) => this.set(combined(this.shift, { by: [step[0], step[2]], turn: 0 }));
  turn = (/** @type {number} */ turn) => this.set(combined(this.shift, { by: [0, 0], turn }));

  snapshot = () => {
    const { shift } = this;
    return () => this.set(shift);
  };
}

/** Adds a thing from the palette. */
export class Place extends Tool {
  hints = { pointer: "Choose its place on the ground.", keys: "Arrows move it, R turns it, Enter adds it." };

  /**
   * @param {Scene} scene
   * @param {Thing} kind
   * @param {Vec} at
   * @param {number} facing
   */
  constructor(scene, kind, at, facing) {
    super(scene);
    this.kind = { ...kind };
    this.title = `New ${kind.label}`;
    this.focus = at;
    this.facing = kind.facing === undefined ? undefined : facing;
    this.turn = kind.facing === undefined ? undefined : (/** @type {number} */ degrees) => void (this.facing = (this.facing ?? 0) + degrees);
    this.controls = [...(kind.group === "water" ? ["edit-size"] : this.turn ? ["edit-left", "edit-right"] : []), "edit-confirm", "edit-cancel"];
  }

  /** @returns {Gesture} */
  get gesture() {
    return { verb: "place", kind: this.kind.id, at: [this.focus[0], this.focus[2]], turn: this.facing ?? 0, radius: this.kind.radius };
  }

  get #lines() {
    const { stage } = this.scene, motion = motionOf(stage, this.kind, { by: [this.focus[0], this.focus[2]], turn: this.facing ?? 0 });
    return linesOf(this.kind, motion).map((line) => line.map((p) => grounded(stage, p)));
  }

  progress = () => this.scene.things.whereabouts(this.focus);

  /** @type {Tool["marks"]} */
  marks = (colour) => [
    ...strokes([[this.focus, add(this.focus, [0, this.kind.height ?? 0, 0])]], colour, { least: 2, dash: 0.12 }),
    ...strokes(this.#lines, colour, { least: 4 }), dot(this.focus, colour, 9),
  ];

  hover = (/** @type {number} */ x, /** @type {number} */ y) => void (this.focus = groundAt(this.scene.stage, x, y) ?? this.focus);

  /** @type {Tool["grab"]} */
  grab = (x, y, slop) => {
    const middle = this.scene.stage.project(this.focus), point = groundAt(this.scene.stage, x, y);
    const held = Math.hypot(middle.x - x, middle.y - y) < 2 * slop || (point && encloses(this.#lines, point));
    return held ? (toX, toY) => this.hover(toX + middle.x - x, toY + middle.y - y) : null;
  };

  /** @type {Tool["tap"]} */
  tap = (x, y) => {
    this.hover(x, y);
    return groundAt(this.scene.stage, x, y) ? "confirm" : "used";
  };

  nudge = (/** @type {Vec} */ step) => void (this.focus = grounded(this.scene.stage, add(this.focus, step)));
}

const penRadius = 0.5; // m, half of a lane's width
const mostPoints = 60; // of a line, which then fits in a request
const leastLeg = 0.4, strokeLeg = 1.6; // m between two points; between those of a stroke that is drawn freehand

/** Draws the centre line of a new hole. */
export class Draw extends Tool {
  title = "New hole";
  hints = { pointer: "Mark the tee, each bend and the cup, or draw the line in one stroke.", keys: "Arrows move the pen, Space marks a point, Enter builds it." };
  controls = ["edit-back", "edit-number", "edit-confirm", "edit-cancel"];
  confirmsOnRelease = false;
  /** @type {Vec[]} */
  points = [];
  /** Whether the user has chosen its number. Until then it has the one that lengthens the walk least. */
  numbered = false;

  /**
   * @param {Scene} scene
   * @param {Vec} at
   */
  constructor(scene, at) {
    super(scene);
    this.focus = at;
    this.number = scene.stage.course.holes.length + 1;
  }

  /** @param {Vec[]} points */
  #set(points) {
    this.points = points;
    if (this.numbered || points.length === 0) return;
    const { holes, gate: { position: gate } } = this.scene.stage.course;
    const detours = [gate, ...holes.map(({ cup }) => cup)].map((from, i) => {
      const to = holes[i]?.tee ?? gate;
      return planDistance(from, points[0]) + planDistance(points[points.length - 1], to) - planDistance(from, to);
    });
    this.number = detours.indexOf(Math.min(...detours)) + 1;
  }

  /** Marks a point at the pen, unless the last one is there. */
  mark() {
    const last = this.points.at(-1);
    if (this.points.length < mostPoints && (!last || planDistance(last, this.focus) >= leastLeg)) this.#set([...this.points, this.focus]);
  }

  back() {
    this.#set(this.points.slice(0, -1));
  }

  /** @returns {Gesture | null} */
  get gesture() {
    const line = this.points.map(([x, , z]) => [x, z].map((metres) => Number(metres.toFixed(3))));
    return line.length < 2 ? null : { verb: "draw", line, number: this.number };
  }

  progress = () => {
    const { points } = this, metres = points.slice(1).reduce((sum, p, i) => sum + planDistance(p, points[i]), 0);
    return points.length === 0 ? "" : points.length === 1 ? "The tee is marked" : `${counted(points.length, "point")}, ${length(metres, 1)} long`;
  };

  /** @type {Tool["marks"]} */
  marks = (colour, outline) => [
    ...strokes(this.points.length > 1 ? outline : [], colour, { least: 4 }),
    ...strokes([this.points], colours.chosen, { least: 2.5 }),
    ...strokes([[...this.points.slice(-1), this.focus]], colours.chosen, { least: 1.5, dash: 0.15, opacity: 0.8 }),
    ...strokes([circle(this.focus, penRadius)], colours.chosen, { least: 1.5 }),
    ...this.points.map((p, i) => dot(p, i === 0 ? colours.fits : colours.chosen, i === 0 ? 16 : 13)),
  ];

  hover = (/** @type {number} */ x, /** @type {number} */ y) => void (this.focus = groundAt(this.scene.stage, x, y) ?? this.focus);

  /** @type {Tool["grab"]} */
  grab = (x, y, slop) => {
    const { stage } = this.scene, held = this.points.map((p) => stage.project(p)).findIndex((p) => Math.hypot(p.x - x, p.y - y) < 2 * slop);
    if (held >= 0) {
      return (toX, toY) => {
        this.hover(toX, toY);
        this.#set(this.points.map((p, i) => (i === held ? this.focus : p)));
      };
    }
    const tee = this.points.length === 0 && groundAt(stage, x, y);
    if (!tee) return null;
    const fixed = [tee];
    return (toX, toY) => {
      this.hover(toX, toY);
      // The stroke ends at the pointer, and a point that is too near that is left out.
      const end = this.points.at(-1) ?? tee;
      if (fixed.length < mostPoints - 1 && planDistance(fixed[fixed.length - 1], end) > strokeLeg) fixed.push(end);
      const short = fixed.length > 1 && planDistance(fixed[fixed.length - 1], this.focus) < strokeLeg / 2;
      this.#set([...(short ? fixed.slice(0, -1) : fixed), this.focus]);
    };
  };

  /** @type {Tool["tap"]} */
  tap = (x, y) => {
    this.hover(x, y);
    this.mark();
    return "used";
  };

  nudge = (/** @type {Vec} */ step) => void (this.focus = grounded(this.scene.stage, add(this.focus, step)));

  snapshot = () => {
    const { points } = this;
    return () => this.#set(points);
  };
}

/** Chooses the hole that the selected one changes places with. */
export class Swap extends Tool {
  hints = { pointer: "Choose the other hole.", keys: "N and B choose the other hole, and Enter swaps them." };
  controls = ["edit-number", "edit-confirm", "edit-cancel"];

  /**
   * @param {Scene} scene
   * @param {Thing} hole
   */
  constructor(scene, hole) {
    super(scene);
    this.hole = hole;
    this.title = `Swap hole ${hole.number}`;
    this.focus = hole.at;
    this.number = (hole.number ?? 0) % scene.stage.course.holes.length + 1;
  }

  /** @returns {Gesture | null} */
  get gesture() {
    return this.number === this.hole.number ? null : { verb: "swap", id: this.hole.id, number: this.number };
  }

  progress = () => (this.gesture ? `With hole ${this.number}` : "");

  /** @type {Tool["marks"]} */
  marks = () => [
    ...strokes(this.hole.outline ?? [], colours.chosen),
    ...strokes(this.scene.things.byID.get(holeID(this.number ?? 0))?.outline ?? [], colours.fits, { least: 4 }),
  ];

  /** @type {Tool["tap"]} */
  tap = (x, y) => {
    const number = this.scene.stage.pickHole(x, y);
    if (!number || number === this.hole.number) return "used";
    this.number = number;
    return "confirm";
  };
}
