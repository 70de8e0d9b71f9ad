import { showIcons } from "../kit/page.js";
import { showFatal, Viewer } from "./viewer.js";

/** @type {Viewer | undefined} Exported for tests and the browser's console. */
export let viewer;

showIcons();
try {
  viewer = new Viewer();
} catch (error) {
  showFatal(error);
}
