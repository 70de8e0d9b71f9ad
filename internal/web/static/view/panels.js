// The tabs of the side panel, and the room that the panels leave for the picture.

import { byId } from "../kit/page.js";

/** @import { Stage } from "../kit/stage.js" */

/** As in view.css. */
const phone = matchMedia("(max-width: 720px)");
const editBarRoom = 64; // pixels

export class Panels {
  #tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];
  #editTab = byId("edit-tab", HTMLButtonElement);
  /** @type {(editing: boolean) => void} Editing starts when its tab is opened, and ends when another is. */
  onEditing = () => {};

  /**
   * @param {Stage} stage
   * @param {() => void} onResize
   */
  constructor(stage, onResize) {
    const side = byId("side", HTMLElement), flight = byId("flight", HTMLElement), editBar = byId("edit-bar", HTMLElement);
    for (const tab of this.#tabs) tab.onclick = () => this.#open(tab.ariaExpanded === "true" && phone.matches ? null : tab);
    const start = () => this.#open(phone.matches ? null : this.#editTab.ariaCurrent === "true" ? this.#editTab : this.#tabs[0]);
    phone.addEventListener("change", start);
    start();
    const observer = new ResizeObserver(() => {
      document.body.style.setProperty("--sheet", `${side.offsetHeight}px`);
      // The edit bar's height varies with what is in hand, and the picture must not shift under a drag.
      const bar = editBar.hidden ? flight.offsetHeight : editBarRoom;
      const inset = phone.matches
        ? { left: 0, right: 0, top: 40, bottom: side.offsetHeight + bar }
        : { left: side.getBoundingClientRect().right, right: 0, top: bar ? 0 : 56, bottom: bar };
      if (JSON.stringify(inset) !== JSON.stringify(stage.inset)) stage.redraw();
      stage.inset = inset;
      onResize();
    });
    for (const box of [side, flight, editBar, stage.canvas]) observer.observe(box);
  }

  /** Collapses the bottom sheet on a phone. */
  collapse() {
    if (phone.matches) this.#open(null);
  }

  /** @param {boolean} editing */
  edit(editing) {
    this.#setEditing(editing);
    this.#open(phone.matches ? null : editing ? this.#editTab : this.#tabs[0]);
  }

  /** @param {boolean} editing */
  #setEditing(editing) {
    this.#editTab.ariaCurrent = String(editing);
    this.onEditing(editing);
  }

  /** @param {HTMLElement | null} chosen */
  #open(chosen) {
    if (chosen) this.#setEditing(chosen === this.#editTab);
    for (const tab of this.#tabs) {
      tab.ariaExpanded = String(tab === chosen);
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
  }
}
