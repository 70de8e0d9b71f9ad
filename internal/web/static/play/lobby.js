// The New Game dialog: the host fills the seats, and guests take theirs.

import { byId, copy, element, icon } from "../kit/page.js";
import { loadSetting, saveSetting } from "./storage.js";
import { badges, ballOf, nameOf } from "./player.js";
import { maxGuests, maxSeats } from "./protocol.js";

/** @import { Seat, Send, State } from "./protocol.js" */

const kinds = { "": "Person", beginner: "Beginner", advanced: "Advanced", expert: "Expert" };

export class Lobby {
  #dialog = byId("lobby", HTMLDialogElement);
  #list = byId("seats", HTMLOListElement);
  #link = byId("link", HTMLInputElement);
  #guestName = byId("guest-name", HTMLInputElement);
  /** @type {Map<number, HTMLLIElement>} Rows are reused, so that a guest's arrival doesn't spoil the host's typing. */
  #rows = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const join = () => {
      saveSetting("localStorage", "name", this.#guestName.value);
      send({ type: "join", name: this.#guestName.value });
    };
    const actions = {
      "new-game": () => send({ type: "open", name: loadSetting("localStorage", "name") }),
      "add-person": () => send({ type: "add" }),
      "add-computer": () => send({ type: "add", golfer: "advanced" }),
      copy: () => copy(this.#link),
      join,
      stand: () => send({ type: "leave" }),
      cancel: () => send({ type: "end" }),
      start: () => send({ type: "start" }),
    };
    for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
    this.#guestName.value = loadSetting("localStorage", "name");
    this.#guestName.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) join();
    };
  }

  /** @param {State} state */
  show({ phase, host, seats, link }) {
    this.#showSeats(phase === "lobby" ? seats : [], host);
    if (phase !== "lobby") return this.#dialog.close();
    const seated = seats.some((seat) => seat.yours);
    const full = seats.length === maxSeats || seats.filter((seat) => seat.remote).length === maxGuests;
    const shown = {
      adding: host && seats.length < maxSeats, invite: host, sharing: link, unshared: !link, cancel: host, start: host,
      joining: !host && !seated && !full, waiting: !host && (seated || full), stand: !host && seated,
    };
    for (const [id, show] of Object.entries(shown)) byId(id, HTMLElement).hidden = !show;
    if (this.#link.value !== link) this.#link.value = link ?? "";
    byId("start", HTMLButtonElement).disabled = seats.length === 0;
    byId("waiting", HTMLElement).textContent = seated ? "You're in. The host will start the game." : "The game is full, but you can watch.";
    this.#dialog.show();
  }

  /**
   * @param {Seat[]} seats
   * @param {boolean} host
   */
  #showSeats(seats, host) {
    for (const [id, row] of this.#rows) {
      if (seats.some((seat) => seat.id === id)) continue;
      row.remove();
      this.#rows.delete(id);
    }
    for (const seat of seats) {
      const editable = host && !seat.remote;
      let row = this.#rows.get(seat.id);
      if (!row) {
        row = this.#list.appendChild(element("li", { className: "row" }));
        this.#rows.set(seat.id, row);
        if (editable) row.append(ballOf(seat), ...this.#fields(seat), this.#removeButton(seat));
      }
      if (editable) {
        /** @type {HTMLInputElement} */ (row.querySelector("input")).placeholder = seat.name;
      } else {
        const note = seat.golfer || (seat.away ? "away" : seat.yours ? "you" : seat.remote ? "remote" : "");
        row.replaceChildren(ballOf(seat), nameOf(seat), ...badges(note), ...(host ? [this.#removeButton(seat)] : []));
      }
    }
  }

  /** @param {Seat} seat */
  #fields(seat) {
    const first = this.#rows.size === 1;
    const name = element("input", { maxLength: 24, ariaLabel: "Name", value: seat.named ? seat.name : "" });
    const options = Object.entries(kinds).map(([value, text]) => element("option", { value }, text));
    const computers = element("optgroup", { label: "Computer" }, ...options.slice(1));
    const kind = element("select", { ariaLabel: "Who plays" }, options[0], computers);
    kind.value = seat.golfer;
    name.oninput = kind.onchange = () => {
      if (first && !kind.value) saveSetting("localStorage", "name", name.value);
      this.#send({ type: "set", seat: seat.id, name: name.value, golfer: kind.value });
    };
    return [name, kind];
  }

  /** @param {Seat} seat */
  #removeButton(seat) {
    const onclick = () => this.#send({ type: "remove", seat: seat.id });
    return element("button", { className: "quiet icon", ariaLabel: "Remove this player", onclick }, icon("close"));
  }
}
