// Asks the server whether a gesture would be refused, while it is being made.

import { post } from "./server.js";

/** @import { Vec } from "../kit/vector.js" */
/** @import { Gesture } from "./outbox.js" */
/** @typedef {{reason: string, outline: Vec[][] | null}} Verdict The reason is empty if it fits. The outline is that of a new hole. */

const interval = 80; // ms between requests, which keeps well within the server's limit

export class Checker {
  /** @type {Verdict | null} On the latest gesture that has been answered. It stays until the next, so that the outline doesn't flicker. */
  verdict = null;
  /** @type {object | null} */
  #wanted = null;
  #answered = "";
  #asking = false;
  #onVerdict;

  /** @param {() => void} onVerdict */
  constructor(onVerdict) {
    this.#onVerdict = onVerdict;
  }

  /** @type {(gesture: Gesture | null, edition: number) => void} */
  ask(gesture, edition) {
    this.#wanted = gesture && { ...gesture, edition };
    if (gesture) this.#run();
    else [this.verdict, this.#answered] = [null, ""];
  }

  /** One request is under way at a time, and it is for the latest gesture. */
  async #run() {
    if (this.#asking) return;
    this.#asking = true;
    while (this.#wanted && JSON.stringify(this.#wanted) !== this.#answered) {
      const asked = this.#wanted, pause = new Promise((resolve) => setTimeout(resolve, interval));
      const verdict = await post("check", asked).then((response) => response.json()).catch(() => null); // the edit itself will say
      if (this.#wanted) {
        [this.verdict, this.#answered] = [verdict, JSON.stringify(asked)];
        this.#onVerdict();
      }
      await pause;
    }
    this.#asking = false;
  }
}
