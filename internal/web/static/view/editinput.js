// Turns the mouse, fingers and keys into the editor's gestures. A drag is the editor's only if it starts on what is in hand.

import { byId, isTaken } from "../kit/page.js";
import { clamp, cross, plus, scale, sub } from "../kit/vector.js";
import { headingOf, towards, turnStep } from "./outline.js";
import { Draw, Move, Place } from "./tools.js";
import { keyStep } from "./units.js";

/** @import { Drag, Orbit } from "../kit/orbit.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Thing } from "./things.js" */
/** @import { Follow } from "./tools.js" */

const mouseSlop = 6, fingerSlop = 16; // pixels by which a small thing may be missed
const hoverDelay = 70; // ms between looks for what the mouse is over
const handleSnap = 5; // degrees, unless Shift is held
const handleReach = [60, 130], handleGap = 24; // pixels from the middle to the handle, least and most; and from the rim
/** The way that each arrow moves a thing, to the right of the view and away from it. @type {Record<string, number[]>} */
const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

export class EditInput {
  /** Whether the course is covered, as by the plan, so that keys must leave it alone. */
  covered = false;
  #editor;
  #handle = byId("turn-handle", HTMLElement);
  #slop = mouseSlop;
  #hoverTimer = 0;
  #mouse = [0, 0];
  /** @type {{things: Thing[], at: number} | null} What the comma and the full stop step through, until anything else is done. */
  #round = null;

  /**
   * @param {Editor} editor
   * @param {Orbit} orbit
   */
  constructor(editor, orbit) {
    const { stage } = editor;
    this.#editor = editor;
    orbit.grab = (x, y) => this.#drag(editor.active && !this.#followsMouse ? editor.tool?.grab(x, y, this.#slop) : null);
    // These come before the camera's own listeners, which leave alone a key that has been used.
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    addEventListener("pointerdown", ({ pointerType }) => {
      this.#slop = pointerType === "mouse" ? mouseSlop : fingerSlop;
      [editor.byKeys, this.#round] = [false, null];
    }, { capture: true });
    stage.canvas.addEventListener("pointermove", (event) => this.#hover(event));
    stage.canvas.addEventListener("pointerleave", () => {
      clearTimeout(this.#hoverTimer);
      this.#hoverTimer = 0;
      if (editor.hovered) this.#setHovered(null);
    });
    this.#handle.onpointerdown = (event) => this.#turn(event);
    stage.onDraw(() => this.#placeHandle());
  }

  /** Whether a new thing is always under the pointer, so that a drag from it must be left to the camera. */
  get #followsMouse() {
    return this.#editor.tool instanceof Place && this.#slop === mouseSlop;
  }

  /** @type {(follow: Follow | null | undefined) => Drag | null} */
  #drag(follow) {
    const editor = this.#editor, { tool } = editor;
    if (!follow || !tool) return null;
    const restore = tool.snapshot();
    /** @type {(finish: () => void) => () => void} */
    const ending = (finish) => () => {
      if (editor.tool === tool && editor.dragging) finish();
      editor.dragging = false;
    };
    editor.dragging = true;
    return {
      move: (x, y) => editor.tool === tool && editor.dragging && editor.change(() => follow(x, y)),
      end: ending(() => tool.confirmsOnRelease && editor.confirm()),
      cancel: ending(() => editor.change(restore)),
    };
  }

  /** @type {(x: number, y: number) => void} */
  tap(x, y) {
    const editor = this.#editor, answer = editor.change((tool) => tool.tap(x, y, this.#slop)) ?? "pass";
    if (answer === "confirm") editor.confirm();
    if (answer !== "pass") return;
    editor.select(editor.things.pick(x, y, this.#slop)?.thing);
    if (editor.tool) editor.onTool();
  }

  /** @param {PointerEvent} event */
  #hover({ pointerType, buttons, offsetX, offsetY }) {
    const editor = this.#editor;
    if (!editor.active || pointerType === "touch" || buttons) return;
    this.#mouse = [offsetX, offsetY];
    if (editor.tool?.hover) {
      editor.change((tool) => tool.hover?.(offsetX, offsetY));
      return;
    }
    this.#hoverTimer ||= setTimeout(() => {
      this.#hoverTimer = 0;
      if (editor.active) this.#setHovered(editor.things.pick(this.#mouse[0], this.#mouse[1], mouseSlop)?.thing ?? null);
    }, hoverDelay);
  }

  /** @param {Thing | null} thing */
  #setHovered(thing) {
    this.#editor.hovered = thing;
    this.#editor.refresh();
  }

  #placeHandle() {
    const { stage, tool, active } = this.#editor, { lens } = stage, middle = tool && lens.project(tool.focus);
    this.#handle.hidden = !active || !(tool instanceof Move || tool instanceof Place) || tool.facing === undefined || !middle?.visible;
    if (!tool || !middle || this.#handle.hidden) return;
    this.#handle.inert = this.#followsMouse;
    const pixel = lens.depth(tool.focus) / lens.focal, tip = lens.project(plus(tool.focus, towards(tool.facing ?? 0), pixel));
    const rim = tool instanceof Move && !tool.thing.number ? tool.thing.radius / pixel * Math.hypot(tip.x - middle.x, tip.y - middle.y) : 0;
    const reach = clamp(rim + handleGap, handleReach[0], handleReach[1]);
    Object.assign(this.#handle.style, { left: `${middle.x}px`, top: `${middle.y}px`, width: `${reach}px`, rotate: `${Math.atan2(tip.y - middle.y, tip.x - middle.x)}rad` });
  }

  /** @param {PointerEvent} press On the handle. */
  #turn(press) {
    const { stage, tool } = this.#editor, handle = this.#handle;
    if (!tool || press.button !== 0) return;
    const { focus } = tool, start = tool.facing ?? 0;
    let snap = handleSnap;
    const drag = this.#drag((x, y) => {
      const point = stage.pickPlane(x, y, focus[1]);
      if (point) tool.turn?.(Math.round(start + snap * Math.round((headingOf(sub(point, focus)) - start) / snap) - (tool.facing ?? 0)));
    });
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = (event) => {
      snap = event.shiftKey ? 1 : handleSnap;
      drag?.move(event.clientX, event.clientY);
    };
    handle.onpointerup = () => tool instanceof Move && drag?.end();
    handle.onpointercancel = () => drag?.cancel();
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      this.#editor.dragging = false;
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const editor = this.#editor, key = event.key.toLowerCase(), { target } = event;
    if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
      if (target instanceof Element && target.closest("dialog[open], input:not([type=range])")) return;
      event.preventDefault();
      if (!event.repeat) editor.undo(key === "y" || event.shiftKey ? 1 : -1);
      return;
    }
    const inMenu = key === "escape" && target instanceof Element && target.matches("#edit select, #edit-bar :is(select, input)");
    const act = editor.active && !this.covered && (inMenu || !isTaken(event)) && this.#actionOf(key, event.shiftKey);
    if (!act) return;
    event.preventDefault();
    editor.byKeys = true;
    if (key !== "," && key !== ".") this.#round = null;
    if (!event.repeat || key in arrows || key === "r") act();
  }

  /** @type {(key: string, shift: boolean) => (() => void) | undefined} */
  #actionOf(key, shift) {
    const editor = this.#editor, { tool } = editor;
    /** @type {Record<string, () => void>} */
    const actions = { escape: () => editor.cancel(), " ": () => editor.change(() => tool instanceof Draw && tool.mark()) };
    if (!(tool instanceof Draw)) Object.assign(actions, { ",": () => this.#step(-1), ".": () => this.#step(1) });
    if (!tool) return actions[key];
    if (key in arrows && tool.nudge) return () => this.#nudge(arrows[key], keyStep(shift));
    actions.r = () => editor.change(() => tool.turn?.(shift ? -turnStep : turnStep));
    actions.enter = () => editor.confirm();
    actions.delete = actions.backspace = () => (tool instanceof Draw ? editor.change(() => tool.back()) : editor.act("remove"));
    return actions[key];
  }

  /** @type {(way: number[], metres: number) => void} */
  #nudge([right, away], metres) {
    const editor = this.#editor, { lens } = editor.stage;
    editor.change((tool) => {
      tool.nudge?.(plus(scale(lens.right, right * metres), cross([0, 1, 0], lens.right), away * metres));
      editor.reveal(tool.focus);
    });
  }

  /** @param {number} way Selects the next or the last of the things round the selection, or else round the middle of the view. */
  #step(way) {
    const editor = this.#editor, { target } = editor.stage.camera;
    const round = (this.#round ??= { things: editor.things.round(editor.tool?.focus ?? target), at: editor.tool instanceof Move ? 0 : -1 });
    round.at = clamp(round.at + way, 0, round.things.length - 1);
    const thing = editor.things.byID.get(round.things[round.at]?.id);
    editor.select(thing);
    if (thing) editor.reveal(thing.at);
  }
}
