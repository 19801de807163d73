/** The pieces that every skin is built from. */

import { cardBack, cardElement, chip, suitChip } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h, range } from "../dom.js";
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

/** @param {number} seat */
export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

/** @type {(view: View, id: string) => Zone} */
export function zoneOf(view, id) {
  return /** @type {Zone} */ (view.zones.find((zone) => zone.id === id));
}

/** Every seat in order of play, starting from the viewer's. @param {Scene} scene */
export function seatsInOrder({ table, seat }) {
  return range(table.seats.length).map((index) => (index + (seat ?? 0)) % table.seats.length);
}

/** @type {(occupant: Pick<Seat, "name" | "bot" | "standing_in">, seat: number) => Child} */
export function avatar({ name, bot, standing_in }, seat) {
  const mark = bot || standing_in ? icon("bot") : [...name][0].toUpperCase();
  return h("span.avatar", { "aria-hidden": "true", vars: { seat: seatColour(seat) } }, mark);
}

/** A seat's panel, with its name at the top. @type {(scene: Scene, seat: number, score: Child, ...body: Child[]) => Child} */
export function seatPanel(scene, seat, score, ...body) {
  const occupant = scene.table.seats[seat];
  const move = scene.game.verbs
    .filter(({ takes }) => takes === "SEAT")
    .map(({ name }) => `${name} ${seat}`)
    .find((each) => scene.legal.includes(each));
  const away = !occupant.bot && !occupant.present && !scene.replaying;
  const zones = scene.view.zones.filter((zone) => zone.owner === seat).map((zone) => zone.id);
  return h(
    "li.seat",
    {
      key: seat,
      "data-zone": zones.join("|"),
      "aria-current": scene.table.to_act === seat && "true",
      class: { own: seat === scene.seat },
    },
    h(
      "div.seat-head",
      null,
      avatar(occupant, seat),
      h(
        "span.who",
        null,
        h("b", null, nameOf(scene, seat)),
        h("small", null, roleOf(occupant) || (away ? "Away" : "")),
      ),
      score,
    ),
    body,
    move
      ? h("button.inspect.choosable", {
          "aria-label": `${capital(move.split(" ")[0])} ${occupant.name}`,
          onclick: () => scene.play(move),
        })
      : h("button.inspect", { "aria-label": `Cards of ${occupant.name}`, onclick: scene.inspect }),
  );
}

/** A hand seen from across the table: the cards that are known, and backs for the rest. @param {Zone} zone */
export function smallHand(zone) {
  const hidden = zone.size - zone.cards.length;
  return h(
    "div.small-hand",
    null,
    byRank(zone.cards).map(chip),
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

/**
 * A card that makes its move when chosen.
 * @type {(scene: Scene, skin: Skin, card: string, zone: Zone, attributes?: Record<string, any>) => Child}
 */
export function liveCard(scene, skin, card, zone, attributes = {}) {
  const move = scene.legal.length ? skin.moveFor(scene, card, zone) : null;
  const playable = move !== null && scene.legal.includes(move);
  const hinted = scene.hinted.some((step) => step.split(" ")[1] === card || step === move);
  return cardElement(card, {
    ...attributes,
    class: { playable, hinted, ...attributes.class },
    ...(move && {
      onclick: () => (movesWith(scene, card).length > 1 ? askWhich(scene, card) : scene.play(move)),
      tabindex: !playable && -1,
      "data-move": move,
      "aria-label": playable ? `${capital(move.split(" ")[0])} ${cardName(card)}` : cardName(card),
    }),
  });
}

/** @type {(scene: Scene, card: string) => string[]} */
export function movesWith(scene, card) {
  return scene.legal.filter((move) => move.endsWith(` ${card}`));
}

/** For a card that can be played in more than one way. @type {(scene: Scene, card: string) => void} */
function askWhich(scene, card) {
  const buttons = () =>
    movesWith(scene, card).map((move) => moveButton(scene, move, spokenPlay(scene, [move])));
  openDialog(capital(cardName(card)), () => h("div.actions", { onclick: closeDialog }, buttons()));
}

/** The zone that a seat holds in its hands. @type {(view: View, seat: number | null) => Zone | undefined} */
export function handOf(view, seat) {
  const own = view.zones.filter((zone) => seat !== null && zone.owner === seat);
  return (
    own.find((zone) => zone.name === "hand") ??
    own.find((zone) => zone.seen_by === "owner" && zone.shape === "set")
  );
}

/** @type {(scene: Scene, skin: Skin) => Child} */
export function hand(scene, skin) {
  const zone = handOf(scene.view, scene.seat);
  if (!zone) return null;
  const ranksMatter = scene.game.verbs.some((verb) => verb.takes === "RANK") || skin.name === "ice";
  const cards = (ranksMatter ? byRank : bySuit)(zone.cards, scene.game.aces_high).map((card) =>
    liveCard(scene, skin, card, zone),
  );
  const choosing = zone.cards.some((card) =>
    scene.legal.includes(skin.moveFor(scene, card, zone) ?? ""),
  );
  const label = scene.yours ? "Your hand" : `Hand of ${scene.table.seats[zone.owner ?? 0].name}`;
  return h(
    "div.hand",
    {
      role: "group",
      "aria-label": label,
      "data-zone": zone.id,
      vars: { count: Math.max(2, cards.length) },
      class: { choosing },
    },
    cards.length ? cards : h("p.muted.small", null, "No cards in hand"),
  );
}

/** What a move names, in words or as a chip. @type {(scene: Scene, move: string) => Child} */
export function spokenChoice(scene, move) {
  const [verb, choice] = move.split(" ");
  const takes = scene.game.verbs.find(({ name }) => name === verb)?.takes;
  if (takes === "CARD") return chip(choice);
  if (takes === "SUIT")
    return [suitChip(choice), h("span", { "aria-hidden": "true" }, ` ${SUITS[choice]}`)];
  if (takes === "RANK") return rankPlural(choice);
  return takes === "SEAT" ? scene.table.seats[Number(choice)].name : choice;
}

/** Such as "Take 7♦, pay 3♣ + 4♠". @type {(scene: Scene, steps: string[]) => Child} */
export function spokenPlay(scene, steps) {
  return steps.map((step, index) => {
    const [verb, choice] = step.split(" ");
    const repeats = choice && steps[index - 1]?.startsWith(`${verb} `);
    return [
      repeats ? " +" : index ? `, ${verb}` : capital(verb),
      choice && [" ", spokenChoice(scene, step)],
    ];
  });
}

/** @type {(scene: Scene, move: string, label: Child, primary?: boolean) => Child} */
export function moveButton(scene, move, label, primary = false) {
  const attributes = {
    key: move,
    "data-move": move,
    class: { primary, hinted: scene.hinted[0] === move },
    onclick: () => scene.play(move),
  };
  return scene.legal.includes(move) && h("button.move", attributes, h("span", null, label));
}

/** Passes every step that is left of the turn. @type {(scene: Scene, label: string, primary?: boolean) => Child} */
export function passTurnButton(scene, label, primary = false) {
  return h(
    "button.move",
    { key: "pass-turn", "data-move": "pass-turn", class: { primary }, onclick: scene.passTurn },
    label,
  );
}

/** A pile seen from above, with its name and size. @type {(zone: Zone, top: Child, label?: string) => Child} */
export function pile(zone, top, label = capital(zone.name)) {
  return h(
    "div.pile",
    { key: zone.id, class: { deep: zone.size > 1 } },
    h("div.pile-cards", { "data-zone": zone.id }, zone.size > 0 && top),
    h("span.caption", null, label, " ", h("b", null, zone.size)),
  );
}

/** A few cards held out, for a poster. @type {(cards: string[]) => Child} */
export function fan(cards) {
  const spread = cards.map((card, index) =>
    cardElement(card, { vars: { turn: index - (cards.length - 1) / 2 } }),
  );
  return h("div.fan", { "aria-hidden": "true" }, spread);
}
