// Shows edits on the stage before the server has made them.

import { calm } from "../kit/stage.js";
import { ease } from "../kit/vector.js";
import { isStill, motionOf } from "./outline.js";
import { Move } from "./tools.js";

/** @import { Mark } from "../kit/marks.js" */
/** @import { Matrix } from "../kit/pose.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Shift } from "./outline.js" */

const returnTime = 0.3; // s in which a thing that was refused goes back
/** What takes a deleted thing out of sight. @type {Matrix} */
const vanished = [[1e-6, 0, 0], [0, 1e-6, 0], [0, 0, 1e-6], [0, -1e3, 0]];

export class Preview {
  #editor;
  /** @type {Map<string, Shift>} What is left of the shifts of things that are going back. */
  #returning = new Map();
  /** What the stage was last given, so that it draws only when something has changed. */
  #given = { marks: 0, marksText: "[]", offsetsText: "[]" };

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** @param {Mark[]} marks */
  setMarks(marks) {
    const { stage } = this.#editor, given = this.#given, text = JSON.stringify(marks);
    if (text === given.marksText) return;
    for (let i = 0; i < given.marks; i++) stage.marks.delete(`edit ${i}`);
    marks.forEach((mark, i) => stage.marks.set(`edit ${i}`, mark));
    [given.marks, given.marksText] = [marks.length, text];
    stage.redraw();
  }

  /** Puts the nodes of things where the user has asked for them. */
  displace() {
    const { stage, tool, outbox, things } = this.#editor;
    /** @type {Map<string, Matrix>} */
    const offsets = new Map();
    /** @type {(id: string, shift: Shift | null) => void} */
    const move = (id, shift) => {
      const thing = things.byID.get(id);
      if (!thing || (shift && isStill(shift))) return;
      for (const name of [id, ...thing.carries ?? []]) offsets.set(name, shift ? motionOf(stage, thing, shift) : vanished);
    };
    for (const [id, shift] of this.#returning) move(id, shift);
    for (const { gesture } of outbox.entries) if (gesture?.id) move(gesture.id, gesture.verb === "remove" ? null : outbox.shiftOf(gesture.id));
    if (tool instanceof Move) move(tool.thing.id, tool.whole);
    stage.graph?.displace(offsets);
    const text = JSON.stringify([...offsets]);
    if (text !== this.#given.offsetsText) stage.reshadow();
    this.#given.offsetsText = text;
  }

  /** @type {(id: string, shift: Shift) => void} Slides a thing back from where a shift took it. */
  goBack(id, { by, turn }) {
    if (calm.matches) return;
    this.#returning.set(id, { by, turn });
    this.#editor.stage.animate((seconds) => {
      const left = 1 - ease(seconds / returnTime);
      this.#returning.set(id, { by: by.map((x) => x * left), turn: turn * left });
      if (left === 0) this.#returning.delete(id);
      this.displace();
      return left > 0;
    });
  }
}
