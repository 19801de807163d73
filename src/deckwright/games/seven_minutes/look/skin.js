/** Seven Minutes of Terror, as mission control. */

import {
  RANKS,
  avatar,
  byRank,
  cardBack,
  chip,
  choiceButton,
  colourOf,
  h,
  icon,
  lettering,
  nameOf,
  range,
  rankOf,
  rankPlural,
  seatPanel,
  seatsInOrder,
  smallHand,
  svg,
  zoneOf,
} from "/static/js/skin.js";
import { landing } from "./landing.js";
import { capsule } from "./landing-art.js";
import { isFace, knownRanks, knowsFaceCard, riskOf } from "./risks.js";

/** Each must hold under every option: the prompt says what differs. @type {Record<string, [string, string]>} */
const TIPS = {
  planning: [
    "mission-plan",
    "Two ways win: hardly any matches, or all seven. Anything between loses, so keep to the crew's plan.",
  ],
  asking: [
    "mission-ask",
    "If they hold that rank you get a card of it, and may go again. If not, you try the deck.",
  ],
  building: [
    "mission-build",
    "Build only if the crew's plan calls for it. Each rank can be built just once.",
  ],
  sizing: [
    "mission-size",
    "Nobody can add to a set later. A face card that you keep can still fund a round.",
  ],
  funding: [
    "mission-fund",
    "Face cards pay for one more round. When the funding runs out, the landing begins.",
  ],
};
/** @type {Record<string, [Parameters<typeof icon>[0], string]>} */
const RISKS = {
  risk: ["target", "Can match"],
  unknown: ["query", "Unknown"],
  clear: ["dash", "Clear"],
};

/** @type {Partial<Skin>} */
export default {
  hurries: true,
  ending: landing,
  tip({ view, choices, table: { crew } }) {
    const [id, text] = (choices.length > 1 && TIPS[view.variables.stage]) || [];
    const plan = crew?.plans.find(({ name }) => name === crew.following);
    if (id === "mission-build" && plan)
      return [`${id}-${plan.name}`, `${plan.title}. ${plan.help}`];
    return id && text ? [id, text] : null;
  },
  poster: () =>
    svg(
      "svg.entry",
      { viewBox: "-110 -90 220 180", "aria-hidden": "true" },
      svg("g", { transform: "rotate(-52)" }, capsule(1)),
    ),

  stage(scene) {
    if (scene.view.variables.stage === "landed") return landing(scene);
    return h(
      "div.control-room",
      null,
      h(
        "ul.seats",
        {
          vars: { count: scene.table.seats.length },
          class: { large: scene.table.seats.length > 4 },
        },
        seatsInOrder(scene).map((seat) => station(scene, seat)),
      ),
      flightPath(scene),
      funding(scene),
      riskBoard(scene),
    );
  },

  // A rank is planned or spent by choosing one of its cards.
  actions: (scene) =>
    scene.choices
      .filter(({ verb }) => verb !== "plan" && verb !== "fund")
      .map((choice) =>
        choiceButton(scene, choice, {
          primary: scene.choices.length === (choice.verb === "again" ? 2 : 1),
        }),
      ),
};

/** @type {(title: string, name: string, aside: Child, ...body: Child[]) => Child} */
function screen(title, name, aside, ...body) {
  return h(
    `section.${name}.screen`,
    null,
    h("div.screen-head", null, h("h2", null, title), aside),
    body,
  );
}

/** @type {(scene: Scene, seat: number) => Child} */
function station(scene, seat) {
  const held = zoneOf(scene.view, `hand:${seat}`);
  const built = byRank(zoneOf(scene.view, `sets:${seat}`).cards).map(rankOf);
  const shown = held.cards.map(rankOf);
  const implied = knownRanks(held).filter((rank) => !shown.includes(rank));
  return seatPanel(
    scene,
    seat,
    null,
    smallHand(seat === scene.seat ? { ...held, cards: held.public } : held),
    implied.length > 0 &&
      h(
        "p.holding",
        null,
        h("span.caption", null, "Has"),
        implied.map((rank) => h("span.chip.implied", null, rank)),
      ),
    built.length > 0 &&
      h(
        "p.holding.sets",
        null,
        h("span.caption", null, "Sets"),
        [...new Set(built)].map((rank) =>
          h(
            "span.set",
            { key: rank },
            rank,
            h("small", null, `×${built.filter((each) => each === rank).length}`),
          ),
        ),
      ),
  );
}

/** The latest request and its answer, read from the events. @param {Scene} scene */
function lastRequest({ events }) {
  const at = events.findLastIndex((event) => event.move?.startsWith("ask "));
  if (at < 0) return null;
  const { seat = 0, move, play } = events[at];
  const asked = Number(move?.split(" ")[1]);
  const together = events.filter((event) => event.play === play);
  const rank = together.find((event) => event.move?.startsWith("plan "))?.move?.split(" ")[1] ?? "";
  const given = together.filter(
    (event) => event.kind === "transfer" && event.zone === `hand:${asked}`,
  );
  return { play, seat, asked, rank, given: given.map((event) => event.card ?? "") };
}

/** @param {Scene} scene */
function flightPath(scene) {
  const { round } = scene.view.variables;
  const turns =
    round -
    1 +
    ((scene.view.variables.stage === "funding" ? scene.table.seats.length : scene.table.to_act) ??
      0) /
      scene.table.seats.length;
  // Nobody knows how long the funding will last, so Mars is always a little further on.
  const progress = 1 - 0.9 * 0.62 ** turns;
  const request = lastRequest(scene);
  const call = request
    ? h(
        "p.request",
        { key: request.play },
        avatar(scene.table.seats[request.seat], colourOf(scene.table, request.seat)),
        h(
          "span",
          null,
          h("b", null, nameOf(scene, request.seat)),
          " asked ",
          h("b", null, nameOf(scene, request.asked).replace(/^You$/, "you")),
          ` for ${rankPlural(request.rank)}`,
        ),
        h(
          "span.answer",
          { class: { none: !request.given.length } },
          request.given.length ? request.given.map(chip) : "None",
        ),
      )
    : h("p.request.muted", null, "No requests yet.");
  const deck = zoneOf(scene.view, "deck");
  return screen(
    `Cruise · round ${round}`,
    "flight",
    h("span.deck", { "data-zone": "deck" }, cardBack(), "Deck ", h("b", null, deck.size)),
    h(
      "div.orbit",
      { "aria-hidden": "true", vars: { progress } },
      h("span.earth"),
      h(
        "span.track",
        null,
        svg(
          "svg.craft",
          { viewBox: "-30 -30 60 60" },
          svg("g", { transform: "rotate(-90)" }, capsule(-1)),
        ),
      ),
      h("span.mars"),
    ),
    call,
  );
}

/** @param {Scene} scene */
function funding(scene) {
  const { view } = scene;
  const spent = view.zones
    .filter((zone) => ["sets", "discards"].includes(zone.name))
    .flatMap((zone) => zone.cards)
    .filter(isFace).length;
  const lamps = seatsInOrder(scene).map((seat) => {
    const has = knowsFaceCard(view, zoneOf(view, `hand:${seat}`));
    const [picture, label] =
      has === null
        ? ["query", "not known"]
        : has
          ? ["check", "can pay"]
          : ["warning", "cannot pay"];
    return h(
      "li",
      { class: { clear: has, risk: has === false }, title: label },
      icon(/** @type {"check"} */ (picture)),
      h("span", null, nameOf(scene, seat)),
      h("span.status", null, ` ${label}`),
    );
  });
  return screen(
    view.variables.stage === "funding" ? "Funding · due now" : "Funding",
    "funding",
    h("span", { "data-zone": "discards" }, h("b", null, 12 - spent), " of 12 face cards left"),
    h(
      "div.budget",
      { "aria-hidden": "true" },
      range(12).map((index) => h("i", { class: { spent: index >= 12 - spent } })),
    ),
    h("p.caption", null, "Face cards buy another round."),
    h("ul.lamps", null, lamps),
  );
}

/** @param {Scene} scene */
function riskBoard({ view, table }) {
  const risks = RANKS.map((rank) => riskOf(view, rank));
  const cells = RANKS.map((rank, index) => {
    const [picture, label] = RISKS[risks[index]];
    const built = view.variables.built.includes(rank);
    return h(
      "li",
      {
        class: { [risks[index]]: true, built, planned: view.variables.planned.includes(rank) },
        title: label,
      },
      h("b", null, lettering(rank, 2.1)),
      icon(picture),
      h("span.unseen", null, ` ${label}${built ? ", built" : ""}`),
    );
  });
  const key = Object.entries(RISKS).map(([name, [picture, label]]) =>
    h(
      "span",
      { class: { [name]: true } },
      icon(picture),
      `${risks.filter((risk) => risk === name).length} ${label.toLowerCase()}`,
    ),
  );
  return screen(
    "Ranks",
    table.crew?.following === "life" ? "risks.for-life" : "risks",
    h("span.key", null, key, h("span.built-key", null, "built")),
    h("ul.ranks", null, cells),
  );
}
