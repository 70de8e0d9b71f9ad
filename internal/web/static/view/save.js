// The dialog that saves the course as a folder.

import { byId } from "../kit/page.js";
import { describe } from "../kit/text.js";
import { announce } from "./messages.js";
import { post, Refusal } from "./server.js";

const holdsCourse = 409; // the status with which the server refuses a folder that has a course in it

export class Saver {
  #dialog = byId("save-dialog", HTMLDialogElement);
  #name = byId("save-name", HTMLInputElement);
  #button = byId("save-confirm", HTMLButtonElement);
  #replace = false;

  /** @param {() => number} edition Returns the one that is shown. */
  constructor(edition) {
    this.#name.oninput = () => this.#ask("", false);
    byId("save-cancel", HTMLButtonElement).onclick = () => this.#dialog.close();
    byId("save-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#save(edition());
    };
  }

  /**
   * @param {string} title Words for the folder's name.
   * @param {string} shelf
   */
  open(title, shelf) {
    this.#name.value = (title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").slice(-60).replace(/^-/, "");
    byId("save-place", HTMLElement).textContent = `In ${shelf}`;
    this.#ask("", false);
    this.#dialog.showModal();
    this.#name.select();
  }

  /** @type {(problem: string, replace: boolean) => void} */
  #ask(problem, replace) {
    Object.assign(byId("save-problem", HTMLElement), { textContent: problem, hidden: !problem });
    this.#replace = replace;
    this.#button.textContent = replace ? "Replace it" : "Save";
  }

  /** @param {number} edition */
  async #save(edition) {
    Object.assign(this.#button, { disabled: true, textContent: "Saving…" });
    this.#name.readOnly = true;
    try {
      const { folder, warnings } = await (await post("save", { name: this.#name.value.trim(), edition, replace: this.#replace })).json();
      this.#dialog.close();
      announce(`Saved to ${folder}`, ...warnings);
    } catch (error) {
      const taken = error instanceof Refusal && error.status === holdsCourse;
      this.#ask(taken ? `${describe(error)}. Replace it, or choose another name.` : `Not saved: ${describe(error)}`, taken);
      if (!this.#dialog.open) this.#dialog.showModal();
    } finally {
      this.#button.disabled = this.#name.readOnly = false;
    }
  }
}
