/** Playing with the keyboard alone, and with a screen reader. */

import { spokenCards } from "../art/cards.js";
import { byId, h } from "../dom.js";

const CHOICES = "#page .playable, #page .actions button:enabled";
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const LINES_KEPT = 8;
let typing = false;

export function watchKeyboard() {
  addEventListener("pointerdown", () => (typing = false));
  addEventListener("keydown", (event) => {
    typing = true;
    if (!(event.key in ARROWS) || event.altKey || isBusyElsewhere()) return;
    const all = choices();
    if (!all.length) return;
    event.preventDefault();
    const at = all.findIndex((choice) => choice === document.activeElement);
    all.at(at < 0 ? 0 : (at + ARROWS[event.key]) % all.length)?.focus();
  });
}

/** When the control in focus has gone or is no longer a move, go to the first choice. */
export function keepFocus() {
  const active = document.activeElement;
  const isLost =
    active === document.body || active?.matches(".card:not(.playable, span[tabindex])");
  // One Enter too many must not start a rematch.
  const ending = /** @type {HTMLElement | null} */ (document.querySelector(".afterwards"));
  const first = ending ?? choices().find((choice) => choice.matches(".playable")) ?? choices()[0];
  if (typing && isLost && !isBusyElsewhere()) first?.focus({ preventScroll: true });
}

/** @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(h("p", null, spokenCards(text)));
  while (announcer.childElementCount > LINES_KEPT) announcer.firstElementChild?.remove();
}

function choices() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CHOICES)]);
}

export function isBusyElsewhere() {
  return Boolean(
    document.querySelector("dialog[open]") ||
    document.activeElement?.matches("input, select, textarea, .log"),
  );
}
