// The socket to the host. It answers heartbeats, reconnects by itself, and tells when the host is lost.

import { keyed } from "../kit/page.js";
import { loadSetting, saveSetting } from "./storage.js";

/** @import { Message, Command, Send } from "./protocol.js" */

/** @typedef {"connected" | "reconnecting" | "lost" | "crowded"} Status */

const checkPeriod = 500; // ms
const tryAgainLater = 1013; // the code with which a full server closes a socket

/** Returns the secret by which the host knows this tab after a reload. */
function visitor() {
  const fresh = Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");
  const secret = loadSetting("sessionStorage", "visitor") || fresh;
  saveSetting("sessionStorage", "visitor", secret);
  return secret;
}

export class Connection {
  #url = keyed("socket");
  #socket;
  #lastMessageAt = performance.now();
  #connectedAt = 0; // when the socket was made
  #checks = 0; // since the host was last heard
  #timeout = 10_000; // ms, until the host gives its own
  /** @type {Status} */
  #status = "connected";
  /** @type {Command | undefined} */
  #unsent; // the last command given while the socket was down, which goes once it is back
  #onMessage;
  #onStatus;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(status: Status) => void} onStatus
   */
  constructor(onMessage, onStatus) {
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    this.#url.protocol = this.#url.protocol.replace("http", "ws");
    this.#url.searchParams.set("visitor", visitor());
    this.#socket = this.#connect();
    setInterval(() => this.#check(), checkPeriod);
  }

  /** @type {Send} */
  send = (command) => {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
    else if (command.type !== "aim") this.#unsent = command;
  };

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#connectedAt = performance.now();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (event.code === tryAgainLater) this.#report("crowded");
    };
    return socket;
  }

  /** @param {Message} message */
  #receive(message) {
    this.#lastMessageAt = performance.now();
    this.#checks = 0;
    if (message.state) this.#timeout = message.state.patience * 1000;
    this.#report("connected");
    // Timers slow down in a hidden tab but messages don't, so the page answers heartbeats and sends none itself.
    if (Object.keys(message).length === 0) this.send({ type: "here" });
    else this.#onMessage(message);
    const command = this.#unsent;
    this.#unsent = undefined;
    if (command) this.send(command);
  }

  #check() {
    const now = performance.now();
    // A page that has been too busy to read its messages must not blame the host.
    const silence = ++this.#checks > 2 ? now - this.#lastMessageAt : 0;
    const closed = this.#socket.readyState === WebSocket.CLOSED;
    if (this.#status !== "crowded") {
      if (silence > this.#timeout) this.#report("lost");
      else if (closed || silence > this.#timeout / 3) this.#report("reconnecting");
    }
    const pause = closed && this.#status === "reconnecting" ? checkPeriod : this.#timeout / 2;
    if ((closed || silence > this.#timeout / 2) && now - this.#connectedAt >= pause) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = this.#connect();
    }
  }

  /** @param {Status} status */
  #report(status) {
    if (status === "lost") this.#unsent = undefined;
    if (status !== this.#status) this.#onStatus((this.#status = status));
  }
}
