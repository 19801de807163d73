/** Telling a person that the table waits for them: a sound if they want one, and the turn clock. */

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { tick } from "../pages/shell.js";
import { yoursToAct } from "./choosing.js";
import { announce } from "./keyboard.js";

const HURRY_SECONDS = 10;
/** @type {AudioContext | undefined} */
let audio;

/** @param {State} state */
export function isYourTurn(state) {
  return yoursToAct(state).length > 0;
}

/** Where several are choosing, a player's own time comes first. @param {State} state */
function countdownOf({ table, you }) {
  const running = table.clock?.running ?? [];
  return (
    running.find(({ seat }) => seat === you.seat) ??
    running.find(({ seat }) => you.seats.includes(seat)) ??
    running.at(0)
  );
}

function chime() {
  const context = (audio ??= new AudioContext());
  context.resume();
  [660, 880].forEach((frequency, index) => {
    const start = context.currentTime + 0.13 * index;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

/** @type {Feature} */
export const turnAlerts = {
  table({ session, redraw, signal }) {
    /** @type {boolean | undefined} */
    let wasYours;
    let deadline = 0;
    let shown = 0;
    /** The play that a bot made for somebody else, until they next have to move. @type {Clock["missed"]} */
    let missed = null;
    /** @type {number | undefined} */
    let lastMissed;
    const secondsLeft = () => Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    const ticking = setInterval(() => {
      if (!deadline || shown === secondsLeft()) return;
      shown = secondsLeft();
      if (shown === HURRY_SECONDS && wasYours) announce(`${HURRY_SECONDS} seconds left.`);
      redraw();
    }, 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
    // A browser lets sound start only from a tap or a key.
    const unlock = () => settings().sound && (audio ??= new AudioContext()).resume();
    for (const kind of ["pointerup", "keydown"]) addEventListener(kind, unlock, { signal });

    return {
      received(message) {
        if (message.type !== "state") return;
        const { clock, awaited } = /** @type {State} */ (message).table;
        const yours = isYourTurn(message);
        if (yours && wasYours === false && settings().sound) chime();
        wasYours = yours;
        const countdown = countdownOf(message);
        const left = countdown?.left ?? countdown?.starts_in ?? null;
        deadline = left === null ? 0 : performance.now() + 1000 * left;
        if (clock?.missed && clock.missed.number !== lastMissed) {
          // One from before this visit is only in the log.
          missed = clock.missed.number === session.number ? clock.missed : null;
          lastMissed = clock.missed.number;
        } else if (missed && (session.number ?? 0) > missed.number && awaited.includes(missed.seat))
          missed = null;
        if (clock) redraw();
      },

      banner(state) {
        const { table, you } = state;
        if (!table.clock || table.to_act === null) return null;
        /** @param {number} seat */
        const who = (seat) => (String(you.seats) === String(seat) ? "you" : table.seats[seat].name);
        const left = secondsLeft();
        const { seat = table.to_act, starts_in = null } = countdownOf(state) ?? {};
        const isWaiting = starts_in !== null;
        const time = isWaiting
          ? `The clock waits up to ${left} s for ${who(seat)} to come to this deal`
          : `${left} s for ${who(seat)}`;
        return h(
          "p.clock",
          { role: "timer", class: { hurry: deadline > 0 && !isWaiting && left <= HURRY_SECONDS } },
          icon("clock"),
          deadline && session.online
            ? h(isWaiting ? "span" : "b", null, time)
            : h("span", null, `${table.clock.seconds} s a play`),
          missed &&
            !you.seats.includes(missed.seat) &&
            h("span.muted", null, `Time ran out, so a bot played for ${who(missed.seat)}.`),
        );
      },

      settings: () =>
        tick("Play a sound when it is my turn", settings().sound, (sound) => {
          changeSettings({ sound });
          if (sound) chime();
        }),
    };
  },
};
