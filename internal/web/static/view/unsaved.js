// Asks before anything takes the place of edits that are not saved.

import { byId } from "../kit/page.js";
import { post, Refusal } from "./server.js";

const needsConsent = 428; // the status with which the server refuses to drop unsaved edits

/** @returns {Promise<string>} "drop", "save", or "" to keep on editing */
function ask() {
  const dialog = byId("drop-dialog", HTMLDialogElement);
  dialog.returnValue = "";
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Makes a request that starts the course afresh. If that would drop unsaved edits, the user decides.
 * @param {"tweak" | "reset"} path
 * @param {object} body
 * @param {() => number} edition Returns the one that the page shows. The user's consent is for no other.
 * @returns {Promise<boolean>} whether it was carried out
 */
export async function postAfresh(path, body, edition) {
  for (let query = ""; ;) {
    try {
      await post(path, body, query);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== needsConsent) throw error;
    }
    query = `?drop=${edition()}`;
    const answer = await ask();
    if (answer === "save") byId("save", HTMLButtonElement).click();
    if (answer !== "drop") return false;
  }
}
