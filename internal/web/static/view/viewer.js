// Joins the parts of the page, and keeps them in step with the server.

import { Orbit } from "../kit/orbit.js";
import { byId, isTaken, keyed } from "../kit/page.js";
import { Stage } from "../kit/stage.js";
import { counted, describe } from "../kit/text.js";
import { showAudit } from "./audit.js";
import { Design } from "./design.js";
import { EditInput } from "./editinput.js";
import { Editor } from "./editor.js";
import { Holes } from "./holes.js";
import { showFault, showWork } from "./messages.js";
import { Panels } from "./panels.js";
import { Plan } from "./plan.js";
import { Player } from "./player.js";
import { Saver } from "./save.js";
import { listen } from "./server.js";
import { offerViewKey } from "./viewkey.js";
import { length, showUnit, unit } from "./units.js";

/** @import { State } from "./server.js" */

const glideTime = 1.3; // s

export class Viewer {
  stage = new Stage(byId("stage", HTMLCanvasElement));
  /** The number of the course that is on the stage. */
  edition = 0;
  editor = new Editor(this.stage);

  #orbit = new Orbit(this.stage);
  #editInput = new EditInput(this.editor, this.#orbit);
  #plan = new Plan(this.stage);
  #panels = new Panels(this.stage, () => this.#plan.place());
  #holes = new Holes(this.stage, (number) => (this.editor.active ? this.editor.chooseHole(number) : this.#flyToHole(number)));
  #player = new Player(this.stage, (number) => this.#holes.mark(number));
  #design = new Design(() => (this.#asked = true));
  #saver = new Saver();
  /** @type {State | null} */
  #state = null;
  #loading = false;
  /** Whether the next course is one that was asked for on this page. */
  #asked = false;
  /** @type {number[] | null} The camera's target, as long as it shows the whole course and the user has not moved it. */
  #wholeView = null;

  constructor() {
    const help = byId("help", HTMLDialogElement);
    this.#orbit.onTap = (x, y) => {
      const number = this.editor.active ? 0 : this.stage.pickHole(x, y);
      if (number) this.#flyToHole(number);
      else if (this.editor.active) this.#editInput.tap(x, y);
    };
    this.#joinEditor();
    const buttons = {
      overview: () => this.#showWhole(),
      "show-scene": () => this.#showPlan(false),
      "show-plan": () => this.#showPlan(true),
      "show-help": () => help.showModal(),
      "help-close": () => help.close(),
      save: () => this.#saver.open(),
      "save-edits": () => this.#saver.open(),
      "save-outdated": () => this.#saver.open(),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id, HTMLButtonElement).onclick = act;
    offerViewKey(this.stage);
    const timeOfDay = byId("time-of-day", HTMLSelectElement);
    timeOfDay.value = ""; // a browser may restore the last choice on a reload
    timeOfDay.onchange = () => this.#relight(timeOfDay.value);
    addEventListener("keydown", (event) => this.#onKey(event));
    listen((state) => this.#onState(state), () => {
      showWork(null);
      const rescue = this.#state?.edits.unsaved ? ` Look for your edits in ${this.#state.shelf}, in the newest folder whose name starts with unsaved-edits.` : "";
      showFault("Puttscape has stopped answering", `If you have started it again, open its new link.${rescue}`);
    });
  }

  #joinEditor() {
    const { editor } = this;
    this.#panels.onEditing = (editing) => {
      if (editing) {
        this.stage.halt();
        this.#showPlan(false);
      }
      editor.activate(editing);
    };
    editor.onLeave = () => this.#panels.edit(false);
    editor.onTool = () => {
      this.#showPlan(false);
      this.#panels.collapse();
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // A held Enter would press button after button, as dialogs open and close and move the focus.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    const count = this.stage.course.holes.length, { current } = this.#holes;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => {
        this.#showPlan(false);
        if (!this.editor.active) this.#player.toggle();
      },
      e: () => {
        this.#panels.edit(!this.editor.active);
        this.stage.canvas.focus();
      },
      home: () => this.#showWhole(),
      n: () => this.#flyToHole(current % count + 1),
      b: () => this.#flyToHole(current > 1 ? current - 1 : count),
      p: () => this.#showPlan(!this.#plan.open),
    };
    const act = actions[event.key.toLowerCase()];
    if (!act || !count || isTaken(event)) return;
    event.preventDefault();
    if (!event.repeat) act();
  }

  /** @param {string} timeOfDay It is empty for the theme's own hour. */
  async #relight(timeOfDay) {
    try {
      await this.stage.relight(timeOfDay ? keyed(`light.json?at=${timeOfDay}`) : null);
    } catch (error) {
      showFault("The light can't be changed", describe(error));
    }
  }

  /** @param {boolean} open */
  #showPlan(open) {
    if (open) this.stage.halt();
    this.#plan.open = open;
    this.#orbit.keys = !open;
    this.#editInput.covered = open;
    byId("show-plan", HTMLElement).ariaPressed = String(open);
    byId("show-scene", HTMLElement).ariaPressed = String(!open);
  }

  #showWhole() {
    if (this.#plan.open) {
      this.#plan.fit();
      return;
    }
    const view = this.stage.overview();
    this.#wholeView = view.target;
    this.stage.glide(view, glideTime);
    this.#holes.mark(0);
    this.#player.cue(0);
  }

  /** @param {number} number */
  #flyToHole(number) {
    const { stage } = this;
    this.#showPlan(false);
    this.#panels.collapse();
    stage.glide(stage.holeView(stage.course.holes[number - 1]), glideTime);
    this.#holes.mark(number);
    if (this.editor.active) this.editor.chooseHole(number);
    this.#player.cue(stage.flight?.shot("hole", number)?.start ?? 0);
  }

  /** @param {State} state */
  #onState(state) {
    this.#state = state;
    this.#design.show(state);
    this.editor.follow(state);
    showFault("This is the last good course. The new one can't be made:", state.fault);
    if (state.fault) this.#asked = false;
    if (state.edition !== this.edition && !this.#loading) this.#load(state);
    showWork(state.work ?? (this.#loading ? { stage: "loading", done: 0.95 } : null));
    for (const id of ["save", "save-edits", "save-outdated", "drop-save"]) byId(id, HTMLButtonElement).disabled = !!state.work || this.#loading;
  }

  /** @param {State} state */
  async #load(state) {
    const { stage } = this, first = this.edition === 0, size = String(stage.course.size);
    const things = this.editor.fetch();
    this.#loading = true;
    try {
      await stage.load(keyed("scene.glb"), (share) => (byId("curtain-bar", HTMLProgressElement).value = share));
      await this.editor.show(state, things);
    } catch (error) {
      showFault("The course can't be shown", describe(error));
      showWork(null);
      if (first) showFatal(error);
      return;
    } finally {
      this.#loading = false;
    }
    this.edition = state.edition;
    this.#showCourse(state);
    // An edited file never moves the viewpoint. A setting may, but only to keep the whole course in view.
    if (first) this.#wholeView = stage.camera.target;
    else if (this.#asked && stage.camera.target === this.#wholeView && size !== String(stage.course.size) && !this.#plan.open) this.#showWhole();
    else stage.camera = stage.inTheOpen(stage.camera);
    this.#asked &&= !!this.#state?.work;
    this.#onState(this.#state ?? state);
  }

  /** @param {State} state */
  #showCourse(state) {
    const { name, size, holes } = this.stage.course, par = holes.reduce((sum, hole) => sum + hole.par, 0);
    showUnit(state.unit);
    document.title = `${name} · Puttscape`;
    byId("name", HTMLElement).textContent = name;
    byId("summary", HTMLElement).textContent = `${counted(holes.length, "hole")} · par ${par} · ${Math.round(size[0] / unit.metres)} × ${length(size[1])}`;
    showAudit(state, holes.length);
    this.#saver.show(name, state);
    this.#holes.show();
    this.#player.show();
    this.#plan.show(state.edition);
    byId("curtain", HTMLElement).hidden = true;
  }
}

/** @param {unknown} error It is shown in place of the page. */
export function showFatal(error) {
  byId("curtain-text", HTMLElement).textContent = describe(error);
  byId("curtain-bar", HTMLElement).hidden = true;
}
