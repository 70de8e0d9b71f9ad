// The bar at the foot of the page while editing: what is in hand, whether it fits, and what can be done with it.

import { byId, element } from "../kit/page.js";
import { capitalised } from "../kit/text.js";
import { setText } from "./messages.js";
import { turnStep } from "./outline.js";
import { Draw, Move, Place, Swap } from "./tools.js";

/** @import { Verdict } from "./checker.js" */
/** @import { Editor } from "./editor.js" */

const idleHints = { pointer: "Choose something on the course, or add something.", keys: "N and B choose a hole; comma and full stop, what is near the middle." };
const speechDelay = 400; // ms of rest before a screen reader is told, so that a drag is not a flood of words

export class EditBar {
  #editor;
  #bar = byId("edit-bar", HTMLElement);
  #controls = /** @type {HTMLElement[]} */ ([...byId("edit-actions", HTMLElement).children]);
  #numbers = byId("edit-numbers", HTMLSelectElement);
  #radius = byId("edit-radius", HTMLInputElement);
  #speech = { text: "", timer: 0 };

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const buttons = {
      undo: () => editor.undo(-1),
      redo: () => editor.undo(1),
      "edit-left": () => editor.change((tool) => tool.turn?.(-turnStep)),
      "edit-right": () => editor.change((tool) => tool.turn?.(turnStep)),
      "edit-delete": () => editor.act("remove"),
      "edit-easier": () => editor.act("easier"),
      "edit-harder": () => editor.act("harder"),
      "edit-swap": () => editor.startSwap(),
      "edit-back": () => editor.change((tool) => tool instanceof Draw && tool.back()),
      "edit-confirm": () => editor.confirm(),
      "edit-cancel": () => editor.cancel(),
      "edit-leave": () => editor.onLeave(),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id, HTMLButtonElement).onclick = act;
    this.#numbers.onchange = () => editor.change((tool) => {
      tool.number = Number(this.#numbers.value);
      if (tool instanceof Draw) tool.numbered = true;
    });
    this.#radius.oninput = () => editor.change((tool) => tool instanceof Place && (tool.kind.radius = this.#radius.valueAsNumber));
  }

  /** @type {(verdict: Verdict | null, news: {text: string, bad: boolean}) => void} */
  show(verdict, news) {
    const { active, tool, outbox, byKeys, stage } = this.#editor, focused = document.activeElement;
    this.#bar.hidden = !active;
    Object.assign(stage.canvas, { role: active ? "application" : "img", ariaLabel: stage.canvas.dataset[active ? "editing" : "looking"] });
    if (!active) return;
    const wanted = tool?.controls ?? ["edit-leave"], { done, count } = outbox.expected;
    for (const control of this.#controls) control.hidden = !wanted.includes(control.id);
    const unconfirmed = (tool instanceof Move && tool.gesture) || (tool instanceof Draw && tool.points.length > 0), alone = stage.course.holes.length < 2;
    const disabled = { undo: done === 0 && !unconfirmed, redo: done === count, "edit-confirm": !tool?.gesture, "edit-swap": alone, "edit-back": !unconfirmed };
    for (const [id, off] of Object.entries(disabled)) byId(id, HTMLButtonElement).disabled = off;
    setText(byId("edit-confirm-text", HTMLElement), tool instanceof Draw ? "Build" : tool instanceof Place ? "Add" : tool instanceof Swap ? "Swap" : "Apply");
    if (tool?.number) this.#showNumbers(tool.number, tool instanceof Draw);
    if (tool instanceof Place) this.#radius.valueAsNumber = tool.kind.radius;
    // A control that has gone would take the keyboard's place in the page with it.
    if (focused && this.#bar.contains(focused) && (focused.closest("[hidden]") || focused.matches(":disabled"))) stage.canvas.focus();

    const fit = verdict ? (verdict.reason ? `${capitalised(verdict.reason)}.` : "It fits.") : "", progress = tool?.progress() ?? "";
    const hint = outbox.entries.length > 0 ? "Remaking the course round it…" : (tool?.hints ?? idleHints)[byKeys ? "keys" : "pointer"];
    const bad = news.bad || (!news.text && !!verdict?.reason), title = tool?.title ?? "Editing", status = news.text || fit || hint;
    setText(byId("edit-title", HTMLElement), title);
    setText(byId("edit-progress", HTMLElement), progress);
    Object.assign(byId("edit-status", HTMLElement), { className: bad ? "bad" : status === fit ? "good" : "muted", title: status });
    setText(byId("edit-status", HTMLElement), status);
    this.#speak([title, progress, status].filter(Boolean).join(". "));
  }

  /** @type {(number: number, isNew: boolean) => void} */
  #showNumbers(number, isNew) {
    const { holes } = this.#editor.stage.course;
    const labels = isNew
      ? ["As hole 1, first", ...holes.map((hole) => `As hole ${hole.number + 1}, after ${hole.name}`)]
      : holes.map((hole) => `With ${hole.number} · ${hole.name}`);
    if (labels.join("") !== this.#numbers.textContent) this.#numbers.replaceChildren(...labels.map((label, i) => element("option", { value: String(i + 1) }, label)));
    this.#numbers.value = String(number);
    this.#numbers.ariaLabel = isNew ? "Where it comes in the round" : "The hole to swap with";
  }

  /** @param {string} text */
  #speak(text) {
    if (text === this.#speech.text) return;
    clearTimeout(this.#speech.timer);
    this.#speech = { text, timer: setTimeout(() => setText(byId("edit-speech", HTMLElement), text), speechDelay) };
  }
}
