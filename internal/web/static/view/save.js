// The dialog that saves the course as a folder.

import { byId } from "../kit/page.js";
import { describe } from "../kit/text.js";
import { announce } from "./messages.js";
import { post, Refusal } from "./server.js";

/** @typedef {{id: string, edition: number, cancelled: boolean}} Save */

const holdsCourse = 409; // the status with which the server refuses a folder that has a course in it
const maxTitleLength = 40; // code points, which with a seed are within the server's limit on a name's bytes

/** @type {(title: string, seed: string) => string} The seed is kept as it is, with any minus sign. */
function folderName(title, seed) {
  const words = (title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["course"]).join("-");
  return `${[...words].slice(0, maxTitleLength).join("").replace(/-$/, "")}-${seed}`;
}

export class Saver {
  #dialog = byId("save-dialog", HTMLDialogElement);
  #name = byId("save-name", HTMLInputElement);
  #saveButton = byId("save-confirm", HTMLButtonElement);
  /** It has a place of its own and never takes the focus, so the press that chose Save can't reach it. */
  #replaceButton = byId("save-replace", HTMLButtonElement);
  #edition = 0;
  #suggestion = "";
  /** Whether the user has typed over the suggested name. */
  #renamed = false;
  /** @type {Save | null} The save under way. */
  #pending = null;

  constructor() {
    this.#name.oninput = () => {
      this.#renamed = true;
      this.#showProblem("");
    };
    byId("save-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#save(false);
    };
    this.#replaceButton.onclick = () => this.#save(true);
    byId("save-cancel", HTMLButtonElement).onclick = this.#dialog.oncancel = () => this.#cancel();
    // The second click of a double click lands on whichever button has come under the pointer.
    this.#dialog.addEventListener("click", (event) => {
      if (event.detail < 2) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
  }

  /**
   * Takes note of the course that the page shows.
   * @param {string} title
   * @param {import("./server.js").State} state
   */
  show(title, { edition, seed, shelf }) {
    this.#edition = edition;
    this.#suggestion = folderName(title, seed);
    byId("save-place", HTMLElement).textContent = `In ${shelf}`;
    if (this.#dialog.open && !this.#pending) this.#showChanged();
  }

  /** Withdraws what was offered for an earlier course: its name, and the chance to replace. */
  #showChanged() {
    if (!this.#renamed) this.#name.value = this.#suggestion;
    this.#showProblem("The course has just changed. Nothing is saved yet.");
  }

  open() {
    this.#renamed = false;
    this.#name.value = this.#suggestion;
    this.#showProblem("");
    this.#dialog.showModal();
    this.#name.select();
  }

  /** @type {(problem: string, replaceable?: boolean) => void} */
  #showProblem(problem, replaceable = false) {
    const pending = this.#pending;
    Object.assign(byId("save-problem", HTMLElement), { textContent: problem, hidden: !problem });
    this.#replaceButton.hidden = !replaceable;
    this.#saveButton.disabled = replaceable || !!pending;
    this.#saveButton.textContent = pending ? (pending.cancelled ? "Cancelling…" : "Saving…") : "Save";
    this.#name.readOnly = !!pending;
  }

  /** @param {boolean} replace */
  async #save(replace) {
    if (this.#pending) return;
    const save = (this.#pending = { id: String(Math.random()), edition: this.#edition, cancelled: false });
    this.#name.focus(); // the button that has the focus is about to be disabled or hidden
    this.#showProblem("");
    try {
      const request = { id: save.id, name: this.#name.value.trim(), edition: save.edition, replace };
      const { folder, warnings } = await (await post("save", request)).json();
      this.#pending = null;
      this.#dialog.close();
      announce(`${save.cancelled ? "It was too late to cancel. " : ""}Saved to ${folder}`, ...warnings);
    } catch (error) {
      this.#pending = null;
      this.#showFailure(error, save);
    }
  }

  /** @type {(error: unknown, save: Save) => void} */
  #showFailure(error, { edition, cancelled }) {
    if (cancelled) {
      this.#showProblem("");
      announce(error instanceof Refusal ? "Cancelled. Nothing was saved." : describe(error));
    } else if (error instanceof Refusal && edition !== this.#edition) {
      this.#showChanged();
    } else if (error instanceof Refusal && error.status === holdsCourse) {
      this.#showProblem(`${describe(error)}. Replace it, or choose another name.`, true);
    } else {
      this.#showProblem(`Not saved: ${describe(error)}`);
    }
  }

  #cancel() {
    this.#dialog.close();
    if (!this.#pending || this.#pending.cancelled) return;
    this.#pending.cancelled = true;
    post("cancel-save", { id: this.#pending.id }).catch(() => {}); // the save's own answer gives the outcome
  }
}
