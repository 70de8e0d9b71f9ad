// Copies the present viewpoint as a key for a shots file.

import { byId, copy, element, icon, isTaken } from "../kit/page.js";

/** @import { Camera } from "../kit/lens.js" */
/** @import { Stage } from "../kit/stage.js" */

const frameHeight = 36 * 9 / 16; // mm; a lens is measured on a frame of 16:9 that is 36 mm wide
const noticeTime = 12000; // ms

/** @type {(camera: Camera) => string} Returns a line for a shot's list of keys. */
function keyOf({ eye, target, fov }) {
  /** @type {(point: number[]) => string} */
  const spelled = (point) => `[${point.map((x) => Number(x.toFixed(3))).join(", ")}]`;
  const lens = frameHeight / 2 / Math.tan(fov / 2);
  return `{ eye = ${spelled(eye)}, target = ${spelled(target)}, lens = ${Number(lens.toFixed(1))} },`;
}

/**
 * Adds the button and the shortcut K. The key is shown too, in case the browser refuses to copy it.
 * @param {Stage} stage
 */
export function offerViewKey(stage) {
  const title = "Copy this view as a key for a shots file (K)";
  const status = element("span", { role: "status" });
  const field = element("input", { id: "view-key", readOnly: true, ariaLabel: "The key", size: 80 });
  const notice = element("div", { id: "view-key-notice", className: "toast", hidden: true }, element("label", { className: "field" }, status, field));
  let timer = 0;
  const take = async () => {
    clearTimeout(timer);
    notice.hidden = false;
    field.value = keyOf(stage.camera);
    const copied = await copy(field);
    status.textContent = copied ? "Copied. Paste it among a shot's keys." : "Copy this, and paste it among a shot's keys.";
    if (!copied) return;
    stage.canvas.focus(); // the field would take the keys that move the camera on
    timer = setTimeout(() => (notice.hidden = true), noticeTime);
  };
  byId("messages", HTMLElement).append(notice);
  byId("show-help", HTMLElement).before(element("button", { id: "copy-view", className: "icon quiet", title, ariaLabel: title, onclick: take }, icon("copy")));
  field.onkeydown = ({ key }) => {
    if (key === "Escape") notice.hidden = true;
  };
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "k" || isTaken(event)) return;
    event.preventDefault();
    if (!event.repeat) take();
  });
}
