/** Twenty Below, as a field of melting ice. */

import {
  byRank,
  cardElement,
  chip,
  choiceButton,
  counted,
  h,
  icon,
  lettering,
  liveCard,
  passTurnButton,
  scoreOf,
  scoreboard,
  seatPanel,
  seatsInOrder,
  smallHand,
  svg,
  zoneOf,
} from "/static/js/skin.js";

/** The facets and cracks of a block of ice, on a 100 x 100 square. */
const ICE = [
  ["M0 0h62L34 38 0 56z", "M62 0 34 38 0 56M34 38l22 26 44-10M56 64 48 100"],
  ["M0 0h100v22L58 44 24 0z", "M24 0l34 44 42-22M58 44 40 72 0 80M40 72l22 28"],
  ["M0 0h40l8 46L0 30z", "M40 0l8 46L0 30M48 46l34 18 18-20M82 64 70 100M48 46 22 100"],
];
/** Each must hold under every option: the prompt says what differs. @type {Record<string, [string, string]>} */
const TIPS = {
  thawing: [
    "ice-thaw",
    "Gather the most warmth: only hearts and diamonds score. One that you give up thaws more ice, but is no longer yours.",
  ],
  collecting: [
    "ice-collect",
    "Glowing cards are yours for exactly their value. Aces are 1 and face cards 10. Cold cards score nothing, so spend them.",
  ],
  paying: [
    "ice-pay",
    "The glowing cards can pay next. Choose them one at a time, or take the suggestion.",
  ],
  core: [
    "ice-core",
    "The core is a gamble: you pay before you see it, and the card that you give up scores nothing.",
  ],
};

/** @type {Partial<Skin>} */
export default {
  suggests: true,

  poster() {
    const blocks = [
      block(0),
      cardElement("7D", { tile: true }),
      cardElement("QH", { tile: true }),
      cardElement("3C", { tile: true }),
      block(1),
    ];
    return h(
      "div.floes",
      { "aria-hidden": "true" },
      blocks.map((each, index) => h("div.cell", { vars: { turn: index - 2 } }, each)),
    );
  },

  stage(scene) {
    return h(
      "div.tundra",
      null,
      h(
        "ul.seats",
        null,
        seatsInOrder(scene).map((seat) => panel(scene, seat)),
      ),
      h("div.field", null, board(scene)),
      ledger(scene),
    );
  },

  actions(scene) {
    const { stage } = scene.view.variables;
    const decline = scene.choices.find(({ move }) => move === scene.view.decline);
    if (!decline) return sum(scene);
    if (stage !== "thawing") return choiceButton(scene, decline);
    return [choiceButton(scene, decline, { primary: true }), passTurnButton(scene, "End turn")];
  },

  tip({ view, choices }) {
    return choices.length > 1 || view.variables.stage === "paying"
      ? TIPS[view.variables.stage]
      : null;
  },

  ending(scene) {
    const core = scene.events
      .filter((event) => event.kind === "transfer" && event.zone === "core")
      .map((event) => event.card);
    return scoreboard(scene, ({ view }, seat) => {
      const { cards } = zoneOf(view, `pile:${seat}`);
      return [
        { label: "Collected", cards: cards.filter((card) => !core.includes(card)) },
        { label: "Core", cards: cards.filter((card) => core.includes(card)) },
        zoneOf(view, `hand:${seat}`),
      ];
    });
  },
};

/** @type {(scene: Scene, seat: number) => Child} */
function panel(scene, seat) {
  const { view } = scene;
  const held = zoneOf(view, `hand:${seat}`);
  const taken = byRank(zoneOf(view, `pile:${seat}`).cards);
  return seatPanel(
    scene,
    seat,
    scoreOf(scene, seat, icon("flame")),
    seat !== scene.seat && smallHand(held),
    taken.length > 0 &&
      h("div.taken.holding", null, h("span.caption", null, "Pile"), taken.map(chip)),
  );
}

/** @param {number} place */
function block(place) {
  const [facet, cracks] = ICE[place % ICE.length];
  const turned = { transform: `rotate(${((place * 7) % 4) * 90} 50 50)` };
  return svg(
    "svg.block",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("g", turned, svg("path.facet", { d: facet }), svg("path.cracks", { d: cracks })),
  );
}

/** @param {Scene} scene */
function board(scene) {
  const zone = zoneOf(scene.view, "board");
  const { places = [], grid = [] } = zone;
  const { target, paid } = scene.view.variables;
  /** @param {string | null} card */
  const isFrozen = (card) => card !== null && !zone.public.includes(card);
  const frozen = places.flatMap((card, place) => (isFrozen(card) ? [place] : []));
  const choosing = scene.choices.some(({ verb }) => verb === "pay");
  const cells = grid.flat().map((place) => {
    if (place === null) return core(scene, frozen.length);
    const card = places[place];
    if (card === null) return h("div.cell.gap", { key: place, role: "img", "aria-label": "gap" });
    if (!isFrozen(card)) {
      const flags = { target: target.includes(card), spent: paid.includes(card) };
      return h(
        "div.cell",
        { key: place },
        liveCard(scene, card, { tile: true, class: flags }),
        h("span.melted", { "data-cover": true }, block(place)),
      );
    }
    const order = frozen.indexOf(place);
    return h(
      "div.cell.frozen",
      {
        key: place,
        role: "img",
        "aria-label": order ? `frozen, thaws in ${order + 1}` : "frozen, thaws next",
        class: { next: !order },
        vars: { depth: Math.min(1, order / 12) },
      },
      block(place),
      card === "?"
        ? h("span.order", null, lettering(order ? String(order + 1) : "next", 1.9))
        : chip(card),
    );
  });
  return h(
    "div.board",
    { role: "group", "aria-label": "The board", "data-zone": "board", class: { choosing } },
    cells,
  );
}

/** @type {(scene: Scene, frozen: number) => Child} */
function core(scene, frozen) {
  const zone = zoneOf(scene.view, "core");
  if (!zone.size) return h("div.cell.gap", { key: "core", "data-zone": "core" });
  const label = `The core: ${counted(zone.size, "card")}, ${frozen ? `behind ${frozen} frozen` : "within reach"}`;
  return h(
    "div.cell.core",
    {
      key: "core",
      role: "img",
      "aria-label": label,
      "data-zone": "core",
      class: { free: !frozen },
      vars: { heat: 1 - frozen / 24 },
    },
    block(2),
    icon("flame"),
    h("span.order", null, lettering("core", 2.2)),
  );
}

/** What lies beside the board. @param {Scene} scene */
function ledger({ view }) {
  const [coreZone, discards] = [zoneOf(view, "core"), zoneOf(view, "discards")];
  /** @param {Zone} zone */
  const entry = (zone) =>
    h(
      "div.holding",
      {
        key: zone.id,
        "data-zone": zone === discards && zone.id,
        class: { known: zone.cards.length },
      },
      h(
        "span.caption",
        null,
        zone === discards ? "Discards " : "In the core ",
        h("b", null, zone.size),
      ),
      h("span.chips", null, byRank(zone.cards).map(chip)),
    );
  return h("div.ledger", null, coreZone.size > 0 && entry(coreZone), entry(discards));
}

/** The payment so far, against the price that the server named. @param {Scene} scene */
function sum({ view, drafts }) {
  const price = drafts[0].variables.owed;
  const cards = view.unfinished.slice(1).map((step) => step.split(" ")[1]);
  const paid = price - view.variables.owed;
  return h(
    "p.sum",
    { "data-zone": "payment", vars: { share: paid / price } },
    cards.map((card, index) => [index > 0 && "+", chip(card)]),
    h("span", null, h("b", null, paid), ` of ${price}`),
  );
}
