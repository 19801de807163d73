/** The pieces that every skin is built from. */

import {
  cardBack,
  cardElement,
  chip,
  chips,
  spokenCards,
  suitChip,
  withChips,
} from "../art/cards.js";
import { icon } from "../art/icons.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h, range } from "../dom.js";
import { faceOf, stacked } from "../own-cards.js";
import {
  SUITS,
  byRank,
  bySuit,
  capital,
  cardName,
  counted,
  nameOf,
  rankPlural,
  roleOf,
} from "../words.js";

const SEAT_COLOURS = ["#ffc861", "#6fd3f2", "#f79ac0", "#9be38b", "#c0a9ff", "#ff9d78"];
const MOST_BACKS = 14;
/** How many cards with faces of their own go in one row of a hand, by the screen's width. */
const MOST_ACROSS = { narrow: 5, wide: 10 };

/** @param {number} seat */
export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

/** Partners share a colour. @type {(table: Pick<Table, "sides">, seat: number) => string} */
export function colourOf({ sides }, seat) {
  return seatColour(new Set(sides).size > 1 ? sides[seat] : seat);
}

/** @type {(view: View, id: string) => Zone} */
export function zoneOf(view, id) {
  return /** @type {Zone} */ (view.zones.find((zone) => zone.id === id));
}

/** Every seat in order of play, starting from the viewer's. @param {Scene} scene */
export function seatsInOrder({ table, seat }) {
  return range(table.seats.length).map((index) => (index + (seat ?? 0)) % table.seats.length);
}

/** Every side, starting from the viewer's. @param {Scene} scene */
export function teamsInOrder(scene) {
  const { teams, sides } = scene.view;
  return [...new Set(seatsInOrder(scene).map((seat) => teams[sides[seat]]))];
}

/** @type {(occupant: Pick<Seat, "name" | "bot" | "standing_in">, colour: string) => Child} */
export function avatar({ name, bot, standing_in }, colour) {
  // "Player 1" is nobody's name, and its initial would mean nothing beside "You".
  const initial = /^Player \d+$/.test(name) ? icon("person") : [...name][0].toUpperCase();
  const mark = bot || standing_in ? icon("bot") : initial;
  return h("span.avatar", { "aria-hidden": "true", vars: { seat: colour } }, mark);
}

/** As much of a seat's score as the viewer can know. @type {(scene: Scene, seat: number, mark?: Child) => Child} */
export function scoreOf({ view }, seat, mark) {
  const { value, known } = view.standing[seat];
  const doubt = { whole: "", part: " from the cards in sight", none: "not known" }[known];
  return h(
    "span.score",
    { "data-known": known, title: doubt && `Score ${doubt.trim()}` },
    mark,
    h("span.unseen", null, "Score "),
    value,
    doubt && [
      h("small", { "aria-hidden": "true" }, known === "part" ? "+?" : "?"),
      h("span.unseen", null, doubt),
    ],
  );
}

/** A seat's panel, with its name at the top. @type {(scene: Scene, seat: number, score: Child, ...body: Child[]) => Child} */
export function seatPanel(scene, seat, score, ...body) {
  const occupant = scene.table.seats[seat];
  const choices = scene.choices.filter((choice) => choice.seat === seat);
  const away = !occupant.bot && !occupant.present && !scene.replaying;
  const zones = scene.view.zones.filter((zone) => zone.owner === seat).map((zone) => zone.id);
  return h(
    "li.seat",
    {
      key: seat,
      "data-zone": zones.join("|"),
      "aria-current": scene.table.awaited.includes(seat) && "true",
      class: { own: seat === scene.seat },
    },
    h(
      "div.seat-head",
      null,
      avatar(occupant, colourOf(scene.table, seat)),
      h(
        "span.who",
        null,
        h("b", null, nameOf(scene, seat)),
        roundMark(scene.table, seat, away) ??
          h("small", null, roleOf(occupant) || (away ? "Away" : "")),
      ),
      score,
    ),
    body,
    choices.length
      ? h("button.inspect.choosable", { ...chooser(scene, choices, occupant.name), class: {} })
      : h("button.inspect", { "aria-label": `Cards of ${occupant.name}`, onclick: scene.inspect }),
  );
}

/** @type {(table: Table, seat: number, away: boolean) => Child} */
function roundMark({ round, awaited }, seat, away) {
  if (!round?.seats.includes(seat)) return null;
  if (awaited.includes(seat)) return away ? null : h("small.still-choosing", null, "Choosing…");
  return h("small.ready", null, icon("check"), h("span", null, "Ready"));
}

/** Whether it is the viewer's choice in a round. @type {(scene: Scene, choice: Choice) => boolean} */
function isChosen({ chosen, drafts, picked }, { move, cards }) {
  // A card in the hand is picked instead, and its copies are not.
  const isPicked = cards.some((card) => picked?.cards.includes(card));
  return Boolean(chosen?.steps.includes(move)) && !drafts.length && !isPicked;
}

/** A hand seen from across the table: the cards that are known, and backs for the rest. @param {Zone} zone */
export function smallHand(zone) {
  const hidden = zone.size - zone.cards.length;
  return h(
    "div.small-hand",
    null,
    chips(byRank(zone.cards)),
    hidden > 0 &&
      h(
        "span.backs",
        { role: "img", "aria-label": counted(hidden, "hidden card") },
        range(Math.min(hidden, MOST_BACKS)).map(cardBack),
        h("b", null, hidden),
      ),
    zone.size === 0 && h("small", null, "No cards"),
  );
}

/** Whether the viewer knows a card only from having looked at it. @type {(zone: Zone, card?: string | null) => boolean} */
export function isFaceDown(zone, card) {
  return (
    Boolean(card) && card !== "?" && zone.seen_by === "nobody" && !zone.public.includes(card ?? "")
  );
}

/**
 * The attributes of something that stands for these choices. If there are several, it asks which.
 * @type {(scene: Scene, choices: Choice[], name: string, flags?: object) => Record<string, any>}
 */
export function chooser(scene, choices, name, flags = {}) {
  const [{ move, label }] = choices;
  const buttons = () => choices.map((choice) => choiceButton(scene, choice));
  const ask = () => openDialog(name, () => h("div.actions", { onclick: closeDialog }, buttons()));
  const hinted = choices.some((choice) => scene.hinted.includes(choice.move));
  const chosen = choices.some((choice) => isChosen(scene, choice));
  return {
    class: { playable: true, hinted, chosen, ...flags },
    "aria-pressed": chosen && "true",
    onclick: choices.length > 1 ? ask : () => scene.play(move),
    "data-move": move,
    "aria-label": choices.length > 1 ? name : spokenCards(label),
  };
}

/**
 * A card that makes its move when chosen, or else hears from the server why it cannot.
 * `zone` says where it lies, since a copy elsewhere may be the one that can be chosen.
 * @type {(scene: Scene, card: string, attributes?: Record<string, any>) => Child}
 */
export function liveCard(
  scene,
  card,
  { zone, picked = scene.picked?.cards.includes(card), ...attributes } = {},
) {
  const anywhere = scene.choices.filter(({ cards }) => cards.includes(card));
  const choices = anywhere.filter((choice) => !zone || liesIn(choice, zone));
  const isElsewhere = anywhere.length > 0 && !choices.length;
  const hinted = !isElsewhere && scene.hinted.some((step) => step.endsWith(` ${card}`));
  const flags = { ...(hinted && { hinted }), ...attributes.class };
  if (picked)
    return cardElement(card, {
      ...attributes,
      class: { ...flags, picked: true },
      "aria-pressed": "true",
      onclick: () => scene.picked?.putBack(card),
    });
  if (scene.asking) return cardElement(card, { ...attributes, class: flags });
  if (choices.length)
    return cardElement(card, {
      ...attributes,
      ...chooser(scene, choices, capital(cardName(card)), flags),
    });
  const { attempts } = scene.view;
  const attempt = scene.choices.length > 0 && Object.hasOwn(attempts, card) && attempts[card];
  return cardElement(card, {
    ...attributes,
    class: flags,
    ...(flags["face-down"] && { "aria-label": `${cardName(card)}, face down` }),
    ...(attempt && { onclick: () => scene.play(attempt), tabindex: -1, "data-move": attempt }),
    // The focus shows it large.
    ...(faceOf(card)?.drawing && { tabindex: 0 }),
  });
}

/** @type {(choice: Choice, zone: Zone) => boolean} */
export function liesIn({ cards, zones }, zone) {
  return cards.some((card) => zone.cards.includes(card)) && (zones?.includes(zone.id) ?? true);
}

/** The zones that a seat holds in its hands. @type {(view: View, seat: number | null) => Zone[]} */
export function handsOf(view, seat) {
  return view.zones.filter(
    ({ role, owner }) => role === "hand" && owner !== null && owner === seat,
  );
}

/** Whether a seat has cards in play besides its hand. @type {(view: View, seat: number | null) => boolean} */
export function hasSpreadCards({ zones }, seat) {
  return zones.some(({ owner, role, size }) => owner === seat && role === "spread" && size > 0);
}

/** Whether a zone's one card is drawn among those played. @type {(view: View, zone: Zone) => boolean} */
export function liesInTheMiddle({ played }, { id }) {
  return Boolean(played && !played.swept && played.cards.some(({ zone }) => zone === id));
}

/** The cards that others or the deck have added to a hand since its owner last began a play. @type {(scene: Scene, hands: Zone[]) => (string | null | undefined)[]} */
function received({ events, seat, view }, hands) {
  const dealt = events.findLast(({ kind }) => kind === "gather")?.play ?? 0;
  const since = events.findLastIndex((event) => event.move && event.seat === seat);
  const own = view.zones.filter(({ owner }) => owner === seat).map(({ id }) => id);
  const firstMove = events.findIndex((event) => event.move);
  return (firstMove < 0 ? [] : events.slice(Math.max(since, firstMove)))
    .filter(({ play }) => !dealt || play > dealt)
    .filter(({ zone = "", to }) => hands.some(({ id }) => id === to) && !own.includes(zone))
    .map(({ card }) => card);
}

/** @param {Scene} scene */
export function hand(scene) {
  const zones = handsOf(scene.view, scene.seat);
  if (!zones.length) return null;
  const sorted = scene.view.sort === "rank" ? byRank : bySuit;
  const known = zones.flatMap((zone) => zone.cards);
  const size = zones.reduce((total, zone) => total + zone.size, 0);
  const choosing = scene.choices.some((choice) => zones.some((zone) => liesIn(choice, zone)));
  const arrived = received(scene, zones);
  // In a draft the whole hand is new each time, which needs no mark.
  const fresh = arrived.length >= size && known.some(faceOf) ? [] : arrived;
  const owner = scene.table.seats[scene.seat ?? 0].name;
  // Nothing can be added to it, so its stack stays whole and no card moves under the finger.
  const isOneChoice = scene.chosen?.steps.length === 1 && !scene.drafts.length;
  const drawn = zones.flatMap((zone) =>
    stacked(sorted(zone.cards, scene.view.ranks)).flatMap(([card, copies]) => {
      const marks = fresh.includes(card) ? { class: { fresh: true }, title: "New" } : {};
      const picks = Math.min(
        copies,
        scene.picked?.cards.filter((each) => each === card).length ?? 0,
      );
      if (isOneChoice) return [liveCard(scene, card, { ...marks, zone, picked: picks, copies })];
      // Picked copies leave their stack, so that one can be put back and another added.
      return [copies - picks, picks].flatMap((count, picked) =>
        count ? [liveCard(scene, card, { ...marks, zone, picked, copies: count })] : [],
      );
    }),
  );
  const count = drawn.length + size - known.length;
  const own = known.some((card) => faceOf(card)?.drawing);
  /** One more across is better than a second row for one card, or a fourth row. @param {number} most */
  const rows = (most) =>
    Math.ceil(count / (count === most + 1 || count > 3 * most ? most + 1 : most));
  const [narrow, wide] = Object.values(MOST_ACROSS).map(rows);
  return h(
    "div.hand",
    {
      role: "group",
      "aria-label": scene.yours ? "Your hand" : `Hand of ${owner}`,
      "data-zone": zones.map(({ id }) => id).join("|"),
      "data-rows-narrow": own && narrow,
      "data-rows-wide": own && wide,
      vars: {
        count: Math.max(2, count),
        ...(own && {
          "across-narrow": Math.ceil(count / narrow),
          "across-wide": Math.ceil(count / wide),
        }),
      },
      class: { choosing, own },
    },
    drawn,
    range(size - known.length).map(cardBack),
    !size &&
      !hasSpreadCards(scene.view, scene.seat) &&
      h("p.muted.small", null, "No cards in hand"),
  );
}

/** What a move names, in words or as a chip. @type {(scene: Scene, move: string) => Child} */
function spokenChoice(scene, move) {
  const [verb, choice] = move.split(" ");
  const takes = scene.game.verbs.find(({ name }) => name === verb)?.takes;
  if (takes === "CARD") return chip(choice);
  if (takes === "SUIT" && !scene.game.faces.length)
    return [suitChip(choice), h("span", { "aria-hidden": "true" }, ` ${SUITS[choice]}`)];
  if (takes === "RANK") return rankPlural(choice);
  return takes === "SEAT" ? nameOf(scene, Number(choice)).replace(/^You$/, "you") : choice;
}

/**
 * Such as "Take 7♦, pay 3♣ + 4♠". Each of `buttons` words a step, with {} for what it names.
 * @type {(scene: Scene, steps: string[], buttons: string[]) => Child}
 */
export function spokenPlay(scene, steps, buttons) {
  return steps.map((step, index) => {
    const words = buttons[index];
    const [before, after] = words.split("{}");
    const opening = index ? `, ${before.charAt(0).toLowerCase()}${before.slice(1)}` : before;
    if (after === undefined) return opening;
    return [
      buttons[index - 1] === words ? " + " : opening,
      spokenChoice(scene, step),
      buttons[index + 1] !== words && after,
    ];
  });
}

/** It stands out if it is the only choice. @type {(scene: Scene, choice: Choice, how?: {label?: string, primary?: boolean}) => Child} */
export function choiceButton(scene, choice, how = {}) {
  const { label = choice.label, primary = scene.choices.length === 1 } = how;
  const attributes = {
    key: choice.move,
    "data-move": choice.move,
    "aria-label": label !== choice.label && spokenCards(choice.label),
    class: { primary, hinted: scene.hinted[0] === choice.move, chosen: isChosen(scene, choice) },
    "aria-pressed": isChosen(scene, choice) && "true",
    onclick: () => scene.play(choice.move),
  };
  return h("button.move", attributes, h("span", null, withChips(label)));
}

/** Lets every step that is left of the turn go by. @type {(scene: Scene, label: string, primary?: boolean) => Child} */
export function passTurnButton(scene, label, primary = false) {
  return h(
    "button.move",
    { key: "pass-turn", "data-move": "pass-turn", class: { primary }, onclick: scene.passTurn },
    label,
  );
}

/** A pile seen from above, with its name and size. @type {(zone: Zone, top: Child) => Child} */
export function pile(zone, top) {
  return h(
    "div.pile",
    { key: zone.id, class: { deep: zone.size > 1 } },
    h("div.pile-cards", { "data-zone": zone.id }, zone.size > 0 && top),
    h("span.caption", null, zone.label, " ", h("b", null, zone.count)),
  );
}

/** A few cards held out, for a poster. @type {(cards: string[]) => Child} */
export function fan(cards) {
  const spread = cards.map((card, index) =>
    cardElement(card, { vars: { turn: index - (cards.length - 1) / 2 } }),
  );
  return h("div.fan", { "aria-hidden": "true" }, spread);
}
