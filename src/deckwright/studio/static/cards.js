/** What each card is worth, with its face. */

import { cardElement } from "/static/js/art/cards.js";
import { h } from "/static/js/dom.js";
import { useCardsOf } from "/static/js/own-cards.js";
import { command, page } from "./actions.js";
import { findingList, fold, menu, omissions, panel, progress } from "./parts.js";
import { advised, harderTool, outdated, reportLink } from "./questions.js";

const ROWS_IN_SIGHT = 12;
/** @type {Record<string, string>} */
const FLAWS = { "strong-card": "Too strong", "dead-card": "Not worth choosing" };
// The lab picks a search that suits the game.
const SEARCH = "search";
// Random players value only the cards that forgive their mistakes.
const NO_JUDGES = ["random", "search:100"];
/** @type {string | null} */
let chosen = null;

/** @type {(state: Studio.State, game: Game) => Child} */
export function cardWorths(state, game) {
  const run = state.runs.cards;
  const all = [SEARCH, ...state.offered.filter((bot) => !NO_JUDGES.includes(bot))];
  const bots = all.find((bot) => bot === (chosen ?? run.bots)) ?? SEARCH;
  const isCurrent = run.version === state.version && (run.bots ?? SEARCH) === bots;
  const isAnswered = run.answered === run.version;
  const measure = () => command("/cards", { bots: bots === SEARCH ? null : bots });
  const choose = (/** @type {string} */ bot) => {
    chosen = bot;
    page.draw();
  };
  return panel(
    "cards",
    "Cards",
    [
      run.basis && reportLink("cards"),
      isCurrent && isAnswered && harderTool("cards", state),
      menu(
        "Played by",
        bots,
        all.map((bot) => [bot, bot]),
        choose,
      ),
      !(isCurrent && (run.status === "running" || (run.basis && isAnswered))) &&
        h("button.slim", { onclick: measure }, "Measure the cards"),
    ],
    run.status === "idle" &&
      h(
        "p.muted.small",
        null,
        "Bots play the same deals with each card and without it, and name any that is too strong or never worth choosing. This is then repeated after each save.",
      ),
    outdated(run, state),
    progress("cards", run, "Bots are playing with each card and without it.", "Measuring again."),
    run.basis && answer(run, state, game),
  );
}

/** @type {(run: Studio.Run, state: Studio.State, game: Game) => Child} */
function answer(run, state, game) {
  useCardsOf(game);
  const { cards = [], findings } = run;
  const flaws = new Map(findings.map(({ card, kind }) => [card, FLAWS[kind]]));
  const ends = cards.flatMap(({ low, high }) => [low ?? 0, high ?? 0]);
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  /** @param {number} value */
  const at = (value) => `${4 + (92 * (value - least)) / (most - least || 1)}%`;
  // A later version may have dropped a card.
  const hasFace = (/** @type {Studio.Worth} */ { card, group }) =>
    group === "card" &&
    (game.faces.length ? game.faces.some((face) => face.card === card) : !run.own_cards);
  const list = (/** @type {Studio.Worth[]} */ rows) =>
    h(
      "ol.worths",
      null,
      rows.map((row) => worthRow(row, hasFace(row), flaws.get(row.card), at)),
    );
  const isInSight = (/** @type {Studio.Worth} */ row, /** @type {number} */ place) =>
    flaws.get(row.card) || Math.min(place, cards.length - 1 - place) < ROWS_IN_SIGHT / 2;
  const rest = cards.filter((row, place) => !isInSight(row, place));
  return h(
    "div.results",
    { class: { stale: run.answered !== state.version } },
    findingList(findings, "cards", advised("cards", state)),
    list(cards.filter(isInSight)),
    h(
      "p.muted.small",
      null,
      `${run.unit} that a side gains by having the card. The line marks an average card.`,
    ),
    h(
      "div.folds",
      null,
      rest.length > 0 && fold("rest", `${rest.length} more, which lie between these`, list(rest)),
      omissions(run),
    ),
  );
}

/** @type {(row: Studio.Worth, hasFace: boolean, flaw: string | undefined, at: (value: number) => string) => Child} */
function worthRow({ card, name, worth, low, high, text, range, uptake }, hasFace, flaw, at) {
  const chosen = Object.entries(uptake).map(
    ([verb, share]) => `“${verb}” ${Math.round(100 * share)}%`,
  );
  return h(
    "li.worth",
    { key: card, "data-worth": card, class: { flawed: !!flaw } },
    hasFace ? cardElement(card) : h("span"),
    h(
      "div.named",
      null,
      h("b", null, name),
      flaw && h("span.verdict", { "data-state": "found" }, flaw),
      chosen.length > 0 && h("p.muted.small", null, `Chosen when on offer: ${chosen.join(", ")}`),
    ),
    h(
      "span.track",
      null,
      h("i.fair", { vars: { at: at(0) } }),
      worth !== null && [
        h("i.range", { vars: { at: at(low ?? worth), to: at(high ?? worth) } }),
        h("i.dot", { vars: { at: at(worth) } }),
      ],
    ),
    h("p.value", null, h("b", null, text), h("small", null, range)),
  );
}
