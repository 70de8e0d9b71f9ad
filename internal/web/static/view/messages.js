// What is shown over the course: mistakes, progress and news.

import { byId } from "../kit/page.js";

/** @type {Record<string, string>} */
const doings = {
  reading: "Reading the recipe", packing: "Placing the holes", site: "Staking out the site", land: "Raising the land",
  walkways: "Laying walkways", grading: "Grading the ground", handrails: "Grading the ground", props: "Placing furniture",
  plants: "Planting", camera: "Planning the flight", scene: "Building the scene", loading: "Loading the scene",
};
const newsTime = 6000; // ms
let newsTimer = 0;

/**
 * @param {string} title
 * @param {string} text Empty takes the message away.
 */
export function showFault(title, text) {
  byId("fault", HTMLElement).hidden = !text;
  setText(byId("fault-title", HTMLElement), title);
  setText(byId("fault-text", HTMLElement), text);
}

/** @type {(target: HTMLElement, text: string) => void} Leaves alone what is so already, and may be selected. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {{stage: string, done: number} | null} work */
export function showWork(work) {
  byId("work", HTMLElement).hidden = !work;
  if (!work) return;
  setText(byId("work-text", HTMLElement), doings[work.stage] ?? "Making the course");
  byId("work-bar", HTMLProgressElement).value = work.done;
}

/** @param {...string} lines */
export function announce(...lines) {
  const news = byId("news", HTMLElement);
  news.textContent = lines.join("\n");
  news.hidden = false;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (news.hidden = true), newsTime * lines.length);
}
