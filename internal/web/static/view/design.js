// The Design tab: the settings that make another course.

import { byId, element } from "../kit/page.js";
import { capitalised, describe } from "../kit/text.js";
import { announce, setText } from "./messages.js";
import { Refusal } from "./server.js";
import { postAfresh } from "./unsaved.js";

/** @import { Settings, State } from "./server.js" */
/** @typedef {"seed" | "holes" | "theme" | "relief"} Name */

/** A seed that is short enough to note down. */
const randomSeed = () => String(1 + Math.floor(Math.random() * 999_999));

/** One setting's control, and the line under it that says why its value was refused. */
class Field {
  #problem;
  /** Whether it is being typed in, and so must not be overwritten. */
  #editing = false;
  /** Why its value never became a setting. Until that is put right, the value stays for the user to mend. */
  invalid = "";

  /**
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {string} label
   */
  constructor(control, label) {
    this.control = control;
    this.label = label;
    this.#problem = byId(`${control.id}-problem`, HTMLElement);
    control.addEventListener("input", () => (this.#editing = true));
    for (const type of ["blur", "change"]) control.addEventListener(type, () => (this.#editing = false));
  }

  /** @type {(value: string | number | null, refusal?: string) => void} Shows the server's value, and any reason why it failed. */
  show(value, refusal) {
    const text = String(value ?? ""), problem = this.invalid || refusal;
    if (!this.#editing && !this.invalid && this.control.value !== text) this.control.value = text;
    this.control.ariaInvalid = String(!!problem);
    setText(this.#problem, problem ? `${this.label}: ${problem}` : "");
  }
}

export class Design {
  /** @type {Record<Name, Field>} */
  #fields = {
    seed: new Field(byId("seed", HTMLInputElement), "Seed"),
    holes: new Field(byId("hole-count", HTMLInputElement), "Holes"),
    theme: new Field(byId("theme", HTMLSelectElement), "Theme"),
    relief: new Field(byId("relief", HTMLInputElement), "Relief"),
  };
  #names = /** @type {Name[]} */ (Object.keys(this.#fields));
  #stages = [...byId("stages", HTMLElement).querySelectorAll("button")];
  #reset = byId("reset", HTMLButtonElement);
  /** @type {State | null} */
  #state = null;
  /** Requests go one after another, so that the last to be made is the last to arrive. */
  #queue = Promise.resolve();
  #onRequest;

  /** @param {() => void} onRequest It is called when the user asks for another course. */
  constructor(onRequest) {
    this.#onRequest = onRequest;
    for (const name of this.#names) this.#fields[name].control.addEventListener("change", () => this.#submit(name));
    byId("shuffle", HTMLButtonElement).onclick = () => {
      this.#fields.seed.invalid = "";
      this.#request("tweak", { seed: randomSeed() });
    };
    for (const button of this.#stages) button.onclick = () => this.#request("tweak", { stages: { [button.value]: randomSeed() } });
    this.#reset.onclick = () => {
      for (const field of Object.values(this.#fields)) field.invalid = "";
      this.#request("reset", {});
    };
    byId("load-files", HTMLButtonElement).onclick = () => this.#request("tweak", {});
  }

  /** @param {Name} name */
  #submit(name) {
    const field = this.#fields[name], { control } = field;
    const refuse = (/** @type {string} */ reason) => {
      field.invalid = reason;
      if (this.#state) this.show(this.#state);
    };
    field.invalid = "";
    if (!control.validity.valid) refuse(control.dataset.rule ?? control.validationMessage);
    else this.#request("tweak", { [name]: control.type === "number" ? Number(control.value) : control.value.trim() }, refuse);
  }

  /** @type {(path: "tweak" | "reset", settings: Partial<Settings>, onRefusal?: (reason: string) => void) => void} */
  #request(path, settings, onRefusal) {
    this.#onRequest();
    // If the user keeps the edits instead, the fields go back to the course's settings.
    const restore = (/** @type {boolean} */ done) => void (!done && this.#state && this.show(this.#state));
    this.#queue = this.#queue.then(() => postAfresh(path, settings, () => this.#state?.edition ?? 0)).then(restore, (error) => {
      if (error instanceof Refusal && onRefusal) onRefusal(describe(error));
      else announce(capitalised(describe(error)));
    });
  }

  /** @param {State} state */
  show(state) {
    const { settings, themes, locked } = state, refused = state.refused ?? {}, { theme, holes, relief } = this.#fields;
    if (JSON.stringify(themes) !== JSON.stringify(this.#state?.themes)) {
      theme.control.replaceChildren(...themes.map(({ value, label }) => element("option", { value }, label)));
    }
    for (const name of this.#names) {
      const field = this.#fields[name];
      // An edit of the recipe, or another page, has given it a new value.
      if (settings[name] !== this.#state?.settings[name]) field.invalid = "";
      field.show(name === "relief" && locked.relief ? null : settings[name], refused[name]);
    }
    this.#state = state;
    Object.assign(holes.control, { disabled: !!locked.holes, title: locked.holes ?? "" });
    Object.assign(relief.control, { disabled: !!locked.relief, title: locked.relief ?? "From valley to hilltop; 0 is flat" });
    byId("settings", HTMLFieldSetElement).disabled = !!locked.all;
    this.#reset.disabled = !state.tweaked && !state.edits.done && !Object.values(this.#fields).some((field) => field.invalid);
    this.#showStages(state);
    showWatchedFile(state);
  }

  /** @param {State} state */
  #showStages({ settings, locked, refused }) {
    const problems = [];
    for (const button of this.#stages) {
      const refusal = refused?.[`stages.${button.value}`];
      button.classList.toggle("rerolled", button.value in settings.stages);
      button.classList.toggle("refused", !!refusal);
      button.disabled = button.value in locked;
      if (refusal) problems.push(`${button.textContent} reroll: ${refusal}`);
    }
    setText(byId("stages-problem", HTMLElement), problems.join("\n"));
  }
}

/** @param {State} state */
function showWatchedFile({ file, themeFile, superseded, locked }) {
  const named = (/** @type {string} */ path) => element("b", { title: path }, path.split(/[\\/]/).slice(-2).join("/"));
  /** @type {(string | HTMLElement)[]} */
  const text = file ? ["Edit ", named(file), " or its hole files, and this page follows."] : [];
  if (themeFile) text.push(file ? " It follows " : "This page follows ", named(themeFile), file ? " too, " : ", ", "with its textures and models.");
  if (superseded) text.push(` It doesn't follow ${superseded}, which is of an earlier course.`);
  byId("following", HTMLElement).replaceChildren(...(locked.all ? [locked.all] : text));
}
