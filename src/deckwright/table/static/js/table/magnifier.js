/** A card of a designer's list is shown large under a resting mouse, a long press or the focus. */

import { cardElement, remarkOn } from "../art/cards.js";
import { h } from "../dom.js";
import { faceOf } from "../own-cards.js";

const HOVER_TIME = 300;
const PRESS_TIME = 400;
// A finger that has moved further is scrolling.
const SLIP = 10;
const GAP = 10;

/** @type {{card: HTMLElement, large: HTMLElement} | null} */
let shown = null;
/** @type {HTMLElement | undefined} */
let wanted;
let timer = 0;

export function watchCards() {
  /** @type {PointerEvent | null} */
  let press = null;
  let wasLong = false;
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") want(cardAt(event), shown ? 0 : HOVER_TIME);
    else if (press && !shown && Math.hypot(event.x - press.x, event.y - press.y) > SLIP) want();
  });
  addEventListener("pointerdown", (event) => {
    [press, wasLong] = [event.pointerType === "mouse" ? null : event, false];
    want();
    if (press) want(cardAt(event), PRESS_TIME);
  });
  for (const ending of ["pointerup", "pointercancel"])
    addEventListener(ending, () => {
      // It stays until the next touch, so that the finger need not cover it.
      wasLong = Boolean(press && shown);
      if (press && !shown) want();
      press = null;
    });
  /** Neither a menu nor a move may follow from looking. @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("contextmenu", (event) => press && wanted && swallow(event));
  addEventListener("click", (event) => wasLong && swallow(event), { capture: true });
  document.documentElement.addEventListener("mouseleave", () => press || want());
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(":focus-visible"))
      want(target.matches("[data-face]") ? target : undefined);
  });
  addEventListener("focusout", ({ target }) => target === wanted && want());
  addEventListener(
    "keydown",
    (event) => {
      wasLong = false;
      if (event.key !== "Escape" || !shown) return;
      want();
      swallow(event);
    },
    { capture: true },
  );
}

/** A seat's panel lies under a button, and its cards with it. @param {PointerEvent} event */
function cardAt({ x, y, target }) {
  const scope = target instanceof Element ? target.closest(".seat, [data-face]") : null;
  const parts = scope ? document.elementsFromPoint(x, y) : [];
  const found = parts.map((part) => part.closest("[data-face]")).find(Boolean);
  return found instanceof HTMLElement ? found : undefined;
}

/** @type {(card?: HTMLElement, delay?: number) => void} */
function want(card, delay = 0) {
  if (card === wanted) return;
  wanted = card;
  clearTimeout(timer);
  shown?.large.remove();
  shown = null;
  if (card) timer = setTimeout(show, delay, card);
}

/** @param {HTMLElement} card */
function show(card) {
  const text = card.dataset.face ?? "";
  const face = faceOf(text);
  if (!face) return;
  const large = h("div.magnified", { "aria-hidden": "true" }, cardElement(text), remarkOn(face));
  (card.closest("dialog") ?? document.body).append(large);
  shown = { card, large };
  const follow = () => {
    if (shown?.large !== large) return;
    // A card that has left the page must not stay in sight, least of all on a shared device.
    if (!card.isConnected || card.dataset.face !== text) return want();
    place(large, card.getBoundingClientRect());
    requestAnimationFrame(follow);
  };
  follow();
}

/** Above the card, or else beneath it, or else beside it. @type {(large: HTMLElement, card: DOMRect) => void} */
function place(large, card) {
  const { offsetWidth: width, offsetHeight: height } = large;
  /** @type {(at: number, size: number, room: number) => number} */
  const within = (at, size, room) => Math.max(GAP, Math.min(at, room - size - GAP));
  const tops = [card.top - height - GAP, card.bottom + GAP];
  const top = tops.find((each) => each === within(each, height, innerHeight));
  const beside = card.right + width + GAP < innerWidth ? card.right + GAP : card.left - width - GAP;
  const left = top === undefined ? beside : card.left + (card.width - width) / 2;
  large.style.left = `${within(left, width, innerWidth)}px`;
  large.style.top = `${within(top ?? card.top + (card.height - height) / 2, height, innerHeight)}px`;
}
