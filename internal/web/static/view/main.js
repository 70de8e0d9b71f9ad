import { showIcons } from "../kit/page.js";
import { halt, Viewer } from "./viewer.js";

/** @type {Viewer | undefined} Exported for tests and the browser's console. */
export let viewer;

showIcons();
try {
  viewer = new Viewer();
} catch (error) {
  halt(error);
}
