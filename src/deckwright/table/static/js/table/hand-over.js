/** Between two players who share a device. */

import { h } from "../dom.js";
import { avatar, colourOf } from "../skins/parts.js";
import { yoursToAct } from "./choosing.js";

/** @typedef {import("./session.js").Session} Session */

/** Longer than the gap in a slow double tap, and shorter than passing a phone. */
const GUARD = 1_000;

/** Whether a seat that has to move shares this device, and the one on show has not. @param {Session} session */
export function awaitsHandOver({ state, revisiting }) {
  if (state?.table.phase !== "playing") return false;
  const { seat } = state.you;
  const due = yoursToAct(state);
  return due.length > 0 && (seat === null || !(due.includes(seat) || seat === revisiting));
}

/**
 * In a round, buttons for this device's players to choose out of turn, or to change their minds.
 * @type {(session: Session, except?: number, disabled?: boolean) => Child}
 */
export function otherChoosers(session, except, disabled = false) {
  if (!session.state || session.state.you.seats.length < 2) return null;
  const { table, you } = session.state;
  return table.round?.seats
    .filter((seat) => seat !== except && you.seats.includes(seat) && !table.seats[seat].standing_in)
    .map((seat) =>
      h(
        "button.quiet",
        { key: seat, disabled, onclick: () => session.look(seat) },
        `I am ${table.seats[seat].name}: `,
        table.awaited.includes(seat) ? "choose now" : "change my choice",
      ),
    );
}

/** Whether a device that several people share has one's view of the game. @param {State} state */
export function showsOnePlayer({ table, you }) {
  return table.phase === "playing" && you.seats.length > 1 && you.seat !== null;
}

export class HandOver {
  /** The play that the screen is on show for. Null while it is not, or a dialog covers it. @type {string | null} */
  #play = null;
  #guard = 0;
  #redraw;

  /** @param {() => void} redraw @param {AbortSignal} signal */
  constructor(redraw, signal) {
    this.#redraw = redraw;
    // The tap that closes a dialog may be followed by another, on the button beneath.
    const uncovered = () => {
      this.#play = null;
      redraw();
    };
    addEventListener("dialogclosed", uncovered, { signal });
  }

  /** Its button waits a moment, each time that the screen comes into sight. @type {(session: Session, state: State) => Child} */
  draw(session, state) {
    const { table } = state;
    const [seat] = yoursToAct(state);
    const play = String([session.number, seat]);
    if (play !== this.#play) this.#wait();
    this.#play = play;
    const { name } = table.seats[seat];
    const button = { disabled: this.#guard > 0, onclick: () => session.look(seat) };
    return h(
      "section.dock.hand-over.your-turn",
      { key: "hand-over", tabindex: -1, "aria-label": "Hand over" },
      avatar(table.seats[seat], colourOf(table, seat)),
      h("h2", null, `Pass the device to ${name}`),
      h("p.muted", null, "Every hand is hidden until then."),
      h(
        "div.actions",
        null,
        h("button.primary", button, `I am ${name}: show my cards`),
        otherChoosers(session, seat, button.disabled),
      ),
    );
  }

  /** Call it after each drawing of the page. */
  drawn() {
    const screen = document.querySelector(".hand-over")?.closest("section");
    if (!screen) this.#play = null;
    // The focus rests on the screen and not its button, so that one Enter too many does nothing.
    else if (document.activeElement === document.body) screen.focus({ preventScroll: true });
  }

  #wait() {
    clearTimeout(this.#guard);
    this.#guard = setTimeout(() => {
      this.#guard = 0;
      this.#redraw();
    }, GUARD);
  }
}
