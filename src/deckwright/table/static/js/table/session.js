/** This browser's side of one table: the latest state, the play being put together, and requests. */

import { settings, tokenFor } from "../memory.js";
import { sentence } from "../words.js";
import { Connection } from "./connection.js";

export class Session {
  /** @type {State | null} */
  state = null;
  /** @type {GameEvent[]} */
  events = [];
  /** @type {LogLine[]} */
  log = [];
  /** @type {View[]} */
  drafts = [];
  /** The steps that would finish the play. @type {string[]} */
  hint = [];
  /** @type {string[]} */
  hintButtons = [];
  hinting = false;
  /** Why the last request was refused. */
  notice = "";
  /** Why this table cannot be shown at all. */
  problem = "";
  online = true;
  /** A move that has had no answer, to be sent again after a reconnection. @type {object | null} */
  pending = null;
  /** Each hears every message. @type {((message: any) => void)[]} */
  listeners = [];
  #connection;
  #changed;

  /**
   * @param {string} id
   * @param {(change: "news" | "draft" | "other") => void} changed
   * @param {AbortSignal} signal
   */
  constructor(id, changed, signal) {
    this.id = id;
    this.#changed = changed;
    const opened = () => {
      this.send({ type: "hello", token: tokenFor(id), speed: settings().speed });
      this.hinting = false;
      if (this.pending) this.send(this.pending);
    };
    const dropped = () => {
      this.online = false;
      changed("other");
    };
    /** @param {any} message */
    const received = (message) => {
      this.#receive(message);
      for (const listener of this.listeners) listener(message);
    };
    this.#connection = new Connection(id, { opened, dropped, received }, signal);
  }

  get view() {
    return this.drafts.at(-1) ?? this.state?.view ?? null;
  }

  get begun() {
    return this.view?.unfinished ?? [];
  }

  /** @param {object} message */
  send(message) {
    this.#connection.send(message);
  }

  /** Greet the server again, with a token that has just been won. */
  rejoin() {
    this.#connection.reopen();
  }

  /** @param {string[]} steps */
  play(steps) {
    this.#request({ type: "move", number: this.state?.number, steps: [...this.begun, ...steps] });
  }

  passTurn() {
    this.#request({ type: "pass-turn", number: this.state?.number });
  }

  turnCard() {
    this.#request({ type: "turn-card", turned: this.state?.view?.finale?.turned });
  }

  askHint() {
    if (this.hinting) return;
    this.hinting = true;
    this.send({ type: "hint", number: this.state?.number, steps: this.begun });
    this.#changed("other");
  }

  /** Keep only so many steps of the unfinished play. @param {number} steps */
  takeBack(steps) {
    if (this.pending) return;
    this.#setDrafts(this.drafts.slice(0, steps));
    this.#changed("other");
  }

  /** @param {object} message */
  #request(message) {
    if (this.pending) return;
    this.pending = message;
    this.send(message);
    this.#changed("other");
  }

  /** @param {View[]} drafts */
  #setDrafts(drafts) {
    this.drafts = drafts;
    this.hint = [];
    this.hinting = false;
    this.notice = "";
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") return this.#takeState(message);
    if (message.type === "refused") return this.#takeRefusal(message);
    if (message.number !== this.state?.number) return;
    if (message.type === "draft") {
      this.pending = null;
      this.#setDrafts([...this.drafts, message.view]);
      this.#changed("draft");
    } else if (message.type === "hint" && String(message.after) === String(this.begun)) {
      this.hint = message.steps;
      this.hintButtons = message.buttons;
      this.hinting = false;
      this.#changed("other");
    }
  }

  /** @param {State} state */
  #takeState(state) {
    const old = this.state;
    /** @param {State | null} each */
    const moment = (each) => String([each?.number, each?.view?.finale?.turned, each?.you.seat]);
    if (moment(state) !== moment(old)) {
      this.pending = null;
      this.#setDrafts([]);
    }
    if (state.since === 0) [this.events, this.log] = [[], []];
    this.events.push(...(state.view?.events ?? []));
    this.log.push(...(state.view?.log ?? []));
    this.state = state;
    this.online = true;
    this.#changed(state.since > 0 && state.view?.events.length ? "news" : "other");
  }

  /** @param {{code: string, reason: string, to?: string, fatal?: boolean}} refusal */
  #takeRefusal({ code, reason, to, fatal }) {
    if (fatal) {
      this.problem = sentence(reason);
      this.#connection.stop();
    }
    if (to === "say") return;
    if (to === "hint") this.hinting = false;
    else this.pending = null;
    if (code !== "stale") this.notice = sentence(reason);
    this.#changed("other");
  }
}
