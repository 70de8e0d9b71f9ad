// The client of the viewer's server: its requests and its event stream.

import { keyed } from "../kit/page.js";

/** @typedef {{seed: string, theme: string, holes: number, relief: number | null, stages: Record<string, string>}} Settings */
/**
 * @typedef {object} State As internal/web/viewer sends it.
 * @property {number} edition
 * @property {string} seed
 * @property {string} file
 * @property {string} superseded
 * @property {string} shelf The folder in which courses are saved.
 * @property {Record<string, number>} audit
 * @property {import("./units.js").Unit} unit
 * @property {number} plants
 * @property {string[] | null} warnings
 * @property {{value: string, label: string}[]} themes
 * @property {string} themeFile The artist's theme that is followed, if one is chosen.
 * @property {Settings} settings
 * @property {boolean} tweaked
 * @property {Record<string, string>} locked
 * @property {Record<string, string> | null} refused
 * @property {string} fault
 * @property {{stage: string, done: number} | null} work
 * @property {Edits} edits
 */
/**
 * @typedef {object} Edits The history of what was done by hand.
 * @property {{label: string, letter: string, changes: string[] | null, saved: boolean}[]} steps Those round the present one.
 * @property {number} first The number of the first of those, from 1.
 * @property {number} done How many are applied; the rest were undone.
 * @property {number} count
 * @property {boolean} unsaved
 * @property {boolean} outdated Whether the files now give another course, which waits until the edits may be dropped.
 */

/** A Refusal is the server's answer to a request that it won't carry out. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {"tweak" | "reset" | "save" | "cancel-save" | "check" | "edit" | "history"} path
 * @param {object} body
 * @param {string} query
 */
export async function post(path, body = {}, query = "") {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(keyed(path + query), request).catch(() => {
    throw new Error("Puttscape doesn't answer. Is it still running?");
  });
  if (!response.ok) throw new Refusal((await response.text()).trim(), response.status);
  return response;
}

/**
 * Calls onState with each state that the server sends, and reconnects if the stream is lost.
 * @param {(state: State) => void} onState
 * @param {() => void} onLost
 */
export function listen(onState, onLost) {
  const retryTime = 2000; // ms
  /** @type {EventSource | undefined} */
  let events;
  let retry = 0, received = false;
  // A browser allows a server only six connections, so a hidden tab closes its own.
  const connect = () => {
    clearTimeout(retry);
    events?.close();
    if (document.hidden && received) return;
    events = new EventSource(keyed("events"));
    events.onmessage = ({ data }) => {
      received = true;
      onState(JSON.parse(data));
    };
    events.onerror = () => {
      events?.close();
      onLost();
      retry = setTimeout(connect, retryTime);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
