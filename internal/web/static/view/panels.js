// The tabs of the side panel, and the room that the panels leave for the picture.

import { byId } from "../kit/page.js";

/** @import { Stage } from "../kit/stage.js" */

/** As in view.css. */
const phone = matchMedia("(max-width: 720px)");

export class Panels {
  #tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];

  /**
   * @param {Stage} stage
   * @param {() => void} onResize
   */
  constructor(stage, onResize) {
    const side = byId("side", HTMLElement), flight = byId("flight", HTMLElement);
    for (const tab of this.#tabs) tab.onclick = () => this.#open(tab.ariaExpanded === "true" && phone.matches ? null : tab);
    const start = () => this.#open(phone.matches ? null : this.#tabs[0]);
    phone.addEventListener("change", start);
    start();
    const observer = new ResizeObserver(() => {
      document.body.style.setProperty("--sheet", `${side.offsetHeight}px`);
      const bar = flight.offsetHeight;
      const inset = phone.matches
        ? { left: 0, right: 0, top: 40, bottom: side.offsetHeight + bar }
        : { left: side.getBoundingClientRect().right, right: 0, top: bar ? 0 : 56, bottom: bar };
      if (JSON.stringify(inset) !== JSON.stringify(stage.inset)) stage.redraw();
      stage.inset = inset;
      onResize();
    });
    for (const box of [side, flight, stage.canvas]) observer.observe(box);
  }

  /** Collapses the bottom sheet on a phone. */
  collapse() {
    if (phone.matches) this.#open(null);
  }

  /** @param {HTMLElement | null} chosen */
  #open(chosen) {
    for (const tab of this.#tabs) {
      tab.ariaExpanded = String(tab === chosen);
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
  }
}
