/** Between two players who share a device. */

import { h } from "../dom.js";
import { avatar, colourOf } from "../skins/parts.js";
import { isYourTurn } from "./turn-alerts.js";

/** Longer than the gap in a slow double tap, and shorter than passing a phone. */
const GUARD = 1_000;

/** Whether the seat to move shares this device, and is not the one on show. @param {State} state */
export function awaitsHandOver(state) {
  const { table, you } = state;
  return table.phase === "playing" && isYourTurn(state) && table.to_act !== you.seat;
}

/** Whether a device that several people share has one's view of the game. @param {State} state */
export function showsOnePlayer({ table, you }) {
  return table.phase === "playing" && you.seats.length > 1 && you.seat !== null;
}

export class HandOver {
  /** The play that the screen is on show for. Null while it is not, or a dialog covers it. @type {number | null} */
  #number = null;
  #guard = 0;
  #redraw;

  /** @param {() => void} redraw @param {AbortSignal} signal */
  constructor(redraw, signal) {
    this.#redraw = redraw;
    // The tap that closes a dialog may be followed by another, on the button beneath.
    const uncovered = () => {
      this.#number = null;
      redraw();
    };
    addEventListener("dialogclosed", uncovered, { signal });
  }

  /** Its button waits a moment, each time that the screen comes into sight. @type {(state: State, look: () => void) => Child} */
  draw({ table, number }, look) {
    if (number !== this.#number) this.#wait();
    this.#number = number;
    const seat = table.to_act ?? 0;
    const { name } = table.seats[seat];
    const button = { disabled: this.#guard > 0, onclick: look };
    return h(
      "section.dock.hand-over.your-turn",
      { key: "hand-over", tabindex: -1, "aria-label": "Hand over" },
      avatar(table.seats[seat], colourOf(table, seat)),
      h("h2", null, `Pass the device to ${name}`),
      h("p.muted", null, "Every hand is hidden until then."),
      h("div.actions", null, h("button.primary", button, `I am ${name}: show my cards`)),
    );
  }

  /** Call it after each drawing of the page. */
  drawn() {
    const screen = document.querySelector(".hand-over")?.closest("section");
    if (!screen) this.#number = null;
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
