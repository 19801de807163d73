/** The foot of the table: what you can do now, the buttons to do it, and your hand. */

import { withChips } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { hand, spokenPlay } from "../skins/parts.js";
import { sentence } from "../words.js";
import { choiceMade, roundStatus, stillChoosing } from "./choosing.js";

/** @typedef {import("./session.js").Session} Session */

/** @type {(session: Session, scene: Scene, skin: Skin, more?: Child) => Child} */
export function dock(session, scene, skin, more) {
  const made = !scene.drafts.length && !scene.asking && !scene.table.trouble && scene.chosen;
  const yours = (scene.choices.length > 0 && !made) || turnsCards(session);
  return h(
    "section.dock",
    {
      "aria-label": "Your moves",
      class: {
        "your-turn": yours,
        "has-chosen": Boolean(made),
        finale: scene.table.phase === "finale",
      },
    },
    h(
      "div.controls",
      null,
      h(
        "div.asked",
        null,
        h(
          "p.prompt",
          { class: { refused: session.notice && !scene.asking } },
          session.notice && !scene.asking
            ? [icon("warning"), withChips(session.notice)]
            : made
              ? choiceMade(scene, made)
              : withChips(promptOf(session, scene)),
        ),
        roundStatus(scene),
      ),
      h("div.actions", null, actions(session, scene, skin), more),
    ),
    scene.table.phase === "playing" && hand(scene),
  );
}

/** @type {(session: Session, scene: Scene) => string} */
export function promptOf(session, scene) {
  const { table, view, choices, seat, asking } = scene;
  if (asking) return asking.question;
  if (table.trouble) return sentence(table.trouble);
  if (table.to_act === null) return "The game is over.";
  if (choices.length) return view.prompt;
  if (table.round)
    return seat !== null && table.seats[seat].standing_in
      ? "A bot is playing your seat."
      : stillChoosing(scene);
  const { name, bot, open, present, standing_in } = table.seats[table.to_act];
  if (turnsCards(session))
    return present
      ? "The cards are yours to turn. Everyone is watching."
      : `${name} is away, so you may turn the cards.`;
  if (standing_in)
    return table.to_act === seat ? "A bot is playing your seat." : `A bot is playing for ${name}…`;
  if (open) return "This seat is empty. Invite a friend to take it.";
  if (!bot && !present) return `Waiting for ${name}, who is away.`;
  return table.phase === "finale" ? `${name} is turning the cards…` : `${name} is playing…`;
}

/** @param {Session} session */
function turnsCards({ state }) {
  if (state?.table.phase !== "finale") return false;
  const turner = state.table.to_act ?? 0;
  const { bot, present, standing_in } = state.table.seats[turner];
  const away = !bot && !standing_in && !present;
  return away ? state.you.seats.length > 0 : state.you.seats.includes(turner);
}

/** @type {(session: Session, scene: Scene, skin: Skin) => Child} */
function actions(session, scene, skin) {
  if (turnsCards(session) && scene.view.finale) {
    const { turned, cards } = scene.view.finale;
    return h(
      "button.primary",
      { key: "turn", onclick: () => session.turnCard() },
      `Turn card ${turned + 1} of ${cards}`,
    );
  }
  if (!scene.choices.length) return standInAction(session, scene);
  if (scene.asking) {
    const { answer } = scene.asking;
    return [
      h("button.move.primary", { key: "yes", onclick: () => answer(true) }, "Yes"),
      h("button", { key: "no", onclick: () => answer(false) }, "Go back"),
    ];
  }
  const { drafts, hint } = session;
  const suggested = hint.length > 0 && !scene.guided;
  return [
    skin.actions(scene),
    suggested &&
      h(
        "button.advice.suggestion",
        { key: "hint", onclick: () => scene.play(...hint) },
        icon("bulb"),
        h("span.unseen", null, "Suggestion: "),
        h("span", null, spokenPlay(scene, hint, session.hintButtons)),
      ),
    !suggested &&
      !scene.guided &&
      scene.choices.length > 1 &&
      h(
        "button.advice.quiet",
        { key: "hint", class: { waiting: session.hinting }, onclick: () => session.askHint() },
        icon("bulb"),
        "Hint",
      ),
    drafts.length > 1 &&
      h(
        "button.quiet",
        {
          key: "undo",
          "aria-label": "Undo one step",
          onclick: () => session.takeBack(drafts.length - 1),
        },
        icon("undo"),
      ),
    drafts.length > 0 &&
      h(
        "button.quiet",
        { key: "cancel", onclick: () => session.takeBack(0) },
        scene.chosen ? "Keep my choice" : "Cancel",
      ),
    scene.chosen && !drafts.length && standInAction(session, scene),
  ];
}

/** @type {(session: Session, scene: Scene) => Child} */
function standInAction(session, { table, seat }) {
  /** @type {(label: string, seat: number, on: boolean) => Child} */
  const button = (label, seat, on) =>
    h("button", { key: label, onclick: () => session.send({ type: "stand-in", seat, on }) }, label);
  if (seat !== null && table.seats[seat].standing_in)
    return button("Take my seat back", seat, false);
  // The server lets a guest do this only if the host is away too, and says so otherwise.
  const you = session.state?.you;
  if (!(you?.host || you?.seats.length)) return null;
  const away = table.awaited.find((each) => {
    const { bot, present, standing_in } = table.seats[each];
    return !bot && !present && !standing_in;
  });
  return away !== undefined && button(`Let a bot play for ${table.seats[away].name}`, away, true);
}

/** A first-game tip, each shown until it is dismissed or acted on. */
export class Tips {
  #showing = "";

  /** @type {(scene: Scene, skin: Skin, redraw: () => void) => Child} */
  draw(scene, skin, redraw) {
    const [id, text] = (scene.choices.length && !scene.guided && skin.tip(scene)) || ["", ""];
    if (this.#showing !== id) this.#dismiss();
    if (!id || !settings().tips || settings().seenTips.includes(id)) return null;
    this.#showing = id;
    const onclick = () => {
      this.#dismiss();
      redraw();
    };
    return h(
      "div.tip",
      { key: id, role: "note" },
      h("p", null, text),
      h("button.tool", { "aria-label": "Dismiss this tip", onclick }, icon("close")),
    );
  }

  #dismiss() {
    if (this.#showing) changeSettings({ seenTips: [...settings().seenTips, this.#showing] });
    this.#showing = "";
  }
}
