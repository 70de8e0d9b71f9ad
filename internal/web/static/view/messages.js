// What is shown over the course: errors, progress and notices.

import { byId } from "../kit/page.js";

/** @type {Record<string, string>} */
const stageLabels = {
  reading: "Reading the recipe", packing: "Placing the holes", site: "Staking out the site", land: "Raising the land",
  walkways: "Laying walkways", grading: "Grading the ground", handrails: "Grading the ground", props: "Placing furniture",
  plants: "Planting", camera: "Planning the flight", scene: "Building the scene", loading: "Loading the scene",
  revising: "Revising the course", replaying: "Making earlier edits again",
};
const noticeTime = 6000; // ms
let noticeTimer = 0;

/**
 * @param {string} title
 * @param {string} text Empty takes the message away.
 */
export function showFault(title, text) {
  byId("fault", HTMLElement).hidden = !text;
  setText(byId("fault-title", HTMLElement), title);
  setText(byId("fault-text", HTMLElement), text);
}

/** @type {(target: HTMLElement, text: string) => void} Skips the write if the text is the same, which keeps a selection in it. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {{stage: string, done: number} | null} work */
export function showWork(work) {
  byId("work", HTMLElement).hidden = !work;
  if (!work) return;
  setText(byId("work-text", HTMLElement), stageLabels[work.stage] ?? "Making the course");
  byId("work-bar", HTMLProgressElement).value = work.done;
}

/** @param {...string} lines */
export function announce(...lines) {
  const notice = byId("news", HTMLElement);
  notice.textContent = lines.join("\n");
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), noticeTime * lines.length);
}
