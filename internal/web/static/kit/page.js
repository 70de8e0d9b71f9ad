// Small helpers for a page's document and its server. Text is only ever set as text.

/**
 * Returns the address of something beside this page, with the page's key.
 * @param {string} path
 */
export function keyed(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("key", new URLSearchParams(location.search).get("key") ?? "");
  return url;
}

/** @type {(address: URL | string, onProgress?: (share: number) => void) => Promise<ArrayBuffer>} Fetches a scene, and tells how much has come. */
export async function download(address, onProgress) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`The course can't be loaded: ${await response.text()}`);
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      if (total) onProgress?.(Math.min(received / total, 1));
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Selects a field's text and copies it, and reports whether that worked.
 * @param {HTMLInputElement} field
 */
export async function copy(field) {
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Only secure pages have the clipboard interface, and a page on a home network is not one.
    return document.execCommand("copy");
  }
}

/** Outlines on a grid of 24. */
const glyphs = {
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  next: "M6 6l8 6-8 6zM18 6v12",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  check: "M5 13l4 4L19 7",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M6 21V4l12 4.5L6 13",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4",
  left: "M4 4v5h5M4.6 9A8 8 0 114.3 14",
  right: "M20 4v5h-5M19.4 9a8 8 0 10.3 5",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  back: "M9 5h11v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  water: "M3 9c3-4 6 4 9 0s6 4 9 0M3 16c3-4 6 4 9 0s6 4 9 0",
  tower: "M7 21l1-11h8l1 11zM6 10l6-7 6 7M12 21v-4",
  tree: "M12 21v-9M9 17a4.5 4.5 0 01-2-8.4 5 5 0 0110 0A4.5 4.5 0 0115 17z",
  sprout: "M12 21v-9M12 15c-5 0-7-3-7-7 5 0 7 3 7 7zM12 12c0-5 3-8 7-8 0 5-2 8-7 8z",
  bench: "M5 6h14v5H5zM3 15h18M6 11v9M18 11v9",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17h.01",
  warning: "M12 4l9 16H3zM12 10v4M12 17h.01",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  list: "M4 6h16M4 12h16M4 18h16",
};

/** @param {keyof typeof glyphs} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("class", "glyph");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", glyphs[name]);
  return svg;
}

/** Puts the icon that it names at the start of each element with a data-icon attribute. */
export function showIcons() {
  for (const holder of document.querySelectorAll("[data-icon]")) {
    holder.prepend(icon(/** @type {keyof typeof glyphs} */ (holder.getAttribute("data-icon"))));
  }
}

/** The keys that move a slider or a menu's choice. */
const steppingKeys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"];

/**
 * The controls that a pointer has pressed since Tab last moved the focus. A click leaves the focus on
 * one, but its user didn't mean to send keys there. :focus-visible can't tell, as any key turns it on.
 * @type {WeakSet<Element>}
 */
let clicked = new WeakSet();
addEventListener("pointerdown", ({ target }) => {
  const control = target instanceof Element && (target.closest("button, select") ?? target.closest("label")?.control);
  if (control) clicked.add(control);
}, { capture: true });
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") clicked = new WeakSet();
}, { capture: true });

/**
 * Reports whether a key press belongs to a control, a dialog or the browser, and so is no shortcut.
 * A text field takes every key and a slider those that move it. A button takes Space and Enter only
 * if the keyboard reached it, so a shortcut on those must prevent the default, even when the key repeats.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  // A control that has just been hidden keeps the focus until the next frame.
  if (!(target instanceof Element) || target.closest("dialog:not([open]), [hidden]")) return false;
  if (target.closest("dialog")) return true;
  if (target.matches("button")) return !clicked.has(target) && (key === " " || key === "Enter");
  if (target.matches("input[type=range]") || (target.matches("select") && clicked.has(target))) return steppingKeys.includes(key);
  return target.matches("input, select, textarea");
}
