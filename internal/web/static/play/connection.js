// The socket to the host. It answers heartbeats, reconnects by itself, and tells when the host is lost.
// A socket can look open while its data is lost, so each command is numbered, kept until the host
// acknowledges it, and sent again on the next socket.

import { keyed } from "../kit/page.js";
import { loadSetting, saveSetting } from "./storage.js";

/** @import { Message, Command, Send } from "./protocol.js" */

/** @typedef {"connected" | "reconnecting" | "lost" | "crowded"} Status */

const checkPeriod = 500; // ms
const firstPings = 4; // in quick succession on each socket, to set the clock well at once
const tryAgainLater = 1013; // the code with which a full server closes a socket

const randomId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");

/** Returns the secret by which the host knows this tab after a reload. */
function visitor() {
  const secret = loadSetting("sessionStorage", "visitor") || randomId();
  saveSetting("sessionStorage", "visitor", secret);
  return secret;
}

export class Connection {
  #url = keyed("socket");
  #socket;
  #lastMessageAt = performance.now();
  #connectedAt = 0; // when the socket was made
  #checks = 0; // since the host was last heard
  #pongs = 0; // on this socket
  #timeout = 10_000; // ms, until the host gives its own
  /** @type {Status} */
  #status = "connected";
  #seq = 0; // of the latest command
  /** @type {(Command & {seq: number})[]} */
  #unacknowledged = [];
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
    this.#url.searchParams.set("sender", randomId());
    this.#socket = this.#connect();
    setInterval(() => this.#check(), checkPeriod);
  }

  /** @type {Send} */
  send = (command) => {
    const numbered = { ...command, seq: ++this.#seq };
    this.#unacknowledged = [...this.#unacknowledged.filter(({ type }) => type !== "aim"), numbered]; // only the latest aim matters
    this.#write(numbered);
  };

  /** @param {Command} command */
  #write(command) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  }

  /** Says that the page is here, and asks for the host's time. */
  #ping() {
    this.#write({ type: "here", ping: performance.now() / 1000 });
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#connectedAt = performance.now();
    socket.onopen = () => {
      this.#pongs = 0;
      this.#ping();
      this.#unacknowledged.forEach((command) => this.#write(command));
    };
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
    if (Object.keys(message).length === 0) this.#ping();
    else if (message.ack) this.#unacknowledged = this.#unacknowledged.filter(({ seq }) => seq > (message.ack ?? 0));
    else this.#onMessage(message);
    if (message.pong && ++this.#pongs < firstPings) this.#ping();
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
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = this.#connect();
    }
  }

  /** @param {Status} status */
  #report(status) {
    // After a long cut the game may be another, so only the commands that name their step are safe to send.
    if (status === "lost") this.#unacknowledged = this.#unacknowledged.filter(({ serial }) => serial);
    if (status !== this.#status) this.#onStatus((this.#status = status));
  }
}
