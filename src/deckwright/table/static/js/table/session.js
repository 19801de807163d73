/** This browser's side of one table: the latest state, the play being put together, and requests. */

import { settings, tokenFor } from "../memory.js";
import { sentence } from "../words.js";
import { Connection } from "./connection.js";
import { withRows } from "./frames.js";

/** @typedef {{events: GameEvent[], log: LogLine[], sheet: SheetRow[]}} Past */

const TOO_LATE = "Everyone had chosen by then, so your earlier choice stood.";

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
  /** What each seat of this device has been told, so that a hand-over need not fetch it again. @type {Map<number | null, Past>} */
  #pasts = new Map();
  /** The latest deal that the server knows this device to have come to. */
  #reached = 1;
  /** The seat of a shared device that is on show again, to change its choice. @type {number | null} */
  revisiting = null;
  /** Whether the last request was to change a choice. */
  #isChanging = false;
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
      this.#reached = 1;
      this.#pasts.clear();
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

  /** It stays the same through a round, whoever has chosen. */
  get number() {
    return this.state ? numberOf(this.state) : undefined;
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
    this.#request({ type: "move", number: this.number, steps: [...this.begun, ...steps] });
  }

  /** See the game from one of this device's seats, or from none. @param {number | null} seat */
  look(seat) {
    this.revisiting = seat !== null && !this.state?.table.awaited.includes(seat) ? seat : null;
    this.send({ type: "look", seat, since: this.#pasts.get(seat)?.events.length ?? 0 });
  }

  /** The turn clock may start once this deal is on show. @param {number} deal */
  reach(deal) {
    if (deal > this.#reached && this.state?.you.seats.length) this.send({ type: "ready", deal });
    this.#reached = deal;
  }

  passTurn() {
    this.#request({ type: "pass-turn", number: this.number });
  }

  turnCard() {
    this.#request({ type: "turn-card", turned: this.state?.view?.finale?.turned });
  }

  askHint() {
    if (this.hinting) return;
    this.hinting = true;
    this.send({ type: "hint", number: this.number, steps: this.begun });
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
    this.#isChanging = Boolean(this.state?.view?.chosen);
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
    if (message.number !== this.number) return;
    if (message.type === "accepted" && this.#isChanging) {
      // The same choice as before leaves the next state as it was.
      this.pending = this.revisiting = null;
      this.#setDrafts([]);
    } else if (message.type === "draft") {
      this.pending = null;
      this.#setDrafts([
        ...this.drafts,
        { ...message.view, sheet: this.state?.view?.sheet ?? null },
      ]);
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
    if (!old || momentOf(state) !== momentOf(old)) {
      const hasMovedOn = numberOf(state) !== this.number;
      const wasChanging = old?.view?.chosen && this.drafts.length > 0 && !this.pending;
      this.pending = null;
      this.#setDrafts([]);
      if (hasMovedOn) this.revisiting = null;
      if (hasMovedOn && wasChanging) this.notice = TOO_LATE;
    }
    this.#addToPast(state);
    this.state = state;
    this.online = true;
    const isNews = state.since > 0 && state.you.seat === old?.you.seat && state.view?.events.length;
    this.#changed(isNews ? "news" : "other");
  }

  /** A state holds only what has happened since event number `since`. @param {State} state */
  #addToPast({ since, view, you }) {
    if (String(you.seats) !== String(this.state?.you.seats)) this.#pasts.clear();
    const past = (since > 0 && this.#pasts.get(you.seat)) || { events: [], log: [], sheet: [] };
    this.#pasts.set(you.seat, past);
    ({ events: this.events, log: this.log } = past);
    if (!view) return;
    if (since > past.events.length) return this.look(you.seat);
    // After two requests to look, the second answer repeats what the first has brought.
    const told = since < past.events.length ? past.events[past.events.length - 1].play : -1;
    for (const event of view.events.slice(past.events.length - since)) past.events.push(event);
    for (const line of view.log) if (line.play > told) past.log.push(line);
    view.sheet &&= past.sheet = withRows(past.sheet, view.sheet);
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
    else if (to === "move" && this.#isChanging) this.notice = TOO_LATE;
    this.#changed("other");
  }
}

/** @param {State} state */
function numberOf({ table, number }) {
  return table.round?.number ?? number;
}

/** A play that is being put together belongs to one of these. @param {State} state */
function momentOf(state) {
  const { view, you } = state;
  return String([numberOf(state), view?.finale?.turned, you.seat, view?.chosen?.steps]);
}
