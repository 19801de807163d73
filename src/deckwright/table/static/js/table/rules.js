/** The rules of one table, one tap away. */

import { api } from "../api.js";
import { cardElement, remarkOn } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { openDialog, refreshDialog } from "../dialog.js";
import { h } from "../dom.js";
import { counted, sentence } from "../words.js";

/** @type {(option: RuleOption, value: Value) => string} */
function meaning(option, value) {
  return option.values.find((each) => each.value === value)?.meaning ?? String(value);
}

/** @type {(options: RuleOption[], rules: Rules) => Child} */
function optionList(options, rules) {
  return h(
    "dl.rule-list",
    null,
    options.map((option) => [
      h("dt", null, option.help),
      h("dd", null, meaning(option, rules[option.name])),
    ]),
  );
}

/** The house rules that a table follows exactly, if any. @type {(game: Game, rules: Rules) => Game["presets"][0] | undefined} */
export function presetOf(game, rules) {
  return game.presets.find((preset) =>
    game.options.every(
      ({ name, default: usual }) =>
        rules[name] === (preset.rules[name] ?? usual) ||
        (name === game.seat_option && !(name in preset.rules)),
    ),
  );
}

/** @type {(game: Game, rules: Rules) => Child} */
export function changedRules(game, rules) {
  const changed = game.options.filter(
    ({ name, default: usual }) => name !== game.seat_option && rules[name] !== usual,
  );
  const preset = presetOf(game, rules);
  return (
    changed.length > 0 &&
    h(
      "div.house-rules",
      null,
      h("h3", null, preset ? `House rules: ${preset.title}` : "Changed at this table"),
      optionList(changed, rules),
    )
  );
}

/** Its address becomes a link. @param {Game} game */
export function credit({ credit }) {
  const [, before, url, after] = credit.match(/^(.*?)\s*\((https?:\/\/[^\s)]+)\)(.*)$/) ?? [];
  return url
    ? [
        before,
        " (",
        h("a", { href: url, rel: "noreferrer", target: "_blank" }, "original rules"),
        ")",
        after,
      ]
    : credit;
}

/** @param {Face[]} faces */
function cardList(faces) {
  const total = faces.reduce((sum, { count }) => sum + count, 0);
  const standard = faces.every((face) => face.standard && face.is_whole);
  const items = faces.map((face) =>
    h(
      "li",
      null,
      cardElement(face.card),
      h("span.caption", null, face.count === 1 ? "1 copy" : `${face.count} copies`),
      remarkOn(face),
      face.fault && h("p.remark.error", null, sentence(face.fault)),
    ),
  );
  return [
    h("h3", null, `The ${counted(total, "card")}`),
    h("ul.card-list", { class: { standard } }, items),
  ];
}

/** @type {(game: Game, rules: Rules) => Promise<void>} */
export async function showRules(game, rules) {
  let [html, goal] = ["", ""];
  const chosen = Object.entries(rules).map(([name, value]) => [name, String(value)]);
  const sheet = `/api/games/${game.slug}/sheet?${new URLSearchParams(chosen)}`;
  // The server renders this from Markdown, with any HTML in it escaped.
  const page = () =>
    [...new DOMParser().parseFromString(html, "text/html").body.children].filter(
      // A goal that no look has worded begins with the summary, as the page does.
      (part, index) => index > 0 || !goal.startsWith(part.textContent ?? ""),
    );
  openDialog(game.title, () => [
    goal && h("p.goal", null, h("b", null, "Goal "), goal),
    changedRules(game, rules),
    h(
      "p",
      null,
      h("a.button", { href: sheet, target: "_blank" }, icon("download"), "Sheet to print"),
    ),
    h("div.prose", null, page()),
    html.length < 600 && [
      h("h3", null, "Moves"),
      h(
        "dl.rule-list",
        null,
        game.verbs.map(({ name, help }) => [h("dt", null, name), h("dd", null, help)]),
      ),
    ],
    game.faces.length > 0 && cardList(game.faces),
    game.options.length > 0 && [
      h("h3", null, "Every option at this table"),
      optionList(game.options, rules),
    ],
  ]);
  [{ html }, { goal }] = await Promise.all([
    api(`/games/${game.slug}/page`).catch(() => ({ html })),
    api(`/games/${game.slug}/rules`, { body: { rules } }).catch(() => ({ goal })),
  ]);
  refreshDialog();
}
