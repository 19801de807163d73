/** Choosing a table's rules, in plain words. The server checks every choice. */

import { api, reasonOf } from "../api.js";
import { field, h } from "../dom.js";
import { differences } from "../table/differences.js";
import { presetOf } from "../table/rules.js";
import { sentence } from "../words.js";
import { filePicker } from "./shell.js";

const MOST_SEGMENTS = 9;

/** A row of radio buttons. @type {<T>(legend: string, choices: [T, string][], chosen: T, choose: (value: T) => void) => Child} */
export function segments(legend, choices, chosen, choose) {
  const labels = choices.map(([value, label]) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      h("span", null, label),
    ),
  );
  return h("fieldset", { key: legend }, h("legend", null, legend), h("div.segments", null, labels));
}

export class RulesForm {
  #refusal = "";
  #asked = 0;
  /** A loaded file stays on offer beside the house rules. @type {Game["presets"][0] | null} */
  #file = null;
  /** The name of the set last chosen, since two may hold the same rules. @type {string | null} */
  #picked = null;
  #game;
  #redraw;

  /** @param {Game} game @param {Rules} rules @param {() => void} redraw */
  constructor(game, rules, redraw) {
    this.#game = game;
    this.#redraw = redraw;
    this.rules = rules;
    this.seats = game.seats;
    this.sides = game.sides;
    this.bots = game.bots;
  }

  error() {
    return this.#refusal && h("p.error", { role: "alert" }, this.#refusal);
  }

  players() {
    return this.#game.options
      .filter(({ name }) => name === this.#game.seat_option)
      .map((option) => this.#option(option));
  }

  options() {
    return h(
      "div.options",
      null,
      this.#game.options
        .filter(({ name }) => name !== this.#game.seat_option)
        .map((option) => this.#option(option)),
    );
  }

  presets() {
    const { options } = this.#game;
    const presets = [...this.#game.presets, ...(this.#file ? [this.#file] : [])];
    if (!presets.length) return null;
    const usual = Object.fromEntries(
      options
        .filter(({ name }) => name !== this.#game.seat_option)
        .map((option) => [option.name, option.default]),
    );
    const standard = {
      name: "",
      title: "Standard rules",
      help: "The game as its rules page tells it.",
      rules: {},
    };
    const all = [standard, ...presets];
    const pickedFirst = [...all.filter(({ name }) => name === this.#picked), ...all];
    const chosen = presetOf({ ...this.#game, presets: pickedFirst }, this.rules);
    const labels = all.map((preset) => {
      const onchange = () => {
        this.#picked = preset.name;
        this.choose({ ...usual, ...preset.rules });
      };
      const badge = preset === this.#file ? "Your file" : "House rules";
      return h(
        "label.preset",
        null,
        h("input", { type: "radio", name: "preset", checked: preset === chosen, onchange }),
        h(
          "span",
          null,
          h("b", null, preset.title, preset !== standard && h("span.badge", null, badge)),
          h("small", null, preset.help),
        ),
      );
    });
    return h(
      "fieldset",
      { key: "presets" },
      h("legend.unseen", null, "Sets of rules"),
      h("div.presets", null, labels),
    );
  }

  summary() {
    const changed = differences(this.#game, this.rules);
    const items = changed.map((line) => h("li", null, sentence(line)));
    return h(
      "div.house-rules.to-play",
      { role: "status" },
      h("h3", null, "What will be played"),
      h("p", null, changed.length ? "The standard rules, except:" : "The standard rules."),
      changed.length > 0 && h("ul", null, items),
    );
  }

  file() {
    return filePicker("Load a rules file", ".toml,.txt", (file) => this.#check("rules-file", file));
  }

  /** @param {RuleOption} option */
  #option({ name, help, numeric, values, default: usual }) {
    /** @param {Value} value */
    const choose = (value) => this.choose({ [name]: value });
    if (numeric && values.length <= MOST_SEGMENTS) {
      return segments(
        help,
        values.map(({ value, meaning }) => [value, meaning]),
        this.rules[name],
        choose,
      );
    }
    if (numeric) {
      const range = { min: values[0].value, max: values.at(-1)?.value };
      /** @param {Event} event */
      const onchange = (event) => choose(field(event).value);
      return h(
        "label.field",
        { key: name },
        help,
        h("input", { type: "number", value: this.rules[name], ...range, onchange }),
      );
    }
    const labels = values.map(({ value, meaning }) =>
      h(
        "label.choice",
        null,
        h("input", {
          type: "radio",
          name,
          checked: value === this.rules[name],
          onchange: () => choose(value),
        }),
        h("span", null, meaning, value === usual && h("small", null, " (standard)")),
      ),
    );
    return h("fieldset", { key: name }, h("legend", null, help), labels);
  }

  /** @param {Rules} changes */
  choose(changes) {
    this.rules = { ...this.rules, ...changes };
    this.#refusal = "";
    this.#redraw();
    this.#check("rules", { rules: this.rules });
  }

  /** @type {(route: string, body: object) => Promise<void>} */
  async #check(route, body) {
    const asked = ++this.#asked;
    const answer = await api(`/games/${this.#game.slug}/${route}`, { body }).catch((error) => ({
      refusal: reasonOf(error),
    }));
    if (asked !== this.#asked) return;
    this.#refusal = answer.refusal ?? "";
    this.rules = answer.rules ?? this.rules;
    this.seats = answer.seats ?? this.seats;
    this.sides = answer.sides ?? this.sides;
    this.bots = answer.bots ?? this.bots;
    if (body instanceof File && answer.rules) this.#offer(body.name, answer.rules);
    else if (body instanceof File) this.#refusal = `${body.name} was not loaded. ${answer.refusal}`;
    this.#redraw();
  }

  /** @type {(title: string, rules: Rules) => void} */
  #offer(title, rules) {
    const kept = Object.entries(rules).filter(([name]) => name !== this.#game.seat_option);
    const help = "The file's rules, in place of any other set.";
    this.#file = { name: "loaded file", title, help, rules: Object.fromEntries(kept) };
    this.#picked = this.#file.name;
  }
}
