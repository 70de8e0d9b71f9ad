// The Edit tab: the palette, a list to select from, and what each edit changed.

import { byId, element } from "../kit/page.js";
import { capitalised } from "../kit/text.js";
import { setText } from "./messages.js";
import { titleOf } from "./things.js";
import { Draw, Move, Place } from "./tools.js";

/** @import { Editor } from "./editor.js" */
/** @import { Edits } from "./server.js" */
/** @import { Thing } from "./things.js" */

const groupNames = { holes: "Holes", water: "Water", landmarks: "Landmarks", props: "Furniture", trees: "Trees", shrubs: "Shrubs", flowers: "Flowers", reeds: "Reeds" };

export class EditPanel {
  #editor;
  /** Each opens the kinds of the groups that its value lists. */
  #drawers = [...byId("palette", HTMLElement).querySelectorAll("button")];
  #kinds = byId("kinds", HTMLElement);
  #group = byId("find-group", HTMLSelectElement);
  #list = byId("find-thing", HTMLSelectElement);
  /** @type {HTMLButtonElement | null} */
  #open = null;
  #history = "";
  #selected = ""; // the id that the list last followed

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    for (const drawer of this.#drawers) drawer.onclick = () => this.#choose(drawer);
    this.#group.onchange = () => this.#listGroup();
    this.#list.onchange = () => {
      const thing = editor.things.byID.get(this.#list.value);
      editor.select(thing);
      if (thing) editor.reveal(thing.at);
    };
    this.#list.onkeydown = (event) => {
      if (event.key !== "Enter" || !this.#list.value) return;
      event.preventDefault();
      editor.onTool();
      editor.stage.canvas.focus();
    };
  }

  /** @param {HTMLButtonElement} drawer */
  #choose(drawer) {
    const editor = this.#editor, atOnce = drawer.ariaExpanded === null;
    this.#open = atOnce || drawer === this.#open ? null : drawer;
    this.#listKinds();
    const kind = editor.things.palette.find(({ group }) => group === drawer.value);
    if (drawer.value === "holes") editor.add(null);
    else if (atOnce && kind) editor.add(kind);
  }

  #listKinds() {
    const groups = this.#open?.value.split(" ") ?? [], kinds = this.#editor.things.palette.filter(({ group }) => groups.includes(group));
    for (const drawer of this.#drawers) if (drawer.ariaExpanded !== null) drawer.ariaExpanded = String(drawer === this.#open);
    this.#kinds.hidden = kinds.length === 0;
    if (kinds.map(({ id }) => id).join() === [...this.#kinds.querySelectorAll("button")].map(({ value }) => value).join()) return;
    this.#kinds.replaceChildren(...kinds.map((kind) => element("button", { value: kind.id, onclick: () => this.#editor.add(kind) }, capitalised(kind.label))));
  }

  /** Lists the things of a new edition. */
  showThings() {
    const { byID, palette } = this.#editor.things, present = new Set([...byID.values()].map(({ group }) => group)), was = this.#group.value;
    for (const drawer of this.#drawers) drawer.disabled = drawer.value !== "holes" && !palette.some(({ group }) => drawer.value.includes(group));
    this.#group.replaceChildren(...Object.entries(groupNames).filter(([group]) => present.has(group)).map(([value, name]) => element("option", { value }, name)));
    if (present.has(was)) this.#group.value = was;
    this.#listKinds();
    this.#listGroup();
  }

  #listGroup() {
    const { things } = this.#editor, members = [...things.byID.values()].filter(({ group }) => group === this.#group.value);
    members.sort((a, b) => (a.number ?? 0) - (b.number ?? 0) || (a.id < b.id ? -1 : 1));
    const option = (/** @type {Thing} */ t) => element("option", { value: t.id }, t.number ? titleOf(t) : `${t.id}, ${things.whereabouts(t.at)}`);
    this.#list.replaceChildren(element("option", { value: "" }, "Nothing"), ...members.map(option));
    this.#markSelected();
  }

  #markSelected() {
    const { tool } = this.#editor;
    const id = tool instanceof Move && tool.thing.group === this.#group.value ? tool.thing.id : "";
    if (this.#list.value !== id) this.#list.value = id;
  }

  /** Marks what is in hand. */
  showTool() {
    const { tool } = this.#editor, kind = tool instanceof Place ? tool.kind : null, selected = tool instanceof Move ? tool.thing : null;
    for (const drawer of this.#drawers) drawer.classList.toggle("in-hand", drawer.value.includes(tool instanceof Draw ? "holes" : kind?.group ?? "none"));
    for (const button of this.#kinds.querySelectorAll("button")) button.classList.toggle("in-hand", button.value === kind?.id);
    if (selected && selected.id !== this.#selected && selected.group !== this.#group.value) {
      this.#group.value = selected.group;
      this.#listGroup();
    }
    this.#selected = selected?.id ?? "";
    this.#markSelected();
  }

  /** @param {Edits} edits */
  showHistory(edits) {
    const { steps, first, done, unsaved, outdated } = edits, text = JSON.stringify(edits), list = byId("changes", HTMLElement);
    if (text === this.#history) return;
    this.#history = text;
    byId("outdated", HTMLElement).hidden = !outdated;
    byId("unsaved", HTMLElement).hidden = !unsaved;
    byId("no-changes", HTMLElement).hidden = steps.length > 0;
    const letter = steps[done - first]?.letter, hadFocus = list.contains(document.activeElement);
    setText(byId("edit-letter", HTMLElement), letter ? `Revision ${letter}\n${unsaved ? "Not saved" : "Saved"}` : unsaved ? "Not saved" : "");
    const start = steps.length > 0 ? [{ number: 0, label: "Before any edit", changes: null, saved: false }] : [];
    list.replaceChildren(...[...start, ...steps.map((step, i) => ({ ...step, number: first + i }))].map(({ number, label, changes, saved }) => {
      const onclick = () => this.#editor.travel(number);
      const button = element("button", { className: "quiet", title: "Go to the course as it was then", ariaCurrent: String(number === done), onclick },
        element("span", { className: "name" }, label), ...(saved ? [element("span", { className: "badge" }, "saved")] : []));
      const lines = (changes ?? []).map((change) => element("li", {}, capitalised(change)));
      return element("li", { className: number > done ? "undone" : "" }, button, element("ul", {}, ...lines));
    }).reverse());
    if (hadFocus) /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"))?.focus();
  }
}
