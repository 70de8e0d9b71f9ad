// Browser storage, which a private window may refuse. The game then works, but forgets.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {Store} store
 * @param {string} name
 */
export function loadSetting(store, name) {
  try {
    return window[store].getItem(`puttscape.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {string} value
 */
export function saveSetting(store, name, value) {
  try {
    window[store].setItem(`puttscape.${name}`, value);
  } catch {
    // There is nowhere else to keep it.
  }
}
