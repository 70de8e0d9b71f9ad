// The settings that make another course.

import { byId, element } from "../kit/page.js";
import { capitalised, describe } from "../kit/text.js";
import { announce } from "./messages.js";
import { post } from "./server.js";

/** @import { Settings, State } from "./server.js" */

/** A seed that is short enough to note down. */
const randomSeed = () => String(1 + Math.floor(Math.random() * 999_999));

export class Design {
  #seed = byId("seed", HTMLInputElement);
  #holes = byId("hole-count", HTMLInputElement);
  #relief = byId("relief", HTMLInputElement);
  #theme = byId("theme", HTMLSelectElement);
  #stages = [...byId("stages", HTMLElement).querySelectorAll("button")];
  #reset = byId("reset", HTMLButtonElement);
  /** @type {Set<Element>} Fields that are being typed in, which news must not overwrite. */
  #unsent = new Set();
  /** Requests go one after another, so that the last to be made is the last to arrive. */
  #queue = Promise.resolve();
  #onAsk;

  /** @param {() => void} onAsk It is called when the user asks for another course. */
  constructor(onAsk) {
    this.#onAsk = onAsk;
    this.#bind(this.#seed, () => ({ seed: this.#seed.value.trim() }));
    this.#bind(this.#holes, () => ({ holes: this.#holes.valueAsNumber }));
    this.#bind(this.#relief, () => ({ relief: this.#relief.valueAsNumber }));
    this.#bind(this.#theme, () => ({ theme: this.#theme.value }));
    byId("shuffle", HTMLButtonElement).onclick = () => this.#ask("tweak", { seed: randomSeed() });
    for (const button of this.#stages) button.onclick = () => this.#ask("tweak", { stages: { [button.value]: randomSeed() } });
    this.#reset.onclick = () => this.#ask("reset", {});
  }

  /** @type {(field: HTMLInputElement | HTMLSelectElement, read: () => Partial<Settings>) => void} */
  #bind(field, read) {
    field.addEventListener("input", () => this.#unsent.add(field));
    field.addEventListener("blur", () => this.#unsent.delete(field));
    field.addEventListener("change", () => {
      if (!field.reportValidity()) return;
      this.#unsent.delete(field);
      this.#ask("tweak", read());
    });
  }

  /** @type {(path: "tweak" | "reset", settings: Partial<Settings>) => void} */
  #ask(path, settings) {
    this.#onAsk();
    this.#queue = this.#queue.then(() => post(path, settings)).then(() => {}, (error) => announce(capitalised(describe(error))));
  }

  /** @param {State} state */
  show({ settings, themes, locked, tweaked, file }) {
    if (this.#theme.length === 0) this.#theme.append(...themes.map((value) => element("option", { value }, capitalised(value))));
    /** @type {(field: HTMLInputElement | HTMLSelectElement, value: string | number | null) => void} */
    const fill = (field, value) => {
      if (!this.#unsent.has(field) && field.value !== String(value ?? "")) field.value = String(value ?? "");
    };
    fill(this.#seed, settings.seed);
    fill(this.#theme, settings.theme);
    fill(this.#holes, settings.holes);
    fill(this.#relief, locked.relief ? null : settings.relief);
    Object.assign(this.#holes, { disabled: !!locked.holes, title: locked.holes ?? "" });
    Object.assign(this.#relief, { disabled: !!locked.relief, title: locked.relief ?? "From valley to hilltop; 0 is flat" });
    byId("settings", HTMLFieldSetElement).disabled = !!locked.all;
    for (const button of this.#stages) {
      button.classList.toggle("rerolled", button.value in settings.stages);
      button.disabled = button.value in locked;
    }
    this.#reset.disabled = !tweaked;
    const following = ["Edit ", element("b", { title: file }, file.split(/[\\/]/).slice(-2).join("/")), " or its hole files, and this page follows."];
    byId("following", HTMLElement).replaceChildren(...(locked.all ? [locked.all] : following));
  }
}
