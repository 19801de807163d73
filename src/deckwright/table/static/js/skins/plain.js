/** The default layout: any game, drawn from its zones and its moves alone. */

import { cardBack, cardElement, chip, suitChip } from "../art/cards.js";
import { h, range } from "../dom.js";
import { SUITS, byRank, bySuit, capital, nameOf, rankOf, rankPlural } from "../words.js";
import {
  fan,
  handOf,
  liveCard,
  moveButton,
  movesWith,
  passTurnButton,
  pile,
  seatPanel,
  seatsInOrder,
  smallHand,
  spokenChoice,
  spokenPlay,
} from "./parts.js";
import { scoreboard } from "./scores.js";

const WIDEST_SPREAD = 8;
const TOP_CARDS = 3;
/** @type {Record<string, string[]>} */
const POSTERS = {
  hearts: ["AH", "10H", "QS", "KH"],
  "go-fish": ["7C", "7D", "7S", "7H"],
  "crazy-eights": ["JD", "3D", "3C", "8H"],
};

/** @type {Skin} */
export const plain = {
  name: "plain",
  firstQuestion: "Who takes the first seat?",
  poster: (game) =>
    fan(Object.hasOwn(POSTERS, game.slug) ? POSTERS[game.slug] : ["JC", "QD", "KS", "AH"]),
  ending: (scene) =>
    scoreboard(
      scene,
      scene.game.cooperative
        ? ""
        : `The ${scene.game.lowest_wins ? "lowest" : "highest"} score wins.`,
    ),

  stage(scene) {
    const { view } = scene;
    const shared = view.zones.filter(
      (zone) => zone.owner === null && (zone.size > 0 || zone.id !== "deck"),
    );
    const own = view.zones.filter((zone) => zone.owner === scene.seat && isSpreadOut(scene, zone));
    return h(
      "div.felt",
      null,
      h(
        "ul.seats",
        { class: { large: scene.table.seats.length > 4 } },
        seatsInOrder(scene).map((seat) => panel(scene, seat)),
      ),
      h(
        "div.centre",
        null,
        h(
          "div.zones",
          null,
          [...shared, ...own].map((zone) => sharedZone(scene, zone)),
          trick(scene),
        ),
        facts(scene),
      ),
    );
  },

  moveFor(scene, card, zone) {
    const inHand = zone.owner === scene.seat;
    const candidates = scene.game.verbs.flatMap(({ name, takes }) => {
      if (takes === "CARD") return [[name, `${name} ${card}`]];
      return takes === "RANK" && inHand ? [[name, `${name} ${rankOf(card)}`]] : [];
    });
    const onOffer = candidates.filter(([name]) =>
      scene.legal.some((move) => move.startsWith(`${name} `)),
    );
    return (candidates.find(([, move]) => scene.legal.includes(move)) ?? onOffer[0])?.[1] ?? null;
  },

  actions(scene) {
    const held = handOf(scene.view, scene.seat);
    const onTable = scene.view.zones.filter(
      (zone) => zone === held || zone.owner === null || isSpreadOut(scene, zone),
    );
    const byCard = onTable.flatMap((zone) =>
      cardsOnShow(zone, zone === held).flatMap((card) => [
        plain.moveFor(scene, card, zone),
        ...movesWith(scene, card),
      ]),
    );
    const left = scene.legal.filter((move) => !byCard.includes(move));
    return [
      left.map((move) =>
        moveButton(
          scene,
          move,
          isOneOfMany(left, move) ? spokenChoice(scene, move) : spokenPlay(scene, [move]),
          scene.legal.length === 1,
        ),
      ),
      scene.view.more_to_pass && passTurnButton(scene, "Pass the whole turn"),
    ];
  },

  tip(scene) {
    if (scene.drafts.length)
      return [
        "plain-draft",
        "Nobody sees this play until it is complete, and until then you can cancel it.",
      ];
    return [
      "plain-turn",
      "Choose a raised card or a button. Try any other card to hear why it will not do.",
    ];
  },
};

/** Whether its verb is too common among the buttons to repeat on each. @type {(moves: string[], move: string) => boolean} */
function isOneOfMany(moves, move) {
  const verb = `${move.split(" ")[0]} `;
  return moves.length > 5 && moves.every((other) => other.startsWith(verb));
}

/** A seat's public zone that lies in the middle of the table. @param {Zone} zone */
function isTrick(zone) {
  return (
    zone.owner !== null &&
    zone.seen_by === "everyone" &&
    /^(trick|played|play)$/.test(zone.name) &&
    zone.size <= 1
  );
}

/** Whether a zone of the viewer's own needs whole cards. @type {(scene: Scene, zone: Zone) => boolean} */
function isSpreadOut(scene, zone) {
  if (zone.owner === null || zone.owner !== scene.seat || zone === handOf(scene.view, scene.seat))
    return false;
  return zone.shape === "row" || (zone.seen_by === "owner" && zone.size > 0);
}

/** @type {(scene: Scene, seat: number) => Child} */
function panel(scene, seat) {
  const { view } = scene;
  const held = handOf(view, seat);
  const others = view.zones.filter(
    (zone) =>
      zone.owner === seat &&
      zone !== held &&
      zone.size > 0 &&
      !isTrick(zone) &&
      !isSpreadOut(scene, zone),
  );
  // A score that counts hidden cards would be wrong for every seat but the viewer's.
  const scoresHands =
    view.scores &&
    view.zones.every((zone) => zone.owner === null || zone.seen_by !== "everyone") &&
    !Object.keys(view.counters).length;
  const score =
    view.scores &&
    (!scoresHands || seat === scene.seat || scene.replaying) &&
    h("span.score", null, h("span.unseen", null, "Score "), view.scores[seat]);
  return seatPanel(
    scene,
    seat,
    score,
    held && smallHand(seat === scene.seat ? { ...held, cards: held.public } : held),
    Object.entries(view.counters).map(([name, numbers]) =>
      h("p.caption", null, `${capital(name)} `, h("b", null, numbers[seat])),
    ),
    others.map((zone) =>
      h(
        "div.holding",
        { key: zone.id },
        h("span.caption", null, `${capital(zone.name)} `, h("b", null, zone.size)),
        holding(zone),
      ),
    ),
  );
}

/** Another seat's row in miniature, since places matter. @param {Zone} zone */
function smallRow(zone) {
  /** @param {number | null} place */
  const cell = (place) => {
    const card = place === null ? null : zone.places?.[place];
    if (card === "?") return h("span.chip.down", { role: "img", "aria-label": "face down" });
    return card ? chip(card) : h("span.chip.gap", { class: { blank: place === null } });
  };
  return h(
    "span.small-row",
    null,
    (zone.grid ?? []).map((line) => h("span", null, line.map(cell))),
  );
}

/** @param {Zone} zone */
function holding(zone) {
  if (zone.shape === "row") return smallRow(zone);
  const ranks = [...new Set(byRank(zone.cards).map(rankOf))];
  if (ranks.length * 4 === zone.cards.length)
    return ranks.map((rank) =>
      h("span.chip", { role: "img", "aria-label": `four ${rankPlural(rank)}` }, rank),
    );
  const cards =
    zone.shape === "set"
      ? bySuit(zone.cards)
      : (zone.places ?? []).filter((card) => card && card !== "?");
  return h(
    "span.chips",
    { class: { many: cards.length > 4 } },
    cards.map((card) => card && chip(card)),
  );
}

/** Whether a set is too large, or too far out of play, to spread out. @param {Zone} zone */
function isHeap(zone) {
  return zone.cards.length > WIDEST_SPREAD || zone.seen_by === "nobody";
}

/** The cards of a zone that are drawn whole. @type {(zone: Zone, all?: boolean) => string[]} */
function cardsOnShow(zone, all = false) {
  if (all || zone.shape === "row") return zone.cards;
  if (zone.shape === "set") return isHeap(zone) ? [] : bySuit(zone.cards);
  const top = (zone.places ?? []).slice(zone.seen_by === "nobody" ? -1 : -TOP_CARDS);
  return /** @type {string[]} */ (top.at(-1) === "?" ? [] : top.filter((card) => card !== "?"));
}

/** @type {(scene: Scene, zone: Zone) => Child} */
function sharedZone(scene, zone) {
  /** @param {string} card */
  const live = (card) => liveCard(scene, plain, card, zone);
  const caption = h("span.caption", null, `${capital(zone.name)} `, h("b", null, zone.size));
  if (zone.shape === "row") {
    // A move can name a place only by its number.
    const numbered = scene.game.verbs.some((verb) => verb.takes === "N");
    const lines = (zone.grid ?? []).map((line) =>
      h(
        "div.line",
        null,
        line.map((place) => {
          const card = place === null ? null : zone.places?.[place];
          return h(
            "span.place",
            { class: { blank: place === null } },
            card === "?" ? cardBack() : card && live(card),
            numbered && place !== null && h("span.place-number", null, String(place)),
          );
        }),
      ),
    );
    const vars = {
      columns: Math.max(...(zone.grid ?? []).map((line) => line.length)),
      rows: lines.length,
    };
    return h("div.pile.grid", { key: zone.id, "data-zone": zone.id, vars }, lines, caption);
  }
  const cards = cardsOnShow(zone);
  const hidden = zone.size - zone.cards.length;
  if (
    zone.shape === "set" &&
    zone.size > 0 &&
    isHeap(zone) &&
    (zone.seen_by !== "nobody" || scene.replaying)
  ) {
    return h(
      "div.pile",
      { key: zone.id, "data-zone": zone.id },
      h("div.heap", null, bySuit(zone.cards).map(chip)),
      caption,
    );
  }
  if (!cards.length) return pile(zone, cardBack());
  const backs = zone.shape === "set" ? range(Math.min(hidden, 1)).map(cardBack) : [];
  return h(
    "div.pile",
    { key: zone.id },
    h(
      "div.spread-cards",
      { "data-zone": zone.id, class: { stacked: zone.shape === "stack" } },
      backs,
      cards.map(live),
    ),
    caption,
  );
}

/** The card that each seat has played. A trick that has just been won stays, faded. @param {Scene} scene */
function trick(scene) {
  const zones = scene.view.zones.filter(isTrick);
  if (!scene.events.some((event) => zones.some((zone) => zone.id === event.to))) return null;
  const swept = zones.every((zone) => zone.size === 0);
  const places = seatsInOrder(scene).map((seat) => {
    const zone = zones.find(({ owner }) => owner === seat);
    if (!zone) return null;
    const last =
      swept &&
      scene.events.findLast((event) => event.zone === zone.id && event.kind === "transfer")?.card;
    const card = zone.cards[0] ?? last;
    return h(
      "div.played",
      {
        key: seat,
        "data-zone": zone.id,

        class: { swept, due: scene.table.to_act === seat },
      },
      h("span.place", null, card && cardElement(card)),
      h("span.caption", null, nameOf(scene, seat)),
    );
  });
  return h(
    "div.trick",
    {
      role: "group",
      "aria-label": swept ? "The last trick" : "The trick",
      class: { round: zones.length === 4 },
    },
    places,
  );
}

/** The variables that the game puts on display. @param {Scene} scene */
function facts(scene) {
  const shown = scene.game.displays.map(({ variable, label, kind }) => {
    const value = scene.view.variables[variable];
    if (value === null || value?.length === 0) return null;
    /** @type {Record<string, () => Child>} */
    const forms = {
      CARD: () => value.map(chip),
      SUIT: () =>
        value.map((/** @type {string} */ suit) => [
          suitChip(suit),
          h("span", { "aria-hidden": "true" }, ` ${SUITS[suit]} `),
        ]),
      RANK: () => value.map(rankPlural).join(", "),
      SEAT: () => nameOf(scene, value),
    };
    return h(
      "p.fact",
      { key: variable },
      `${label} `,
      h("b", null, forms[kind]?.() ?? String(value)),
    );
  });
  return h("div.facts", null, shown);
}
