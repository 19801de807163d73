/** How a table's rules differ from the standard ones, or from another table's. */

import { presetOf } from "./rules.js";

/** A line for each option that differs. @type {(game: Game, rules: Rules, from?: Rules) => string[]} */
export function differences(game, rules, from = {}) {
  return game.options
    .filter(({ name }) => name !== game.seat_option && name in rules)
    .filter(({ name, default: usual }) => rules[name] !== (from[name] ?? usual))
    .map(({ name, help, values }) => {
      const meaning = values.find(({ value }) => value === rules[name])?.meaning ?? rules[name];
      return `${help.replace(/\.$/, "")}${help.endsWith("?") ? "" : ":"} ${meaning}`;
    });
}

/** @type {(game: Game, rules: Rules) => string} */
export function rulesName(game, rules) {
  const changed = game.options.filter(
    ({ name, default: usual }) => name !== game.seat_option && (rules[name] ?? usual) !== usual,
  );
  if (!changed.length) return "Standard rules";
  const chosen = changed.map(({ name }) => `${name.replace(/-/g, " ")}: ${rules[name]}`);
  return presetOf(game, rules)?.title ?? `House rules (${chosen.join(", ")})`;
}
