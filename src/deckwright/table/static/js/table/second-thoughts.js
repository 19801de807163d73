/** Picked cards stay in the hand and can be put back, and a doubtful move is asked about first. */

import { handsOf } from "../skins/parts.js";

const PASS_TURN = "pass-turn";

/** @type {Feature} */
export const secondThoughts = {
  table({ session, redraw }) {
    /** @type {{question: string, move: string, send: () => void, moment: string} | null} */
    let held = null;
    const moment = () => String([session.number, session.state?.you.seat, session.begun]);

    /** Those of the unfinished play, or else of the choice that waits for the others. */
    const stepsMade = () =>
      session.begun.length ? session.begun : (session.view?.chosen?.steps ?? []);

    /** The plays that hints have advised at this point of the game. */
    let advised = { number: -1, plays: /** @type {string[][]} */ ([]) };

    /** @param {string} move */
    function isAdvised(move) {
      const steps = [...session.begun, move];
      return (
        advised.number === session.number &&
        advised.plays.some((play) => steps.every((step, index) => play[index] === step))
      );
    }

    /** @param {boolean} yes */
    function answer(yes) {
      const send = held?.send;
      held = null;
      if (yes) send?.();
      redraw();
    }

    /** Later picks of the same kind stand. @param {string} card */
    function putBack(card) {
      const steps = stepsMade();
      const at = steps.findIndex((step) => cardOf(step) === card);
      held = null;
      if (at < 0 || session.pending) return redraw();
      const later = steps.slice(at + 1);
      const stand = later.every((step) => verbOf(step) === verbOf(steps[at])) ? later : [];
      const kept = Math.min(
        at,
        session.drafts.filter(({ unfinished }) => unfinished.length <= at).length,
      );
      session.takeBack(kept);
      const again = [...steps.slice(session.begun.length, at), ...stand];
      if (again.length) session.play(again);
    }

    return {
      received({ type, number, after, steps }) {
        if (type !== "hint") return;
        const earlier = advised.number === number ? advised.plays : [];
        advised = { number, plays: [...earlier, [...after, ...steps]] };
      },

      beforeMove({ view }, steps, send) {
        // A whole suggested play has been read before it is tapped.
        const move = steps === null ? PASS_TURN : steps.length === 1 ? steps[0] : "";
        const question = isAdvised(move) ? "" : view.cautions[move];
        held = question ? { question, move, send, moment: moment() } : null;
        if (held) redraw();
        return held !== null;
      },

      adjust(scene) {
        if (held?.moment !== moment() || !scene.choices.length) held = null;
        const settled = session.state?.view ?? scene.view;
        const inHand = handsOf(settled, scene.seat).flatMap(({ cards }) => cards);
        const picked = (held ? [...session.begun, held.move] : stepsMade())
          .map(cardOf)
          .filter((card) => inHand.includes(card));
        const zones = scene.view.zones.map((zone, index) => {
          const before = settled.zones[index];
          return [...zone.cards, ...before.cards].some((card) => picked.includes(card))
            ? before
            : zone;
        });
        return {
          ...scene,
          view: picked.length ? { ...scene.view, zones, played: settled.played } : scene.view,
          picked: { cards: picked, putBack },
          asking: held ? { question: held.question, answer } : undefined,
        };
      },
    };
  },
};

/** @param {string} step */
const verbOf = (step) => step.split(" ")[0];

/** @param {string} step */
const cardOf = (step) => step.split(" ")[1];
