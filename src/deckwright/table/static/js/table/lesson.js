/** Learn to play: a coach who shows the way through a first game, one tap at a time. */

import { api, reasonOf } from "../api.js";
import { withChips } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { settings } from "../memory.js";
import { enter, playAgainstBots } from "./quick-start.js";

/** @type {Feature} */
export const lesson = {
  card(game, attempt) {
    const begin = async () =>
      enter(await api(`/games/${game.slug}/lesson`, { body: { name: settings().name } }));
    return (
      game.has_lesson &&
      h("button.learn", { onclick: () => attempt(begin) }, icon("bulb"), "Learn to play")
    );
  },

  table({ session, redraw }) {
    let dismissed = false;
    let leaving = false;
    const guide = () => (dismissed ? undefined : session.state?.you.lesson);
    const cue = () => guide()?.cues[session.begun.length];

    /** @param {Game} game */
    async function playFreely(game) {
      if (leaving) return;
      leaving = true;
      await playAgainstBots(game).catch((error) => {
        [session.notice, leaving] = [reasonOf(error), false];
        redraw();
      });
    }

    return {
      adjust(scene) {
        const move = cue()?.move;
        const wanted = scene.choices.find((choice) => choice.move === move);
        if (!wanted) return guide() ? { ...scene, guided: true } : scene;
        /** @param {string[]} steps */
        const play = (...steps) => {
          if (steps[0] === wanted.move) return session.play([wanted.move]);
          session.notice = `Not that one yet. The lesson's next move is lit: ${wanted.label}.`;
          redraw();
        };
        return { ...scene, guided: true, hinted: [wanted.move], play, passTurn: play };
      },

      commentary({ table }, { game }) {
        const now = guide();
        const text = cue()?.say || now?.say;
        if (!now || !text) return null;
        const isOver = table.phase === "finished";
        const dismiss = () => {
          dismissed = true;
          redraw();
        };
        return h(
          "div.tip.coach",
          {
            role: "status",
            class: { closing: isOver },
            vars: { progress: (now.done + session.begun.length) / now.steps },
          },
          h("p", null, withChips(text)),
          isOver
            ? h("button.primary", { onclick: () => playFreely(game) }, "Play a real game")
            : h("button.tool", { "aria-label": "Play on alone", onclick: dismiss }, icon("close")),
        );
      },
    };
  },
};
