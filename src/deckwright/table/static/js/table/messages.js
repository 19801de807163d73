/** Short messages between the players. */

import { icon } from "../art/icons.js";
import { openDialog, refreshDialog } from "../dialog.js";
import { field, h } from "../dom.js";
import { changeSettings, markRead, readMarks, settings } from "../memory.js";
import { tick } from "../pages/shell.js";
import { counted, sentence } from "../words.js";
import { announce } from "./keyboard.js";

const LONGEST = 200;
const KEPT = 100;
const SHOWN_FOR = 7_000;

/** Whether people on other devices have seats here, or are expected. @param {State} state */
export function hasCompany({ table, you }) {
  return table.seats.some((each, seat) => !each.bot && !you.seats.includes(seat));
}

/** @type {Feature} */
export const messages = { table: (visit) => new Messages(visit) };

class Messages {
  /** @type {Said[]} */
  #all = [];
  /** What a table shares with its rematches, so that a message is unread only once. */
  #series = "";
  #draft = "";
  #refusal = "";
  /** Sent again after a reconnection, until the server says that it is kept. @type {{type: string, id: string, text: string} | null} */
  #unsent = null;
  /** @type {Said | null} */
  #newest = null;
  #fading = 0;
  #visit;

  /** @param {TableVisit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {State} state */
  tools(state) {
    if (!this.#isOn(state)) return null;
    const unread = this.#unread().length;
    const open = () => openDialog("Messages", () => this.#dialog());
    const onclick = () => {
      open();
      document.querySelector("dialog input")?.closest("input")?.focus();
      this.#visit.redraw();
    };
    const label = unread ? `Messages, ${unread} unread` : "Messages";
    const newest = this.#newest;
    return [
      h(
        "button.tool",
        { key: "messages", "aria-label": label, onclick },
        icon("speech"),
        h("span", null, "Messages"),
        unread > 0 && h("i.unread", null, unread),
      ),
      unread > 0 && newest && h("p.floating.said", { "aria-hidden": "true" }, line(newest)),
    ];
  }

  /** @param {State} state */
  settings(state) {
    return (
      hasCompany(state) &&
      state.you.seats.length > 0 &&
      tick("Show other players' messages", settings().messages, (messages) => {
        changeSettings({ messages });
        this.#visit.redraw();
      })
    );
  }

  /** @param {any} message */
  received(message) {
    const { session, redraw } = this.#visit;
    if (message.type === "state") {
      if (message.you.last_message > this.#last)
        session.send({ type: "read-messages", after: this.#last });
      if (message.since === 0 && this.#unsent) session.send(this.#unsent);
      return;
    }
    if (message.type === "messages") this.#takeIn(message);
    else if (message.type === "said" && message.id === this.#unsent?.id) this.#unsent = null;
    else if (message.type === "refused" && message.to === "say") {
      this.#draft ||= this.#unsent?.text ?? "";
      [this.#unsent, this.#refusal] = [null, sentence(message.reason)];
    } else return;
    redraw();
  }

  get #last() {
    return this.#all.at(-1)?.number ?? 0;
  }

  /** @param {State | null} state */
  #isOn(state) {
    const allowed = state?.table.messages_allowed && settings().messages;
    return allowed && state.you.in_series && state.you.seats.length > 0 && hasCompany(state);
  }

  #unread() {
    const { state } = this.#visit.session;
    const marks = new Set(readMarks());
    const read = this.#all
      .map(({ number }) => marks.has(`${this.#series} ${number}`))
      .lastIndexOf(true);
    return this.#all.slice(read + 1).filter(({ seat }) => !state?.you.seats.includes(seat ?? -1));
  }

  /** @param {{series: string, messages: Said[]}} answer */
  #takeIn({ series, messages: arrived }) {
    this.#series = series;
    const fresh = arrived.filter(({ number }) => number > this.#last);
    this.#all = [...this.#all, ...fresh].slice(-KEPT);
    const newest = this.#unread().at(-1);
    if (!newest || !fresh.includes(newest) || !this.#isOn(this.#visit.session.state)) return;
    announce(`${newest.name} says: ${newest.text}`);
    this.#newest = newest;
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => {
      this.#newest = null;
      this.#visit.redraw();
    }, SHOWN_FOR);
  }

  #dialog() {
    const { session, redraw } = this.#visit;
    if (this.#unread().length) {
      markRead(`${this.#series} ${this.#last}`);
      queueMicrotask(redraw);
    }
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.#unsent || !this.#draft.trim()) return;
      this.#unsent = { type: "say", id: Math.random().toString(36).slice(2), text: this.#draft };
      this.#draft = this.#refusal = "";
      session.send(this.#unsent);
      refreshDialog();
    };
    /** @param {Event} event */
    const oninput = (event) => (this.#draft = field(event).value);
    const input = { value: this.#draft, maxlength: LONGEST, autocomplete: "off", oninput };
    const items = this.#all.map((said) => h("li", { key: said.number }, line(said)));
    return [
      h(
        "div.messages",
        { tabindex: 0, role: "group", "aria-label": "What has been said" },
        h(
          "ol",
          null,
          items,
          this.#unsent && h("li.muted", { key: "unsent" }, `Sending: ${this.#unsent.text}`),
        ),
      ),
      session.state?.table.messages_allowed
        ? h(
            "form.join",
            { onsubmit },
            h("label.field", null, "Your message", h("input", input)),
            h("button.primary", null, "Send"),
            this.#refusal && h("p.error", { role: "alert" }, this.#refusal),
          )
        : h("p", null, "The host has switched messages off."),
      h(
        "p.muted.small",
        null,
        `Every player reads them. At most ${counted(LONGEST, "character")}.`,
      ),
    ];
  }
}

/** @param {Said} said */
function line({ name, text }) {
  return [h("b", null, h("bdi", null, name)), " ", h("bdi", null, text)];
}
