/** Who is still choosing while several choose at once, and what this player has chosen. */

import { h } from "../dom.js";
import { spokenPlay } from "../skins/parts.js";
import { listed } from "../words.js";

/** This device's seats that the table is waiting for. @param {State} state */
export function yoursToAct({ table, you }) {
  return table.awaited.filter((seat) => you.seats.includes(seat) && !table.seats[seat].standing_in);
}

/** Such as "Ada and Cy are still choosing.", of all but the viewer. @param {Scene} scene */
export function stillChoosing({ table, seat: own }) {
  const names = table.awaited
    .filter((seat) => seat !== own)
    .map((seat) => {
      const { name, bot, present, standing_in } = table.seats[seat];
      return bot || present || standing_in ? name : `${name} (away)`;
    });
  if (!names.length) return "The others have chosen, so your choice is final.";
  if (names.length > 3) return `${names.length} players are still choosing.`;
  return `${listed(names)} ${names.length > 1 ? "are" : "is"} still choosing.`;
}

/** @type {(scene: Scene, chosen: Chosen) => Child} */
export function choiceMade(scene, { steps, buttons, stand_in }) {
  const whose = stand_in ? "A bot chose for you: " : "Your choice: ";
  return h("span", null, whose, h("b", null, spokenPlay(scene, steps, buttons)));
}

/** For a screen reader. @type {(scene: Scene, chosen: Chosen) => string} */
export function choiceSaid({ game, table }, { steps }) {
  const said = steps.map((step) => {
    const [verb, choice] = step.split(" ");
    const isSeat = game.verbs.find(({ name }) => name === verb)?.takes === "SEAT";
    return isSeat ? `${verb} ${table.seats[Number(choice)].name}` : step;
  });
  return `You have chosen: ${said.join(", ")}.`;
}

/** The line under the prompt. @param {Scene} scene */
export function roundStatus(scene) {
  const { chosen, choices, drafts, table } = scene;
  if (!table.round || !(chosen || choices.length)) return null;
  let change = "";
  if (chosen && drafts.length) change = "Your earlier choice stands until you finish.";
  else if (chosen && choices.length > 1)
    change = chosen.steps.length > 1 ? "Tap a card to change it." : "Choose another to change it.";
  return h("p.round-status", { key: "round" }, `${change} ${stillChoosing(scene)}`);
}
