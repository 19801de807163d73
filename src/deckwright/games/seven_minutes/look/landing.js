/** The seven minutes: one card for each, and five ways to end. */

import {
  RANKS,
  cardBack,
  cardElement,
  h,
  icon,
  lettering,
  listed,
  nameOf,
  range,
  rankOf,
  zoneOf,
} from "/static/js/skin.js";
import { descent } from "./landing-art.js";
import { outlookOf } from "./risks.js";

const MINUTES = [
  "Entry",
  "Peak heating",
  "Parachute",
  "Heat shield off",
  "Radar lock",
  "Sky crane",
  "Touchdown",
];
/** @type {Record<string, string>} */
const TITLES = {
  safe: "Touchdown",
  glitch: "Down with a glitch",
  garbled: "Signal garbled",
  lost: "Contact lost",
  life: "Life on Mars",
};
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {Scene} scene */
export function landing(scene) {
  const { view } = scene;
  const cards = /** @type {string[]} */ (zoneOf(view, "landing").places ?? []);
  /** @type {string[]} */
  const atRisk = view.variables.at_risk;
  const hits = cards.map(rankOf).filter((rank) => atRisk.includes(rank));
  const outcome = view.result?.outcome ?? "";
  // While every card has matched, a crew that may win with all seven has nothing to fear.
  const onCourse =
    hits.length === cards.length &&
    outlookOf(view).winning_matches.includes(MINUTES.length) &&
    (hits.length > 1 || scene.table.crew?.following === "life");
  const isBlow = !onCourse && cards.length && atRisk.includes(rankOf(cards[cards.length - 1]));
  const slots = range(MINUTES.length).map((minute) => {
    const card = cards[minute];
    const match = card && atRisk.includes(rankOf(card));
    return h(
      "li",
      { class: { match, clear: card && !match, next: minute === cards.length } },
      card ? cardElement(card, { "data-turns": true }) : cardBack(),
      h(
        "span.verdict",
        { key: card },
        card
          ? [icon(match ? "target" : "dash"), h("span", null, match ? "Match" : "Clear")]
          : minute + 1,
      ),
    );
  });
  const risks = RANKS.filter((rank) => atRisk.includes(rank)).map((rank) =>
    h("span.chip", { class: { hit: hits.includes(rank) } }, rank),
  );
  return h(
    "div.landing",
    {
      "data-outcome": outcome,
      class: { jolt: !outcome && isBlow, "on-course": onCourse },
    },
    h(
      "div.window",
      { vars: { depth: cards.length / MINUTES.length } },
      descent(cards.length, outcome),
      h(
        "div.telemetry",
        { key: `${cards.length} ${outcome}` },
        h(
          "p.eyebrow",
          null,
          view.result
            ? verdict(view.result)
            : cards.length
              ? `Minute ${cards.length} of ${MINUTES.length}`
              : "The funding has run out",
        ),
        h(
          "h2",
          null,
          lettering(TITLES[outcome] ?? MINUTES[cards.length - 1] ?? "Hold your breath"),
        ),
        h(
          "p",
          null,
          view.result
            ? view.result.story
            : cards.length
              ? ""
              : `${cause(scene)} The ranks that can match are listed below.`,
        ),
      ),
    ),
    h("ol.minutes", { "aria-label": "The landing cards" }, slots),
    h(
      "div.readout",
      null,
      scale(view, hits.length),
      h("p.at-risk", null, h("span.caption", null, "Can match"), risks.length ? risks : "Nothing"),
    ),
    outcome &&
      hits.length > 0 &&
      outlookOf(view).risk.unbuilt === "if-held" &&
      h("p.blame.muted.small", null, holders(scene, hits)),
  );
}

/** What was said just before the landing was announced, of everybody alike. @param {Scene} scene */
function cause({ log }) {
  const last = log.at(-2)?.text ?? "";
  const [, lack] = last.match(/( had no face card .*)$/) ?? [];
  if (!lack) return last;
  const lacking = log.filter(({ text, play }) => play === log.at(-2)?.play && text.endsWith(lack));
  return listed(lacking.map(({ text }) => text.slice(0, -lack.length))) + lack;
}

/** @param {NonNullable<View["result"]>} result */
function verdict({ winners, scores }) {
  return winners.length ? "Everyone wins" : scores[0] ? "Nobody wins: half marks" : "Nobody wins";
}

/** The count of matches, and a reminder of what it takes. @type {(view: View, matches: number) => Child} */
function scale(view, matches) {
  const aim = `Win with ${EITHER.format(outlookOf(view).winning_matches.map(String))} matches.`;
  return h(
    "p.matches",
    null,
    h("b", { key: matches }, lettering(String(matches), 2.1)),
    h("span", null, matches === 1 ? "match" : "matches", !view.result && h("small", null, aim)),
  );
}

/** Whose cards the matches met. @type {(scene: Scene, hits: string[]) => string} */
function holders(scene, hits) {
  const lines = scene.table.seats.map((_, seat) => {
    const held = zoneOf(scene.view, `hand:${seat}`).cards.map(rankOf);
    const met = RANKS.filter((rank) => hits.includes(rank) && held.includes(rank));
    return met.length ? `${nameOf(scene, seat)} held ${listed(met)}.` : "";
  });
  return lines.join(" ");
}
