// Editing by hand: holds the tool in use, sends its gestures, and shows what is on its way.

import { byId } from "../kit/page.js";
import { capitalised, counted, describe } from "../kit/text.js";
import { add, scale, sub } from "../kit/vector.js";
import { Checker } from "./checker.js";
import { EditBar } from "./editbar.js";
import { EditPanel } from "./editpanel.js";
import { announce } from "./messages.js";
import { Outbox, renames } from "./outbox.js";
import { colours, headingOf, linesOf, motionOf, still, strokes, turnStep } from "./outline.js";
import { Preview } from "./preview.js";
import { groundAt, grounded, holeID, Things } from "./things.js";
import { Draw, Move, Place, Swap } from "./tools.js";

/** @import { Mark } from "../kit/marks.js" */
/** @import { Stage } from "../kit/stage.js" */
/** @import { Vec } from "../kit/vector.js" */
/** @import { Entry, Gesture } from "./outbox.js" */
/** @import { State } from "./server.js" */
/** @import { Listing, Thing } from "./things.js" */
/** @import { Tool } from "./tools.js" */

export class Editor {
  active = false;
  /** @type {Tool | null} */
  tool = null;
  /** @type {Thing | null} What the mouse is over. */
  hovered = null;
  /** Whether the keyboard was used last, which chooses the hints. */
  byKeys = false;
  /** Whether a pointer is dragging the tool. */
  dragging = false;
  outbox = new Outbox();
  /** It is called when the user takes up a tool, or asks to stop editing. */
  onTool = () => {};
  onLeave = () => {};

  #checker = new Checker(() => this.refresh());
  #edition = 0;
  #done = 0; // steps of the history that the stage's course has
  /** What the last edit did, or why it was refused. */
  #news = { text: "", bad: false };
  /** The id of a new thing, to be selected once its edition is shown. */
  #awaited = { id: "", edition: 0 };
  /** @type {WeakMap<Gesture, Tool>} The tool that made each gesture, to be taken up again if it is refused. */
  #makers = new WeakMap();
  #preview;
  #bar;
  #panel;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.things = new Things(stage);
    this.#preview = new Preview(this);
    this.#bar = new EditBar(this);
    this.#panel = new EditPanel(this);
    this.outbox.onAccepted = ({ basis }, id) => {
      this.#awaited = { id, edition: basis + 1 };
      this.#selectAwaited();
    };
    this.outbox.onRefused = (entry, error, followers) => this.#refused(entry, describe(error), followers);
  }

  /** @param {boolean} active A line that is half drawn waits for the user's return. */
  async activate(active) {
    if (active === this.active) return;
    if (!active && !(this.tool instanceof Draw)) this.select(null);
    this.active = active;
    this.hovered = null;
    this.refresh();
    if (!active || !this.#edition || this.things.edition >= this.#edition) return;
    this.#take(await this.fetch());
    this.refresh();
  }

  /** @returns {Promise<Listing | null>} The things of the server's course, if they are needed. */
  async fetch() {
    if (!this.active) return null;
    return this.things.fetch().catch((error) => {
      this.#tell(`The course can't be edited: ${describe(error)}`, true);
      return null;
    });
  }

  /** @param {Listing | null} listing */
  #take(listing) {
    if (!listing) return;
    this.things.take(listing);
    this.#panel.showThings();
  }

  /** @param {State} state The latest, whose course may not be on the stage yet. */
  follow(state) {
    this.#panel.showHistory(state.edits);
  }

  /**
   * Takes up the course that the stage now has.
   * @param {State} state
   * @param {Promise<Listing | null>} things Those that were asked for with its scene.
   */
  async show(state, things) {
    const listing = await things ?? await this.fetch();
    const own = this.outbox.show(state), { steps, first, done } = state.edits, step = steps[done - first], undone = steps[done + 1 - first];
    const went = own.length > 0 && !own.at(-1)?.gesture && this.#done > done, later = this.#done - done - 1;
    this.#edition = state.edition;
    this.#done = done;
    this.#take(listing);
    if (went && undone) this.#tell(`Undone: ${undone.label}${later > 0 ? `, and ${counted(later, "edit")} after it` : ""}.`);
    else if (step && this.active) this.#tell(step.changes?.length ? `${step.changes.map(capitalised).join(". ")}.` : `${step.label}.`);
    else this.#news = { text: "", bad: false };
    this.hovered = null;
    this.#retake(own);
    this.#selectAwaited();
    this.refresh();
  }

  /** @param {Entry[]} own Keeps the selection, unless it is gone. A gesture on a thing that someone else has changed is dropped. */
  #retake(own) {
    const { tool } = this, was = tool instanceof Move ? tool.thing : tool instanceof Swap ? tool.hole : null, now = was && this.things.byID.get(was.id);
    if (!was) return;
    if (now && tool instanceof Move && ((own.length > 0 && !own.some(renames)) || JSON.stringify(now) === JSON.stringify(was))) {
      tool.rest += own.reduce((sum, { gesture }) => sum + (gesture?.id === now.id ? gesture.turn ?? 0 : 0), 0);
      tool.retake(now);
      return;
    }
    if (tool?.gesture) this.#tell("The course has changed under your gesture, so it was not applied.", true);
    this.tool = now ? this.#mover(now) : null;
  }

  #selectAwaited() {
    const { id, edition } = this.#awaited, thing = this.things.byID.get(id);
    if (edition !== this.#edition) return;
    this.#awaited = { id: "", edition: 0 };
    if (thing && this.active && !this.tool) this.tool = this.#mover(thing);
    this.refresh();
  }

  /** @type {(text: string, bad?: boolean) => void} */
  #tell(text, bad = false) {
    this.#news = { text, bad };
    if (!this.active) announce(text);
  }

  /** @param {Thing} thing */
  #mover(thing) {
    return new Move(this, thing, headingOf(this.stage.lens.right));
  }

  /** @param {Tool | null} tool It takes the place of the last. A move that is not yet confirmed is applied, and not lost. */
  #use(tool) {
    if (this.tool instanceof Move && this.tool.gesture) this.confirm();
    this.tool = tool;
    this.#news = { text: "", bad: false };
    this.#checker.ask(null, 0);
    this.refresh();
  }

  /** @param {Thing | null | undefined} thing */
  select(thing) {
    const deleted = this.outbox.entries.some(({ gesture }) => gesture?.verb === "remove" && gesture.id === thing?.id);
    this.#use(thing && !deleted ? this.#mover(thing) : null);
  }

  /** @param {number} number Selects a hole, or offers it to a swap. */
  chooseHole(number) {
    if (this.tool instanceof Swap) this.change((tool) => (tool.number = number));
    else if (!(this.tool instanceof Draw)) this.select(this.things.byID.get(holeID(number)));
  }

  /** @param {Thing | null} kind Starts to add one from the palette, or with null, to draw a hole. */
  add(kind) {
    const { stage } = this;
    this.onTool();
    const at = groundAt(stage, stage.lens.centre[0], stage.lens.centre[1]) ?? grounded(stage, stage.camera.target);
    const facing = turnStep * Math.round(headingOf(scale(stage.lens.forward, -1)) / turnStep);
    this.#use(kind ? new Place(this, kind, at, facing) : new Draw(this, at));
    stage.canvas.focus();
  }

  startSwap() {
    if (this.tool instanceof Move) this.#use(new Swap(this, this.tool.thing));
  }

  /** @param {Vec} point Slides the camera to it, if it is out of sight or near the edge. */
  reveal(point) {
    const margin = 0.4, time = 0.35; // of the free part of the window, from its middle; s
    const { stage } = this, { lens, camera } = stage, { x, y, visible } = lens.project(point);
    if (visible && [x, y].every((at, k) => Math.abs(at - lens.centre[k]) < margin * lens.free[k])) return;
    stage.glide({ eye: add(camera.eye, sub(point, camera.target)), target: point }, time);
  }

  /** @type {<T>(change: (tool: Tool) => T) => T | undefined} Makes a change to the tool in use, if there is one. */
  change(change) {
    if (!this.tool) return undefined;
    const before = JSON.stringify(this.tool.gesture), result = change(this.tool);
    if (JSON.stringify(this.tool.gesture) !== before) this.#news = { text: "", bad: false };
    this.refresh();
    return result;
  }

  /** @type {(gesture: Gesture) => boolean} */
  #send(gesture) {
    const ready = !this.outbox.blocked && this.things.edition === this.#edition;
    if (ready) this.outbox.send(gesture);
    this.#tell(ready ? "" : "The course is still changing. Try again in a moment.", !ready);
    return ready;
  }

  /** @param {"remove" | "easier" | "harder"} verb It is done to the thing that is selected. */
  act(verb) {
    const { tool } = this;
    if (!(tool instanceof Move)) return;
    tool.set(still);
    if (this.#send({ verb, id: tool.thing.id }) && verb === "remove") this.tool = null;
    this.refresh();
  }

  confirm() {
    const { tool } = this, gesture = tool?.gesture;
    if (tool && gesture && this.#send(gesture)) {
      this.#makers.set(gesture, tool);
      if (tool instanceof Move) tool.set(still);
      else this.tool = null;
    }
    this.refresh();
  }

  /** Goes back one level: from a gesture to its selection, from that to none, and from there out of editing. */
  cancel() {
    const { tool } = this;
    this.dragging = false;
    if (tool instanceof Move && tool.gesture) {
      this.#preview.goBack(tool.thing.id, tool.shift);
      this.change(() => tool.set(still));
    } else if (tool) {
      this.select(tool instanceof Swap ? tool.hole : null);
    } else {
      this.onLeave();
    }
  }

  /** @param {number} steps -1 undoes and 1 redoes. What is not yet confirmed is undone first. */
  undo(steps) {
    const { tool } = this;
    if (steps < 0 && this.active && tool instanceof Draw && tool.points.length > 0) this.change(() => tool.back());
    else if (steps < 0 && tool instanceof Move && tool.gesture) this.cancel();
    else this.travel(this.outbox.expected.done + steps);
  }

  /** @param {number} to How many steps of the history are to be applied. */
  travel(to) {
    if (!this.outbox.travel(to)) return;
    if (this.tool instanceof Move) this.tool.set(still);
    this.#news = { text: "", bad: false };
    this.refresh();
  }

  /** @type {(entry: Entry, reason: string, followers: Entry[]) => void} */
  #refused(entry, reason, followers) {
    for (const { gesture: g } of [entry, ...followers]) if (g?.verb === "shift" && g.id) this.#preview.goBack(g.id, { by: g.by ?? [0, 0], turn: g.turn ?? 0 });
    const maker = entry.gesture && this.#makers.get(entry.gesture);
    if (!this.tool && (maker instanceof Draw || maker instanceof Place)) this.tool = maker;
    if (this.tool instanceof Move) this.tool.set(this.tool.shift);
    const others = followers.length > 0 ? ` The ${counted(followers.length, "edit")} after it went back too.` : "";
    this.#tell(`Not done: ${reason.replace(/\.$/, "")}.${others}`, true);
    this.refresh();
  }

  /** Brings the stage, the bar and the panel up to date with the tool and the outbox. */
  refresh() {
    const { stage, outbox } = this, tool = this.active ? this.tool : null, gesture = tool?.gesture ?? null;
    // A check is of the server's course, which is not the one that the user has in mind while edits are on their way.
    this.#checker.ask(outbox.entries.length === 0 && gesture?.verb !== "swap" ? gesture : null, this.#edition);
    const { verdict } = this.#checker, colour = verdict ? (verdict.reason ? colours.refused : colours.fits) : colours.chosen;
    const waiting = tool instanceof Move && !gesture && outbox.entries.some((entry) => entry.gesture?.id === tool.thing.id);
    const hovered = this.hovered && !(tool instanceof Move && tool.thing === this.hovered) && linesOf(this.hovered, motionOf(stage, this.hovered, outbox.shiftOf(this.hovered.id)));
    this.#preview.setMarks([
      ...strokes(hovered || [], colours.chosen, { least: 1.5, opacity: 0.8 }),
      ...outbox.entries.flatMap((entry) => this.#waitingMarks(entry.gesture)),
      ...tool?.marks(waiting ? colours.waiting : colour, verdict?.outline ?? []) ?? [],
    ]);
    this.#preview.displace();
    this.#bar.show(verdict, this.#news);
    this.#panel.showTool();
    document.body.classList.toggle("editing", this.active);
    const aims = tool instanceof Draw || tool instanceof Place, holds = tool instanceof Move && (this.dragging || tool.thing === this.hovered);
    byId("pins", HTMLElement).inert = aims;
    stage.canvas.style.cursor = aims ? "crosshair" : holds ? "move" : this.hovered ? "pointer" : "";
  }

  /** @type {(gesture: Gesture | null) => Mark[]} Shows where a new thing is about to be. */
  #waitingMarks(gesture) {
    const maker = gesture && this.#makers.get(gesture);
    return maker instanceof Place || maker instanceof Draw ? maker.marks(colours.waiting, []) : [];
  }
}
