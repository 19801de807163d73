/** Cards glide to where they are going, so that a person can follow each play. */

import { cardBack, cardElement } from "../art/cards.js";
import { settings } from "../memory.js";
import { faceOf } from "../own-cards.js";

const DURATIONS = { slow: 800, normal: 520, fast: 300, instant: 0 };
const EASING = "cubic-bezier(.3, .7, .2, 1)";
const MOST_FLIGHTS = 14;

export function duration() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : DURATIONS[settings().speed];
}

/**
 * Redraw, and animate the difference. `events` tell of cards that come or go out of sight.
 * @type {(root: HTMLElement, events: GameEvent[], redraw: () => void) => void}
 */
export function withMotion(root, events, redraw) {
  const time = duration();
  if (!time) return redraw();
  const before = places(root, "card");
  const zonesBefore = places(root, "zone");
  const stacksBefore = stacks(root);
  redraw();
  const after = places(root, "card");
  const zones = places(root, "zone");
  const moved = events.filter((event) => event.kind === "transfer");
  const transfers = moved.filter(({ card }) => !hasCopies(card));
  // No copy is followed from place to place: one that looks like them all flies between stacks.
  const stacksAfter = stacks(root);
  const copies = moved.filter(({ card }) => hasCopies(card)).slice(0, MOST_FLIGHTS);
  copies.forEach(({ card = null, zone = "", to = "" }, order) => {
    const start = stacksBefore.get(`${zone} ${card}`) ?? zonesBefore.get(zone) ?? zones.get(zone);
    const end = stacksAfter.get(`${to} ${card}`) ?? zones.get(to) ?? start;
    if (start && end) fly(card, start, end.box, time * 1.3, order * 45);
  });
  const shown = events.filter((event) => event.kind === "show").map((event) => event.card);
  for (const [card, { element, box }] of after) {
    if (hasCopies(card)) continue;
    const source = transfers.find((event) => event.card === card)?.zone;
    const from = before.get(card)?.box ?? zones.get(source ?? "")?.box;
    const turns = "turns" in element.dataset ? source : !from && shown.includes(card);
    if (turns) turnOver(element, time, Math.max(0, shown.indexOf(card)));
    else if (from && (source || before.get(card)?.element !== element))
      glide(element, from, box, time);
  }
  // A card that passes through several zones makes one flight, from the first to the last.
  const leaving = transfers.filter(
    (event) =>
      !event.card ||
      (!after.has(event.card) && event === transfers.find(({ card }) => card === event.card)),
  );
  leaving.slice(0, MOST_FLIGHTS).forEach((event, order) => {
    const { card = null, zone = "" } = event;
    const { zone: via = "", to = "" } =
      (card && transfers.findLast((each) => each.card === card)) || event;
    const start =
      before.get(card ?? "") ?? (zones.has(via) ? null : zonesBefore.get(via)) ?? zones.get(zone);
    if (start) fly(card, start, (zones.get(to) ?? start).box, time * 1.3, order * 45);
  });
}

/** @param {string | null} [card] */
const hasCopies = (card) => (faceOf(card ?? "")?.count ?? 1) > 1;

/** By zone and card. @param {HTMLElement} root */
function stacks(root) {
  /** @type {Map<string, Place>} */
  const found = new Map();
  // A later zone wins, as the hand must over its owner's panel.
  for (const [zone, { element }] of places(root, "zone"))
    for (const [card, place] of places(element, "card")) found.set(`${zone} ${card}`, place);
  return found;
}

/** @typedef {{element: HTMLElement, box: DOMRect}} Place */

/** @type {(root: HTMLElement, kind: string) => Map<string, Place>} */
function places(root, kind) {
  const found = new Map();
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (
    root.querySelectorAll(`[data-${kind}]`)
  )) {
    const [box, names] = [element.getBoundingClientRect(), element.dataset[kind] ?? ""];
    if (box.width)
      for (const name of kind === "zone" ? names.split("|") : [names])
        found.set(name, { element, box });
  }
  return found;
}

/** @type {(from: DOMRect, to: DOMRect) => string} */
function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  return `${x}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
}

/** @type {(element: HTMLElement, from: DOMRect, to: DOMRect, time: number) => void} */
function glide(element, from, to, time) {
  if (Math.hypot(from.x - to.x, from.y - to.y) < 24) return;
  element.animate(
    { translate: [offset(from, to), "0 0"], zIndex: [20, 20] },
    { duration: time, easing: EASING },
  );
}

/** @type {(element: HTMLElement, time: number, order: number) => void} */
function turnOver(element, time, order) {
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: time, delay: (order * time) / 2.5, easing: EASING, fill: "backwards" };
  // A skin may have the card come out from under a cover of its own.
  const cover = element.parentElement?.querySelector(":scope > [data-cover]");
  if (!cover) {
    element.animate({ rotate: ["y 90deg", "y 0deg"], scale: [1.25, 1] }, timing);
    return;
  }
  const sinking = { opacity: [1, 0.9, 0], scale: ["1 1", "1.02 0.6", "1.15 0.04"] };
  cover.animate(sinking, { ...timing, duration: time * 1.3, easing: "ease-in" });
}

/** @type {(card: string | null, start: Place, to: DOMRect, time: number, delay: number) => void} */
function fly(card, { element, box }, to, time, delay) {
  const tile = element.classList.contains("tile");
  const ghost = card
    ? cardElement(card, { tile, "aria-hidden": "true", "data-face": false })
    : cardBack();
  const width = element.dataset.card ? box.width : 52;
  ghost.classList.add("flying");
  ghost.style.setProperty("--card", `${width}px`);
  ghost.style.left = `${box.x + box.width / 2 - width / 2}px`;
  ghost.style.top = `${box.y + box.height / 2 - width * (tile ? 0.5 : 0.7)}px`;
  document.body.append(ghost);
  const frames = [
    { translate: "0 0", scale: 1 },
    { translate: "0 -6px", scale: 1.1, offset: 0.25, easing: EASING },
    { opacity: 1, offset: 0.8 },
    { translate: offset(to, box), scale: 0.5, opacity: 0 },
  ];
  ghost.animate(frames, { duration: time, delay, fill: "both" }).onfinish = () => ghost.remove();
}
