/** Setting up a table: who sits where, who starts, and the rules. */

import { api, reasonOf } from "../api.js";
import { lettering } from "../art/lettering.js";
import { field, h, render } from "../dom.js";
import { changeSettings, keepToken, settings } from "../memory.js";
import { go } from "../navigation.js";
import { skinOf } from "../skins/index.js";
import { avatar } from "../skins/parts.js";
import { showRules } from "../table/rules.js";
import { BOT_LEVELS } from "../words.js";
import { RulesForm } from "./rules-form.js";
import { bar, dress, gameOf, tool } from "./shell.js";

/** @typedef {{player: string, name: string}} Wish */

const BOTS = Object.entries(BOT_LEVELS).map(([bot, level]) => [bot, `${level} bot`]);

/** @type {(root: HTMLElement, site: Site, slug: string) => void} */
export function setupPage(root, site, slug) {
  const game = gameOf(site, slug);
  const skin = skinOf(game);
  const form = new RulesForm(game, game.rules, draw);
  /** @type {Wish[]} */
  const wishes = [{ player: "here", name: settings().name }];
  let first = "0";
  let refusal = "";

  function seated() {
    while (wishes.length < form.seats) wishes.push({ player: "search", name: "" });
    return wishes.slice(0, form.seats);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const seats = seated().map(({ player, name }) =>
      player in BOT_LEVELS
        ? { kind: "bot", bot: player }
        : { kind: player, name: player === "here" ? name : "" },
    );
    try {
      const { id, token } = await api("/tables", {
        body: { game: slug, rules: form.rules, seats, first: first ? Number(first) : null },
      });
      keepToken(id, token);
      if (wishes[0].player === "here") changeSettings({ name: wishes[0].name.trim() });
      go(`/t/${id}`);
    } catch (error) {
      refusal = reasonOf(error);
      draw();
    }
  }

  function draw() {
    if (Number(first) >= form.seats) first = "0";
    const starters = seated().map(({ player, name }, seat) => {
      const label =
        player === "here"
          ? name.trim() || (seat ? "Same device" : "Me")
          : player === "friend"
            ? "A friend"
            : `${BOT_LEVELS[player]} bot`;
      return [String(seat), `Seat ${seat + 1}: ${label}`];
    });
    const invites = seated().some(({ player }) => player === "friend");
    const hasOptions = game.options.some(({ name }) => name !== "players");
    render(root, [
      bar(
        game.title,
        ["/", "All games"],
        tool("Rules", "book", () => showRules(game, form.rules)),
      ),
      h(
        "main.setup",
        null,
        h(
          "form",
          { onsubmit, class: { single: !hasOptions } },
          h(
            "section.panel.stack",
            { key: "players" },
            h("h2", null, lettering("Players")),
            form.players(),
            h(
              "ol.seat-wishes",
              null,
              seated().map((wish, seat) => seatRow(wish, seat, draw)),
            ),
            h(
              "label.field",
              null,
              skin.firstQuestion,
              select([...starters, ["", "Draw lots"]], first, (value) => (first = value)),
            ),
          ),
          hasOptions &&
            h(
              "section.panel.stack",
              { key: "rules" },
              h("div.spread", null, h("h2", null, lettering("Rules")), form.file()),
              form.presets(),
              h(
                "details",
                { open: !game.presets.length },
                h("summary", null, "Change single rules"),
                form.options(),
              ),
            ),
          h(
            "div.submit",
            null,
            form.error() || (refusal && h("p.error", { role: "alert" }, refusal)),
            h("button.primary", null, invites ? "Invite friends" : "Deal the cards"),
          ),
        ),
      ),
    ]);
  }

  dress(`Set up ${game.title}`, skin.name);
  draw();
}

/** @type {(wish: Wish, seat: number, redraw: () => void) => Child} */
function seatRow(wish, seat, redraw) {
  const people = seat
    ? [
        ["friend", "A friend, by link"],
        ["here", "Same device"],
      ]
    : [["here", "Me"]];
  /** @param {string} player */
  const choose = (player) => {
    wish.player = player;
    redraw();
  };
  /** @param {Event} event */
  const oninput = (event) => {
    wish.name = field(event).value;
    redraw();
  };
  const name = {
    value: wish.name,
    maxlength: 24,
    placeholder: seat ? "Name" : "Your name",
    "aria-label": `Name for seat ${seat + 1}`,
    oninput,
  };
  return h(
    "li",
    { key: seat },
    avatar({ name: String(seat + 1), bot: null, standing_in: false }, seat),
    select([...people, ...BOTS], wish.player, choose, `Seat ${seat + 1}`),
    wish.player === "here" && h("input", name),
  );
}

/** @type {(choices: string[][], chosen: string, choose: (value: string) => void, label?: string) => Child} */
function select(choices, chosen, choose, label) {
  /** @param {Event} event */
  const onchange = (event) => choose(field(event).value);
  return h(
    "select",
    { "aria-label": label, onchange },
    choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}
