/** What a player needs to keep in mind: the goal, the look's notice, the odds and the crew's plan. */

import { withChips } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { gameOf } from "../pages/shell.js";
import { listed, nameOf } from "../words.js";
import { announce } from "./keyboard.js";

/** @type {Feature} */
export const briefing = {
  table({ session, site, redraw }) {
    /** @type {{number: number, seat: number | null, forecast: Forecast | null} | null} */
    let odds = null;
    let awaited = false;
    let goalRead = false;
    let planHeard = "";

    /** One request at a time, however fast the game goes. @param {State} state */
    function keepOddsFresh({ number, table, you }) {
      if (odds?.seat !== you.seat) odds = null;
      const isWanted = table.phase === "playing" && gameOf(site, table.game).has_odds;
      if (!isWanted || awaited || odds?.number === number) return;
      awaited = true;
      session.send({ type: "odds" });
    }

    /** @param {Scene} scene */
    function explain(scene) {
      openDialog(scene.table.crew ? "The crew's plan" : "The odds", () => {
        const { table, you } = session.state ?? {};
        /** @param {string} plan */
        const call = (plan) => {
          session.send({ type: "call-plan", plan });
          closeDialog();
        };
        return [
          h("p.goal", null, scene.view.goal),
          table?.crew && plans(table.crew, you?.seats.length && !scene.guided ? call : null),
          odds?.forecast && [
            endings(odds.forecast),
            h("p.muted.small", null, odds.forecast.assuming),
          ],
        ];
      });
    }

    return {
      received(message) {
        // A request that was on its way when the connection dropped is never answered.
        if (message.type === "odds" || message.to === "odds" || message.since === 0)
          awaited = false;
        if (message.type === "odds") odds = message;
        if (!["state", "odds"].includes(message.type) || !session.state) return;
        keepOddsFresh(session.state);
        if (message.type === "odds") redraw();
        const { crew } = session.state.table;
        const plan = crew?.plans.find(({ name }) => name === crew.following)?.title ?? "";
        if (plan !== planHeard) announce(`The crew's plan: ${plan}.`);
        planHeard = plan;
      },

      banner({ table, you }, scene) {
        if (table.phase !== "playing") return null;
        const forecast = odds?.seat === you.seat ? odds.forecast : null;
        const { notice } = scene.view;
        if (!notice && !table.crew && !scene.game.has_odds) return null;
        const onclick = () => explain(scene);
        return h(
          "div.briefing",
          null,
          scene.game.has_odds &&
            h("button.odds", { onclick }, forecast ? endings(forecast) : "Working out the odds…"),
          table.crew && h("button.plan", { onclick }, planLine(scene, table.crew)),
          forecast?.warning && h("p.warning", null, icon("warning"), " ", forecast.warning),
          notice && h("p.reminder", null, withChips(notice)),
        );
      },

      commentary({ table, you }, scene) {
        // Somebody who only watches has the goal for as long as a first round might take.
        const hasBegun = you.seats.length
          ? scene.events.some(({ move, seat }) => move && you.seats.includes(seat ?? -1))
          : (scene.events.at(-1)?.play ?? 0) > 2 * table.seats.length;
        if (goalRead || hasBegun || scene.guided || table.phase !== "playing") return null;
        const onclick = () => {
          goalRead = true;
          redraw();
        };
        return h(
          "div.first-goal",
          { role: "note" },
          h("p", null, h("b", null, "Goal "), scene.view.goal),
          h("button.tool", { "aria-label": "Dismiss the goal", onclick }, icon("close")),
        );
      },
    };
  },
};

/** @param {Forecast} forecast */
function endings({ heading, endings }) {
  return h(
    "span.endings",
    null,
    h("span.caption", null, heading, h("span", null, icon("star"), " wins")),
    endings.map(({ title, when, wins, text, chance }) =>
      h(
        "span.ending-odds",
        { key: title, class: { wins }, vars: { chance } },
        h("span", null, h("b", null, when), " ", wins && icon("star"), " ", text),
        h("small", null, title, h("span.unseen", null, wins ? ", a win." : ", no win.")),
      ),
    ),
  );
}

/** Who follows which plan, and on whose word. @type {(scene: Scene, crew: Crew) => Child} */
function planLine(scene, { plans, following, caller }) {
  const bots = scene.table.seats.filter(({ bot, standing_in }) => bot || standing_in);
  const careless = bots.filter(
    ({ bot, bot_missing }) => bot && !bot_missing && !["greedy", "search", "expert"].includes(bot),
  );
  const careful = bots.filter((bot) => !careless.includes(bot)).map(({ name }) => name);
  const who = scene.guided
    ? "The crew's plan"
    : caller !== null
      ? `${nameOf(scene, caller)} called`
      : !careful.length
        ? "Advised plan"
        : careless.length
          ? `The plan of ${listed(careful)}`
          : "The bots' plan";
  return [
    h("span", null, `${who}: `, h("b", null, plans.find(({ name }) => name === following)?.title)),
    h("span.change", null, scene.seat === null || scene.guided ? "Why?" : "Call a plan"),
  ];
}

/** @type {(crew: Crew, call: ((plan: string) => void) | null) => Child} */
function plans({ plans, advised, following }, call) {
  return h(
    "div.plans",
    null,
    plans.map(({ name, title, help }) =>
      h(
        call ? "button" : "p",
        {
          key: name,
          class: { followed: name === following },
          "aria-pressed": call && String(name === following),
          onclick: call && (() => call(name)),
        },
        h("b", null, title, name === advised && h("span.advised", null, " Advised at this table")),
        h("small", null, help),
      ),
    ),
    call && h("small.muted", null, "Everyone sees a call, and the bots follow it."),
  );
}
