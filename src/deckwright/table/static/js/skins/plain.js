/** The default layout: any game, drawn from the roles of its zones and its choices. */

import { cardBack, cardElement, chips, withChips } from "../art/cards.js";
import { h, range } from "../dom.js";
import { hasOwnFaces, stacked } from "../own-cards.js";
import { bySuit, nameOf } from "../words.js";
import { manyNumbers, numberPicker } from "./number-picker.js";
import {
  choiceButton,
  chooser,
  fan,
  handsOf,
  isFaceDown,
  liesIn,
  liesInTheMiddle,
  liveCard,
  passTurnButton,
  pile,
  seatsInOrder,
  zoneOf,
} from "./parts.js";
import { scoreboard } from "./scores.js";
import { othersTableaus, seats, tableaus } from "./seats.js";

const WIDEST_SPREAD = 8;
const TOP_CARDS = 3;
const MOST_FULL_LABELS = 5;
const MOST_SPREADS_AT_EASE = 2;
/** How many names in all the tableaus leave a phone room for their numbers. */
const MOST_WITH_NUMBERS = 35;

/** @type {Skin} */
export const plain = {
  poster: (game) => fan(game.poster),
  ending: (scene) => scoreboard(scene),

  stage(scene) {
    const middle = inTheMiddle(scene);
    return h(
      "div.felt",
      hasOwnFaces() ? roomForFaces(scene, middle) : null,
      seats(scene, middle),
      h(
        "div.centre",
        null,
        h(
          "div.zones",
          null,
          middle.map((zone) => (zone.shape === "row" ? row(scene, zone) : spread(scene, zone))),
          played(scene),
        ),
        facts(scene),
      ),
    );
  },

  actions(scene) {
    const middle = inTheMiddle(scene);
    const drawn = [
      ...handsOf(scene.view, scene.seat),
      ...middle.map((zone) => ({ ...zone, cards: cardsOnShow(scene, zone) })),
    ];
    const undrawn = scene.choices.filter(
      (choice) =>
        !drawn.some((zone) => liesIn(choice, zone)) &&
        !middle.some(({ id }) => id === choice.place?.zone),
    );
    const picked = manyNumbers(undrawn);
    const left = undrawn.filter((choice) => !picked.some((alike) => alike.includes(choice)));
    /** Whether its verb is too common among the buttons to repeat on each. @param {Choice} choice */
    const isOneOfMany = (choice) =>
      choice.named &&
      !picked.length &&
      left.length > MOST_FULL_LABELS &&
      left.every(({ verb, named }) => verb === choice.verb || !named);
    const decline = scene.choices.find(({ move }) => move === scene.view.decline);
    return [
      picked.map((alike) => numberPicker(scene, alike)),
      left.map((choice) =>
        choiceButton(scene, choice, { label: isOneOfMany(choice) ? choice.named : choice.label }),
      ),
      scene.view.more_to_pass && passTurnButton(scene, `${decline?.label} the whole turn`),
    ];
  },

  tip(scene) {
    if (scene.drafts.length)
      return [
        "plain-draft",
        "Nobody sees this play until it is complete, and until then you can cancel it.",
      ];
    if (!scene.choices.some(({ cards }) => cards.length)) return null;
    return [
      "plain-turn",
      "Choose a raised card or a button. Try any other card to hear why it will not do.",
    ];
  },
};

/** What the style sheet needs in order to make cards as large as fit. @type {(scene: Scene, middle: Zone[]) => object} */
function roomForFaces(scene, middle) {
  const { names, partners, played } = scene.view;
  /** @param {Zone} zone */
  const width = (zone) =>
    zone.shape === "stack" ? 1 : new Set(cardsOnShow(scene, zone)).size || 1;
  const slots = middle.reduce((sum, zone) => sum + width(zone), played ? names.length : 0) || 1;
  const inSight = othersTableaus(scene);
  const spreads = middle.filter(({ role }) => role === "spread").length;
  return {
    class: {
      own: true,
      "laid-out": tableaus(scene).length > 0,
      "in-lines": inSight.length > 0 && names.length > 3 && !partners,
      "full-middle": spreads > MOST_SPREADS_AT_EASE || slots > WIDEST_SPREAD,
      "many-spreads": spreads > MOST_SPREADS_AT_EASE,
      "few-laid": inSight.flatMap(({ cards }) => [...new Set(cards)]).length <= MOST_WITH_NUMBERS,
    },
    vars: { slots },
  };
}

/** The zones that are drawn with whole cards: the shared ones, then the viewer's. @param {Scene} scene */
function inTheMiddle({ view, seat }) {
  const shared = view.zones.filter(
    // The first zone is the deck, which many games deal out and never use again.
    (zone, index) =>
      zone.owner === null &&
      !["played", "aside"].includes(zone.role) &&
      (zone.size > 0 || index > 0),
  );
  const own = view.zones.filter(
    ({ owner, role, shape, size }) =>
      owner !== null &&
      owner === seat &&
      ["spread", "pile"].includes(role) &&
      (shape === "row" || size > 0),
  );
  return [...shared, ...own.filter((zone) => !liesInTheMiddle(view, zone))].filter(
    ({ id }) => !view.unused.includes(id),
  );
}

/** Whether a set is too large, or too far out of play, to spread out. @type {(scene: Scene, zone: Zone) => boolean} */
function isHeap({ choices }, zone) {
  if (choices.some((choice) => liesIn(choice, zone))) return false;
  return new Set(zone.cards).size > WIDEST_SPREAD || zone.role !== "spread";
}

/** The cards of a zone that are drawn whole. @type {(scene: Scene, zone: Zone) => string[]} */
function cardsOnShow(scene, zone) {
  if (zone.shape === "row") return zone.cards;
  if (zone.shape === "set") return isHeap(scene, zone) ? [] : bySuit(zone.cards);
  const most = zone.role === "spread" ? WIDEST_SPREAD : zone.seen_by === "nobody" ? 1 : TOP_CARDS;
  const top = (zone.places ?? []).slice(-most);
  return /** @type {string[]} */ (top.at(-1) === "?" ? [] : top.filter((card) => card !== "?"));
}

/** @param {Zone} zone */
function caption(zone) {
  return h("span.caption", null, `${zone.label} `, h("b", null, zone.count));
}

/** @type {(scene: Scene, zone: Zone) => Child} */
function row(scene, zone) {
  /** @param {number} place */
  const content = (place) => {
    const card = zone.places?.[place];
    const choices = scene.choices.filter(
      (choice) => choice.place?.zone === zone.id && choice.place.number === place,
    );
    const flags = { "face-down": isFaceDown(zone, card) };
    if (!choices.length)
      return card === "?"
        ? cardBack()
        : card && liveCard(scene, card, { zone, picked: false, class: flags });
    const picks = chooser(scene, choices, `${zone.label} ${place}`, flags);
    if (card && card !== "?") return cardElement(card, picks);
    return h("button.card", { ...picks, class: { ...picks.class, back: card, vacant: !card } });
  };
  const lines = (zone.grid ?? []).map((line) =>
    h(
      "div.line",
      null,
      line.map((place) =>
        h(
          "span.place",
          { class: { blank: place === null } },
          place !== null && content(place),
          place !== null && zone.numbered && h("span.place-number", null, String(place)),
        ),
      ),
    ),
  );
  const vars = {
    columns: Math.max(...(zone.grid ?? []).map((line) => line.length)),
    rows: lines.length,
  };
  return h("div.pile.grid", { key: zone.id, "data-zone": zone.id, vars }, lines, caption(zone));
}

/** @type {(scene: Scene, zone: Zone) => Child} */
function spread(scene, zone) {
  const cards = cardsOnShow(scene, zone);
  const inSight = zone.cards.length > 0 && (zone.seen_by !== "nobody" || scene.replaying);
  if (zone.shape === "set" && inSight && !cards.length) {
    return h(
      "div.pile",
      { key: zone.id, "data-zone": zone.id },
      h("div.heap", null, chips(bySuit(zone.cards))),
      caption(zone),
    );
  }
  if (!cards.length) return pile(zone, cardBack());
  const hidden = zone.size - zone.cards.length;
  /** @type {[string, number][]} */
  const laid = zone.shape === "set" ? stacked(cards) : cards.map((card) => [card, 1]);
  return h(
    "div.pile",
    { key: zone.id },
    h(
      "div.spread-cards",
      { "data-zone": zone.id, class: { stacked: zone.shape === "stack" } },
      zone.shape === "set" && range(Math.min(hidden, 1)).map(cardBack),
      laid.map(([card, copies]) =>
        liveCard(scene, card, {
          zone,
          copies,
          picked: false,
          class: { "face-down": isFaceDown(zone, card) },
        }),
      ),
    ),
    caption(zone),
  );
}

/** The zones that the cards in the middle were played to. @param {View} view */
function playedTo({ zones, played }) {
  const name = zones.find(({ id }) => id === played?.cards[0].zone)?.name;
  return zones.filter((zone) => zone.role === "played" || zone.name === name);
}

/** What each seat has played. Cards that have just been taken stay, faded. @param {Scene} scene */
function played(scene) {
  const { view } = scene;
  const zones = playedTo(view);
  if (!view.played) return null;
  const { cards, swept, taker } = view.played;
  const unowned = cards.some(({ seat }) => seat === null);
  const places = [...seatsInOrder(scene), ...(unowned ? [null] : [])].map((seat) => {
    const theirs = cards.filter((each) => each.seat === seat);
    // Of several plays by one seat only the latest are in sight, as on a real table.
    const drawn = theirs
      .slice(-4)
      .map(({ card, zone }) =>
        card === null
          ? cardBack()
          : swept
            ? cardElement(card)
            : liveCard(scene, card, { zone: zoneOf(view, zone), picked: false }),
      );
    return h(
      "div.played",
      {
        key: String(seat),
        "data-zone": zones.find(({ owner }) => owner === seat)?.id,
        class: { swept, due: seat !== null && scene.table.awaited.includes(seat) },
      },
      h(
        "span.place",
        { class: { stacked: drawn.length > 1 }, vars: { cards: drawn.length } },
        drawn,
      ),
      seat !== null &&
        h("span.caption", null, nameOf(scene, seat), swept && taker === seat && " ✓"),
    );
  });
  const taken = swept && taker !== null ? `, taken by ${nameOf(scene, taker)}` : "";
  return h(
    "div.plays",
    {
      role: "group",
      "aria-label": `${zones[0].label}${taken}`,
      "data-zone": zones.find(({ owner }) => owner === null)?.id,
      class: {
        round:
          places.length === 4 &&
          !unowned &&
          cards.length === new Set(cards.map(({ seat }) => seat)).size,
      },
    },
    places,
  );
}

/** The deal, and the variables that the game puts on display. @param {Scene} scene */
function facts(scene) {
  const { deal, facts, played } = scene.view;
  const taker = played?.last_taker ?? null;
  const [middle] = playedTo(scene.view);
  return h(
    "div.facts",
    null,
    deal &&
      h(
        "p.fact",
        { key: "" },
        "Deal ",
        h("b", null, deal.number),
        " by ",
        h("b", null, nameOf(scene, deal.dealer).replace(/^You$/, "you")),
      ),
    taker !== null &&
      middle &&
      h(
        "p.fact.taker",
        null,
        `Last ${middle.label.toLowerCase()} `,
        h("b", null, nameOf(scene, taker)),
      ),
    facts.map(({ variable, label, text }) =>
      h("p.fact", { key: variable }, `${label} `, h("b", null, withChips(text))),
    ),
  );
}
